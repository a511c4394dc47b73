"""A log with the role `stack`: each hand is held against its stack, and no rate is tested."""

import pytest

import exact
from tests import twin
from tests.simulator import Flipped, as_csv, only, simulate

STACKS = [row["stack"] for row in exact.stacks()]
CARDS, TOTALS = ("player_cards", "banker_cards"), ("player_total", "banker_total")
LOGGED = {"cards": (*CARDS, "winner"), "totals": TOTALS, "winners": ("winner",)}


def answers(order=range(6), rules=twin.STANDARD):
    """What a simulator makes of each stack, if it takes the cards in that order."""
    log = []
    for stack in STACKS:
        cards = twin.cards(stack)
        player, banker = twin.play(iter([cards[at] for at in order]).__next__, rules)
        texts = (" ".join(map(twin.name, it)) for it in (player, banker))
        log.append(
            {"stack": stack, "winner": twin.winner(player, banker)}
            | dict(zip(CARDS, texts, strict=True))
            | dict(zip(TOTALS, map(twin.total, (player, banker)), strict=True))
        )
    return log


@pytest.mark.parametrize("game", ["punto-banco", "7-up"])
def test_the_reference_stacks_pass(run, save, game):
    path = save("st.csv", run(f"deal --stacks --game {game}").out)
    result = run(f"verify --game {game} --format json", path)
    assert (result.status, result.json["tests"], result.json["returns"]) == (0, [], [])
    assert "each hand against its stack" in result.json["checked"]


@pytest.mark.parametrize("logged", LOGGED)
def test_right_answers_pass(logged):
    result = exact.verify(only(answers(), "stack", *LOGGED[logged]))
    assert result.verdict == "consistent"
    assert ("each draw" in result.checked) == (logged == "cards")


@pytest.mark.parametrize("logged", LOGGED)
@pytest.mark.parametrize(
    ("order", "cause"),
    [((0, 2, 1, 3, 4, 5), "Player"), ((1, 0, 3, 2, 4, 5), "Banker"), ((5, 4, 3, 2, 1, 0), "end")],
    ids=["Player's two first", "Banker first", "from the end"],
)
def test_a_wrong_order_of_dealing_is_named(logged, order, cause):
    result = exact.verify(only(answers(order), "stack", *LOGGED[logged]))
    assert result.verdict == "inconsistent"
    assert [finding.rule for finding in result.findings] == ["stack"]
    assert (cause in result.cause, "deal" in result.cause) == (True, True)


@pytest.mark.parametrize("logged", ["cards", "totals"])
def test_a_wrong_draw_is_one_faulty_hand(logged):
    result = exact.verify(only(answers(rules=Flipped(3, [8])), "stack", *LOGGED[logged]))
    assert (result.faulty_hands, [it.count for it in result.findings]) == (1, [1])


def test_one_card_from_elsewhere_is_found_on_its_line():
    log = answers()
    log[0]["player_cards"] = "KD " + log[0]["player_cards"].split(maxsplit=1)[1]
    [finding] = exact.verify(log).findings
    assert (finding.rule, finding.count, finding.first_line) == ("stack", 1, 1)
    assert f"the stack {STACKS[0]} gives Player" in finding.examples[0].text


def test_too_few_stacks_are_inconclusive():
    assert "never came up" in exact.verify(only(answers()[:20], "stack", "winner")).reasons[0]


@pytest.mark.parametrize(
    "cut", [lambda stack: "", lambda stack: stack[:11]], ids=["empty", "short"]
)
def test_hands_with_no_whole_stack_are_a_doubt(cut):
    log = answers()
    log[-40:] = [row | {"stack": cut(row["stack"])} for row in log[-40:]]
    result = exact.verify(log)
    assert (result.verdict, result.findings) == ("inconclusive", [])
    assert "no stack" in result.doubts[0]


def test_a_file_of_stacks_does_not_pass_the_log_beside_it_untested(save):
    files = save("st.csv", as_csv(answers())), save("run.csv", as_csv(simulate(500)))
    assert exact.verify(files).verdict == "inconclusive"


def test_payouts_on_stacked_hands_are_checked_but_not_their_luck():
    log = [row | {"bet": "tie", "stake": 1, "payout": 8} for row in answers()]
    ties = [row for row in log if row["winner"] == "tie"]
    assert exact.verify(ties * 20).findings == []
    assert [finding.rule for finding in exact.verify(log).findings] == ["payout-tie"]
