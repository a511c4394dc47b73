"""Numbers as users type them, read exactly, and fractions as users read them, rounded once."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from exact.basics.errors import InputError, located, quoted
from exact.basics.messages import Message

Typed = str | int | float | Decimal | Fraction

MAX_NUMBER_LENGTH = 200
MAX_DIGITS = 1000
_LARGEST = 10**MAX_NUMBER_LENGTH
# From here up, a bare rate is as likely a percentage that lost its sign: 0.5 may be 0.5%.
_DOUBTFUL_RATE = Fraction(1, 4)

_DECIMAL = r"(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]{1,2})?"
_NUMBER = re.compile(rf"([+-]?) ?({_DECIMAL}) ?(?:(%)|(/|:|-?to-?|-?for-?) ?({_DECIMAL}))?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,' _])[0-9]{3}(?:\1[0-9]{3})*")


def _plain(typed: object) -> str:
    """A typed number as lower-case text, with single spaces and ordinary digits."""
    # A float is read as the decimal that was written, so 0.95 is 19/20.
    if isinstance(typed, int) and abs(typed) >= _LARGEST:
        typed = "9" * (MAX_NUMBER_LENGTH + 1)
    text = " ".join(str(typed).split())
    if len(text) > MAX_NUMBER_LENGTH:
        raise InputError(
            f"{quoted(text)} is too long; write a number in at most {MAX_NUMBER_LENGTH} characters"
        )
    # Only full-width forms are folded: folding all would turn 1½ into 11/2.
    wide = (unicodedata.normalize("NFKC", char) if char >= "\uff00" else char for char in text)
    return "".join(wide).replace("−", "-").lower()


def _decimal(text: str) -> Fraction:
    if _GROUPED.fullmatch(text):
        raise InputError(
            f"{quoted(text)} has two readings; write {text.replace(',', '')} "
            f"or {text.replace(',', '.')}"
        )
    return Fraction(text.replace(",", "."))


class Rounded(NamedTuple):
    """A number, and what 1 in its last digit is worth: 0.01 for 0.38, and 0 for the exact 19/50."""

    value: Fraction
    last_digit: Fraction


def parse_rounded(typed: Typed) -> Rounded:
    """Read a number as `parse_number` does, together with the precision that it was written to."""
    if isinstance(typed, Fraction):
        return Rounded(typed, Fraction(0))
    match = _NUMBER.fullmatch(_plain(typed))
    if not match:
        raise InputError(f"{quoted(typed)} is not a number; write it like 8, 0.95, 19/20 or 5%")
    sign, first, percent, joint, second = match.groups()
    number = _decimal(first) * (-1 if sign == "-" else 1)
    if not joint:
        digits, _, exponent = first.partition("e")
        places = len(digits.replace(",", ".").partition(".")[2])
        last_digit, scale = Fraction(10) ** (int(exponent or 0) - places), 100 if percent else 1
        return Rounded(number / scale, last_digit / scale)
    if not _decimal(second):
        raise InputError(f"{quoted(typed)} divides by zero; make its second number 1 or more")
    ratio = number / _decimal(second)
    return Rounded(ratio - 1 if "for" in joint else ratio, Fraction(0))  # "for" counts the stake in


def parse_number(typed: Typed) -> Fraction:
    """Read 0.95, 19/20, 19:20, "19 to 20", "9 for 1" or 5%."""
    return parse_rounded(typed).value


def split_numbers(text: str) -> list[str]:
    """The numbers in a typed list, each still as text.

    Commas part the numbers of "1,3,2" and of "1, 3, 2". Where spaces or semicolons do that, as in
    "1 1,5 2", a comma is a decimal comma. "1, 1,5, 2" could be either, and is refused.
    """
    text = text.strip(",; \t\r\n")
    gaps = set(re.findall(r"[\s,;]+", text))
    has_bare_comma = re.search(r"\d,\d", text)
    if not has_bare_comma or gaps == {","}:
        return re.findall(r"[^\s,;]+", text)
    if any("," in gap for gap in gaps - {","}):
        raise InputError(
            f"{quoted(text)} has two readings, since a comma may be a decimal comma; separate the "
            "numbers in the same way and write decimals with a point, like 1,1.5,2"
        )
    return re.findall(r"[^\s;]+", text)


def parse_rate(typed: Typed) -> Fraction:
    """Read a commission or an edge, refusing a bare number that could be a percentage."""
    rate = parse_number(typed)
    if isinstance(typed, Fraction) or abs(rate) < _DOUBTFUL_RATE:
        return rate
    text = _plain(typed)
    if re.fullmatch(rf"[+-]? ?{_DECIMAL}", text):
        raise InputError(
            f"{quoted(typed)} has two readings; write {text}% (that is {exact_text(rate / 100)}) "
            f"or {exact_text(rate * 100)}%"
        )
    return rate


def parse_share(typed: Typed, what: str) -> Fraction:
    """Read a rate from 0% to 100%. An error calls it `what`."""
    if not 0 <= (share := parse_rate(typed)) <= 1:
        raise InputError(f"{quoted(typed)} is not a {what}; give one from 0% to 100%")
    return share


def parse_whole(typed: object, least: int = 0, most: int | None = None) -> int:
    """Read a whole number within bounds. Thousands may be grouped, as in 1,000."""
    text = _plain(typed)
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if isinstance(typed, str) and re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", text):
        raise InputError(
            f"{quoted(typed)} has two readings; write {text.replace('.', '')}, "
            "or a whole number with no point"
        )
    number = _decimal(text) if re.fullmatch(rf"[+-]?{_DECIMAL}", text) else None
    if number is None or number.denominator != 1 or number < least:
        raise InputError(f"{quoted(typed)} is not allowed; give a whole number, {least} or more")
    if most is not None and number > most:
        raise InputError(f"{quoted(typed)} is past the limit; give at most {most:,}")
    return int(number)


def _with_point(scaled: int, digits: int, negative: bool) -> str:
    text = str(scaled).rjust(digits + 1, "0")
    if digits:
        text = f"{text[:-digits]}.{text[-digits:]}"
    return f"-{text}" if negative else text


def ratio_text(top: int, bottom: int, digits: int) -> str:
    """Write top / bottom to so many places, rounded half to even in integers."""
    scaled, rest = divmod(top * 10**digits, bottom)
    if 2 * rest > bottom or (2 * rest == bottom and scaled % 2):
        scaled += 1
    return _with_point(abs(scaled), digits, scaled < 0)


def decimal_text(number: Fraction | float, digits: int) -> str:
    """Write a number, rounded half to even. Unlike a format string, never as -0.000."""
    return ratio_text(*number.as_integer_ratio(), digits)


def percent_text(number: Fraction | float, digits: int) -> str:
    return decimal_text(number * 100, digits) + "%"


def root_text(square: Fraction, digits: int) -> str:
    """The square root, rounded half to even by comparing squares."""
    scaled = square * 100**digits
    low = isqrt(int(scaled))
    past_middle = scaled - Fraction(2 * low + 1, 2) ** 2
    rounds_up = past_middle > 0 or (past_middle == 0 and low % 2)
    return _with_point(low + 1 if rounds_up else low, digits, False)


def exact_text(number: Fraction) -> str:
    """Write a number with nothing rounded: as a short decimal if it has one, or else as p/q."""
    for digits in range(13):
        if 10**digits % number.denominator == 0:
            return decimal_text(number, digits)
    return str(number)


def rate_text(rate: Fraction) -> str:
    """A rate with nothing rounded, as `parse_rate` reads it back: 5%, or 1/3."""
    percent = exact_text(rate * 100)
    return str(rate) if "/" in percent else percent + "%"


def refuse_percentage(typed: object, wanted: str) -> None:
    """For a number that is no share of anything. A stop-loss of 30% would be read as 0.30."""
    if _plain(typed).endswith("%"):
        raise InputError(f"{quoted(typed)} is a percentage; give {wanted}")


def parse_amount(typed: Typed, place: Message) -> Fraction:
    """Read an amount of money above zero. An error names `place`."""
    with located(place):
        refuse_percentage(typed, "an amount of money, like 300")
        if (amount := parse_number(typed)) <= 0:
            raise InputError(
                f"{quoted(typed)} is not an amount of money; give one above 0, like 10"
            )
    return amount


def parse_confidence(typed: Typed) -> Fraction:
    """Read a confidence level, such as 99%."""
    confidence = parse_number(typed)
    if not Fraction(1, 2) <= confidence <= 1 - Fraction(1, 10**9):
        raise InputError(f"{quoted(typed)} is out of range; give 50% to 99.9999999%, as in 99%")
    return confidence
