"""Each threshold of the guesser, from both sides."""

import json

import numpy as np
import polars as pl
import pytest

import exact
from exact.logs.guess import form, lines, order, refusals, sample, summary, unread
from exact.logs.layout import Layout
from exact.logs.layout_values import Form, Tallies
from exact.logs.options import ReadingOptions
from exact.logs.summaries.counts import Counts
from exact.logs.summaries.reported import unlisted
from tests.logs.runs import FAIR, SENTENCE, on_banker, printed
from tests.simulator import as_csv, only

OPTIONS = ReadingOptions(exact.load_game())


def doubts(*arguments, **options):
    return " ".join(exact.verify(*arguments, **options).doubts)


def saved_layout(path):
    exact.verify(path, save_layout=path.with_name("saved.toml"))
    return Layout.from_toml(path.with_name("saved.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("cell", "is_many"), [("B P B P", False), ("B P B P B", True)])
def test_many_winners(cell, is_many):
    assert sample.holds_many_winners([cell], {}) == [is_many]


@pytest.mark.parametrize(("by_one", "is_a_counter"), [(5, False), (6, True)])
def test_most(by_one, is_a_counter):
    numbers = np.cumsum([0] + [1] * by_one + [7] * (10 - by_one))
    assert order.counts_by_one(pl.Series(numbers).cast(str)) is is_a_counter


@pytest.mark.parametrize(("rises", "counts_up"), [(6, False), (7, True)])
def test_good_fit(rises, counts_up):
    numbers = np.cumsum([50] + [3] * rises + [-2] * (10 - rises))
    assert order.counts_up(pl.Series(numbers).cast(str)) is counts_up


@pytest.mark.parametrize(("objects", "found"), [(5, Form.PRINTED), (6, Form.JSON_LINES)])
def test_some_json(objects, found):
    text = "the next hand is on its way\n" * (20 - objects) + '{"winner": "tie"}\n' * objects
    assert form.guess_form(text, Layout(), OPTIONS).form is found


@pytest.mark.parametrize(("others", "headings"), [("a b", ()), ("a b c", (1,))])
def test_few_values(others, headings):
    first = ["winner", "17", *others.split()]
    rows = [(1, first), (2, ["tie", *"1" * (len(first) - 1)])]
    assert form.guess_headings(rows, Layout(), OPTIONS).headings == headings


@pytest.mark.parametrize(("rare", "is_read"), [(9, False), (10, True)])
def test_frequent(save, rare, is_read):
    text = "".join(
        "Bet on Banker\n" * (at < rare) + printed(SENTENCE, [row])
        for at, row in enumerate(FAIR[:200])
    )
    assert ("Bet on {bet}" in saved_layout(save("log", text)).lines) is is_read


@pytest.mark.parametrize(("more", "templates"), [(0, lines.MOST_ENDINGS), (1, 1)])
def test_most_endings(save, more, templates):
    endings = ["oh", "ah", "eh", "um", "hm", "ooh", "wow"][: lines.MOST_ENDINGS + more]
    rows = [row | {"ending": endings[row["hand"] % len(endings)]} for row in FAIR]
    text = printed("Player: {player_cards} Banker: {banker_cards} {ending}", rows)
    assert len(saved_layout(save("log", text)).lines) == templates


@pytest.mark.parametrize(("size", "is_shoe"), [(49, False), (50, True), (104, True), (105, False)])
def test_hands_of_a_shoe(save, size, is_shoe):
    winners = only(FAIR, "winner")
    text = json.dumps([{"played": winners[at : at + size]} for at in (0, size, 2 * size)])
    assert ("shoe" in exact.verify(save("log.json", text)).inputs[0].columns) is is_shoe


@pytest.mark.parametrize(("repeats", "hands"), [(3, 103), (4, 100)])
def test_seldom(save, repeats, hands):
    rows = only(on_banker(FAIR[:100]), "player_cards", "banker_cards", "bet", "stake")
    doubled = [row for row in rows[:repeats] for _ in "ab"] + rows[repeats:]
    assert exact.verify(save("log.csv", as_csv(doubled))).hands == hands


@pytest.mark.parametrize(("size", "follows"), [(11, False), (12, True)])
def test_fewest_rows(size, follows):
    results = np.arange(size) % 2.0
    assert unread.moves_with(10 * results - 5, results) is follows


@pytest.mark.parametrize(("spoilt", "follows"), [(10, True), (11, False)])
def test_follows(spoilt, follows):
    results = np.arange(100) % 2.0
    amounts = 10 * results - 5
    amounts[: 4 * spoilt : 4] = 7
    assert unread.moves_with(amounts, results) is follows


@pytest.mark.parametrize(("last", "kind"), [(189, Tallies.ADDED), (190, Tallies.RUNNING)])
def test_growth(last, kind):
    rows = np.array([[45, 45, 10], [60, 60, 15], [85, 85, last - 170]])
    assert summary.guess_tallies(rows) is kind


@pytest.mark.parametrize(("size", "kind"), [(4, Tallies.ADDED), (5, Tallies.RUNNING)])
def test_restarts(size, kind):
    rows = np.outer([1, 2, 3, 1, 2][:size], [45, 44, 10])
    assert summary.guess_tallies(rows) is kind


@pytest.mark.parametrize(("size", "is_offered"), [(9, False), (10, True)])
def test_fewest_winners(size, is_offered):
    assert bool(refusals.code_options((["rot", "blau"] * 5)[:size], {})) is is_offered


@pytest.mark.parametrize(("listed", "is_a_sample"), [(19, True), (20, False)])
def test_a_sample(listed, is_a_sample):
    rest = unlisted([Counts((45, 45, 10))], Counts((listed, 0, 0)))
    assert (rest is not None) is is_a_sample


@pytest.mark.parametrize(("hands", "is_doubted"), [(60, False), (61, True)])
def test_no_tie_by_chance(save, hands, is_doubted):
    untied = [row for row in FAIR if row["winner"] != "tie"][:hands]
    text = printed("{winner} wins\nAgain?", untied)
    assert ("no tie was read" in doubts(save("log", text))) is is_doubted


@pytest.mark.parametrize(("hands", "is_doubted"), [(49, True), (50, False)])
def test_fewest_bare_totals(save, hands, is_doubted):
    rows = [{"Player": it["player_total"], "Banker": it["banker_total"]} for it in FAIR[:hands]]
    assert ("nothing shows" in doubts(save("log.csv", as_csv(rows)))) is is_doubted


@pytest.mark.parametrize(("times", "is_doubted"), [(9, True), (10, False)])
def test_many_figures(save, times, is_doubted):
    text = as_csv(FAIR) + "".join(f"Bust rate: {at}.5%\n" for at in range(times))
    assert ("was not checked" in doubts(save("log.csv", text))) is is_doubted


@pytest.mark.parametrize(("tens", "detail"), [(11, "suit"), (12, "value")])
def test_enough_tens(save, tens, detail):
    text = "player_cards,banker_cards\n" + "TS 9H,2C 3D\n" * tens
    assert saved_layout(save("log.csv", text)).detail == detail


@pytest.mark.parametrize(("damaged", "is_doubted"), [(5, False), (6, True)])
def test_often(save, damaged, is_doubted):
    winners = ["egal"] * damaged + [row["winner"] for row in FAIR if row["winner"] != "tie"]
    text = "\n".join(["winner", *winners[:200]])
    assert ("unknown words" in doubts(save("log.csv", text))) is is_doubted


@pytest.mark.parametrize(("win", "is_read"), [(94.5, True), (93.5, False)])
def test_near(save, win, is_read):
    nets = {"banker": win, "player": -100, "tie": 0}
    rows = [
        {"winner": it["winner"], "bet": "banker", "stake": 100, "gain": nets[it["winner"]]}
        for it in FAIR
    ]
    assert saved_layout(save("log.csv", as_csv(rows))).has("payout") is is_read


@pytest.mark.parametrize(("changed", "are_joined"), [(14, True), (16, False)])
def test_same_hands(save, changed, are_joined):
    other = {"banker": "player", "player": "tie", "tie": "banker"}
    copy = [{"winner": other[it["winner"]]} for it in FAIR[:changed]]
    copy += only(FAIR[changed:100], "winner")
    layout = saved_layout(save("log.json", json.dumps({"hands": FAIR[:100], "copy": copy})))
    assert any(part.joins for part in layout.parts) is are_joined


@pytest.mark.parametrize(("size", "hands"), [(19, 119), (20, 100)])
def test_beyond_chance(save, size, hands):
    tables = {"all": only(FAIR[:100], "winner"), "some": only(FAIR[50 : 50 + size], "winner")}
    assert exact.verify(save("log.json", json.dumps(tables))).hands == hands
