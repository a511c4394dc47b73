"""One diagnosis names each planted fault: from winners alone, from cards, and in a log."""

import random
from dataclasses import replace

import pytest

import exact
from tests import simulator, twin
from tests.proving.simulators import ACE_IS_ZERO, FAULTS, RIGHT, Simulator, higher, valuing

QUICK = ["Banker 3 draws against an 8", "aces count as 0, not 1"]
CASES = [pytest.param(it, marks=() if it in QUICK else pytest.mark.slow) for it in FAULTS]


@pytest.mark.parametrize("words", CASES)
def test_a_fault_is_named_from_winners_alone(words, few_stacks):
    stacks = few_stacks(6000)
    proof = exact.prove(FAULTS[words])
    assert not proof
    assert words in proof.cause
    assert "closest fit" not in proof.cause
    assert proof.wrong_stacks == sum(FAULTS[words](it) != RIGHT(it) for it in stacks)


@pytest.mark.slow
@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_is_named_from_whole_answers_and_in_a_log(words, few_stacks):
    stacks = few_stacks(3000)
    assert words in exact.prove(FAULTS[words].answer).cause
    if FAULTS[words].order == "pbpb":  # no log can show the order of dealing
        assert words in exact.verify(list(map(FAULTS[words].answer, stacks))).cause


@pytest.mark.slow
@pytest.mark.parametrize("total", range(8))
def test_one_cell_of_the_tableau_is_named_from_winners_alone(total, few_stacks):
    few_stacks(12_000)
    third = (3 * total + 1) % 10
    act = "stands" if twin.STANDARD.banker_draws(total, third, None) else "draws"
    assert exact.prove(Simulator(simulator.Flipped(total, [third]))).cause == (
        "The simulator follows different drawing rules: "
        f"Banker {total} {act} against a third card of {third}."
    )


@pytest.mark.slow
def test_wrong_values_are_named_before_the_other_faults(few_stacks):
    stacks = few_stacks(8000)
    faulty = replace(ACE_IS_ZERO, rules=simulator.StandsOnFive())
    both = "The card values are wrong: aces count as 0, not 1. Player stands on 5."
    assert exact.prove(faulty).cause == both
    assert exact.verify(list(map(faulty.answer, stacks))).cause == both
    cause = exact.prove(Simulator(value=valuing(A=0, K=3), order="ppbb")).cause
    assert cause.index("aces count") < cause.index("kings count") < cause.index("dealt first")


@pytest.mark.slow
def test_a_stack_that_is_dealt_from_its_end_is_named(few_stacks):
    few_stacks(1000)
    assert "from its end" in exact.prove(lambda stack: RIGHT(stack[::-1])).cause


@pytest.mark.slow
def test_a_printed_card_takes_no_card_from_the_stack(few_stacks):
    few_stacks(1000)
    assert exact.prove(Simulator(printed="7S").answer, "7-up")
    assert "printed on the felt" in exact.prove(RIGHT, "7-up").cause
    faulty = replace(ACE_IS_ZERO, printed="7S")
    assert "aces count as 0" in exact.prove(faulty, "7-up").cause


@pytest.mark.slow
def test_no_fault_is_made_up_for_answers_that_follow_no_rule(few_stacks):
    stacks, rng = few_stacks(3000), random.Random(0)
    cause = exact.prove(lambda it: RIGHT(it) if rng.random() < 0.9 else "tie").cause
    assert cause.startswith("No drawing rules or known fault explain")
    assert exact.prove(lambda _: "banker").cause.startswith("No drawing rules or known fault")
    cause = exact.prove(lambda it: ACE_IS_ZERO(it) if it not in stacks[:9] else "tie").cause
    assert "aces count as 0, not 1. That is only the closest fit" in cause


def sevens_to_banker(player, banker):
    return "banker" if player == banker == 7 else higher(player, banker)


@pytest.mark.slow
def test_the_first_step_that_goes_wrong_is_named_where_no_fault_fits(few_stacks):
    stacks, rng = few_stacks(1000), random.Random(0)
    assert exact.prove(Simulator(winner=sevens_to_banker).answer).cause == (
        "The totals are right, but the winner is not the side with the higher total. "
        "The wrong hands should end with Player on 7 and Banker on 7."
    )
    cause = exact.prove(lambda it: RIGHT.answer(it) | {"player_total": 5}).cause
    assert cause.startswith("The cards are right, but the totals are not")
    assert "no shuffle" in exact.prove(lambda _: RIGHT(rng.choice(stacks))).cause
    assert "no shuffle" in exact.prove(lambda _: RIGHT.answer(rng.choice(stacks))).cause
    assert "how totals" in exact.prove(Simulator(reduced=lambda it: it % 9).answer).cause
    both = Simulator(simulator.StandsOnFive(), winner=sevens_to_banker)
    assert exact.prove(both.answer).cause == (
        "Player stands on 5. Some hands have another fault as well."
    )


def test_the_stacks_of_the_quick_check_show_every_planted_fault():
    stacks = [hand["stack"].split() for hand in exact.stacks()]
    right = list(map(RIGHT.answer, stacks))
    assert [words for words, it in FAULTS.items() if list(map(it.answer, stacks)) == right] == []


def test_the_simplest_wrong_stack_takes_the_fewest_cards(few_stacks):
    stacks = few_stacks(600)
    simplest = exact.prove(ACE_IS_ZERO).simplest

    def cards_taken(stack):
        return sum(map(len, twin.play(iter(twin.cards(" ".join(stack))).__next__)))

    stack = min((it for it in stacks if ACE_IS_ZERO(it) != RIGHT(it)), key=cards_taken)
    assert (simplest.stack, simplest.line) == (" ".join(stack), None)
    assert simplest.answer == f"winner {ACE_IS_ZERO(stack)}"
    assert simplest.right_answer.endswith(f"winner {RIGHT(stack)}")
