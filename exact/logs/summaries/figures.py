"""The numbers in a summary, each with the words that label it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from exact.basics.errors import InputError
from exact.basics.numbers import Rounded, parse_rounded
from exact.logs.words import NAMED_WINS, folded, has_any, listed, outcome_named, words_of
from exact.rules.coups import OUTCOMES

MANY_FIGURES = 10  # so many under one label are a run's progress, and not its result
HANDS_WORDS = listed("summaries.hands")
MONEY_WORDS = listed("summaries.money", "headings.bankroll", "summaries.fate")
_OTHER_FIGURE_WORDS = listed("summaries.theory", "summaries.not_wins")
_MEASURED_WORDS, _FATE_WORDS = listed("summaries.measured"), listed("summaries.fate")
_MORE_WORDS = (
    _OTHER_FIGURE_WORDS
    | _MEASURED_WORDS
    | listed("summaries.share", "summaries.beside_wins", "cells.win")
)

_NUMBER = (
    r"(?<![\w.])[+-]?(?:[0-9]{1,3}(?:[ '_][0-9]{3})+(?![0-9.,])"
    r"|[0-9](?:[0-9.,]*[0-9])?(?:[eE][+-]?[0-9]+)?(?: ?%)?)(?![a-zA-Z0-9])"
)
_STAMP = re.compile(r"\d{4}[-/]\d\d[-/]\d\d(?:[T ]|\b)|\d\d:\d\d:\d\d(?:[.,]\d+)?Z?|^\s*\[1\]")
_CLAUSE_END = re.compile(r"[?!|;,]|\. | and ")


@dataclass(frozen=True)
class LabelledFigure:
    label: str
    number: str
    line: int = 0

    @property
    def name(self) -> str:
        """As a layout calls it. A percentage is told from a count with the same label."""
        return f"{self.label} %" if "%" in self.number else self.label


def named(figures: Iterable[LabelledFigure], *names: str) -> list[LabelledFigure]:
    """The figures that have one of those names, with or without its percent sign."""
    figures, keys = list(figures), set(map(folded, names))
    exact = [each for each in figures if folded(each.name) in keys]
    return exact or [each for each in figures if folded(each.label) in keys]


def written(text: str) -> Rounded | None:
    """A figure as a log prints it. There, unlike in an option, 1,234 is over a thousand."""
    plain = re.sub(r"[ '_]", "", text)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", plain):
        plain = plain.replace(",", "")
    elif "," in plain:
        plain = plain.replace(".", "").replace(",", ".")
    try:
        return parse_rounded(plain)
    except InputError:
        return None


def _cleaned(line: str) -> str:
    line = unicodedata.normalize("NFKC", line[:1000]).replace("−", "-").replace("**", "")
    for name in NAMED_WINS:  # so that the 7 of Dragon 7 is no figure
        line = re.sub(f"(?i){name}", lambda found: found[0].replace(" ", "_"), line)
    return re.sub(r"(?<![\w.])([+-]?)[$€£¥](-?)", r"\1\2", _STAMP.sub(" ", line))


def _label(*parts: str) -> str:
    return " ".join(re.sub(r"[^\w.&/#%]+|\.+(?!\w)", " ", " ".join(parts)).split())


def _says_what(text: str) -> bool:
    return bool(outcome_named(words_of(text))) or has_any(text, HANDS_WORDS)


def _is_hands_of(before: str, after: str) -> bool:
    """As in "Banker bet, after 1,000 hands", where the number is not Banker's."""
    is_hands = not HANDS_WORDS.isdisjoint(words_of(after)[:1])
    return is_hands and not {"after", "over", "in", "for"}.isdisjoint(words_of(before)[-1:])


def _counts_hands(number: str, after: str) -> bool:
    """As in "1,000 simulated hands", and unlike "10 per hand" and "45% of hands"."""
    words = words_of(after)
    return not HANDS_WORDS.isdisjoint(words[:2]) and "per" not in words and "%" not in number


