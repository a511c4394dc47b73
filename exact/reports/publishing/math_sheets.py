"""A math sheet: all that a test lab needs to rebuild a game's bets and check their figures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count

from exact.basics.numbers import exact_text, parse_confidence, rate_text
from exact.basics.progress import Progress, no_progress
from exact.basics.words import counted, listed
from exact.counting.removal import effects_of
from exact.engine.distributions import why_not
from exact.engine.examples import ExampleCoup, example_coups
from exact.engine.payouts import BetValue, table_lines, table_wins
from exact.long_run.terms_of_play import USUAL_CONFIDENCE
from exact.pricing.design import NO_CAP, Cap
from exact.pricing.odds import odds, value_of
from exact.reports.cells import BLANK, Cell, Phrase, Rounding, for_readers
from exact.reports.counting.effect_grids import effects_tables, openness_table
from exact.reports.parts.measures import measure_column, names_column, one_in_column
from exact.reports.parts.wording import counted_cards, name_of, row_pays_text
from exact.reports.pricing.game_rules import (
    bets_table,
    described_returns,
    rules_table,
    tableau_table,
)
from exact.reports.pricing.odds import outcomes_table
from exact.reports.publishing.bands import USUAL_HANDS, bands_table, top_awards_table
from exact.reports.publishing.condition_words import words_tables
from exact.reports.report import Column, Table, unless_blank
from exact.rules.bet import Bet, paid_for
from exact.rules.cards import Card, hand_total
from exact.rules.game import Game
from exact.rules.pay_limits import NO_LIMITS
from exact.rules.position import Position
from exact.rules.row import pays_text
from exact.rules.shoe import INFINITE, Shoe, decks_in

USUAL_FLOOR = Fraction(3, 4)
_DECKS = (1, 2, 4, 6, 8)
_NO_ROW = "no row above holds"
_MOST_EDGES_IN_A_SENTENCE = 5

Step = Callable[[], None]  # is called as each slow piece of work ends


@dataclass(frozen=True)
class Sheet:
    """What a math sheet is about.

    Attributes:
        values: For each shoe, the value of each bet, with any cap applied.
        floor: The least return to player that is accepted.
        names_bets: Whether the user chose the bets, so that it is no sheet of the whole game.
        skipped: For each bet that "all" had to leave out, the reason.
    """

    game: Game
    values: Mapping[Shoe, Sequence[BetValue]]
    floor: Fraction
    cap: Cap = NO_CAP
    names_bets: bool = False
    skipped: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(
        cls, game: Game, shoes: Sequence[Shoe], names: Sequence[str], floor: Fraction, cap: Cap
    ) -> "Sheet":
        """Value the bets of those names on each shoe. With no names, they are the game's own."""
        found = {
            shoe: odds(shoe, game, bet=names, stake=cap.stake, max_win=cap.max_win)
            for shoe in shoes
        }
        skipped = {name: why for each in found.values() for name, why in each.skipped.items()}
        values = {
            shoe: [value for name, value in each.bets.items() if name not in skipped]
            for shoe, each in found.items()
        }
        return cls(game, values, floor, cap, bool(names), skipped)

    @property
    def largest_shoe(self) -> Shoe:
        """It can deal every hand that the others can."""
        return max(self.values, key=lambda shoe: float(decks_in(shoe)))

    @property
    def bets(self) -> list[Bet]:
        return [value.bet for value in self.values[self.largest_shoe]]


def _decks_text(shoe: Shoe) -> str:
    decks = decks_in(shoe)
    return counted(decks, "deck") if isinstance(decks, int) else "infinite decks"


def _label(value: BetValue) -> str:
    return for_readers(name_of(value.bet))


def _uncapped(value: BetValue) -> BetValue:
    return replace(value, limits=NO_LIMITS)


