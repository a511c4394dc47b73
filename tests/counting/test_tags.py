"""Derived tags, given tags, and the figures that the manual prints."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import exact

DECK = "123456789" + "0" * 4
MANUAL = (Path(__file__).parents[2] / "docs/counting.md").read_text(encoding="utf-8")
# For each bet: its tags, and its units a shoe with perfect play, with fine tags and with those.
PRINTED = {
    name: (tags, *(float(cell.split()[0]) for cell in cells.split("|")))
    for name, tags, cells in re.findall(r"(?m)^\| `(.*)` \| (.*?) \|.*?% \|(.*)\| \S+ \|$", MANUAL)
}
NEED_NO_SUITS = [name for name, bet in exact.bets().items() if bet.detail.name != "CARD"]


@pytest.mark.slow
def test_every_derived_count_is_balanced_fits_and_is_the_one_printed():
    on_values = [name for name in NEED_NO_SUITS if not exact.bets()[name].detail]
    for name, effects in exact.removal(on_values).bets.items():
        tags = effects.tags.by_name()
        assert sum(tags[value] for value in DECK) == 0, name
        assert effects.correlation >= 0.99, name
        assert PRINTED[name][0] == ", ".join(str(tags[value]) for value in DECK[:10])


def test_derived_tags_take_most_of_what_a_linear_count_can():
    assert set(NEED_NO_SUITS) <= set(PRINTED)
    for name, (_, _, finest, derived) in PRINTED.items():
        assert derived >= 0.9 * finest or finest < 0.1, name


def test_one_rank_that_matters_gets_a_large_tag():
    """The units are from counts with tags chosen beforehand: +1 and -12, for nines or eights."""
    found = exact.count(["banker-natural-9", "banker-natural-8"], shoes=3000).bets
    nines = dict.fromkeys("012345678", 1) | {"9": -12}
    assert found["banker-natural-9"].tags_used.by_name() == nines
    for name, units in (("banker-natural-9", 1.17), ("banker-natural-8", 1.11)):
        won = found[name].tags
        assert abs(won.units_per_shoe - units) < 3 * won.standard_error < 0.12
        assert abs(won.units_per_shoe - PRINTED[name][3]) < 4 * won.standard_error


def test_tags_are_balanced_by_card_and_on_an_uneven_shoe():
    red = exact.removal("all-red", decks=1).bets["all-red"]
    assert sum(red.tags.by_name().values()) == 0
    assert red.correlation > 0.99
    tags = exact.removal("dragon-7", [9, 0, 4, 1, 7, 2, 5, 3, 3, 6]).bets["dragon-7"].tags.by_name()
    assert sum(tags[value] for value in DECK) == 0


@pytest.mark.parametrize(
    "typed",
    [
        "0, 0, 0, -1, -1, -1, -1, 2, 2, 0",
        "0,0,0,−1,−1,−1,−1,+2,+2,0",
        "(0 0 0 -1 -1 -1 -1 2 2 0)",
        [0, 0, 0, -1, -1, -1, -1, 2, 2, 0],
        [0, 0, 0, -1, -1, -1, -1, 2, 2, 0, 0, 0, 0],
    ],
)
def test_a_plain_list_runs_from_the_ace(typed):
    tags = exact.removal("dragon-7", tags=typed).bets["dragon-7"].tags.by_name()
    assert {card: tag for card, tag in tags.items() if tag} == {
        **dict.fromkeys("4567", -1),
        **dict.fromkeys("89", 2),
    }


def test_unbalanced_tags_warn_and_can_be_centred(run):
    line = "count --bet banker-natural-9 --shoes 300 --format json"
    given = run(f"{line} --tags 9=-1 --trigger 1")
    assert "add up to -4" in given.err
    assert given.json["bets"]["banker-natural-9"]["tags"]["units_per_shoe"] == 0
    centred = run(f"{line} --tags 9=-1 --centre --trigger 7/13")
    balanced = run(f"{line} --tags 1,1,1,1,1,1,1,1,-12,1 --trigger 7")
    assert centred.err == balanced.err == ""
    one, other = (each.json["bets"]["banker-natural-9"]["tags"] for each in (centred, balanced))
    assert one["units_per_shoe"] == other["units_per_shoe"] > 0
    assert Fraction(one["tags"]["9"]) == Fraction(-12, 13)
