"""Derived tags and given tags."""

from fractions import Fraction

import pytest

import exact

DECK = "123456789" + "0" * 4
NEED_NO_SUITS = [name for name, bet in exact.bets().items() if bet.detail.name != "CARD"]


@pytest.mark.slow
def test_every_derived_count_is_balanced_and_fits():
    on_values = [name for name in NEED_NO_SUITS if not exact.bets()[name].detail]
    for name, effects in exact.removal(on_values).bets.items():
        tags = effects.tags.by_name()
        assert sum(tags[value] for value in DECK) == 0, name
        assert effects.correlation >= 0.99, name


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dragon-7", "tie-7"])
def test_derived_tags_win_nearly_as_much_as_the_effects_themselves(name):
    effects = exact.removal(name).bets[name].effects
    largest = max(map(abs, effects.values()))
    fine = {card: round(100 * effect / largest) for card, effect in effects.items()}
    best = exact.count(name, tags=fine, centre=True, shoes=2000).bets[name].tags
    derived = exact.count(name, shoes=2000).bets[name].tags
    assert derived.units_per_shoe > 0.9 * best.units_per_shoe > 0


def test_one_rank_that_matters_gets_a_large_tag():
    """The units are from counts with tags chosen beforehand: +1 and -12, for nines or eights."""
    found = exact.count(["banker-natural-9", "banker-natural-8"], shoes=3000).bets
    nines = dict.fromkeys("012345678", 1) | {"9": -12}
    assert found["banker-natural-9"].tags_used.by_name() == nines
    for name, units in (("banker-natural-9", 1.17), ("banker-natural-8", 1.11)):
        won = found[name].tags
        assert abs(won.units_per_shoe - units) < 3 * won.standard_error < 0.12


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


def test_unbalanced_tags_can_be_centred(run):
    line = "count --bet banker-natural-9 --shoes 300 --format json"
    given = run(f"{line} --tags 9=-1 --trigger 1 --true-count")
    assert given.json["bets"]["banker-natural-9"]["tags"]["units_per_shoe"] == 0
    centred = run(f"{line} --tags 9=-1 --centre --trigger 7/13")
    balanced = run(f"{line} --tags 1,1,1,1,1,1,1,1,-12,1 --trigger 7")
    assert given.err == centred.err == balanced.err == ""
    one, other = (each.json["bets"]["banker-natural-9"]["tags"] for each in (centred, balanced))
    assert one["units_per_shoe"] == other["units_per_shoe"] > 0
    assert Fraction(one["tags"]["9"]) == Fraction(-12, 13)