def _edges_clause(values: Sequence[BetValue], rounding: Rounding) -> str:
    def edge_on(value: BetValue) -> str:
        return f"{rounding.percent(value.house_edge)} on {_label(value)}"

    if len(values) == 1:
        return f"house edge on {_label(values[0])} is {rounding.percent(values[0].house_edge)}"
    if len(values) > _MOST_EDGES_IN_A_SENTENCE:
        ranked = sorted(values, key=lambda value: value.house_edge)
        return f"house edge runs from {edge_on(ranked[0])} to {edge_on(ranked[-1])}"
    return f"house edge is {listed([edge_on(it) for it in values])}"


def _break_even_stake(value: BetValue, max_win: Fraction) -> Fraction:
    """For a bet that favours the bettor only without its cap, the stake at which that changes.

    A smaller stake makes the cap a larger number of stakes. Between one win and the next, the
    expected value is a straight line in that number, so the first such line to pass zero is solved.
    """
    low, low_ev = value.limits.max_win, value.ev
    assert low is not None
    for high in sorted(win for it in table_wins(value) if (win := paid_for(value.bet, it)) > low):
        high_ev = replace(value, limits=replace(value.limits, max_win=high)).ev
        if high_ev > 0:
            break
        low, low_ev = high, high_ev
    return max_win / (low - low_ev * (high - low) / (high_ev - low_ev))


def _warnings(value: BetValue, floor: Fraction, cap: Cap, rounding: Rounding) -> Iterator[str]:
    """What a reader must not miss about one bet."""
    name, uncapped = _label(value), _uncapped(value)
    if value.favours_bettor:
        gain = rounding.percent(value.ev)
        yield f"{name} favours the bettor: on average the house loses {gain} of each wager."
    elif uncapped.favours_bettor and cap.max_win:
        stake = rounding.decimal(_break_even_stake(value, cap.max_win), 2)
        yield f"{name} favours the bettor at any stake below about {stake}."
    if uncapped.house_edge != value.house_edge:
        yield f"Without the cap, the edge on {name} is {rounding.percent(uncapped.house_edge)}."
    if value.return_to_player < floor:
        returned = rounding.percent(value.return_to_player)
        yield f"{name} returns {returned}, which is below the floor of {rate_text(floor)}."


def sheet_lead(
    values: Sequence[BetValue],
    rounding: Rounding,
    floor: Fraction,
    cap: Cap = NO_CAP,
    opening: str = "The",
) -> list[str]:
    """The house edges on one shoe, and then a paragraph for each bet that needs a warning."""
    if not values:
        return []
    warnings = (" ".join(_warnings(value, floor, cap, rounding)) for value in values)
    return [f"{opening} {_edges_clause(values, rounding)}.", *filter(None, warnings)]


def sheet_answer(sheet: Sheet, rounding: Rounding) -> list[str]:
    """The sentences with which the sheet opens."""
    answer = []
    for shoe, values in sheet.values.items():
        opening = "The" if len(sheet.values) == 1 else f"With {_decks_text(shoe)}, the"
        lead = sheet_lead(values, rounding, sheet.floor, sheet.cap, opening)
        if len(sheet.values) == 1:
            answer += lead
        elif lead:
            answer.append(" ".join(lead))
    if sheet.cap.stake and sheet.cap.max_win:
        answer.append(
            f"Each win is capped at {exact_text(sheet.cap.max_win)}. Figures are for a stake of "
            f"{exact_text(sheet.cap.stake)} and include the cap, unless they say otherwise."
        )
    return answer


