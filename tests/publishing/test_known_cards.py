"""The page on known cards, against Jacobson's figures and the filings in Borgata v Ivey."""

import json
from fractions import Fraction

import pytest

import exact
from tests.engine.test_published import rounds_to


def published(tmp_path, **keys):
    table = {"name": "a", "kind": "known-cards", **keys}
    exact.publish({"formats": ["json", "markdown"], "tables": [table]}, tmp_path)
    return json.loads((tmp_path / "a.json").read_bytes())


@pytest.mark.slow
def test_the_usual_page_gives_the_published_figures(tmp_path):
    data = published(tmp_path)
    worth, play = data["tables"]
    gains = {(cards, known): Fraction(gain) for cards, known, gain, *_ in worth["rows"]}
    for cards, digits in {"1": "0.06765", "2": "0.06406", "5": "0.08973", "6": "0.09098"}.items():
        assert rounds_to(gains[cards, "value"], digits)
    assert rounds_to(gains["1,2,3,4", "6-9 / A-5,T"], "0.20928")
    nine = next(dict(zip(play["columns"], row, strict=True)) for row in play["rows"] if "9" in row)
    assert rounds_to(Fraction(nine["player"]), "0.215")
    assert nine["Best"] == "player"
    assert "knows the first card gains 6.76% of a stake" in data["answer"]
    assert "each of the first four cards is 6 to 9 gains 20.93%" in data["answer"]
    # Here a figure above zero is the bettor's, so the house edge would only confuse.
    assert "house edge" not in (tmp_path / "a.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"see": [1, 2, 3, 4], "known_as": "best"}, "four cards is 4 to 9 gains 30.29%"),
        ({"see": 1, "known_as": "6-9", "bets": "dragon-7"}, "still has no bet worth making"),
        ({"see": 1, "known_as": "value", "bets": "tie", "must_bet": True}, "still loses 14.36%"),
    ],
)
def test_a_plan_chooses_the_cards_the_groups_and_the_bets(tmp_path, keys, says):
    data = published(tmp_path, **keys)
    assert says in data["answer"]
    assert len(data["tables"][0]["rows"]) == 1


def test_a_card_on_the_felt_is_not_counted_among_those_dealt(tmp_path):
    published(tmp_path, games="7-up", see=1, known_as="value")
    assert "They go to Banker, Player, Banker and then" in (tmp_path / "a.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ("see = 7", "see: '7' is not a place"),
        ("see = []", "see: it is empty"),
        ('known_as = "high"', "known_as: "),
        ('bets = "perfect-pair"', "depends on suits"),
    ],
)
def test_bad_keys_are_refused_as_the_plan_spells_them(refused, save, keys, says):
    plan = save("plan.toml", f'formats = "json"\n[tables.a]\nkind = "known-cards"\n{keys}')
    message = refused("publish", plan)
    assert says in message
    assert "--" not in message
