"""Frames of text cells to batches of hands. No row is dropped without being counted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from exact.core.cards import Detail
from exact.core.coups import SIDES
from exact.core.errors import quoted
from exact.core.game import Game
from exact.core.tableau import Array
from exact.reading.grids import LINE, Grid
from exact.verification.findings import UNREADABLE_ROW, Example, Findings
from exact.verification.logs import spellings
from exact.verification.logs.card_columns import CardColumns
from exact.verification.logs.hands import Hands
from exact.verification.logs.headings import COUNT_ROLES, TOTAL_ROLES, WAGER_ROLES
from exact.verification.logs.layout import Layout
from exact.verification.logs.lookup import BAD, Lookup
from exact.verification.logs.spellings import Codes
from exact.verification.logs.winner_strings import split_winners, token_pattern

_WINNERS_A_BATCH = 500_000
_EMPTY = r"^([-=:]{3,})?$"  # or ruled, as under a Markdown table's headings
_REMARK = r"(?i)^(#($|[^0-9])|//|```|sep=|[-=*_ ]{3,}$|(grand )?(totals?|sum|average|mean)\b)"


@dataclass
class Input:
    """How one file was read."""

    file: str
    kind: str
    columns: str = ""
    notes: list[str] = field(default_factory=list)
    hands: int = 0
    skipped_lines: int = 0
    sha256: str | None = None


def _or_bad(number: int | None) -> list[int]:
    return [BAD if number is None else number]


class _Runs:
    """Numbers the runs of equal cells down a column, across frames. A blank continues its run."""

    def __init__(self) -> None:
        self._last, self._runs = "", 0

    def __call__(self, column: pl.Series) -> Array:
        cells = pl.concat([pl.Series(column.name, [self._last]), column])
        cells = cells.set(cells == "", None).forward_fill().fill_null("")
        runs: Array = self._runs + np.cumsum((cells[1:] != cells[:-1]).to_numpy())
        self._last, self._runs = cells[-1], int(runs[-1])
        return runs


class Decoder:
    def __init__(
        self,
        grid: Grid,
        layout: Layout,
        codes: Codes,
        game: Game,
        record: Input,
        findings: Findings,
    ) -> None:
        self._grid, self._layout, self._record, self._findings = grid, layout, record, findings
        self._winner = Lookup(lambda cell: _or_bad(spellings.read_winner(cell, codes)))
        self._total = Lookup(lambda cell: _or_bad(spellings.read_total(cell)))
        self._cards = CardColumns(layout, grid.sample, game, record.notes)
        self._shoes, self._coups = _Runs(), _Runs()
        self._last_row: Array | None = None
        self._rows_read = 0
        self._token = token_pattern(layout.cells("winner", grid.sample)[:200], codes)

    def _frames(self) -> Iterator[pl.DataFrame]:
        """The data's rows, with a column for each role."""
        layout = self._layout
        for frame in self._grid.frames(sorted({0, *layout.columns.values()})):
            named = (pl.col(str(at)).alias(role) for role, at in layout.columns.items())
            # The first cell of a line may mark it as a remark. Named fields have no first.
            first = pl.lit("") if self._grid.has_named_fields else pl.col("0")
            data = frame.select(LINE, first.alias("first"), *named)
            if data[LINE][0] < layout.first_line:
                data = data.filter(pl.col(LINE) >= layout.first_line)
                self._record.skipped_lines += frame.height - data.height
            if data.height:
                yield data

    def _set_aside(self, frame: pl.DataFrame, bad: dict[str, Array]) -> Array:
        """Count the rows with a bad cell as skipped or unreadable, and return which are good."""
        failed: Array = np.logical_or.reduce(list(bad.values()))
        if not failed.any():
            return ~failed
        rows, layout = frame.filter(failed), self._layout
        texts = {name: pl.col(name).fill_null("").str.strip_chars() for name in rows.columns[1:]}
        headings = [
            texts[role] == layout.headings[at]
            for role, at in layout.columns.items()
            if at < len(layout.headings)
        ]
        not_a_hand = (
            pl.all_horizontal(text.str.contains(_EMPTY) for text in texts.values())
            | texts["first"].str.contains(_REMARK)
            | pl.all_horizontal(headings or [False])
        )
        skipped = rows.select(not_a_hand).to_series().to_numpy()
        self._record.skipped_lines += int(skipped.sum())

        def example(row: int) -> Example:
            role = next(role for role, mask in bad.items() if mask[row])
            cell = frame[role][row]
            text = f"cannot read {quoted(cell)} as {role}" if cell else f"{role} is missing"
            return Example(self._record.file, frame[LINE][row], text)

        message = "rows could not be read, and were not checked"
        self._findings.add(
            "unreadable", UNREADABLE_ROW, message, np.flatnonzero(failed)[~skipped], example
        )
        return ~failed

    def counts(self) -> Iterator[Array]:
        """For a log with a row of counts a shoe: Banker, Player and Tie, a row each."""
        for frame in self._frames():
            read = {
                role: frame[role]
                .fill_null("")
                .map_elements(spellings.read_count, pl.Int64)
                .fill_null(-1)
                .to_numpy()
                for role in COUNT_ROLES
                if self._layout.has(role)
            }
            bad = {role: counts < 0 for role, counts in read.items()}
            bad["first"] = frame["first"].str.contains(_REMARK).fill_null(False).to_numpy()
            good = self._set_aside(frame, bad)
            yield np.array([read.get(role, 0 * good)[good] for role in COUNT_ROLES], dtype=object)

    def hands(self) -> Iterator[Hands]:
        for frame in self._frames():
            batches = self._strings(frame, self._token) if self._token else [self._rows(frame)]
            yield from filter(len, batches)

    def _strings(self, frame: pl.DataFrame, token: str) -> Iterator[Hands]:
        """Many winners in a cell, which is taken as a shoe unless a column says otherwise."""
        winners, rows, bad = split_winners(frame["winner"], token, self._winner)
        keep = self._set_aside(frame, {"winner": bad})[rows]
        winners, rows, lines = winners[keep], rows[keep], frame[LINE].to_numpy()
        shoes = (
            self._shoes(frame["shoe"])
            if self._layout.has("shoe")
            else self._rows_read + np.arange(len(lines))
        )
        self._rows_read += len(lines)
        for start in range(0, len(rows), _WINNERS_A_BATCH):
            part = slice(start, start + _WINNERS_A_BATCH)
            yield Hands(
                self._record.file, lines[rows[part]], winners[part], shoes=shoes[rows[part]]
            )

    def _rows(self, frame: pl.DataFrame) -> Hands:
        layout = self._layout
        bad: dict[str, Array] = {}
        cards = misdealt = totals = winners = None
        if all(map(layout.has_cards, SIDES)):
            cards, misdealt = self._cards.read(frame, bad)
        if layout.has(*TOTAL_ROLES):
            totals = np.vstack([self._total(frame[role]) for role in TOTAL_ROLES])
            bad |= dict(zip(TOTAL_ROLES, totals == BAD, strict=True))
        if layout.has("winner"):
            winners = self._winner(frame["winner"])[0]
            bad["winner"] = winners == BAD
        good = self._set_aside(frame, bad)
        wagers = {role: frame[role] for role in WAGER_ROLES} if layout.has(*WAGER_ROLES) else {}
        lines, detail = frame[LINE].to_numpy(), self._cards.detail or Detail.VALUE
        hands = Hands(
            self._record.file, lines, winners, totals, cards, misdealt, detail, wagers=wagers
        )
        hands = hands.where(good)
        if not len(hands):
            return hands
        frame = frame if good.all() else frame.filter(good)
        shoes = self._shoes(frame["shoe"]) if layout.has("shoe") else None
        return replace(
            hands,
            shoes=shoes,
            repeats=self._repeats(frame, [shoes, hands.winners, hands.totals, hands.cards]),
        )

    def _repeats(self, frame: pl.DataFrame, facts: Sequence[Array | None]) -> Array | None:
        """Rows that give the coup of the row before, for another wager."""
        if not self._layout.has("coup") or not any(map(self._layout.has, WAGER_ROLES)):
            return None
        rows = np.vstack(
            [self._coups(frame["coup"]), *(fact for fact in facts if fact is not None)]
        )
        before = rows[:, :1] - 1 if self._last_row is None else self._last_row
        self._last_row = rows[:, -1:].copy()
        repeats: Array = (rows == np.hstack([before, rows[:, :-1]])).all(axis=0)
        return repeats