def _cap_table(values: Sequence[BetValue], max_win: Fraction, rounding: Rounding) -> Table:
    def largest_stake(value: BetValue) -> Cell:
        lines = zip(table_wins(value), value.return_table, strict=False)
        top = max((paid_for(value.bet, win) for win, line in lines if line.combinations), default=0)
        # Rounded down, since a stake that was rounded up would be capped.
        scale = 10 ** rounding.places(2)
        return rounding.decimal(Fraction(max_win * scale // top, scale), 2) if top > 0 else BLANK

    columns = [
        names_column(values),
        Column("Edge with the cap", [rounding.percent(it.house_edge) for it in values]),
        Column("Edge without it", [rounding.percent(_uncapped(it).house_edge) for it in values]),
        Column("Largest stake never capped", [largest_stake(value) for value in values]),
    ]
    notes = [
        "The stake comes back on top of a capped win. "
        "Payout odds and posted pays are before the cap."
    ]
    if any(value.bet.commission for value in values):
        notes.append("The commission is taken first, and the cap applies to what is left.")
    return Table(f"The cap of {exact_text(max_win)} on each win", columns, notes)


def _with_conditions(table: Table, value: BetValue, rounding: Rounding) -> Table:
    """A return table, with each line's place in the order of precedence, and its condition."""
    rows = [row for row, _, _ in table_lines(value)]
    conditions = [*(row.when for row in value.bet.rows), _NO_ROW]
    chances = [*(line.probability for line in value.return_table), Fraction(1)]
    event, *others = (column for column in table.columns if not column.is_restatement)
    columns = [
        Column("Row", [*(str(row + 1) for row in rows), ""]),
        event,
        Column("Condition", [*(conditions[row] for row in rows), ""], is_spare=True),
        *others,
        one_in_column(chances, rounding),
    ]
    return replace(table, columns=columns)


def _hand_text(cards: Sequence[Card]) -> str:
    return f"{' '.join(map(str, cards))} ({hand_total(*(card.value for card in cards))})"


def _example_cells(coup: ExampleCoup | None) -> tuple[str, str, str]:
    if coup is None:
        return "cannot come up", "", ""
    dice = ", ".join(f"{name} shows {face}" for name, face in coup.dice.items())
    return _hand_text(coup.player), _hand_text(coup.banker), dice


def _paid_text(value: BetValue, at: int) -> str:
    """What the dealer pays for a row, so that it agrees with the return table."""
    bet, row = value.bet, value.bet.rows[at]
    wins = [
        win
        for (own, _, _), win in zip(table_lines(value), table_wins(value), strict=True)
        if own == at
    ]
    is_capped = any(paid_for(bet, win, value.limits) < paid_for(bet, win) for win in wins)
    commission = f"{rate_text(bet.commission)} commission" if bet.commission else ""
    cuts = " and ".join(filter(None, [commission, "the cap" if is_capped else ""]))
    has_cuts = cuts and max(wins) > 0
    if row.multiplier or row.meter_share is not None:  # there is no one figure to give
        cards = f" (cards that count: {counted_cards(row)})" if row.multiplier else ""
        return row_pays_text(row) + cards + (f", before {cuts}" if has_cuts else "")
    paid = pays_text(paid_for(bet, wins[0], value.limits))
    return f"{paid}, after {cuts}" if has_cuts else paid


def _examples_table(game: Game, shoe: Shoe, value: BetValue) -> Table:
    """A hand that each row decides, and what the dealer then pays."""
    bet, found = value.bet, example_coups(game, value.bet, shoe)
    rows = range(len(bet.rows) + 1)
    player, banker, dice = zip(*(_example_cells(found.get(row)) for row in rows), strict=True)
    columns = [
        Column("Row", [str(row + 1) for row in rows]),
        Column("Player", player),
        Column("Banker", banker),
        *unless_blank(Column("Dice", dice)),
        Column(
            Phrase("The felt pays", "The dealer pays"),
            [*(_paid_text(value, row) for row in rows[:-1]), "lose"],
        ),
    ]
    name = name_of(bet)
    title = Phrase(f"Example coups: {name}", f"Example hands: {for_readers(name)}")
    return Table(title, columns)


def _floor_table(values: Sequence[BetValue], floor: Fraction, rounding: Rounding) -> Table:
    answers = ["yes" if value.return_to_player >= floor else "no" for value in values]
    columns = [
        names_column(values),
        measure_column("return_to_player", values, rounding),
        Column("Meets the floor", answers),
    ]
    notes = [
        *(
            f"{_label(it)} returns more than is staked, so it favours the bettor."
            for it in values
            if it.favours_bettor
        ),
        "The floor is the least return that is accepted. It is compared with the unrounded return, "
        "and meeting it is no claim of approval by anyone.",
    ]
    return Table(f"Return against a floor of {rate_text(floor)}", columns, notes)


def _decks_table(sheet: Sheet, rounding: Rounding, step: Step) -> Table:
    values = sheet.values[sheet.largest_shoe]
    sizes = sorted({*_DECKS, *map(decks_in, sheet.values), INFINITE}, key=float)
    shoes, rows = [Shoe.from_decks(decks) for decks in sizes], []
    for value in values:
        rows.append([_edge_or_blank(sheet.game, shoe, value, rounding) for shoe in shoes])
        step()
    columns = [names_column(values)]
    for at, decks in enumerate(sizes):
        heading = "Infinite" if decks == INFINITE else str(decks)
        columns.append(Column(heading, [row[at] for row in rows], is_edge=True))
    return Table("House edge by number of decks", columns, setting={"Game": name_of(sheet.game)})


def _edge_or_blank(game: Game, shoe: Shoe, value: BetValue, rounding: Rounding) -> Cell:
    if why_not(game, value.bet, Position.of(game, shoe)):
        return BLANK
    capped = replace(value_of(game, shoe, value.bet), limits=value.limits)
    return rounding.percent(capped.house_edge)


def _removal_tables(sheet: Sheet, shoe: Shoe, rounding: Rounding, step: Step) -> Iterator[Table]:
    """The effects of removal, and what they say about counting. An infinite shoe has none."""
    found = {}
    for value in sheet.values[shoe]:
        if not shoe.infinite:
            found[name_of(value.bet)] = effects_of(value, shoe, sheet.game)
        step()
    if found:
        yield from effects_tables(found, rounding)
        yield openness_table(found, rounding)


def sheet_tables(
    sheet: Sheet, rounding: Rounding, progress: Progress = no_progress
) -> Iterator[Table]:
    """The bets' figures, the rules, each bet's rows with examples, and then what follows from them.

    A table that depends on the shoe is given for each of the sheet's shoes, and the others once.
    """
    game, largest, done = sheet.game, sheet.largest_shoe, count()
    # For each bet: its examples, its edges by decks, and on each shoe its effects of removal.
    steps = len(sheet.bets) * (2 + len(sheet.values))

    def step() -> None:
        progress(next(done), steps)

    def for_shoe(table: Table, shoe: Shoe) -> Table:
        return table.retitled("{} ({})", _decks_text(shoe)) if len(sheet.values) > 1 else table

    step()
    for shoe, values in sheet.values.items():
        yield for_shoe(bets_table(values, rounding), shoe)
        if sheet.cap.max_win:
            yield for_shoe(_cap_table(values, sheet.cap.max_win, rounding), shoe)
    yield rules_table(game, " or ".join(map(str, sheet.values)))
    yield tableau_table(game.tableau)
    for shoe in () if sheet.names_bets else sheet.values:
        yield for_shoe(replace(outcomes_table(odds(shoe, game), rounding), title="Outcomes"), shoe)

    for at, example_value in enumerate(sheet.values[largest]):
        for shoe, values in sheet.values.items():
            [table] = described_returns([values[at]], rounding)
            yield for_shoe(_with_conditions(table, values[at], rounding), shoe)
        yield _examples_table(game, largest, example_value)
        step()
    yield from words_tables(sheet.bets)

    confidence = parse_confidence(USUAL_CONFIDENCE)
    for shoe, values in sheet.values.items():
        yield for_shoe(top_awards_table(values, rounding), shoe)
        yield for_shoe(bands_table(values, USUAL_HANDS, confidence, rounding), shoe)
        yield for_shoe(_floor_table(values, sheet.floor, rounding), shoe)
    yield _decks_table(sheet, rounding, step)
    for shoe in sheet.values:
        yield from (for_shoe(it, shoe) for it in _removal_tables(sheet, shoe, rounding, step))


def math_sheet(
    game: Game, shoe: Shoe, values: Sequence[BetValue], floor: Fraction, rounding: Rounding
) -> Iterator[Table]:
    """The tables of a plan's sheet, which has one shoe and no cap."""
    return sheet_tables(Sheet(game, {shoe: values}, floor), rounding)
