"""Runs of wins by one side, as a page to publish."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest

from exact.basics.words import counted
from exact.engine.totals import by_ending
from exact.long_run.streaks import SKIP, Streaks
from exact.reports.cells import BLANK, Phrase, Rounding, with_decimal_in_json
from exact.reports.long_run.streaks import second_coup_table
from exact.reports.publishing.answers import PageContent
from exact.reports.report import Column, Table
from exact.rules.dealer import USUAL_CUT
from exact.rules.game import Game
from exact.rules.shoe import Shoe

RUNS_OF = {"banker": "Banker", "player": "Player", "either": "Either side"}
_TOO_RARE = "A blank is a run whose chance is below one in a million."
_NOTABLE = Fraction(1, 5)  # the opening's example is the shortest run that is rarer than this
_NOTICEABLE = Fraction(1, 1000)  # a smaller change in a chance would never show at a table


def _run_tables(found: Mapping[str, Streaks], rounding: Rounding) -> Iterator[Table]:
    """The chance of a run of each length, and then their mean number, by what the runs are of."""
    first = next(iter(found.values()))
    rows = list(zip_longest(*(result.runs for result in found.values())))
    heading = Phrase("Length, or more", "Wins in a row, or more")
    lengths = Column(heading, [str(length) for length in range(1, len(rows) + 1)])
    chances, means = [lengths], [lengths]
    for of, runs in zip(found, zip(*rows, strict=True), strict=True):
        shown = [rounding.percent(run.at_least_one) if run else BLANK for run in runs]
        chances.append(Column(RUNS_OF[of], list(map(with_decimal_in_json, shown))))
        shown = [rounding.decimal(run.mean_count, 4) if run else BLANK for run in runs]
        means.append(Column(RUNS_OF[of], list(map(with_decimal_in_json, shown))))
    ties = (
        "does not break a run, just as on the casino's scoreboard"
        if first.ties == SKIP
        else "breaks a run"
    )
    lead = f"A run, or streak, is several wins in a row by one side. A tie {ties}."
    blanks = [] if all(map(all, rows)) else [_TOO_RARE]
    hands = counted(first.hands, "hand")
    yield Table(f"The chance of at least one run in {hands}", chances, blanks, lead=[lead])
    yield Table(f"The average number of runs in {hands}", means, blanks)


def _hands_in_a_shoe(game: Game, shoe: Shoe) -> int | None:
    """Roughly, with the cut card at its usual place: to the nearest ten, if there are that many."""
    if shoe.infinite or shoe.size < 2 * USUAL_CUT:
        return None
    by_third_cards = by_ending(game, shoe).sum(axis=(0, 1))
    third_cards = Fraction(by_third_cards @ range(3), by_third_cards.sum())
    hands = round((shoe.size - USUAL_CUT) / (4 - len(game.printed) + third_cards))
    return round(hands, -1) if hands >= 10 else hands


def _example_run(banker: Streaks) -> str:
    possible = [run for run in banker.runs if run.at_least_one]
    run = next((it for it in possible if it.at_least_one < _NOTABLE), possible[-1])
    one_in = f"{round(1 / Fraction(run.at_least_one)):,}"
    wins = f"Banker wins {run.length} in a row"
    in_a_shoe = _hands_in_a_shoe(banker.game, banker.shoe)
    if in_a_shoe == banker.hands:
        return (
            f"A shoe lasts about {in_a_shoe} hands, and by chance alone {wins} in about 1 shoe in "
            f"{one_in}."
        )
    sentence = (
        f"By chance alone, {wins} in about 1 in {one_in} sittings of "
        f"{counted(banker.hands, 'hand')}."
    )
    return (
        f"{sentence} For comparison, one shoe lasts about {in_a_shoe} hands."
        if in_a_shoe
        else sentence
    )


def streak_findings(sittings: Sequence[Mapping[str, Streaks]], rounding: Rounding) -> PageContent:
    """Tables for each of `sittings`, which holds the runs of each kind in one number of hands."""
    banker = sittings[0]["banker"]
    first, again = banker.first["banker"], banker.after["banker"]["banker"]
    chances = (
        f"Banker wins {Rounding().percent(first)} of first hands, and "
        f"{Rounding().percent(again)} of second hands after winning the first."
    )
    if abs(again - first) < _NOTICEABLE:
        why = "because one hand uses too few cards to make a real difference to the next"
        answer = f"A win by Banker is no sign that Banker will win again, {why}."
        in_short = f"No, {why}. {chances}"
    else:
        likelier = "more" if again > first else "less"
        answer, in_short = f"A win by Banker makes another {likelier} likely here.", ""
    tables = [table for found in sittings for table in _run_tables(found, rounding)]
    tables.append(second_coup_table(banker, rounding))
    notes = ["For the runs, each hand is taken to be dealt from a freshly shuffled shoe."]
    return PageContent([answer, chances, _example_run(banker)], tables, notes, in_short)
