"""Solved prices as tables."""

from collections.abc import Callable
from fractions import Fraction

from exact.basics.numbers import rate_text
from exact.pricing.solving import COMMISSION, PAYS, Solution
from exact.reports.report import Report, Rounding, Table, figure
from exact.reports.settings import setting_data, setting_facts
from exact.reports.view import View
from exact.rules.bet import pays_text


def solution_report(solution: Solution, rounding: Rounding) -> Report:
    posted: Callable[[Fraction], str]
    if solution.row is None:
        price, rounded, posted = "the commission", rounding.percent(solution.value), rate_text
    else:
        row = solution.bet.rows[solution.row - 1]
        price = f"the pay of row {solution.row} ({row.label or row.when})"
        rounded, posted = rounding.decimal(solution.value, 4), pays_text
    facts = [
        *setting_facts(solution.game, solution.shoe),
        (
            "Solved",
            f"{price} that gives {solution.bet.name} an edge of {rate_text(solution.house_edge)}",
        ),
        ("Price", f"about {rounded}" if solution.row is None else f"about {rounded} to 1"),
        ("Exactly", str(solution.value)),
    ]
    rows = [
        [posted(it.price), rounding.percent(it.house_edge), figure(it.house_edge)]
        for it in solution.nearest
    ]
    table = Table(
        "Nearest prices that a table could offer",
        ["Price", "House edge", "Exactly"],
        rows,
        spare=["Exactly"],
    )
    data = setting_data(solution.game, solution.shoe) | {
        "bet": solution.bet.name,
        "for": COMMISSION if solution.row is None else PAYS,
        "row": solution.row,
        "house_edge": solution.house_edge,
        "value": solution.value,
        "nearest": [vars(offer) for offer in solution.nearest],
    }
    return Report(f"A price for {solution.bet.name}", facts, [table], data)


def _summary(solution: Solution) -> str:
    edge = rate_text(solution.house_edge)
    return f"{solution.bet.name} has an edge of {edge} at about {float(solution.value):.6g}"


VIEWS = {"Solution": View(_summary, lambda it: map(vars, it.nearest), solution_report)}
