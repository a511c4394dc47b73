"""Bad shuffles, faults that no tableau expresses, and guesses that the evidence leaves open."""

import random
from itertools import product
from math import comb

import pytest

import exact
from tests import twin
from tests.simulator import as_csv, only, simulate

PACKS = sorted(twin.DECK, key=lambda card: (card.suit, card.rank)) * 8


def swap_with_any(cards, rng):
    for at in range(len(cards)):
        other = rng.randrange(len(cards))
        cards[at], cards[other] = cards[other], cards[at]
    return cards


def riffled(cards, rng, times=3):
    for _ in range(times):
        sides = [rng.randrange(2) for _ in cards]
        halves = iter(cards[: sides.count(0)]), iter(cards[sides.count(0) :])
        cards = [next(halves[side]) for side in sides]
    return cards


def row_of(player, banker, **more):
    names = (" ".join(map(twin.name, hand)) for hand in (player, banker))
    return dict(zip(("player_cards", "banker_cards"), names, strict=True)) | more


def dealt(shuffle, shoes):
    rng, log = random.Random(0), []
    cards = rng.sample(PACKS, len(PACKS))
    for shoe in range(shoes):
        left = list(cards := shuffle(cards, rng))
        while len(left) > 14:
            log.append(row_of(*twin.play(left.pop), shoe=shoe))
    return log


@pytest.mark.parametrize(
    ("shuffle", "shoes", "rule", "words"),
    [
        (
            lambda _, rng: swap_with_any(sorted(PACKS, key=lambda it: it.rank), rng),
            60,
            "depth",
            "any card",
        ),
        (riffled, 10, "last-shoe", "riffles"),
        (lambda _, rng: riffled(PACKS, rng), 10, "pack-neighbours", "new pack"),
    ],
)
def test_a_bad_shuffle_is_named(shuffle, shoes, rule, words):
    result = exact.verify(dealt(shuffle, shoes))
    assert f"shoe-{rule}" in [finding.rule for finding in result.findings]
    assert words in result.cause


def test_a_log_that_sorts_its_cards_has_no_bad_shuffle():
    def in_order(hand):
        cards = twin.cards(hand)
        return " ".join(map(twin.name, [*sorted(cards[:2], key=lambda it: it.rank), *cards[2:]]))

    log = [it | {key: in_order(it[key]) for key in list(it)[1:3]} for it in simulate(6000, 1)]
    result = exact.verify(log)
    assert result.verdict == "consistent"
    assert any("burn cards" in what for what in result.not_checked)


def slipped(slip):
    rng, log, stale = random.Random(1), [], []
    for _ in range(1500):
        cards = rng.sample(twin.DECK, 6)
        player, banker = cards[:2], cards[2:4]
        total = (lambda hand: sum(map(twin.value, hand))) if slip == "modulo 10" else twin.total
        if max(total(player), total(banker)) < 8:
            player += cards[4:5] if total(player) < 6 else []
            third = twin.value(player[2]) if len(player) > 2 else None
            read = twin.value(banker[1]) if slip == "own second" and third is not None else third
            is_over = slip == "three-card 8" and third is not None and total(player) > 7
            if not is_over and twin.STANDARD.banker_draws(total(banker), read, None):
                banker += cards[5:]
        if slip == "left over":
            player = player if len(player) > 2 else player + stale
            stale = player[2:]
        log.append(row_of(player, banker))
    return log


@pytest.mark.parametrize("slip", ["own second", "three-card 8", "modulo 10", "left over"])
def test_slips_are_named_from_the_cards(slip):
    diagnosis = exact.verify(slipped(slip)).diagnosis
    assert (slip in diagnosis.summary, diagnosis.is_guess) == (True, False)


def test_totals_with_no_modulo_are_named():
    log = [
        row | {"player_total": sum(map(twin.value, twin.cards(row["player_cards"])))}
        for row in simulate(300)
    ]
    assert "modulo 10" in exact.verify(only(log, "player_total", "banker_total")).cause


def test_a_guess_keeps_to_what_the_evidence_leaves_open():
    """Every draw is right and shoes are long, but ties go missing."""
    rng = random.Random(0)
    log = [row for row in simulate(6000, 1) if row["winner"] != "tie" or rng.random() < 0.6]
    summary = exact.verify(log).diagnosis.summary
    assert "Every draw is right" in summary


@pytest.mark.slow
def test_long_shoes_rule_out_one_deck(save):
    """Winners at one deck's published rates, given alone and then in shoes of 80 hands."""
    counts = {"B": 459_624, "P": 446_760, "T": 93_616}
    assert "1 deck" in exact.verify(counts=counts).cause
    winners = random.Random(0).sample(list(counts), 10**6, counts=list(counts.values()))
    shoes = "\n".join("".join(winners[at : at + 80]) for at in range(0, 10**6, 80))
    result = exact.verify(save("log", shoes))
    assert (result.verdict, "1 deck" in result.cause) == ("inconsistent", False)


def test_small_samples_are_tested_exactly():
    chances, counts = (0.458597, 0.446247, 0.095156), (40, 36, 24)

    def statistic(cells):
        return sum((it - 100 * p) ** 2 / (100 * p) for it, p in zip(cells, chances, strict=True))

    tail = sum(
        comb(100, b)
        * comb(100 - b, p)
        * chances[0] ** b
        * chances[1] ** p
        * chances[2] ** (100 - b - p)
        for b, p in product(range(101), repeat=2)
        if b + p <= 100 and statistic((b, p, 100 - b - p)) >= statistic(counts) - 1e-9
    )
    result = exact.verify(counts=dict(zip("bpt", counts, strict=True)))
    assert result.tests[0].p_value == pytest.approx(tail, rel=0.05)


def test_the_report_leads_with_the_verdict_and_its_cause(run, save):
    lines = run("verify", save("log", as_csv(slipped("three-card 8")))).out.splitlines()
    assert (lines[0][:8], lines[1][:6]) == ("Verdict:", "Cause:")
