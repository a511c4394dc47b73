"""What `exact solve` shows of one price."""

from fractions import Fraction

from exact.basics.numbers import exact_text, rate_text
from exact.pricing.prices import METER, PAYS, REBATE
from exact.pricing.solve import Solution
from exact.reports.cells import Rounding, figure
from exact.reports.parts.settings import felt_facts, limits_facts, setting_data, setting_facts
from exact.reports.parts.wording import terms_notes
from exact.reports.report import Column, Report, Table
from exact.reports.view import Data, View
from exact.rules.row import pays_text


def _posted(solution: Solution, price: Fraction) -> str:
    """A price as a table would post it: 5%, 8 to 1, or a meter's reading."""
    if solution.price == METER:
        return exact_text(price)
    return pays_text(price) if solution.price == PAYS else rate_text(price)


def _about(solution: Solution, rounding: Rounding) -> str:
    """The solved price, rounded."""
    if solution.price == METER:
        return f"about {rounding.decimal(solution.value, 2)} times the stake"
    if solution.price == PAYS:
        return f"about {rounding.decimal(solution.value, 4)} to 1"
    return f"about {rounding.percent(solution.value)}"


def _sought(solution: Solution) -> str:
    """The price that was solved for, in words."""
    if solution.row is not None:
        row = solution.bet.rows[solution.row - 1]
        return f"the pay of row {solution.row} ({row.label or row.when})"
    if solution.price == REBATE and solution.bet.rebate:
        return f"the rebate on {solution.bet.rebate.on}"
    return f"the {solution.price}"


def _solution_report(solution: Solution, rounding: Rounding) -> Report:
    facts = [
        *setting_facts(solution.game, solution.shoe),
        *felt_facts(solution.game, solution.position),
        *limits_facts(solution.cap.in_money, solution.cap.stake),
        ("Price", _about(solution, rounding)),
        ("Exactly", str(solution.value)),
    ]
    offers = solution.nearest
    columns = [
        Column("Price", [_posted(solution, offer.price) for offer in offers]),
        Column("House edge", [rounding.percent(offer.house_edge) for offer in offers]),
        Column("Exactly", [figure(offer.house_edge) for offer in offers], is_spare=True),
    ]
    title = "Nearest prices that a table could offer"
    if solution.edge_range:
        low, high = solution.edge_range
        span = f"an edge from {rate_text(low)} to {rate_text(high)}"
        if any(low <= offer.house_edge <= high for offer in offers):
            title += f", with {span}"
        else:
            title += f"; none has {span}"
    table = Table(title, columns)
    notes = terms_notes([solution.bet], leaving_out=solution.price)
    name, edge = solution.bet.name, rate_text(solution.house_edge)
    answer = (
        f"For a house edge of {edge} on {name}, {_sought(solution)} must be "
        f"{_about(solution, rounding)}."
    )
    return Report(f"A price for {name}", facts, [table], notes, lead=[answer])


def _solution_data(solution: Solution, _: Rounding) -> Data:
    data = setting_data(solution.game, solution.shoe) | {
        "bet": solution.bet.name,
        "for": solution.price,
        "row": solution.row,
        "house_edge": solution.house_edge,
        "edge_range": solution.edge_range,
        "value": solution.value,
        "nearest": [vars(offer) for offer in solution.nearest],
    }
    if solution.bet.rebate:
        data["rebate_on"] = solution.bet.rebate.on
    return data | (solution.cap._asdict() if solution.cap.max_win else {})


def _solution_summary(solution: Solution) -> str:
    edge, price = rate_text(solution.house_edge), _about(solution, Rounding())
    return f"{solution.bet.name} has an edge of {edge} with {_sought(solution)} at {price}"


VIEWS = {
    "Solution": View(
        _solution_summary, lambda it: map(vars, it.nearest), _solution_report, _solution_data
    )
}
