"""The money that a summary reports: an edge, a return, a net result or a final bankroll."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from exact.basics.errors import InputError, located, quoted
from exact.basics.messages import Option, joined
from exact.basics.numbers import Typed, parse_rate, parse_rounded
from exact.logs.layout import Layout
from exact.logs.ledger import Doubt, ignore_option
from exact.logs.options import ReadingOptions
from exact.logs.summaries.counts import hands_in
from exact.logs.summaries.figures import MANY_FIGURES, LabelledFigure, named, written
from exact.logs.words import has_any, listed, words_of

EDGE, RETURN, NET = "house edge", "return", "net result"
SEVERAL_VALUES = "it has several values, so verify each run by itself"
# By key of a layout's summary.
RESULT_KINDS = {"edge": EDGE, "return": RETURN, "net": NET, "end": NET}
_RESOLVED = listed("summaries.resolved")
_MOST_WORDS_OF_A_BET = 4


@dataclass(frozen=True)
class ReportedMoney:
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
class MoneyClaims:
    figures: list[ReportedMoney] = field(default_factory=list)
    hands: int | None = None
    stake: Fraction | None = None
    staked: Fraction | None = None  # in all
    is_flat: bool = True  # nothing says that the stakes or the bets changed
    passed_over: list[str] = field(default_factory=list)  # figures that only show a run's progress
    doubts: list[Doubt] = field(default_factory=list)

    def check_stands_alone(self) -> None:
        """With no hands or counts beside them, the figures need all of their setting."""
        lacking = {
            Option("hands", "N"): self.hands is None,
            Option("bet", "NAME"): any(figure.bet is None for figure in self.figures),
            Option("stake", "N"): self.stake is None and all(it.kind == NET for it in self.figures),
        }
        if not self.is_flat:
            raise InputError(
                f"{quoted(self.figures[0].text)} is for stakes or bets that changed, so it cannot "
                "be judged alone; log each wager"
            )
        if options := [option for option, lacks in lacking.items() if lacks]:
            raise InputError(
                f"to judge {quoted(self.figures[0].text)}, give ", joined(" and ", options)
            )


def _bet_in(label: str, options: ReadingOptions) -> str | None:
    """The longest run of a label's words that names a bet."""
    words = " ".join(words_of(label)).replace("return to player", "return").split()[:12]
    if has_any(label, _RESOLVED):  # as in "excluding ties"
        words = [word for word in words if word not in ("tie", "ties")]
    for size in range(_MOST_WORDS_OF_A_BET, 0, -1):
        for start in range(len(words) - size + 1):
            if bet := options.bet_named(" ".join(words[start : start + size])):
                return bet.name
    return None


def _amount(figures: Sequence[LabelledFigure], layout: Layout, key: str) -> Fraction | None:
    """The one amount under that key's labels. A number may stand in place of a label."""
    labels = layout.summary.get(key, ())
    texts = [figure.number for figure in named(figures, *labels)] or labels
    amounts = {found[0] for text in texts if (found := written(text))}
    return amounts.pop() if len(amounts) == 1 else None


def _reported(key: str, figure: LabelledFigure, bet: str | None, start: Fraction) -> ReportedMoney:
    value, unit = written(figure.number) or (Fraction(0), Fraction(0))
    text, is_house = f"{figure.label} {figure.number}", has_any(figure.label, {"house"})
    if key == "end":
        return ReportedMoney(NET, text, value - start, unit, bet)
    if key == "net":
        return ReportedMoney(NET, text, -value if is_house else value, unit, bet)
    is_bare, is_per_resolved = "%" not in figure.number, has_any(figure.label, _RESOLVED)
    return ReportedMoney(
        RESULT_KINDS[key], text, value, unit, bet, is_bare, is_house, is_per_resolved
    )


def has_several_values(figures: Sequence[LabelledFigure]) -> bool:
    return len({figure.number for figure in figures}) > 1


def claims_in(
    figures: Sequence[LabelledFigure], layout: Layout, options: ReadingOptions
) -> MoneyClaims:
    """The results under the labels that the layout's summary gives."""
    claims = MoneyClaims(
        hands=layout.hands or hands_in(figures, layout),
        stake=Fraction(layout.stake) if layout.stake else _amount(figures, layout, "stake") or None,
        staked=_amount(figures, layout, "staked"),
        is_flat="system" not in layout.summary,
    )
    start = _amount(figures, layout, "start")
    usual_name = layout.bet or "".join(layout.summary.get("bet", ()))
    usual = options.bet_named(usual_name) if usual_name else None
    labels = [(key, label) for key in RESULT_KINDS for label in layout.summary.get(key, ())]
    bets = {label: _bet_in(label, options) for _, label in labels}
    for key, label in labels:
        found = [each for each in named(figures, label) if written(each.number)]
        if not found or found[0].label in options.ignoring or (key == "end" and start is None):
            continue
        # Beside "Bet: Banker", the player of "Player edge" is the bettor.
        is_bettor = {*bets.values()} <= {"player", None}
        bet = usual.name if usual and (is_bettor or not bets[label]) else bets[label]
        reported = _reported(key, found[-1], bet, start or Fraction(0))
        if not has_several_values(found):
            claims.figures.append(reported)
        elif len(found) < MANY_FIGURES:
            remedy = f"{SEVERAL_VALUES}, or give {ignore_option(found[0].label)}"
            claims.doubts.append(Doubt(f"{quoted(reported.text)} was not checked; {remedy}"))
        else:
            claims.passed_over.append(
                f"{quoted(reported.text)}: the log gives several different figures under that label"
            )
    return claims


def typed_claims(edge: Typed | None, net: Typed | None, options: ReadingOptions) -> MoneyClaims:
    """From --edge and --net. Text is allowed the rounding of its last digit."""
    claims = MoneyClaims([], options.hands, Fraction(options.stake) if options.stake else None)
    for kind, option, typed in ((EDGE, Option("edge"), edge), (NET, Option("net"), net)):
        if typed is not None:
            with located(option):
                value, rounding = parse_rounded(typed)
                if kind == EDGE:
                    value = parse_rate(typed)
            claims.figures.append(
                ReportedMoney(kind, f"{option.as_flag()} {typed}", value, rounding, options.bet)
            )
    return claims