def _in_line(line: str) -> Iterator[tuple[str, str]]:
    """A label comes before its number, as in "Banker: 458", or else after, as in "458 ties".

    A number with no label of its own has the last one, and its place, as in "Banker 2".
    """
    parts = re.split(f"({_NUMBER})", line)
    texts, numbers = parts[::2], parts[1::2]
    are_all_after = not words_of(texts[0]) and _says_what(texts[-1])
    label, place = "", 0
    for at, number in enumerate(numbers):
        before = _CLAUSE_END.split(texts[at].rstrip(" ,;|"))[-1]
        after, *rest = _CLAUSE_END.split(texts[at + 1].split("(")[0])
        is_after_free = (
            are_all_after or bool(rest) or at == len(numbers) - 1 or "(" in texts[at + 1]
        )
        is_money = not MONEY_WORDS.isdisjoint(words_of(before)[-3:])
        is_more = "(" in before or set(words_of(before)) <= _MORE_WORDS
        if (_says_what(before) or is_money) and not _is_hands_of(before, after):
            # In "Banker: net -120, edge 1.2%", the edge is still Banker's.
            side = None if _says_what(before) else outcome_named(words_of(label))
            label, place = f"{OUTCOMES[side[0]]} {before}" if side else before, 0
        elif is_after_free and (outcome_named(words_of(after)) or has_any(after, _FATE_WORDS)):
            kinds = [word for word in words_of(before) if word in _OTHER_FIGURE_WORDS]
            label, place = " ".join([*kinds, after]), 0
            texts[at + 1] = texts[at + 1][len(after) :]
        elif _counts_hands(number, after):
            label, place = "hands", 0
            if _is_hands_of(before, after):  # the next number has the same heading
                texts[at + 1] = before + texts[at + 1].replace(after.split()[0], "", 1)
            elif rest:  # the word is this number's, and no label of the next
                texts[at + 1] = texts[at + 1][len(after) :]
        elif not label or (re.search("[:=]", before) and not is_more):
            label, place = before, 0
        place += 1
        yield _label(label, before, str(place)) if place > 1 else _label(label), number


def _title_words(title: str) -> str:
    """What a title adds to the labels below it: "Longest streaks" does, and "Results" does not."""
    words = words_of(title)
    is_other = has_any(title, _OTHER_FIGURE_WORDS - MONEY_WORDS) and not has_any(
        title, _MEASURED_WORDS
    )
    is_side = outcome_named(words[:1]) and set(words[1:]) <= _MORE_WORDS | {"bet"}
    return title if is_other or is_side else ""


def in_lines(lines: Iterable[tuple[int, str]]) -> Iterator[LabelledFigure]:
    """A title is a line with no number. It holds until a gap after the figures below it."""
    title, last_figure = "", None
    for number, text in lines:
        line = _cleaned(text)
        found = list(_in_line(line))
        if not found and words_of(line):
            title, last_figure = _title_words(line), None
        elif found:
            title = "" if last_figure not in (None, number - 1) else title
            last_figure = number
        for label, figure in found:
            are_both_sided = outcome_named(words_of(title)) and outcome_named(words_of(label))
            is_own = are_both_sided and not has_any(title, {"bet"})
            yield LabelledFigure(
                label if is_own or has_any(label, _MEASURED_WORDS) else _label(title, label),
                figure,
                number,
            )


def in_cells(
    headings: Sequence[str], rows: Iterable[tuple[int, Sequence[str]]]
) -> Iterator[LabelledFigure]:
    """Each number with its row's label and its column's heading."""
    for line, cells in rows:
        row = [_cleaned(cell).strip() for cell in cells]
        places = [at for at, cell in enumerate(row) if re.fullmatch(_NUMBER, cell)]
        label = " ".join(cell for cell in row if not re.search(_NUMBER, cell) or "_" in cell)
        for at in places:
            heading = re.sub(r"^column (\d+)$", r"\1" if len(places) > 1 else "", headings[at])
            yield LabelledFigure(_label(label, heading), row[at], line)
