"""Which of a summary's labels report money, and which results nothing here can check."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from exact.basics.errors import quoted
from exact.logs.guess.headings import BANKROLL_WORDS, BET_WORDS, OPENING_WORDS
from exact.logs.layout import Layout
from exact.logs.ledger import Bearing, Doubt, Example, ignore_option
from exact.logs.options import ReadingOptions
from exact.logs.summaries.claims import RESULT_KEYS
from exact.logs.summaries.figures import MONEY_WORDS, Figure
from exact.logs.words import OUTCOME_OF_WORD, has_any, listed, words_of

MANY_FIGURES = 10  # so many under one label are a run's progress or its sessions, and no headline
_LINES_SEARCHED = 300  # for the bet, the stake and the system
_THEORY, _MEASURED = listed("summaries.theory"), listed("summaries.measured")
_NOT_RESULTS, _OVER_SESSIONS = listed("summaries.not_result"), listed("summaries.over_sessions")
_FATES, _FINAL = listed("summaries.fate"), listed("summaries.final")
_OUTCOMES_IN_MONEY = MONEY_WORDS - {"stake", "size", "wagered", "staked"} | _FINAL | {"result"}
_BESIDE_A_STAKE = {
    *OUTCOME_OF_WORD,
    *BET_WORDS,
    *listed("summaries.beside_hands", "summaries.beside_a_stake"),
}
_SYSTEM = (
    r"(?i)martingale|paroli|fibonacci|alembert|labouch|oscar|1-3-2-6|doubl|counting|follow|random"
)
_BETS = (
    r"(?i)\b(?:(?:bet(?:ting)?|wager)s?(?:[ _]?(?:on|type|side))?|side|strategy)\s*[:=]\s*"
    r"(?:always|flat)?[ _-]*([^\W\d][\w -]*)",
    r"(?i)\b(?:bet(?:s|ting)?|wager(?:ing)?|flat|strategy)\b[^;]{0,30}? on (?:the )?(\w+)",
    r"(?i)\b(?:always|flat)[ _-](?:bet(?:ting)? )?(\w+)",
)
_STAKE = (
    r"(?i)(\d[\d,.]*)(?: units?| chips?)? "
    r"(?:on (?:the )?(?:banker|player|tie|each)|(?:per|a|each|every) (?:hand|coup|round|bet))\b"
)


def _key_of(figure: Figure) -> str | None:
    """The key of a layout's summary that a figure belongs under."""
    words, is_percent = set(words_of(figure.label)), "%" in figure.number
    is_theory = words & _THEORY and not ("value" in words and words & _MEASURED)
    is_a_later_number = bool(re.search(r" \d+$", figure.label))
    if words & _NOT_RESULTS or is_theory or is_a_later_number:
        return None
    if words & {"edge", "advantage"}:
        return "edge"
    if words & {"rtp", "payback", "roi", "ev"} or (
        "return" in words and (is_percent or "per" in words)
    ):
        return "return"
    if words & BANKROLL_WORDS and words & OPENING_WORDS:
        return "start"
    if words & (_OVER_SESSIONS | _FATES):
        return None
    if words & BANKROLL_WORDS:
        return "end"
    if words & {"wagered", "staked", "turnover"} or (
        words & BET_WORDS and words & {"total", "hands"} == {"total"}
    ):
        return "staked"
    if words & {"net", "profit", "pnl"} and "per" not in words:
        return "return" if is_percent else "net"
    return "stake" if words & (BET_WORDS | {"unit"}) and words <= _BESIDE_A_STAKE else None


def _said_in_words(text: Sequence[str], options: ReadingOptions) -> dict[str, tuple[str, ...]]:
    """The bet, the stake and the system, from words like "Martingale, $10 on Banker"."""
    names = (name for line in text for pattern in _BETS for name in re.findall(pattern, line))
    plain = (line for line in text if not has_any(line, MONEY_WORDS - {"stake"}))
    said = {
        "bet": {bet.name for name in names if (bet := options.bet_named(name.strip()))},
        "stake": {stake for line in plain for stake in re.findall(_STAKE, line)},
        "system": set(re.findall(_SYSTEM, "\n".join(text))[:1]),
    }
    return {key: tuple(found) for key, found in said.items() if len(found) == 1}


def guess_claims(
    figures: Sequence[Figure], text: Sequence[str], layout: Layout, options: ReadingOptions
) -> Layout:
    """With the labels that report money. `text` is what the figures are from."""
    labels: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for figure in {each.name: each for each in figures}.values():
        if key := _key_of(figure):
            labels[key] += (figure.name,)
    if not (labels.keys() | layout.summary.keys()) & {*RESULT_KEYS}:
        return layout
    return layout.over(Layout(summary=_said_in_words(text[:_LINES_SEARCHED], options) | labels))


def _remedy(alike: Sequence[Figure], layout: Layout, has_bankroll: bool) -> str | None:
    """For a result in money that cannot be checked. None for any other figure."""
    label, key = alike[0].label, _key_of(alike[0])
    is_a_mean = has_any(label, _OVER_SESSIONS | {"per"}) and has_any(label, _OUTCOMES_IN_MONEY)
    if has_any(label, _FATES) or (
        is_a_mean and not key and not has_any(label, _NOT_RESULTS | _THEORY)
    ):
        if has_any(label, {"ahead", "profitable"}):
            figure = "ahead"
        else:
            figure = "ruin" if has_any(label, _FATES) else "mean"
        return (
            "judge it with `exact risk --wager BET=STAKE --bankroll N --hands N --trials N "
            f"--reported {figure}=FIGURE`"
        )
    if key in RESULT_KEYS and len({each.number for each in alike}) > 1:
        return "it is one of several, so give the right one with --edge or --net"
    if (
        key == "end"
        and has_any(label, _FINAL)
        and "start" not in layout.summary
        and not has_bankroll
    ):
        return "no opening bankroll is given, so give what was won with --net"
    return None


def headline_doubts(
    figures: Sequence[Figure],
    layout: Layout,
    options: ReadingOptions,
    has_bankroll: bool,
    file: str,
) -> Iterator[Doubt]:
    by_name: dict[str, list[Figure]] = defaultdict(list)
    for figure in figures:
        by_name[figure.name].append(figure)
    for alike in (each for each in by_name.values() if len(each) < MANY_FIGURES):
        figure, remedy = alike[-1], _remedy(alike, layout, has_bankroll)
        if remedy and figure.label not in options.ignoring:
            shown = f"{figure.label} {figure.number}"
            text = (
                f"{quoted(shown)} was not checked; {remedy}, and give {ignore_option(figure.label)}"
            )
            yield Doubt(text, Bearing.NOTHING, (Example(file, figure.line, shown),))
