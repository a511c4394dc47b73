"""What `exact streaks` shows."""

from fractions import Fraction

from exact.basics.approximate import error_of
from exact.basics.words import counted
from exact.long_run.streaks import SKIP, Streaks
from exact.reports.cells import Quantity, Rounding, figure
from exact.reports.long_run.risks import bound_text, json_decimal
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
_SECOND_PLACES = 9  # a first coup moves the second only in the sixth place
_INDEPENDENT = "For runs, coups are taken as independent: each is dealt from the same shoe."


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
            f"These are worked out in floats. Each chance is within {bound_text(bound)} of the "
            "truth, and no digit is shown that the error could change."
        )
    return Table(f"Runs in {counted(result.hands, 'coup')}", columns, notes)


def second_coup_table(result: Streaks, rounding: Rounding) -> Table:
    rows = {"off the top": result.first}
    rows |= {f"after {name.title()}": chances for name, chances in result.after.items()}
    columns = [Column("Coup", list(rows))] + [
        Column(name.title(), [rounding.decimal(it[name], _SECOND_PLACES) for it in rows.values()])
        for name in OUTCOMES
    ]
    notes = ["These are exact, with the first coup's cards gone from the shoe."]
    if "banker" in result.after:
        notes.append(f"Banker follows Banker with chance {result.after['banker']['banker']}.")
    return Table("The second coup, given the first", columns, notes)


def _bet_table(result: Streaks, rounding: Rounding) -> Table:
    lines, ev = result.lines, result.ev or Fraction(0)
    ends = [line.length - 1 for line in lines[1:]]
    lengths = [
        f"{line.length} to {end}" if end > line.length else str(end)
        for line, end in zip(lines, ends, strict=False)
    ]
    columns = [
        Column("Length", [*lengths, f"{lines[-1].length} or more"]),
        Column("Pays", [Quantity(pays_text(line.pays), line.pays) for line in lines]),
        Column("Probability", [rounding.decimal(line.probability) for line in lines]),
        Column("Return", [rounding.decimal(line.pays * line.probability) for line in lines]),
        Column("Exact probability", [figure(line.probability) for line in lines], is_spare=True),
    ]
    note = f"Its expected value is {rounding.decimal(ev)}: a house edge of {rounding.percent(-ev)}."
    return Table("A bet on the run that starts with the next coup", columns, [note])


def _report(result: Streaks, rounding: Rounding) -> Report:
    subject = _SUBJECTS.get(result.of, f"coups on which {result.of}")
    facts = [*setting_facts(result.game, result.shoe), ("Runs of", subject)]
    if result.of != "tie":
        facts.append(("Ties", "are skipped" if result.ties == SKIP else "break a run"))
    tables = [runs_table(result, rounding), second_coup_table(result, rounding)]
    return Report(
        "Streaks", facts, [_bet_table(result, rounding), *tables] if result.lines else tables
    )


def _data(result: Streaks, rounding: Rounding) -> Data:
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
        "lines": [line._asdict() for line in result.lines],
        "ev": result.ev,
    }


def _summary(result: Streaks) -> str:
    likely = [run.length for run in result.runs if 2 * run.at_least_one >= 1]
    longest = f"as likely as not, a run of {max(likely)} or more" if likely else "seldom any run"
    return f"{result.of} in {counted(result.hands, 'coup')}; {longest}"


def _rows(result: Streaks) -> Dicts:
    return (run._asdict() for run in result.runs)


VIEWS = {"Streaks": View(_summary, _rows, _report, _data)}
