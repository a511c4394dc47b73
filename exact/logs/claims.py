"""The money that a summary reports: an edge, a return, a net result or a final bankroll."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from exact.basics.errors import InputError, located, quoted
from exact.basics.numbers import Typed, parse_number, parse_rate
from exact.logs import labels
from exact.logs.bets import bet_named
from exact.logs.headings import BANKROLL_WORDS, BET_WORDS, OPENING_WORDS, words_of
from exact.logs.labels import Labelled
from exact.logs.options import ReadingOptions
from exact.logs.spellings import OUTCOME_OF_WORD, vocabulary
from exact.logs.summaries import Summary

EDGE, RETURN, NET = "house edge", "return", "net result"
_START, _END, _STAKE, _STAKED = "start", "end", "stake", "staked"

_NOT_RESULTS = labels.THEORY_WORDS | vocabulary(
    "max min peak lowest highest std sd stdev deviation error stderr ci interval diff difference "
    "variance limit stop progression commission streak drawdown shoe session run casino"
)
_RESOLVED = vocabulary("resolved decided decision decisions excluding excl ignoring")
_SYSTEMS = re.compile(
    r"(?i)martingale|paroli|fibonacci|alembert|labouch|oscar|1-3-2-6|doubl|counting|follow|random"
)
_BET_LINES = (
    r"(?i)\b(?:(?:bet(?:ting)?|wager)s?(?:[ _]?(?:on|type|side))?|side|strategy)\s*[:=]\s*"
    r"(?:always|flat)?[ _-]*([^\W\d][\w -]*)",
    r"(?i)\b(?:bet(?:s|ting)?|wager(?:ing)?|flat|strategy)\b[^;]{0,30}? on (?:the )?(\w+)",
    r"(?i)\b(?:always|flat)[ _-](?:bet(?:ting)? )?(\w+)",
)
_STAKE_LINE = r"(?i)[$€£¥]?(\d[\d,.]*|\bone)(?: units?| chips?)? (?:on (?:the )?(?:banker|player|tie|each)|(?:per|a|each|every) (?:hand|coup|round|bet))\b"  # noqa: E501
_MOST_DIGITS = 60


@dataclass(frozen=True)
class ReportedFigure:
    """`value` is a share of the stake for an edge or a return, and money for a net result.

    The truth may lie `rounding` from it. A rate with no percent sign may also mean `value / 100`.
    """

    kind: str
    text: str  # as it was written
    value: Fraction
    rounding: Fraction
    bet: str | None = None
    may_be_percent: bool = False
    says_house: bool = True  # or else it may be the bettor's edge
    is_per_resolved: bool = False

    @property
    def label(self) -> str:
        """As --ignore takes it."""
        return self.text.rpartition(" ")[0].strip(" :=")


@dataclass
class Claims:
    figures: list[ReportedFigure] = field(default_factory=list)
    hands: int | None = None
    stake: Fraction | None = None
    staked: Fraction | None = None  # in all
    is_flat: bool = True  # nothing says that the stakes or the bets changed
    passed_over: list[str] = field(default_factory=list)  # figures that cannot be checked, and why

    def check_stands_alone(self) -> None:
        """With no hands or counts beside them, the figures need all of their setting."""
        lacking = {
            "--hands N": self.hands is None,
            "--bet NAME": any(figure.bet is None for figure in self.figures),
            "--stake N": self.stake is None and all(it.kind == NET for it in self.figures),
        }
        if not self.is_flat:
            raise InputError(
                f"{quoted(self.figures[0].text)} is for stakes or bets that changed, so it cannot "
                "be judged alone; log each wager"
            )
        if options := [option for option, lacks in lacking.items() if lacks]:
            raise InputError(
                f"to judge {quoted(self.figures[0].text)}, give {' and '.join(options)}"
            )


def written(text: str) -> tuple[Fraction, Fraction] | None:
    """A number, and the unit of its last digit."""
    plain = re.sub(r"[ '_%]", "", text)
    is_grouped = re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", plain) and "%" not in text
    if not is_grouped and "," in plain:
        plain = plain.replace(".", "").replace(",", ".")
    try:
        number = Decimal(plain.replace(",", ""))
    except InvalidOperation:
        return None
    exponent = number.as_tuple().exponent
    if not isinstance(exponent, int) or abs(exponent) + len(plain) > _MOST_DIGITS:
        return None
    scale = Fraction(1, 100) if "%" in text else 1
    return Fraction(number) * scale, Fraction(10) ** exponent * scale


def _kind(words: set[str], number: str) -> str | None:
    if words & _NOT_RESULTS - (
        {"expected"} if "value" in words and words & labels.MEASURED_WORDS else set()
    ):
        return None
    if words & {"edge", "advantage"}:
        return EDGE
    if words & {"rtp", "payback", "roi", "ev"} or (
        "return" in words and ("%" in number or "per" in words)
    ):
        return RETURN
    if words & BANKROLL_WORDS and words & (OPENING_WORDS | {"started", "began"}):
        return _START
    if words & BANKROLL_WORDS and not words & {"average", "avg", "mean"}:
        return _END
    if words & {"wagered", "staked", "turnover"} or (
        words & BET_WORDS and "total" in words and "hands" not in words
    ):
        return _STAKED
    if words & {"net", "profit", "pnl"} and not words & {"per", "average", "avg", "mean"}:
        return RETURN if "%" in number else NET
    is_a_size = words & BET_WORDS and words - {*OUTCOME_OF_WORD} <= BET_WORDS | vocabulary(
        "size amount unit flat base per hand params config settings"
    )
    return _STAKE if is_a_size or words == {"unit"} else None


def _bet_in(words: Sequence[str], options: ReadingOptions) -> str | None:
    """The longest run of a label's words that names a bet."""
    words = " ".join(words).replace("return to player", "return").split()[:12]
    for size in (4, 3, 2, 1):
        for start in range(len(words) - size + 1):
            if bet := bet_named(" ".join(words[start : start + size]), options):
                return bet.name
    return None


