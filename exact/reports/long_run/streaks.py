"""What `exact streaks` shows."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from exact.basics.approximate import error_of
from exact.basics.words import counted
from exact.engine.second_coup import Chances
from exact.long_run.streaks import SKIP, Streaks
from exact.reports.cells import BLANK, USUAL_PLACES, Cell, Phrase, Quantity, Rounding, figure
from exact.reports.long_run.numbers import bound_text, json_decimal, one_in
from exact.reports.parts.measures import one_in_if_rare
from exact.reports.parts.settings import setting_data, setting_facts
from exact.reports.report import Column, Report, Table
from exact.reports.view import Data, Dicts, View
from exact.rules.coups import OUTCOMES
from exact.rules.row import pays_text

_SUBJECTS = {
    "banker": "Banker wins",
    "player": "Player wins",
    "either": "wins by one side, Banker or Player",
    "tie": "ties",
}
_LIKELY, _UNUSUAL = Fraction(1, 2), Fraction(1, 5)  # the chances of the runs that are put in words
_SECOND_PLACES = 9  # a first coup moves the second only in the sixth place
_INDEPENDENT = "For runs, hands are taken as independent: each is dealt from the same shoe."


def _error_bound(result: Streaks) -> float:
    return max(error_of(run.at_least_one) for run in result.runs)


def runs_table(result: Streaks, rounding: Rounding) -> Table:
    columns = [
        Column("Length, or more", [str(run.length) for run in result.runs]),
        Column("Chance of at least one", [rounding.percent(it.at_least_one) for it in result.runs]),
        Column("Mean number", [rounding.decimal(run.mean_count, 4) for run in result.runs]),
    ]
    notes = [_INDEPENDENT]
    if bound := _error_bound(result):
        notes.append(
            f"These are worked out in floating point. Each chance is within {bound_text(bound)} "
            "of the truth, and no digit is shown that the error could change."
        )
    return Table(f"Runs in {counted(result.hands, 'hand')}", columns, notes)


def second_coup_table(result: Streaks, rounding: Rounding) -> Table:
    rows: dict[Cell, Chances] = {Phrase("off the top", "First hand of the shoe"): result.first}
    rows |= {
        Phrase(f"after {name.title()}", f"After {name.title()}"): chances
        for name, chances in result.after.items()
    }
    columns = [Column(Phrase("Coup", "Hand"), list(rows))] + [
        Column(name.title(), [rounding.decimal(it[name], _SECOND_PLACES) for it in rows.values()])
        for name in OUTCOMES
    ]
    notes = ["These are exact, with the first hand's cards gone from the shoe."]
    if "banker" in result.after:
        notes.append(f"Banker follows Banker with chance {result.after['banker']['banker']}.")
    return Table("The second hand, given the first", columns, notes)


def _bet_table(result: Streaks, rounding: Rounding) -> Table:
    lines = result.lines
    ends = [line.length - 1 for line in lines[1:]]
    lengths = [
        f"{line.length} to {end}" if end > line.length else str(end)
        for line, end in zip(lines, ends, strict=False)
    ]
    chances = [*(line.probability for line in lines), Fraction(1)]
    returns = [*(line.pays * line.probability for line in lines), result.ev]
    columns = [
        Column("Length", [*lengths, f"{lines[-1].length} or more", "Total"]),
        Column("Pays", [*(Quantity(pays_text(line.pays), line.pays) for line in lines), ""]),
        Column("Probability", [rounding.decimal(chance) for chance in chances]),
        *(replace(it, cells=[*it.cells, BLANK]) for it in one_in_if_rare(chances[:-1], rounding)),
        Column("Return", [rounding.decimal(each) for each in returns]),
        Column("Exact probability", [figure(chance) for chance in chances], is_spare=True),
    ]
    return Table("Return table of a bet on the run that starts next", columns, has_total=True)


def _bet_sentence(result: Streaks, rounding: Rounding) -> str:
    assert result.ev is not None
    edge = "has a house edge of" if result.ev <= 0 else "favours the bettor by"
    return (
        f"The streak bet {edge} {rounding.percent(abs(result.ev))}. It wins "
        f"{rounding.percent(result.hit_rate)} of the time, and its standard deviation is "
        f"{rounding.root(result.variance)}."
    )


def _subject(result: Streaks) -> str:
    return _SUBJECTS.get(result.of, f"hands on which {result.of}")


def _run_sentences(result: Streaks, rounding: Rounding) -> Iterator[str]:
    """The longest run that is likely, the first that is unusual, and whether Banker runs on."""
    likely = [run for run in result.runs if run.at_least_one >= _LIKELY][-1:]
    unusual = [run for run in result.runs if run.at_least_one < _UNUSUAL][:1]
    opening = f"In {counted(result.hands, 'hand')}, a"
    for run in likely + unusual or result.runs[-1:]:
        odds = one_in(run.at_least_one, 2) if run.at_least_one < _UNUSUAL else None
        yield (
            f"{opening} run of {run.length} or more {_subject(result)} comes up "
            f"{rounding.percent(run.at_least_one, 1)} of the time"
            + (f", or about 1 time in {odds}." if odds else ".")
        )
        opening = "A"
    if result.of in result.after:
        side = result.of.title()
        after, first = result.after[result.of][result.of], result.first[result.of]
        yield (
            f"{side} follows {side} with chance {rounding.percent(after)}, against "
            f"{rounding.percent(first)} on the first hand."
        )


def _report(result: Streaks, rounding: Rounding, detail: bool | None = None) -> Report:
    facts = [*setting_facts(result.game, result.shoe), ("Runs of", _subject(result))]
    if result.of != "tie":
        facts.append(("Ties", "are skipped" if result.ties == SKIP else "break a run"))
    tables = [runs_table(result, rounding), second_coup_table(result, rounding)]
    if not result.lines:
        return Report("Streaks", facts, tables, lead=list(_run_sentences(result, rounding)))
    tables.insert(0, _bet_table(result, rounding))
    return Report("Streaks", facts, tables, lead=[_bet_sentence(result, rounding)])


def _brief(result: Streaks, rounding: Rounding, detail: bool | None = None) -> Report:
    whole = _report(result, rounding)
    more = "the chances of runs, and " if result.lines else ""
    notes = [_INDEPENDENT] if result.lines else []
    notes.append(f"--detail adds {more}the chances of the second hand after the first.")
    return replace(whole, tables=whole.tables[:1], notes=notes)


def _data(result: Streaks, rounding: Rounding, detail: bool | None = None) -> Data:
    runs = [
        {
            "length": run.length,
            "at_least_one": json_decimal(run.at_least_one, rounding),
            "mean_count": json_decimal(run.mean_count, rounding),
        }
        for run in result.runs
    ]
    return setting_data(result.game, result.shoe) | {
        "hands": result.hands,
        "of": result.of,
        "ties": result.ties,
        "runs": runs,
        "error_bound": bound_text(_error_bound(result)),
        "first": result.first,
        "after": result.after,
        "lines": [it._asdict() | {"return": it.pays * it.probability} for it in result.lines],
        "ev": result.ev,
        "house_edge": result.house_edge,
        "hit_rate": result.hit_rate,
        "variance": result.variance,
        "standard_deviation_rounded": rounding.root(result.variance, USUAL_PLACES).text or None,
    }


def _summary(result: Streaks) -> str:
    likely = [run.length for run in result.runs if 2 * run.at_least_one >= 1]
    longest = f"as likely as not, a run of {max(likely)} or more" if likely else "seldom any run"
    return f"{result.of} in {counted(result.hands, 'hand')}; {longest}"


def _rows(result: Streaks) -> Dicts:
    return (run._asdict() for run in result.runs)


VIEWS = {"Streaks": View(_summary, _rows, _report, _data, brief=_brief)}
