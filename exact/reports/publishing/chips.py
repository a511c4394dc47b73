"""What promotional chips are worth on each bet, as a page to publish."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from exact.engine.payouts import BetValue
from exact.reports.cells import Rounding
from exact.reports.parts.measures import names_column
from exact.reports.publishing.answers import PageContent, label
from exact.reports.report import Column, Table
from exact.rules.chips import DEAD, FREE_BET, MATCH_PLAY, Chip

_FACE_VALUE = 100  # of the chip in the opening sentences
_HEADINGS = {FREE_BET: "Free bet", MATCH_PLAY: "Match play", DEAD: "Dead chip"}
_CHIPS = (
    "A free bet pays its winnings in cash, and is then taken, win or lose.",
    "Match play is a free bet that must be placed beside an equal bet of your own cash.",
    "A dead chip cannot be cashed. You bet it again and again until it loses, and its wins are "
    "paid in cash.",
)


def _with_chip(values: Sequence[BetValue], kind: str, lost_on_push: bool = False) -> list[BetValue]:
    return [replace(value, chip=Chip(kind, lost_on_push)) for value in values]


def _worth_table(values: Sequence[BetValue], lost_on_push: bool, rounding: Rounding) -> Table:
    worths = [
        Column(
            heading,
            [rounding.percent(it.chip_value) for it in _with_chip(values, kind, lost_on_push)],
        )
        for kind, heading in _HEADINGS.items()
    ]
    notes = ["Each figure is the average cash that the chip brings, as a share of its face value."]
    if not all(cell for column in worths for cell in column.cells):
        notes.append("A blank means that the bet never takes the chip.")
    if lost_on_push:
        return Table(
            "The same, where a push takes the chip", [names_column(values), *worths], notes
        )
    title = "What a chip is worth, where a push leaves it in play"
    return Table(title, [names_column(values), *worths], notes, lead=_CHIPS)


def _rolling_table(values: Sequence[BetValue], rounding: Rounding) -> Table:
    dead = _with_chip(values, DEAD)
    columns = [
        names_column(values),
        Column("Break-even rate", [rounding.percent(it.break_even_commission) for it in dead]),
        Column("Hands a chip lasts", [rounding.decimal(it.chip_coups, 4) for it in dead]),
    ]
    lead = (
        "Casinos sell dead chips to big bettors, and pay back a share of the price, called the "
        "rolling rate. At the break-even rate the house gains nothing."
    )
    return Table("Selling dead chips", columns, lead=[lead])


def _worths(values: Sequence[BetValue], kind: str) -> dict[str, Fraction]:
    """By the label of each bet that can take the chip."""
    worths = {label(it.bet): it.chip_value for it in _with_chip(values, kind)}
    return {name: _FACE_VALUE * worth for name, worth in worths.items() if worth is not None}


def _answer(values: Sequence[BetValue]) -> list[str]:
    free, dead = _worths(values, FREE_BET), _worths(values, DEAD)
    if not free:
        return []
    first, best = next(iter(free)), max(free, key=free.__getitem__)
    sentences = [
        f"A free bet of {_FACE_VALUE} on {first} is worth about {round(free[first])} in cash, "
        "because a win pays you only the winnings, and the casino takes the chip back."
    ]
    if best != first:
        sentences.append(f"Of the bets here it is worth most on {best}: about {round(free[best])}.")
    if first in dead:
        sentences.append(
            f"A chip of {_FACE_VALUE} that you may keep betting until it loses is worth about "
            f"{round(dead[first])} on {first}."
        )
    return sentences


def chip_findings(values: Sequence[BetValue], rounding: Rounding) -> PageContent:
    """The worth of each kind of chip, under each rule for a push that could matter."""
    tables = [_worth_table(values, False, rounding)]
    if pushing := [value for value in values if value.push_rate]:
        tables.append(_worth_table(pushing, True, rounding))
    notes = ["A chip that stays in play is bet again on a freshly shuffled shoe."]
    return PageContent(_answer(values), [*tables, _rolling_table(values, rounding)], notes)
