"""Each kind of table but the sweep: how it is made, how large it is, and where it is listed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import prod
from typing import Any, NamedTuple

from exact.basics.errors import InputError, located, quoted
from exact.engine.payouts import BetValue
from exact.long_run.risk import risk
from exact.long_run.streaks import USUAL_HANDS, streaks
from exact.long_run.systems.system import BUILT_IN, load_system
from exact.pricing.odds import value_of
from exact.publishing.plan import Entry, Plan
from exact.reports.long_run.streaks import second_coup_table
from exact.reports.pricing import game_rules
from exact.reports.publishing import bands, break_evens, long_runs, math_sheets, studies
from exact.reports.report import Table
from exact.rules.game import Game
from exact.rules.shoe import Shoe

MAX_CELLS = 25_000
LONG_RUNS = ("risk", "systems", "streaks")  # the kinds whose figures may need floats
_USUAL_PLAY: dict[str, Any] = {"stake": 10, "bankroll": 1000}
_USUAL_PLAY_HANDS = 200
# The groups of the index.
EDGES = "House edges"
RETURNS = "Return tables"
PRICES = "Prices, rebates and insurance"
RISK = "Risk and counting"
CARDS = "How the cards fall"
SHEETS = "Math sheets"


class Kind(NamedTuple):
    """One value of a plan's `kind`.

    Attributes:
        tables: Makes its tables for one game and shoe.
        cells: About how many cells that takes,
        cells_a_bet: and how many more for each bet.
        group: Where the index lists it.
    """

    tables: Callable[[Entry, Game, Shoe], Iterable[Table]]
    cells: int
    cells_a_bet: int
    group: str


def _values(entry: Entry, game: Game, shoe: Shoe) -> list[BetValue]:
    return [value_of(game, shoe, bet) for bet in entry.bets_of(game)]


def _returns(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    return game_rules.described_returns(_values(entry, game, shoe), entry.rounding)


def _totals(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    return studies.final_totals(game, shoe, entry.rounding)


def _openings(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    return studies.opening_totals(game, shoe, entry.rounding)


def _tableau(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    return studies.tableau_costs(game, shoe, entry.bets_of(game), entry.rounding)


def _formulas(entry: Entry, game: Game, _: Shoe) -> Iterator[Table]:
    from exact.pricing.formula import formula
    from exact.reports.pricing.formulas import formula_tables

    return formula_tables([formula(bet, game) for bet in entry.bets_of(game)], entry.rounding)


def _removal(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    return studies.removal_effects(game, shoe, entry.bets_of(game), entry.rounding)


def _sheet(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    values = _values(entry, game, shoe)
    return math_sheets.math_sheet(game, shoe, values, entry.floor, entry.rounding)


def _risk(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    values = _values(entry, game, shoe)
    yield bands.bands_table(
        values, entry.hands or bands.USUAL_HANDS, entry.confidence, entry.rounding
    )


def _systems(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    systems = entry.systems or [load_system(name) for name in BUILT_IN]
    options = _USUAL_PLAY | dict(entry.options)
    stake, risks = options.pop("stake"), []
    for bet, hands in product(entry.bets_of(game), entry.hands or [_USUAL_PLAY_HANDS]):
        risks = [
            risk({bet: stake}, hands, system=it, game=game, shoe=shoe, **options) for it in systems
        ]
        yield long_runs.systems_table(risks, entry.rounding)
    yield long_runs.system_rules_table(risks)


def _streaks(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    for hands in entry.hands or [USUAL_HANDS]:
        found = {
            of: streaks(hands, of=of, game=game, shoe=shoe, **entry.options)
            for of in long_runs.RUNS_OF
        }
        yield from long_runs.streak_tables(found, entry.rounding)
    yield second_coup_table(found["banker"], entry.rounding)


def _insurance(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    return break_evens.insurance_tables(game, shoe, entry.pays, entry.rounding)


def _rebates(entry: Entry, game: Game, shoe: Shoe) -> Iterator[Table]:
    yield break_evens.rebates_table(_values(entry, game, shoe), entry.rounding)


KINDS_OF_STUDY = {
    "returns": Kind(_returns, cells=0, cells_a_bet=20, group=RETURNS),
    "totals": Kind(_totals, cells=200, cells_a_bet=0, group=CARDS),
    "openings": Kind(_openings, cells=400, cells_a_bet=0, group=CARDS),
    "tableau": Kind(_tableau, cells=0, cells_a_bet=100, group=CARDS),
    "formulas": Kind(_formulas, cells=10, cells_a_bet=20, group=EDGES),
    "removal": Kind(_removal, cells=0, cells_a_bet=50, group=RISK),
    "sheet": Kind(_sheet, cells=100, cells_a_bet=30, group=SHEETS),
    "risk": Kind(_risk, cells=0, cells_a_bet=25, group=RISK),
    "systems": Kind(_systems, cells=0, cells_a_bet=10, group=RISK),
    "streaks": Kind(_streaks, cells=150, cells_a_bet=0, group=RISK),
    "insurance": Kind(_insurance, cells=130, cells_a_bet=0, group=PRICES),
    "rebates": Kind(_rebates, cells=0, cells_a_bet=4, group=PRICES),
}


def group_of(entry: Entry) -> str:
    """The heading under which the index lists this table."""
    if entry.group:
        return entry.group
    if entry.kind in KINDS_OF_STUDY:
        return KINDS_OF_STUDY[entry.kind].group
    return PRICES if entry.commissions or entry.pays else EDGES


def cell_count(entry: Entry) -> int:
    """About how many cells this table takes, as a measure of its work."""
    if kind := KINDS_OF_STUDY.get(entry.kind):
        fixed, each_bet = kind.cells, kind.cells_a_bet
    else:
        fixed, each_bet = 0, len(entry.columns)
    if entry.kind == "systems":
        each_bet *= len(entry.systems or BUILT_IN)
    with located(f"table {quoted(entry.name)}"):
        one_shoe = sum(fixed + each_bet * len(entry.named_bets(game)) for game in entry.games)
    hands = entry.hands or (bands.USUAL_HANDS if entry.kind == "risk" else ())
    sweeps = (entry.shoes, entry.commissions, entry.pays, hands)
    return one_shoe * prod(len(swept) for swept in sweeps if swept)


def checked_size(plan: Plan) -> int:
    """The plan's cells in all. Past the limit it is refused, before any work is done."""
    cells = 0
    for entry in plan.entries:
        if (cells := cells + cell_count(entry)) > MAX_CELLS:
            raise InputError(
                f"with table {quoted(entry.name)} the plan has {cells:,} cells, past the limit of "
                f"{MAX_CELLS:,}; sweep over fewer values, or split the plan"
            )
    return cells
