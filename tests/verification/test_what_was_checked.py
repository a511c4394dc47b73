"""A report lists as checked only what was, and counts it where that is not the whole log."""

import pytest

import exact
from tests.simulator import as_csv, only, simulate, wagered

LOG = simulate(600, seed=1)
CARDS, TOTALS = ("player_cards", "banker_cards"), ("player_total", "banker_total")


def emptied(log, columns, kept=0):
    """With those columns empty, but for the first few rows."""
    return [row | dict.fromkeys(columns if at >= kept else ()) for at, row in enumerate(log)]


def lists_of(result):
    return [it for it in result.checked if "rates of" not in it], result.not_checked


def test_a_whole_log_is_checked_whole():
    checked, _ = lists_of(exact.verify(wagered(LOG, "payout")))
    assert checked[:4] == ["each draw", "each total", "each winner", "each payout"]


@pytest.mark.parametrize("is_absent", [False, True], ids=["empty", "absent"])
@pytest.mark.parametrize(("columns", "thing"), [(["winner"], "winner"), (TOTALS, "total")])
def test_a_column_with_nothing_in_it_is_not_checked(save, columns, thing, is_absent):
    log = only(LOG, *(it for it in LOG[0] if it not in columns)) if is_absent else LOG
    log = log if is_absent else emptied(log, columns)
    checked, not_checked = lists_of(exact.verify(save("log.csv", as_csv(log))))
    assert not any(thing in it for it in checked)
    assert f"the simulator's own {thing}s: the log gives none" in not_checked


@pytest.mark.parametrize(
    ("log", "columns", "listed"),
    [
        (LOG, TOTALS, "40 of 1,200 totals"),
        (LOG, ["banker_total"], "620 of 1,200 totals"),
        (LOG, CARDS, "the draws of 20 of 600 hands"),
        (LOG, CARDS, "the cards in each shoe, for 20 of 600 hands"),
        (LOG, CARDS + TOTALS, "20 of 600 winners"),
        (wagered(LOG, "bankroll after"), ["bankroll"], "19 of 599 steps of the bankroll"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_column_that_is_nearly_empty_is_counted(save, log, columns, listed):
    path = save("log.csv", as_csv(emptied(log, columns, kept=20)))
    assert listed in exact.verify(path, column={it: it for it in columns}).checked


def test_empty_winners_beside_cards_are_counted():
    checked, not_checked = lists_of(exact.verify(emptied(LOG, ["winner"], kept=20)))
    assert "20 of 600 winners" in checked
    assert "580 winners: the log leaves them empty" in not_checked


def test_rows_that_could_not_be_read_are_not_checked():
    log = [row | {"player_cards": "8C ?!"} if at == 9 else row for at, row in enumerate(LOG)]
    checked, not_checked = lists_of(exact.verify(log))
    assert checked[:3] == [f"each {it}, in the readable rows" for it in ("draw", "total", "winner")]
    assert "1 row that could not be read" in not_checked


def test_empty_payouts_are_counted_and_bar_a_pass():
    log = wagered(LOG, "payout")
    result = exact.verify(emptied(log, ["payout"], kept=20))
    due = 20 + sum(row["payout"] != 0 for row in log[20:])
    assert (result.verdict, f"20 of {due} payouts" in result.checked) == ("inconclusive", True)


def test_totals_with_no_cards_check_only_the_winners():
    checked, _ = lists_of(exact.verify(only(LOG, *TOTALS, "winner")))
    assert ("each winner" in checked, "each total" in checked) == (True, False)


def test_payouts_in_one_of_two_files_are_counted(save):
    paid = wagered(LOG, "payout")
    unpaid = only(wagered(simulate(300, seed=2), "payout"), *LOG[0], "bet", "stake")
    result = exact.verify([save("a.csv", as_csv(paid)), save("b.csv", as_csv(unpaid))])
    due = sum(row["winner"] != "tie" or row["bet"] == "tie" for row in unpaid)
    assert f"600 of {600 + due} payouts" in result.checked


def test_a_shoe_with_no_end_has_no_cards_to_count():
    checked, _ = lists_of(exact.verify(exact.deal(500, decks="inf", seed=1), decks="inf"))
    assert "the cards in each shoe" not in checked


@pytest.mark.parametrize("format", ["table", "json", "markdown", "html", "csv", "latex"])
def test_no_format_says_that_an_empty_column_was_checked(run, save, format):
    report = run(f"verify --format {format}", save("log.csv", as_csv(emptied(LOG, ["winner"])))).out
    words = " ".join(report.split())
    assert ("each total" in words, "each winner" in words) == (True, False)
