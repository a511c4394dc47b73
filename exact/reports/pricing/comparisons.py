"""What `exact compare` shows."""

from dataclasses import replace
from operator import itemgetter

from exact.basics.words import counted
from exact.pricing.compare import LACKING, ComparedBet, Comparison
from exact.reports.cells import BLANK, Figure, Rounding, Text, figure
from exact.reports.parts.measures import MEASURES
from exact.reports.parts.settings import compared_fact
from exact.reports.parts.wording import terms_notes
from exact.reports.pricing.differences import differences
from exact.reports.report import Column, Report, Table, few, unless_blank
from exact.reports.view import Data, Dicts, View
from exact.rules.bet import Bet
from exact.rules.game import Game

_MISSING = Figure("missing")
_NO_DIFFERENCE = "Its rules, and the pays of these bets, are the same."
_SAME_EDGES = "Each bet has the same house edge wherever it is offered."
_MOST_BETS_IN_THE_ANSWER = 3


def _rows_of(result: Comparison, game: Game) -> list[ComparedBet]:
    return [row for row in result.rows if row.game.name == game.name]


def _bets_of(result: Comparison, game: Game) -> dict[str, Bet]:
    """Those of the compared bets that the game has, or was given from the catalogue."""
    found = {}
    for row in _rows_of(result, game):
        if bet := row.value.bet if row.value else game.find_bet(row.bet):
            found[row.bet] = bet
    return found


def _in_words(result: Comparison) -> dict[str, list[str]]:
    """For each game after the first, by name, the sentences on how it differs from that one."""
    first, *others = result.games
    words = {}
    for game in others:
        sentences = differences(first, game, _bets_of(result, first), _bets_of(result, game))
        old, new = (_rows_of(result, each)[0].shoe for each in (first, game))
        if old != new:
            sentences.insert(0, f"It is dealt from {new}, in place of {old}.")
        words[game.name] = sentences
    return words


def _signed(shown: Figure) -> Figure:
    return replace(shown, text=f"+{shown}") if shown.number and shown.number > 0 else shown


def _table(result: Comparison, rounding: Rounding) -> Table:
    """A row for each edge, with those of one bet together."""
    names = list(dict.fromkeys(row.bet for row in result.rows))
    rows = sorted(result.rows, key=lambda row: names.index(row.bet))
    first = result.rows[0]
    gaps = [
        None if (row.game.name, row.shoe) == (first.game.name, first.shoe) else row.difference
        for row in rows
    ]
    heading, edge_cell = MEASURES["house_edge"]
    has_one_shoe = len({row.shoe for row in rows}) == 1
    columns = [
        Column("Bet", [row.bet for row in rows]),
        Column("Game", [row.game.name for row in rows]),
        *unless_blank(Column("Decks", [BLANK if has_one_shoe else str(it.decks) for it in rows])),
        Column(heading, [edge_cell(it.value, rounding) if it.value else _MISSING for it in rows]),
        Column("Difference", [_signed(rounding.percent(gap)) for gap in gaps]),
        Column("Exact difference", [figure(gap) for gap in gaps], is_spare=True),
    ]
    note = (
        f"Each difference is measured from the same bet in {first.game.name}, on {first.shoe}. "
        "A difference above zero is worse for the bettor."
    )
    return Table("", columns, [note])


def _notes(result: Comparison) -> list[Text]:
    """The bets' terms, and why any bet that a game does have has no value."""
    notes: dict[Text, None] = {}
    for game in result.games:
        own = [str(note) for note in terms_notes(_bets_of(result, game).values())]
        for row in _rows_of(result, game):
            if row.why_missing not in (None, LACKING):
                own.append(f"{row.bet} is missing, as it {row.why_missing}.")
        notes |= dict.fromkeys(f"{game.name}. {note}" for note in own)
    return list(notes)


def _answer(result: Comparison, rounding: Rounding) -> list[str]:
    """Where the edge is lowest and highest, for the first few bets whose edges differ."""
    has_one_shoe = len({row.shoe for row in result.rows}) == 1

    def where(row: ComparedBet) -> str:
        decks = "an infinite shoe" if row.shoe.infinite else counted(int(row.decks), "deck")
        if len(result.games) == 1:
            return f"with {decks}"
        return f"in {row.game.name}" if has_one_shoe else f"in {row.game.name} with {decks}"

    sentences = []
    for bet in dict.fromkeys(row.bet for row in result.rows):
        edges = [
            (it.value.house_edge, where(it)) for it in result.rows if it.bet == bet and it.value
        ]
        if len({edge for edge, _ in edges}) > 1:
            low, where_low = min(edges, key=itemgetter(0))
            high, where_high = max(edges, key=itemgetter(0))
            sentences.append(
                f"The house edge on {bet} is lowest {where_low} ({rounding.percent(low)}) "
                f"and highest {where_high} ({rounding.percent(high)})."
            )
    return sentences[:_MOST_BETS_IN_THE_ANSWER] or [_SAME_EDGES]


def _report(result: Comparison, rounding: Rounding) -> Report:
    shoes = dict.fromkeys(str(row.shoe) for row in result.rows)
    facts = [*map(compared_fact, result.games), ("Shoe", "; ".join(shoes))]
    first = result.games[0].name
    lead = _answer(result, rounding)
    if len(result.games) > 1:
        lead.append(f"How each game differs from {first}:")
    for name, sentences in _in_words(result).items():
        lead += [f"{name}: {sentence}" for sentence in sentences or [_NO_DIFFERENCE]]
    title = f"Compared: {few((game.name for game in result.games), len(result.games))}"
    return Report(title, facts, [_table(result, rounding)], _notes(result), lead=lead)


def _rows(result: Comparison) -> Dicts:
    for row in result.rows:
        yield {
            "game": row.game.name,
            "decks": row.decks,
            "bet": row.bet,
            "house_edge": row.house_edge,
            "difference": row.difference,
            "why_missing": row.why_missing,
        }


def _data(result: Comparison, _: Rounding) -> Data:
    return {
        "games": [game.name for game in result.games],
        "differences": _in_words(result),
        "rows": list(_rows(result)),
    }


def _summary(result: Comparison) -> str:
    names = list(dict.fromkeys(row.bet for row in result.rows))
    games = few((game.name for game in result.games), len(result.games))
    return f"{games}; bets {few(names, len(names))}"


VIEWS = {"Comparison": View(_summary, _rows, _report, _data)}