def _usual_bet(text: Sequence[str], options: ReadingOptions) -> str | None:
    found = (it for line in text for pattern in _BET_LINES for it in re.findall(pattern, line))
    named = {bet.name for name in found if (bet := bet_named(name.strip(), options))}
    return named.pop() if len(named) == 1 else None


def _usual_stake(text: Sequence[str]) -> Fraction | None:
    """From words like "bet $10 on Banker"."""
    lines = (
        line for line in text if not labels.MONEY_WORDS.intersection(words_of(line)) - {"stake"}
    )
    found = {
        written(it.lower().replace("one", "1"))
        for line in lines
        for it in re.findall(_STAKE_LINE, line)
    }
    return (found.pop() or (None,))[0] if len(found) == 1 else None


def _sorted(
    labelled: Iterable[Labelled], options: ReadingOptions
) -> dict[tuple[str, str | None], list[Labelled]]:
    """By what each figure is, and the bet that its label names."""
    found: dict[tuple[str, str | None], list[Labelled]] = defaultdict(list)
    for each in labelled:
        words = words_of(each.label)
        if (
            "~" not in each.label
            and (kind := _kind(set(words), each.number))
            and written(each.number)
        ):
            is_resolved = bool(_RESOLVED.intersection(words))
            bet = _bet_in(
                [it for it in words if not (is_resolved and it in ("tie", "ties"))], options
            )
            found[kind + " per resolved bet" * is_resolved, bet].append(each)
    return found


def _figures(
    kind: str, bet: str | None, each: Labelled, start: Fraction | None
) -> Iterator[ReportedFigure]:
    value, unit = written(each.number) or (Fraction(0), Fraction(0))
    text, words = " ".join(f"{each.label} {each.number}".split()), set(words_of(each.label))
    kind, _, per = kind.partition(" per ")
    if kind == _END and start is not None:
        yield ReportedFigure(NET, text, value - start, unit, bet)
    elif kind == NET:
        yield ReportedFigure(NET, text, -value if "house" in words else value, unit, bet)
    elif kind in (EDGE, RETURN):
        is_bare = "%" not in each.number
        yield ReportedFigure(kind, text, value, unit, bet, is_bare, "house" in words, bool(per))


def claims_in(summary: Summary, options: ReadingOptions) -> Claims:
    readings = (_sorted(labelled[-2000:], options) for labelled in summary.readings)
    found = max(readings, key=lambda it: sum(1 + (bet is not None) for _, bet in it), default={})
    text = summary.text[:300]
    usual = options.bet or (_usual_bet(text, options) if found else None)

    def only(kind: str) -> Fraction | None:
        values = {
            written(it.number) for (own, _), each in found.items() if own == kind for it in each
        }
        return (values.pop() or (None,))[0] if len(values) == 1 else None

    stake = Fraction(options.stake) if options.stake else only(_STAKE)
    stake = stake or (_usual_stake(text) if found else None)
    claims = Claims([], options.hands or summary.size, stake or None, only(_STAKED))
    claims.is_flat = not any(map(_SYSTEMS.search, text))
    for (kind, bet), each in found.items():
        # Beside "Bet: Banker", the player of "Player edge" is the bettor.
        is_bettor = bet == "player" and usual and len({own for _, own in found} - {None}) == 1
        figures = list(_figures(kind, usual if is_bettor else bet or usual, each[-1], only(_START)))
        if figures and len({it.number for it in each}) > 1:
            claims.passed_over.append(f"{quoted(figures[0].text)}: it is one of many such figures")
        elif figures and figures[0].label not in options.ignoring:
            claims.figures += figures
    return claims


def typed_claims(edge: Typed | None, net: Typed | None, options: ReadingOptions) -> Claims:
    """From --edge and --net. Text is allowed the rounding of its last digit."""
    claims = Claims([], options.hands, Fraction(options.stake) if options.stake else None)
    for kind, option, typed in ((EDGE, "--edge", edge), (NET, "--net", net)):
        if typed is not None:
            with located(option):
                found = None if isinstance(typed, Fraction) else written(str(typed))
                value = (
                    parse_rate(typed)
                    if kind == EDGE
                    else found[0]
                    if found
                    else parse_number(typed)
                )
            rounding = found[1] if found else Fraction(0)
            claims.figures.append(
                ReportedFigure(kind, f"{option} {typed}", value, rounding, options.bet)
            )
    return claims
