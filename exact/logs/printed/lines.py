"""A block's lines, each with its phrase. A shape is parsed once, however often it comes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.printed.masks import NUMBER, CardStyle
from exact.logs.printed.parser import phrase_of
from exact.logs.printed.phrase import Phrase
from exact.logs.printed.tokens import WORD, Token, tokens_of
from exact.logs.spellings import TIE, Codes

# Whom a line is about, by the lines above it. One more context is for lines that say nothing.
_CONTEXTS: list[tuple[int, ...]] = [(), (0,), (1,), (0, 1), (1, 0)]
_SILENT = len(_CONTEXTS)
_NEARLY_ALWAYS = 0.9
_MOST_TIES = 0.5  # of the lines in one form, where an outcome word is a value


@dataclass(frozen=True, eq=False)
class Lines:
    """`frame` is as `masked` gives it, with each line's `number`. `keys` index the two lists."""

    frame: pl.DataFrame
    keys: Array
    shapes: Sequence[str]
    phrases: Sequence[Phrase]

    def where(self, truths: Sequence[object]) -> Array:
        """For each line, the truth given for its key."""
        found: Array = np.array(truths, dtype=bool)[self.keys]
        return found


def _form(tokens: Sequence[Token]) -> tuple[object, ...]:
    """A shape without its outcome words and their padding, up to the value after the third."""
    for third in [at for at, token in enumerate(tokens) if token.outcome is not None][2:3]:
        tokens = tokens[: third + 2]
    return tuple(
        (it.kind, it.gap.strip(), it.text if it.outcome is None else None) for it in tokens
    )


def _counted_outcome(tokens: Sequence[Token]) -> tuple[int, str] | None:
    """For a line that could be one of a tally's three: its outcome, and how its numbers stand."""
    named = [token.outcome for token in tokens if token.outcome is not None]
    marks = "".join(
        "o" if it.outcome is not None else it.kind + (":" if it.gap.strip() in (":", "=") else "")
        for it in tokens
        if it.kind != WORD or it.outcome is not None
    )
    return (named[0], marks) if len(named) == 1 and NUMBER in marks else None


def _tally_lines(tokens: Sequence[Sequence[Token]], keys: Array) -> Array:
    """Lines like "Banker: 36" are a tally where every such tie comes with both sides' lines."""
    counted = [_counted_outcome(each) for each in tokens]
    is_tally = np.zeros(len(keys), dtype=bool)
    forms = {each[1] for each in counted if each and each[0] == TIE}
    rows = np.flatnonzero(np.array([len(each) > 1 for each in tokens])[keys]) if forms else keys[:0]
    for form in forms:
        bits = np.array([1 << each[0] if each and each[1] == form else 0 for each in counted])
        marks = np.pad(bits[keys[rows]], 2)
        ties = np.flatnonzero(marks == 1 << TIE)
        whole = (marks[:-2] | marks[1:-1] | marks[2:]) == 7
        starts = np.select(
            [whole[ties - back] for back in (2, 0, 1)], [ties - 2, ties, ties - 1], -1
        )
        if len(ties) and np.mean(starts >= 0) > _NEARLY_ALWAYS:
            is_tally[rows[(starts[starts >= 0, None] - 2 + np.arange(3)).ravel()]] = True
    return is_tally


class LineReader:
    def __init__(self, codes: Codes) -> None:
        self._tokens = lru_cache(100_000)(lambda shape, style: tokens_of(shape, style, codes))
        self._phrase = lru_cache(100_000)(self._parse)
        self._varying: dict[tuple[object, ...], frozenset[int]] = {}

    def _parse(self, shape: str, style: CardStyle, varying: frozenset[int], context: int) -> Phrase:
        if context == _SILENT:
            return Phrase()
        return phrase_of(self._tokens(shape, style), style, varying, _CONTEXTS[context])

    def _learn_varying(self, tokens: Sequence[Sequence[Token]], counts: Array) -> None:
        """Where lines of one form now and then have a tie, that word is a value and no label."""
        lines = Counter[tuple[object, ...]]()
        ties: dict[tuple[object, ...], Counter[int]] = defaultdict(Counter)
        for each, count in zip(tokens, counts.tolist(), strict=True):
            outcomes = [token.outcome for token in each if token.outcome is not None]
            lines[form := _form(each)] += count
            for place in (at for at, outcome in enumerate(outcomes) if outcome == TIE):
                ties[form][place] += count
        for form, places in ties.items():
            shares = {place: count / max(lines[form], 1) for place, count in places.items()}
            found = frozenset(place for place, share in shares.items() if 0.03 < share < _MOST_TIES)
            self._varying.setdefault(form, found) if found else None

    def read(self, frame: pl.DataFrame, style: CardStyle) -> Lines:
        distinct = frame["shape"].unique(maintain_order=True)
        keys = frame["shape"].cast(pl.Enum(distinct)).to_physical().to_numpy().astype(np.int64)
        shapes = distinct.to_list()
        tokens = [self._tokens(shape, style) for shape in shapes]
        is_tally = _tally_lines(tokens, keys)
        self._learn_varying(tokens, np.bincount(keys[~is_tally], minlength=len(shapes)))
        varying = [self._varying.get(_form(each), frozenset()) for each in tokens]
        phrases = [self._phrase(it, style, own, 0) for it, own in zip(shapes, varying, strict=True)]
        contexts = _contexts(tokens, phrases, keys)
        contexts[is_tally] = _SILENT
        if not contexts.any():
            return Lines(frame, keys, shapes, phrases)
        # Lines that mean more beside their neighbours get keys of their own.
        used, keys = np.unique((_SILENT + 1) * keys + contexts, return_inverse=True)
        pairs = [divmod(each, _SILENT + 1) for each in used.tolist()]
        phrases = [
            self._phrase(shapes[key], style, varying[key], context) for key, context in pairs
        ]
        return Lines(frame, keys, [shapes[key] for key, _ in pairs], phrases)


def _contexts(tokens: Sequence[Sequence[Token]], phrases: Sequence[Phrase], keys: Array) -> Array:
    """A line like "Total: 7" is about the side that was last named above it."""
    lacks = np.array([phrase.lacks_a_side for phrase in phrases])[keys]
    if not lacks.any():
        return np.zeros(len(keys), dtype=int)
    named = [[token.outcome for token in each if token.outcome is not None] for each in tokens]
    own = np.array([_CONTEXTS.index(phrase.sides) for phrase in phrases])[keys]
    # A line that says only "Player" is a winner, unless such lines head those below them.
    is_lone = [
        len(each) == 2 and sides in ([0], [1]) for each, sides in zip(tokens, named, strict=True)
    ]
    is_heading = np.array(is_lone)[keys] & np.append(lacks[1:], False)
    is_heading &= 2 * is_heading.sum() > np.array(is_lone)[keys].sum()
    own[is_heading] = np.array([1 + (sides or [0])[0] for sides in named])[keys[is_heading]]
    says_nothing = [not it.fields and not sides for it, sides in zip(phrases, named, strict=True)]
    is_setting = ~lacks & ~np.array(says_nothing)[keys]
    last = np.maximum.accumulate(np.where(is_setting, np.arange(len(keys)), 0))
    return np.where(is_heading, _SILENT, np.where(lacks, own[last], 0))
