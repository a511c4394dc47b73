"""Each kind of table but the sweep: how it is made, how large it is, and where it is listed."""

from collections.abc import Callable
from itertools import product
from math import prod
from typing import Any, NamedTuple

from exact.basics.errors import InputError, located, quoted
from exact.counting.count import count
from exact.engine.payouts import BetValue
from exact.long_run.risk import risk
from exact.long_run.streaks import USUAL_HANDS, streaks
from exact.long_run.systems.system import BUILT_IN, load_system
from exact.peeking.peek import peek
from exact.pricing.odds import value_of
from exact.publishing.plan import Entry, Plan
from exact.reports.pricing import game_rules
from exact.reports.publishing import answers, bands, break_evens, card_answers, math_sheets, studies
from exact.reports.publishing.answers import PageContent
from exact.reports.publishing.chips import chip_findings
from exact.reports.publishing.counting import counting_findings
from exact.reports.publishing.known_cards import known_card_findings
from exact.reports.publishing.streaks import RUNS_OF, streak_findings
from exact.reports.publishing.systems import system_findings
from exact.rules.game import Game
from exact.rules.shoe import Shoe, decks_in

MAX_CELLS = 25_000
_USUAL_PLAY: dict[str, Any] = {"stake": 10, "bankroll": 1000}
_USUAL_PLAY_HANDS = 200
# The groups of the index.
EDGES = "House edges"
RETURNS = "Return tables"
PRICES = "Prices, rebates, chips and insurance"
RISK = "Luck, systems and streaks"
SKILL = "Counting and known cards"
CARDS = "How the cards fall"
SHEETS = "Math sheets"


class TableKind(NamedTuple):
    """One value of a plan's `kind`.

    Attributes:
        findings: Makes its answer and its tables for one game and shoe.
        cells: About how many cells that takes,
        cells_a_bet: and how many more for each bet.
        group: Where the index lists it.
    """

    findings: Callable[[Entry, Game, Shoe], PageContent]
    cells: int
    cells_a_bet: int
    group: str


def _values(entry: Entry, game: Game, shoe: Shoe) -> list[BetValue]:
    return [value_of(game, shoe, bet) for bet in entry.bets_of(game)]


def _returns(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    values = _values(entry, game, shoe)
    tables = game_rules.described_returns(values, entry.rounding)
    return PageContent(answers.returns_answer(values), list(tables))


def _totals(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    tables = studies.final_totals(game, shoe, entry.rounding)
    return PageContent(card_answers.totals_answer(game, shoe), list(tables))


def _openings(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    tables = studies.opening_totals(game, shoe, entry.rounding)
    return PageContent(card_answers.openings_answer(game, shoe), list(tables))


def _tableau(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    bets = entry.bets_of(game)
    [costs] = studies.tableau_costs(game, shoe, bets, entry.rounding)
    return PageContent(card_answers.tableau_answer(game, shoe, bets, costs), [costs])


def _formulas(entry: Entry, game: Game, _: Shoe) -> PageContent:
    from exact.pricing.formula import formula
    from exact.reports.pricing.formulas import formula_tables

    bets = entry.bets_of(game)
    tables = formula_tables([formula(bet, game) for bet in bets], entry.rounding)
    return PageContent(card_answers.formulas_answer(game, bets), list(tables))


def _removal(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    bets = entry.bets_of(game)
    tables = list(studies.removal_effects(game, shoe, bets, entry.rounding))
    return PageContent(card_answers.removal_answer(game, shoe, bets), tables)


def _sheet(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    values = _values(entry, game, shoe)
    tables = math_sheets.math_sheet(game, shoe, values, entry.floor, entry.rounding)
    return PageContent(math_sheets.sheet_lead(values, entry.rounding, entry.floor), list(tables))


def _risk(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    values, hands = _values(entry, game, shoe), entry.hands or bands.USUAL_HANDS
    table = bands.bands_table(values, hands, entry.confidence, entry.rounding)
    return PageContent(bands.bands_answer(values, table), [table])


def _systems(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    systems = entry.systems or [load_system(name) for name in BUILT_IN]
    options = _USUAL_PLAY | dict(entry.options)
    stake = options.pop("stake")
    plays = [
        [risk({bet: stake}, hands, system=it, game=game, shoe=shoe, **options) for it in systems]
        for bet, hands in product(entry.bets_of(game), entry.hands or [_USUAL_PLAY_HANDS])
    ]
    return system_findings(plays, entry.rounding)


def _streaks(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    sittings = [
        {of: streaks(hands, of=of, game=game, shoe=shoe, **entry.options) for of in RUNS_OF}
        for hands in entry.hands or [USUAL_HANDS]
    ]
    return streak_findings(sittings, entry.rounding)


def _counting(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    found = count(entry.bets or None, game, decks=decks_in(shoe), **entry.options)
    return counting_findings(found, entry.rounding)


def _known_cards(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    peeks = [
        peek(shoe, game, see=places, group=split, bet=entry.bets or None, **entry.options)
        for places, split in entry.knowledge
    ]
    return known_card_findings(peeks, entry.rounding)


def _insurance(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    tables = break_evens.insurance_tables(game, shoe, entry.pays, entry.rounding)
    return PageContent(break_evens.insurance_answer(game, shoe), list(tables))


def _rebates(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    values = _values(entry, game, shoe)
    table = break_evens.rebates_table(values, entry.rounding)
    return PageContent(break_evens.rebates_answer(values), [table])


def _chips(entry: Entry, game: Game, shoe: Shoe) -> PageContent:
    return chip_findings(_values(entry, game, shoe), entry.rounding)


KINDS_OF_STUDY = {
    "returns": TableKind(_returns, cells=0, cells_a_bet=20, group=RETURNS),
    "totals": TableKind(_totals, cells=200, cells_a_bet=0, group=CARDS),
    "openings": TableKind(_openings, cells=400, cells_a_bet=0, group=CARDS),
    "tableau": TableKind(_tableau, cells=0, cells_a_bet=100, group=CARDS),
    "formulas": TableKind(_formulas, cells=10, cells_a_bet=20, group=EDGES),
    "removal": TableKind(_removal, cells=0, cells_a_bet=50, group=SKILL),
    "counting": TableKind(_counting, cells=0, cells_a_bet=40, group=SKILL),
    "known_cards": TableKind(_known_cards, cells=0, cells_a_bet=10, group=SKILL),
    "sheet": TableKind(_sheet, cells=100, cells_a_bet=30, group=SHEETS),
    "risk": TableKind(_risk, cells=0, cells_a_bet=25, group=RISK),
    "systems": TableKind(_systems, cells=0, cells_a_bet=10, group=RISK),
    "streaks": TableKind(_streaks, cells=150, cells_a_bet=0, group=RISK),
    "insurance": TableKind(_insurance, cells=130, cells_a_bet=0, group=PRICES),
    "rebates": TableKind(_rebates, cells=0, cells_a_bet=4, group=PRICES),
    "chips": TableKind(_chips, cells=0, cells_a_bet=8, group=PRICES),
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
    sweeps = (entry.shoes, entry.commissions, entry.pays, hands, entry.knowledge)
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
