"""Frames of text cells to batches of hands. No row is dropped without being counted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from exact.core.cards import Detail
from exact.core.coups import OPENING_SLOTS, SIDES, SLOTS, THIRD_SLOTS
from exact.core.errors import quoted
from exact.core.game import Game
from exact.core.tableau import Array
from exact.reading.grids import LINE, Grid
from exact.verification.findings import Example, Findings
from exact.verification.logs import spellings
from exact.verification.logs.hands import RANK_OF_CODE, SUIT_OF_CODE, Hands
from exact.verification.logs.headings import COUNT_ROLES, TOTAL_ROLES, WAGER_ROLES
from exact.verification.logs.layout import SHOE_LABEL, WINNER_TOKEN, Codes, Layout, winners_in
from exact.verification.logs.lookup import Lookup
from exact.verification.logs.spellings import NO_CARD, NO_SUIT

_BAD = -9999
_WINNERS_A_BATCH = 500_000
_REMARK = r"(?i)^(#|//|sep=|[-=*_ ]{3,}$|(grand )?(totals?|sum|average|mean)\b)"
# With this many ten-valued cards and no picture among them, the log gives values.
_ENOUGH_TENS = 12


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
    return [_BAD if number is None else number]


def _one_card(cell: str) -> list[int]:
    codes = spellings.read_cards(cell)
    return [_BAD] if codes is None or len(codes) > 1 else [*codes, NO_CARD][:1]


def _whole_hand(cell: str) -> list[int]:
    """Three cards, then whether there were more."""
    codes = spellings.read_cards(cell)
    return [_BAD] * 4 if codes is None else [*[*codes, *[NO_CARD] * 3][:3], len(codes) > 3]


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
        self._free_slots = [slot for slot, card in enumerate(game.felt) if card is None]
        self._winner = Lookup(lambda cell: _or_bad(spellings.read_winner(cell, codes)))
        self._total = Lookup(lambda cell: _or_bad(spellings.read_total(cell)))
        self._card, self._hand = Lookup(_one_card), Lookup(_whole_hand)
        self._shoes, self._coups = _Runs(), _Runs()
        self._last_row: Array | None = None
        self._detail: Detail | None = None
        self._zero_is_no_card = self._zero_stands_for_no_card()
        winners = (
            winners_in(cell, codes) or () for cell in layout.cells("winner", grid.sample)[:200]
        )
        self._strings = 2 * sum(map(len, winners)) > 3 * len(
            layout.cells("winner", grid.sample)[:200]
        )

    def _zero_stands_for_no_card(self) -> bool:
        opening, thirds = (
            [cell for slot in slots for cell in self._layout.cells(SLOTS[slot], self._grid.sample)]
            for slots in (OPENING_SLOTS, THIRD_SLOTS)
        )
        found = len(opening) >= 40 and "0" not in opening and 5 * thirds.count("0") > len(thirds)
        self._record.notes += ["a third card of 0 is no card, as no other card is 0"] * found
        return found

    def _frames(self) -> Iterator[pl.DataFrame]:
        """The data's rows, with a column for each role."""
        layout = self._layout
        for frame in self._grid.frames(sorted({0, *layout.columns.values()})):
            named = (pl.col(str(at)).alias(role) for role, at in layout.columns.items())
            data = frame.select(LINE, pl.col("0").alias("first"), *named)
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
            pl.all_horizontal(text == "" for text in texts.values())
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
            "unreadable", "unreadable-row", message, np.flatnonzero(failed)[~skipped], example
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
            batches = self._winner_strings(frame) if self._strings else [self._rows(frame)]
            yield from filter(len, batches)

    def _winner_strings(self, frame: pl.DataFrame) -> Iterator[Hands]:
        """Many winners in a cell, which is taken as a shoe."""
        cells = frame["winner"].fill_null("").str.replace(SHOE_LABEL, "")
        cells = cells.str.replace_all(r"(?i)\b(none|null)\b", "")
        sample = " ".join(self._layout.cells("winner", self._grid.sample)[:50])
        words = pl.Series(
            re.findall(WINNER_TOKEN, re.sub(f"(?m){SHOE_LABEL[4:]}", "", sample, flags=re.I))[:-1][
                :500
            ]
            or ["?"]
        )
        glued = (self._winner(words) == _BAD).mean() > 0.5
        # Letter by letter, a winner's pattern is a token's without its "+".
        tokens = cells.str.extract_all(WINNER_TOKEN[:-1] if glued else WINNER_TOKEN)
        sizes = tokens.list.len().to_numpy()
        flat = tokens.filter(sizes > 0).list.explode()
        winners = self._winner(flat)[0] if sizes.any() else np.zeros(0, np.int16)
        rows = np.repeat(np.arange(frame.height, dtype=np.int32), sizes)
        bad = sizes == 0
        bad[rows[winners == _BAD]] = True
        keep = self._set_aside(frame, {"winner": bad})[rows]
        rows, winners = rows[keep], winners[keep].astype(np.int8)
        lines = frame[LINE].to_numpy()
        # Rows of JSON can share a line, so shoes are numbered by row.
        shoes = self._shoes(
            frame["shoe"]
            if self._layout.has("shoe")
            else pl.Series(np.arange(frame.height) + lines).cast(pl.String)
        )
        for start in range(0, len(rows), _WINNERS_A_BATCH):
            part = slice(start, start + _WINNERS_A_BATCH)
            yield Hands(
                self._record.file, lines[rows[part]], winners[part], shoes=shoes[rows[part]]
            )

    def _cards(self, frame: pl.DataFrame, bad: dict[str, Array]) -> tuple[Array, Array]:
        cards = np.full((6, frame.height), NO_CARD, dtype=np.int16)
        misdealt = np.zeros(frame.height, dtype=bool)
        roles = []
        for side, name in enumerate(SIDES):
            by_card = self._layout.has(f"{name}_1", f"{name}_2")
            if not by_card:
                read = self._hand(frame[f"{name}_cards"])
                cards[3 * side : 3 * side + 3], misdealt = read[:3], misdealt | (read[3] == 1)
            for slot in range(3 * side, 3 * side + 3):
                roles.append(SLOTS[slot] if by_card else f"{name}_cards")
                if self._layout.has(SLOTS[slot]) and (by_card or slot in THIRD_SLOTS):
                    codes = self._card(frame[SLOTS[slot]])[0]
                    if self._zero_is_no_card and slot in THIRD_SLOTS:
                        codes[codes == NO_SUIT] = NO_CARD
                    cards[slot] = (
                        codes if by_card else np.where(cards[slot] == NO_CARD, codes, cards[slot])
                    )
        if self._detail is None:
            self._detail = _detail_of(cards[self._free_slots])
            self._record.notes.append(f"cards are known by {_DETAIL_NAMES[self._detail]}")
        for slot, role in enumerate(roles):
            unread = cards[slot] == _BAD
            cards[slot, unread] = NO_CARD
            if slot in (0, 3):
                unread |= (cards[slot] == NO_CARD) & (cards[slot + 1] == NO_CARD)
            if self._detail is Detail.CARD and slot in self._free_slots:
                unread |= SUIT_OF_CODE.take(cards[slot]) == NO_SUIT
            bad[role] = bad.get(role, False) | unread
        misdealt |= (cards[list(OPENING_SLOTS)] == NO_CARD).any(axis=0)
        return cards.astype(np.int8), misdealt

    def _rows(self, frame: pl.DataFrame) -> Hands:
        layout = self._layout
        bad: dict[str, Array] = {}
        cards = misdealt = totals = winners = None
        if all(map(layout.has_cards, SIDES)):
            cards, misdealt = self._cards(frame, bad)
        if layout.has(*TOTAL_ROLES):
            totals = np.vstack([self._total(frame[role]) for role in TOTAL_ROLES])
            bad |= dict(zip(TOTAL_ROLES, totals == _BAD, strict=True))
        if layout.has("winner"):
            winners = self._winner(frame["winner"])[0]
            bad["winner"] = winners == _BAD
        good = self._set_aside(frame, bad)
        wagers = {role: frame[role] for role in WAGER_ROLES} if layout.has(*WAGER_ROLES) else {}
        lines, detail = frame[LINE].to_numpy(), self._detail or Detail.VALUE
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


_DETAIL_NAMES = {Detail.VALUE: "value", Detail.RANK: "rank", Detail.CARD: "rank and suit"}


def _detail_of(cards: Array) -> Detail:
    codes = cards[cards >= 0]
    ranks = RANK_OF_CODE[codes]
    suited = len(codes) and (SUIT_OF_CODE[codes] != NO_SUIT).mean() > 0.9
    if not (ranks > 10).any() and (not suited or (ranks == 10).sum() >= _ENOUGH_TENS):
        return Detail.VALUE
    return Detail.CARD if suited else Detail.RANK
