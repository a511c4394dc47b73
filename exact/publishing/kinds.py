"""Each kind of table but the sweep: how it is made, how large it is, and where it is listed."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from exact.basics.errors import InputError, located, quoted
from exact.engine.payouts import BetValue
from exact.pricing.odds import value_of
from exact.publishing.plan import Entry, Plan
from exact.reports import bands, break_evens, math_sheets, studies
from exact.reports.cells import Rounding
from exact.reports.report import Table
from exact.reports.wording import name_of
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.shoe import Shoe

MAX_CELLS = 25_000
GROUPS = EDGES, RETURNS, PRICES, RISK, CARDS, SHEETS = (
    "House edges",
    "Return tables",
    "Prices, rebates and insurance",
    "Risk and counting",
    "How the cards fall",
    "Math sheets",
)

Study = Callable[[Entry, Game, Shoe], Iterable[Table]]


class Kind(NamedTuple):
    study: Study  # for one game and shoe
    cells: int  # about how many it takes,
    cells_a_bet: int  # and how many more for each bet
    group: str


def _of_bets(study: Callable[[Game, Shoe, list[Bet], Rounding], Iterable[Table]]) -> Study:
    return lambda entry, game, shoe: study(game, shoe, entry.bets_of(game), entry.rounding)


def _values(entry: Entry, game: Game, shoe: Shoe) -> list[BetValue]:
    return [value_of(game, shoe, bet) for bet in entry.bets_of(game)]


def _formulas(game: Game, _: Shoe, bets: list[Bet], rounding: Rounding) -> Iterator[Table]:
    from exact.pricing.formula import formula
    from exact.reports.formulas import FORMULA_COLUMNS, formula_row, outcome_rows

    forms = [formula(bet, game) for bet in bets]
    if forms:
        yield Table("Outcomes", FORMULA_COLUMNS, outcome_rows(forms[0], rounding))
    rows = [formula_row(name_of(it.bet), it.house_edge, it.limit, rounding) for it in forms]
    yield Table("House edges", FORMULA_COLUMNS, rows)


def _risk(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    values = _values(entry, game, shoe)
    yield bands.bands_table(values, entry.hands, entry.confidence, entry.rounding)


def _insurance(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    return break_evens.insurance_tables(game, shoe, entry.pays, entry.rounding)


def _rebates(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    yield break_evens.rebates_table(_values(entry, game, shoe), entry.rounding)


KINDS_OF_STUDY = {
    "returns": Kind(_of_bets(math_sheets.described_returns), 0, 20, RETURNS),
    "totals": Kind(_of_bets(studies.final_totals), 200, 0, CARDS),
    "openings": Kind(_of_bets(studies.opening_totals), 400, 0, CARDS),
    "tableau": Kind(_of_bets(studies.tableau_costs), 0, 100, CARDS),
    "formulas": Kind(_of_bets(_formulas), 10, 20, EDGES),
    "removal": Kind(_of_bets(studies.removal_effects), 0, 50, RISK),
    "sheet": Kind(_of_bets(math_sheets.math_sheet), 100, 30, SHEETS),
    "risk": Kind(_risk, 0, 25, RISK),
    "insurance": Kind(_insurance, 130, 0, PRICES),
    "rebates": Kind(_rebates, 0, 4, PRICES),
}


def group_of(entry: Entry) -> str:
    if entry.group:
        return entry.group
    if entry.kind in KINDS_OF_STUDY:
        return KINDS_OF_STUDY[entry.kind].group
    return PRICES if entry.commissions or entry.pays else EDGES


def cell_count(entry: Entry) -> int:
    _, fixed, each_bet, _ = KINDS_OF_STUDY.get(entry.kind, (None, 0, len(entry.columns), ""))
    if entry.kind == "risk":
        each_bet *= len(entry.hands)
    with located(f"table {quoted(entry.name)}"):
        one_shoe = sum(fixed + each_bet * len(entry.named_bets(game)) for game in entry.games)
    return (
        one_shoe
        * max(len(entry.shoes), 1)
        * max(len(entry.commissions), 1)
        * max(len(entry.pays), 1)
    )


def checked_size(plan: Plan) -> int:
    cells = 0
    for entry in plan.entries:
        if (cells := cells + cell_count(entry)) > MAX_CELLS:
            raise InputError(
                f"with table {quoted(entry.name)} the plan has {cells:,} cells, past the limit of "
                f"{MAX_CELLS:,}; sweep over fewer values, or split the plan"
            )
    return cells
