"""A printed text as a table of hands. Every other line is entered by its kind."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.basics.threads import ahead
from exact.logs import labels, strays
from exact.logs.fields import Fields, FieldTable
from exact.logs.headings import roles_of, words_of
from exact.logs.options import ReadingOptions
from exact.logs.printed import masks
from exact.logs.printed.columns import Columns
from exact.logs.printed.lines import LineReader, Lines
from exact.logs.printed.masks import NUMBER, CardStyle
from exact.logs.printed.phrase import WINNER
from exact.logs.printed.rhythm import Rhythm, hand_lines, is_result, opening_of
from exact.logs.spellings import OUTCOME_OF_WORD
from exact.logs.summaries import MAX_TALLY_LINES, Tallies
from exact.reading.grids import lines_of
from exact.reading.streams import Block

_SAMPLED_BYTES = 20_000
_ENOUGH_TO_LEARN = 20  # hands
_MOST_LINES_HELD = 20_000  # for a hand that may go on in the next block
_RARE = 3  # times in a block
_TELLING = (
    labels.SIZE_WORDS
    | labels.THEORY_WORDS
    | labels.MEASURED_WORDS
    | {*OUTCOME_OF_WORD, "edge", "rtp"}
)


@lru_cache(maxsize=10_000)
def _kind_of(shape: str) -> str:
    if kind := strays.plain_kind(shape):
        return kind
    if strays.is_new_shoe(shape) or strays.shoe_number(shape.replace(NUMBER, "1")):
        return strays.NOTICE
    return f"lines like {quoted(strays.line_name(shape))}"


@lru_cache(maxsize=10_000)
def _may_be_a_tally(shape: str) -> bool:
    return NUMBER in shape and bool(_TELLING.intersection(words_of(shape)))


def _broken_hands(lines: Lines, rows: Array, hands: int) -> Array:
    """Where each hand is one line: odd lines among them that begin alike, or cry error."""
    if not hands or len(rows) > 1.1 * hands:
        return rows[:0]
    is_other = np.zeros(len(lines.keys), dtype=bool)
    is_other[rows[0] : rows[-1]] = True
    is_other[rows] = False
    times = np.bincount(lines.keys, minlength=len(lines.shapes))
    usual = {opening_of(lines.shapes[key]) for key in np.unique(lines.keys[rows]).tolist()}
    is_broken = [
        2 * count < hands
        and not _may_be_a_tally(shape.replace(NUMBER, "", 1) if opening_of(shape) in usual else "")
        and _kind_of(shape) not in (strays.NOTICE, strays.BLANK)
        and (opening_of(shape) in usual or strays.is_trouble(shape))
        for shape, count in zip(lines.shapes, times.tolist(), strict=True)
    ]
    return np.flatnonzero(is_other & lines.where(is_broken))


class PrintedText:
    def __init__(self, table: FieldTable, options: ReadingOptions, tallies: Tallies) -> None:
        self._table, self._options, self._tallies = table, options, tallies
        self._reader = LineReader(options.codes)
        self._style = CardStyle("")
        self._rhythm: Rhythm | None = None
        self._shoe: str | None = None  # the number that the last title gave

    def _masked(self, block: Block) -> tuple[Block, pl.DataFrame, CardStyle]:
        middle = len(block.data) // 2
        ends = (
            block.data[:_SAMPLED_BYTES],
            block.data[middle:][:_SAMPLED_BYTES],
            block.data[-_SAMPLED_BYTES:],
        )
        sample = b"\n".join(ends if middle > _SAMPLED_BYTES else [block.data]).decode(
            errors="replace"
        )
        if not self._style.hands:
            self._style = CardStyle.of(masks.as_displayed(sample))
        frame = masks.masked(lines_of(block), style := self._style, masks.has_stamps(sample))
        numbers = pl.Series("number", np.arange(block.numbers.start, block.numbers.stop))
        return block, frame.with_columns(numbers), style

    def parts(self, blocks: Iterable[Block]) -> Iterator[Fields]:
        read, held = ahead(self._masked, blocks), None
        following = next(read, None)
        while following:
            (block, frame, style), following = following, next(read, None)
            lines = self._reader.read(frame if held is None else pl.concat([held, frame]), style)
            part, done = self._part(
                lines, style, is_last=following is None, is_cut=block.is_unended
            )
            held = lines.frame[done:]
            if part:
                yield part

    def _hand_rows(self, lines: Lines) -> Array:
        left_out = [strays.line_name(it) in self._options.ignoring for it in lines.shapes]
        return np.flatnonzero(hand_lines(lines) & ~lines.where(left_out))

    def _part(
        self, lines: Lines, style: CardStyle, is_last: bool, is_cut: bool
    ) -> tuple[Fields | None, int]:
        """The hands that are surely whole, and how many lines that deals with."""
        rows, size = self._hand_rows(lines), lines.frame.height
        has_result = lines.where([any(map(is_result, it.fields)) for it in lines.phrases])
        starts, done = rows[:0], size if is_last else max(size - _RARE, 0)
        if has_result[rows].any():
            if self._rhythm is None or self._rhythm.hands < _ENOUGH_TO_LEARN:
                self._rhythm = Rhythm.of(lines, rows)
            starts = self._rhythm.starts(lines, rows)
            if not is_last and size - rows[starts[-1]] < _MOST_LINES_HELD:
                done, rows, starts = int(rows[starts[-1]]), rows[: starts[-1]], starts[:-1]
            elif not is_last:
                done = size
        rows = rows if len(starts) else rows[:0]
        self._enter_others(lines, rows, has_result, done, _broken_hands(lines, rows, len(starts)))
        marks = self._marks(lines, done)
        if not len(rows):
            return None, done

        hands = np.cumsum(np.isin(np.arange(len(rows)), starts)) - 1
        columns, spoilt = Columns(style).of(lines, rows, hands)
        self._table.unheaded.update(
            name for it in lines.phrases for name in it.unheaded if name in columns
        )
        for name in [name for name in columns if roles_of(name).keys() == {"shoe"}]:
            del columns[name]  # it has marked the shoes
        # A hand is placed at its first result, so that a notice after "Hand 81" is still before it.
        places = rows[starts]
        telling = has_result[rows]
        places[hands[telling][::-1]] = rows[telling][::-1]
        lacks_results = np.bincount(hands[telling], minlength=len(starts)) == 0
        spoilt[1:-1] |= lacks_results[1:-1]
        numbers, ends = lines.frame["number"].to_numpy(), np.append(starts[1:], len(rows))

        def source(hand: int) -> str:
            own = rows[starts[hand] : ends[hand]][:12]
            return " ⏎ ".join(text.strip() for text in lines.frame["text"].gather(own))

        self._table.account.receive(len(rows))
        is_open = WINNER not in lines.phrases[lines.keys[rows[-1]]].fields and rows[-1] == size - 1
        fields = Fields(
            self._table, numbers[places], columns, source, damage=spoilt, spans=ends - starts,
            may_be_cut=is_cut and bool(is_open),
        )  # fmt: skip
        return fields.with_breaks_at(numbers[marks].tolist()), done

    def _marks(self, lines: Lines, done: int) -> Array:
        """The lines that begin a shoe: a notice, or a shoe's number other than the last."""
        is_notice = lines.where(list(map(strays.is_new_shoe, lines.shapes)))[:done]
        titles = [strays.shoe_number(shape.replace(NUMBER, "1")) for shape in lines.shapes]
        rows = np.flatnonzero(lines.where(titles)[:done])
        if len(rows):
            numbers = lines.frame["text"].gather(rows).str.extract(strays.SHOE_NUMBER).fill_null("")
            is_notice[rows] = (numbers != numbers.shift(1, fill_value=self._shoe or "")).to_numpy()
            self._shoe = numbers[-1]
        return np.flatnonzero(is_notice)

    def _enter_others(
        self, lines: Lines, rows: Array, has_result: Array, done: int, broken: Array
    ) -> None:
        account, keys = self._table.account, lines.keys[:done]
        is_other = np.ones(done, dtype=bool)
        is_other[rows] = False
        account.receive(int(is_other.sum()))
        is_other[broken] = False
        account.cannot_read(
            broken,
            lambda row: (
                lines.frame["number"][row],
                f"cannot read {quoted(lines.frame['text'][row])}",
            ),
        )
        times = np.bincount(keys[is_other], minlength=len(lines.shapes))
        for key in np.flatnonzero(times).tolist():
            account.skip(_kind_of(lines.shapes[key]), int(times[key]))
        is_rare = np.bincount(keys, minlength=len(lines.shapes)) <= _RARE
        is_telling = is_rare[keys] | lines.where(list(map(_may_be_a_tally, lines.shapes)))[:done]
        # A lone "Banker wins 458" may be a summary's line, though it reads as a hand.
        is_free = (is_other | (is_rare[keys] & ~has_result[:done])) | (
            has_result.sum() <= 2 * _RARE
        )
        for text in lines.frame["text"][:done].filter(is_telling & is_free)[-MAX_TALLY_LINES:]:
            self._tallies.add_line(text)
