"""The pages on promotional chips and on counting."""

import json
from fractions import Fraction

import pytest

import exact
from tests.engine.test_published import rounds_to


def published(tmp_path, **table):
    exact.publish({"formats": ["json", "markdown"], "tables": [{"name": "a", **table}]}, tmp_path)
    data = json.loads((tmp_path / "a.json").read_bytes())
    return data, [{row[0]: row[1:] for row in it["rows"]} for it in data["tables"]]


def test_chips_give_the_reference_figures(tmp_path):
    _, (kept, lost, rolling) = published(tmp_path, kind="chips")
    figures = [*kept["player"], *lost["player"][:2], *rolling["banker"]]
    expected = ["0.4931752", "0.4795255", "0.9730683", "0.4462466", "0.4338958"]
    for figure, digits in zip(figures, [*expected, "0.0237068", "2.2409134"], strict=True):
        assert rounds_to(Fraction(figure), digits)
    assert "tie" not in lost


@pytest.mark.slow
def test_counting_is_marked_as_sampled_and_agrees_with_jacobson(tmp_path):
    his_deal = {"burn": "turned", "extra_coup": True, "shoes": 2000}
    bets = ["banker", "panda-8"]
    data, (wins, counts) = published(tmp_path, kind="counting", bets=bets, **his_deal)
    assert "sampled" in data["tables"][0]["title"]
    assert "sampled" in data["figures"]
    assert not any("from exact fractions" in line for line in data["about"])
    assert list(wins) == ["panda-8", "banker"]
    perfect, simple, _, error, _ = map(float, wins["panda-8"])
    # His tags, his trigger, and his 0.237 units a shoe.
    tags = "+1 for A-2 T-K; -2 for 3-5 8; -1 for 6-7; +4 for 9"
    assert tags in (tmp_path / "a.md").read_text("utf-8")
    assert abs(int(counts["panda-8"][0]) - 11) <= 2
    assert abs(simple - 0.237) < 3 * error
    assert perfect > simple
    assert "next to nothing on Banker" in data["answer"]


@pytest.mark.parametrize(
    ("keys", "says"),
    [("shoes = 1", "shoes"), ('decks = "inf"', "infinite"), ("cut = 900", "cut")],
)
def test_bad_keys_for_counting_are_refused_as_the_plan_spells_them(refused, save, keys, says):
    plan = save("plan.toml", f'formats = "json"\n[tables.a]\nkind = "counting"\n{keys}')
    message = refused("publish", plan)
    assert says in message
    assert "--" not in message
