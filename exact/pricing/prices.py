"""One price of a bet, which can be moved to see what it does to the edge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.messages import Message, Option
from exact.basics.numbers import parse_whole
from exact.engine.payouts import BetValue
from exact.reading.setting import Setting
from exact.rules.bet import Bet
from exact.rules.names import name_key
from exact.rules.rebate import Rebate

PRICES = COMMISSION, PAYS, METER, REBATE, FEE = "commission", "pays", "meter", "rebate", "fee"
_ROW = Option("row")


@dataclass(frozen=True)
class Price:
    """Which of a bet's prices is meant: one of PRICES, and for a pay, its row."""

    name: str
    row: int | None = None  # for a pay, an index into the bet's rows

    def set_to(self, bet: Bet, price: Fraction) -> Bet:
        if self.row is not None:
            return bet.with_pays(self.row, price)
        if self.name == REBATE:
            return replace(bet, rebate=Rebate(price, (bet.rebate or Rebate(0)).on))
        return bet.vary(**{self.name: price})

    def edge(self, value: BetValue, price: Fraction) -> Fraction:
        """The house edge at that price. Prices change no count, so nothing is counted again."""
        return replace(value, bet=self.set_to(value.bet, price)).house_edge

    def __str__(self) -> str:
        return self.name if self.row is None else f"pay of row {self.row + 1}"


def priced_rows(bet: Bet) -> list[int]:
    """The rows that win a pay, and not a share of the meter."""
    return [at for at, row in enumerate(bet.rows) if row.pays > 0]


def rows_named(bet: Bet, name: object) -> list[int]:
    """The index of the row with that number, from 1; or else those of the rows with that label."""
    labels, key = [name_key(row.label) for row in bet.rows], name_key(str(name))
    found = [at for at, label in enumerate(labels) if key and label == key]
    looks_like_a_number = not re.search(r"[^\d\s.+-]", str(name))  # as the label "9-8" does too
    with located(f"the row of {quoted(bet.name)}"):
        if key.isdecimal() or (looks_like_a_number and not found):
            found = [parse_whole(name, 1, len(bet.rows)) - 1]
        elif not found:
            remedy = f"give its number, from 1 to {len(bet.rows)}, or its label"
            raise unknown("row", name, [row.label for row in bet.rows if row.label], remedy)
        for at in found:
            if bet.rows[at].meter_share is not None:
                raise InputError(f"row {at + 1} pays from the meter; choose another row")
    return found


def chosen_row(bet: Bet, row: int | str | None, option: Message = _ROW) -> int:
    """An index into the bet's rows, from a number or a label. By default, its only paying row."""
    if row is None and len(paying := priced_rows(bet)) != 1:
        rows = (f"{at} is {quoted(it.label or it.when)}" for at, it in enumerate(bet.rows[:9], 1))
        raise InputError(
            f"{quoted(bet.name)} has {len(paying)} paying rows ({'; '.join(rows)}); "
            "choose one with ",
            option,
        )
    if row is None:
        return priced_rows(bet)[0]
    index, *others = rows_named(bet, row)
    if others:
        raise InputError(f"several rows have the label {quoted(row)}; give one's number, from 1")
    return index


def price_name(typed: str, choices: Sequence[str] = PRICES) -> str:
    name = str(typed).strip().lower()
    if (name := PAYS if name == "pay" else name) not in choices:
        raise unknown("price", typed, choices)
    return name


def check_left_open(bet: Bet, setting: Setting, price: Price) -> None:
    """Refuse a value for the very price that is sought."""
    is_tie_pays = bet == setting.game.find_bet("tie") and price.row in bet.paying_rows
    keyword = "tie_pays" if is_tie_pays else price.name
    if keyword in setting.prices_given:
        raise InputError(
            Option(keyword), " sets the price that is left open; leave it out, or choose another"
        )


def chosen_price(
    bet: Bet, typed: str, row: int | str | None, choices: Sequence[str] = PRICES
) -> Price:
    """Read the name of a price, and of its row, and check that the bet has it."""
    if (name := price_name(typed, choices)) == PAYS:
        return Price(PAYS, chosen_row(bet, row))
    if row is not None:
        raise InputError(
            f"a {name} belongs to the whole bet, and not to a row; leave out ", Option("row")
        )
    if name == METER and bet.meter is None:
        raise InputError(
            f"{quoted(bet.name)} has no meter; name a progressive bet with ", Option("bet")
        )
    return Price(name)
