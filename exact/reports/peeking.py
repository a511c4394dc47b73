"""What `exact peek` shows."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from exact.basics.words import listed
from exact.engine.sights import slots_in_dealing_order
from exact.peeking.peek import Peek, Sight
from exact.peeking.seen import ACE_TO_TEN, group_text
from exact.reports.cells import BLANK, Cell, Rounding
from exact.reports.parts.settings import setting_data, setting_facts, skipped_notes
from exact.reports.parts.wording import name_of, slot_name, terms_notes
from exact.reports.report import Column, Report, Table
from exact.reports.view import Data, View
from exact.rules.coups import SLOTS

_MOST_ROWS_IN_BRIEF = 20  # about a screenful


def _knowledge(peek: Peek) -> str:
    """What the bettor knows, as in "whether card 1 is 6-9"."""
    places = listed([str(place) for place in peek.places], "and")
    is_one = len(peek.places) == 1
    if len(peek.groups) == len(ACE_TO_TEN):
        return f"the value of card {places}" if is_one else f"the values of cards {places}"
    groups = [group_text(it) for it in peek.groups]
    cards = f"card {places}" if is_one else f"each of cards {places}"
    if len(groups) == 2:
        return f"only whether {cards} is {groups[0]}"
    return f"only whether {cards} is {listed([f'({it})' for it in groups], 'or')}"


def answer(peek: Peek, rounding: Rounding) -> list[str]:
    """The bettor's edge for each hand dealt and for each bet placed, in sentences."""
    knowing = f"Knowing {_knowledge(peek)}"
    if peek.ev_per_wager is None:
        return [f"{knowing} gives the bettor no edge: none of these bets is ever worth placing."]
    edge = rounding.percent(abs(peek.ev_per_coup))
    side = "gives the bettor" if peek.ev_per_coup > 0 else "still leaves the house"
    sentences = [f"{knowing} {side} an edge of {edge} for each hand dealt."]
    if peek.share_bet == 1:
        sentences.append("A bet is placed on every hand.")
    else:
        sentences.append(
            f"A bet is placed on {rounding.percent(peek.share_bet)} of hands, and the edge for "
            f"each bet placed is {rounding.percent(abs(peek.ev_per_wager))}."
        )
    if peek.is_best_split:
        sentences.append("No other way to split the values in two does better.")
    return [" ".join(sentences)]


def _place_names(peek: Peek) -> Iterator[str]:
    """Where each known card goes."""
    opening = [slot_name(SLOTS[slot]) for slot in slots_in_dealing_order(peek.position)[:-2]]
    names = [*opening, "the first third card that is drawn", "Banker's third card if both draw"]
    for place in peek.places:
        yield f"card {place} is {names[place - 1] if place <= len(names) else 'never used'}"


def _plays_table(peek: Peek, rounding: Rounding) -> Table:
    rows: list[list[Cell]] = [
        [
            name_of(peek.bets[name]),
            rounding.percent(share),
            rounding.percent(peek.ev_by_bet[name] / share),
            rounding.percent(peek.ev_by_bet[name]),
        ]
        for name, share in peek.share_by_bet.items()
        if share
    ]
    if peek.share_bet < 1:
        rows.append(["no bet", rounding.percent(1 - peek.share_bet), BLANK, BLANK])
    totals = (Fraction(1), peek.ev_per_wager, peek.ev_per_coup)
    rows.append(["Total", *map(rounding.percent, totals)])
    headings = ["Bet placed", "Share of hands", "Bettor's edge per bet", "Bettor's edge per hand"]
    return replace(Table.of_rows("The best play", headings, rows), has_total=True)


def sights_table(peek: Peek, rounding: Rounding) -> Table:
    """A row for each thing that can be seen."""
    rows = peek.rows
    places = " ".join(map(str, peek.places))
    heading = f"Card {places}" if len(peek.places) == 1 else f"Cards {places}"
    columns = [
        Column(heading, [row.seen for row in rows]),
        Column("Chance", [rounding.decimal(row.chance) for row in rows]),
        *(
            Column(name_of(bet), [rounding.decimal(row.ev[name]) for row in rows])
            for name, bet in peek.bets.items()
        ),
        Column("Best", [name_of(peek.bets[it.best]) if it.best else "sit out" for it in rows]),
    ]
    notes = ["T is any ten-valued card. Under each bet is its expected value for a stake of 1."]
    if peek.merges_orders:
        notes.append("One row stands for both orders of a hand's two opening cards.")
    return Table("What can be seen", columns, notes)


def _report(peek: Peek, rounding: Rounding, detail: bool = True) -> Report:
    facts = [*setting_facts(peek.game, peek.shoe), ("Known", "; ".join(_place_names(peek)))]
    notes = [*terms_notes(peek.bets.values()), *skipped_notes(peek.skipped.items())]
    tables = [_plays_table(peek, rounding)]
    if detail or peek.row_count <= _MOST_ROWS_IN_BRIEF:
        tables.append(sights_table(peek, rounding))
    else:
        notes.append(f"--detail lists the {peek.row_count:,} things that can be seen.")
    title = f"Known cards: {peek.game.name}"
    return Report(title, facts, tables, notes, lead=answer(peek, rounding))


def _data(peek: Peek, rounding: Rounding, detail: bool = True) -> Data:
    return setting_data(peek.game, peek.shoe) | {
        "see": peek.places,
        "groups": [group_text(it) for it in peek.groups],
        "must_bet": peek.must_bet,
        "ev_per_coup": peek.ev_per_coup,
        "share_bet": peek.share_bet,
        "ev_per_wager": peek.ev_per_wager,
        "skipped": peek.skipped,
        "rows": [vars(row) for row in peek.rows],
    }


def _row(sight: Sight) -> Data:
    evs = {f"ev_{name}": ev for name, ev in sight.ev.items()}
    return {"seen": sight.seen, "chance": sight.chance, **evs, "best": sight.best}


def _brief(peek: Peek, rounding: Rounding, detail: bool = False) -> Report:
    return _report(peek, rounding, detail=False)


VIEWS = {
    "Peek": View(
        lambda peek: f"{_knowledge(peek)}, worth {Rounding().percent(peek.ev_per_coup)} a hand",
        lambda peek: map(_row, peek.rows),
        _report,
        _data,
        preview=lambda peek: _report(peek, Rounding(), peek.detail),
        brief=_brief,
    )
}
