"""A bet's return table: each way in which it can end, with its chance and its return."""

import re
from dataclasses import replace
from fractions import Fraction

from exact.engine.payouts import BetValue, table_wins
from exact.reports.cells import Cell, Phrase, Quantity, Rounding, figure, worded
from exact.reports.parts.measures import one_in_if_rare
from exact.reports.parts.wording import name_of
from exact.reports.report import Column, Section, Table, unless_blank
from exact.rules.bet import paid_for
from exact.rules.row import pays_text

_POSTED_PAY = Phrase("On the felt", "Posted pay")  # before any cap, fee or rebate
_VERY_RARE = Fraction(1, 1000)  # below this, seven places give fewer than five figures


def _pays_cell(pays: Fraction) -> Quantity:
    return Quantity(pays_text(pays), pays)


def _pays_columns(value: BetValue, rounding: Rounding) -> tuple[list[Cell], list[Cell]]:
    """For each line of the return table, the net win; and the felt's pay, if that is another.

    After a fee or a rebate, even a push or a loss is no longer just that.
    """
    nets = [line.pays for line in value.return_table]
    wins = table_wins(value)
    if value.unfinished:
        wins.append(Fraction(0))
    felt_pays: list[Cell] = [_pays_cell(win) for win in wins]
    if value.bet.fee or value.bet.rebate:
        return [rounding.decimal(net, 4) for net in nets], felt_pays
    is_limited = nets != [paid_for(value.bet, win) for win in wins]
    return [_pays_cell(net) for net in nets], felt_pays if is_limited else []


def _event_cell(event: str) -> Phrase:
    """An event's name. For readers a label gets a capital, and a bare condition stays as it is."""
    is_condition = re.search(r"[._=<>(]", event)
    return Phrase(event, event if is_condition else event[:1].upper() + event[1:])


def return_table(value: BetValue, rounding: Rounding) -> Table:
    """A row for each way in which the bet can end, and a last one for their total."""
    lines = value.return_table
    nets, felt_pays = _pays_columns(value, rounding)
    counts = [*(line.combinations for line in lines), value.deals]
    chances = [*(line.probability for line in lines), Fraction(1)]
    returns = [*(line.contribution for line in lines), value.ev]
    columns = [
        Column("Event", [*(_event_cell(line.event) for line in lines), Phrase("total", "Total")]),
        Column("Pays", [*nets, ""]),
        Column("Combinations", [figure(it) for it in counts], is_spare=value.bet.is_left_to_chance),
        Column("Probability", [rounding.decimal(chance) for chance in chances]),
        Column("Return", [rounding.decimal(it) for it in returns]),
        *unless_blank(Column(_POSTED_PAY, [*felt_pays, ""])),
        *one_in_if_rare(chances, rounding),
    ]
    name = name_of(value.bet)
    title = worded("Return table: {}", name)
    return Table(
        title,
        columns,
        section=Section.RETURN_TABLE,
        short_title=name,
        subject=name,
        has_total=True,
    )


def with_rarest(table: Table, value: BetValue, rounding: Rounding) -> Table:
    """Name a very rare event under its table, since a terminal has no room for "1 in N" in it."""
    rare = [it for it in value.return_table if 0 < it.probability < _VERY_RARE]
    if not rare:
        return table
    rarest = min(rare, key=lambda line: line.probability)
    chance = rounding.one_in(rarest.probability)
    return replace(table, notes=[f"The rarest event, {rarest.event}, has a chance of {chance}."])
