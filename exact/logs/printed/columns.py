"""The fields of many lines, gathered into a column each, with a row for each hand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.headings import WAGER_ROLES, roles_of
from exact.logs.printed.lines import Lines
from exact.logs.printed.masks import CARDS, NUMBER, CardStyle
from exact.logs.printed.phrase import WINNER, Part
from exact.logs.printed.rhythm import SIDED, is_result
from exact.rules.coups import SIDES

MAX_FIELDS = 100
_MOST_SAID_A_LINE = 1000
_MOST_WAGERS = 8
_NEAR = 3  # lines
_MOST_TOTALS = 6  # that one hand may print for a side


@dataclass(frozen=True, eq=False)
class Said:
    """Each time that a field was given: for which hand, how late in the text, and its text."""

    hands: Array
    order: Array
    texts: pl.Series

    def where(self, keep: Array) -> "Said":
        return Said(self.hands[keep], self.order[keep], self.texts.filter(keep))

    @property
    def turns(self) -> Array:
        """How often it had been given before for the same hand."""
        turns: Array = np.arange(len(self.hands)) - np.searchsorted(self.hands, self.hands)
        return turns

    def last(self, size: int) -> tuple[pl.Series, Array]:
        """For each hand, what was said last, and how late; -1 where nothing was."""
        places = np.full(size, -1)
        places[self.hands] = np.arange(len(self.hands))
        texts = self.texts.gather(pl.Series(places).replace(-1, None))
        return texts, np.append(self.order, -1)[places]


def _merged(several: Sequence[Said]) -> Said:
    if len(several) == 1:
        return several[0]
    hands, order = (
        np.concatenate([getattr(it, name) for it in several]) for name in ("hands", "order")
    )
    places = np.lexsort((order, hands))
    return Said(
        hands[places], order[places], pl.concat([it.texts for it in several]).gather(places)
    )


class Columns:
    def __init__(self, style: CardStyle) -> None:
        self._card = style.card

    def _said(self, lines: Lines, rows: Array, hands: Array) -> dict[tuple[str, bool], Said]:
        """By name, and by whether any other line overrides it."""
        keys, frame = lines.keys[rows], lines.frame
        times = np.bincount(keys, minlength=len(lines.phrases))
        uses: dict[tuple[str, bool], dict[int, tuple[int, list[Part]]]] = defaultdict(dict)
        counts = Counter[tuple[str, bool]]()
        for key in np.flatnonzero(times).tolist():
            phrase = lines.phrases[key]
            for place, (name, parts) in enumerate(phrase.fields.items()):
                uses[name, name in phrase.weak][key] = place, parts
                counts[name, name in phrase.weak] += int(times[key]) + len(keys) * is_result(name)
        kept = {field for field, _ in counts.most_common(MAX_FIELDS)}

        # Every value of the block in one series, and after them the words that fields stand for.
        pool, firsts = list[pl.Series](), {}
        for kind, column in ((CARDS, "cards"), (NUMBER, "numbers")):
            sizes = frame[column].list.len().to_numpy().astype(np.int64)
            firsts[kind] = sum(len(each) for each in pool) + (np.cumsum(sizes) - sizes)[rows]
            pool.append(
                frame[column].filter(sizes > 0).explode().alias("text")
                if sizes.any()
                else pl.Series("text", [], pl.String)
            )
        texts = {
            part.text for by_key in uses.values() for _, parts in by_key.values() for part in parts
        }
        words = {text: at for at, text in enumerate(["", *texts - {""}], sum(map(len, pool)))}
        values = pl.concat([*pool, pl.Series("text", list(words), pl.String)], rechunk=True)
        bases = np.array([np.zeros_like(rows), firsts[CARDS], firsts[NUMBER]])

        found = {}
        for field, by_key in ((field, it) for field, it in uses.items() if field in kept):
            places = np.full(len(times), -1)
            places[list(by_key)] = [place for place, _ in by_key.values()]
            own = np.flatnonzero(places[keys] >= 0)
            pieces = []
            for at in range(max(len(parts) for _, parts in by_key.values())):
                kinds, offsets = np.zeros(len(times), int), np.full(len(times), words[""])
                for key, (_, parts) in by_key.items():
                    if at < len(parts):
                        kinds[key] = (None, CARDS, NUMBER).index(parts[at].kind)
                        offsets[key] = parts[at].place if parts[at].kind else words[parts[at].text]
                pieces.append(values.gather(bases[kinds[keys[own]], own] + offsets[keys[own]]))
            order = rows[own] * _MOST_SAID_A_LINE + places[keys[own]]
            found[field] = Said(hands[own], order, sum(pieces[1:], pieces[0]))
        return found

    def _sided(self, side: str, said: dict[str, list[Said]], spoilt: Array) -> dict[str, pl.Series]:
        """The hand as last shown, with the cards drawn since; and a total given after them all."""
        size = len(spoilt)
        columns, latest, showings = {}, np.full(size, -1), np.zeros(size, dtype=int)
        if several := said.get("cards", []) + said.get("card", []):
            cards = _merged(several)
            columns[f"{side} cards"], latest = _whole_hands(cards, size, self._card)
            is_whole = ~columns[f"{side} cards"].str.ends_with("?").fill_null(True).to_numpy()
            showings = np.bincount(cards.hands, minlength=size) * is_whole
            spoilt[_dealt_afresh(cards, columns[f"{side} cards"], self._card)] = True
        if "total" in said:
            every = _merged(said["total"])
            spoilt[every.hands[every.turns >= _MOST_TOTALS]] = True
            totals, order = every.last(size)
            # A total may head the only showing of its cards, as in "P5[6s,9d]".
            is_stale = order < latest - np.where(showings == 1, _NEAR * _MOST_SAID_A_LINE, 1)
            columns[f"{side} total"] = (
                totals.set(pl.Series(is_stale), None) if is_stale.any() else totals
            )
        return columns

    def of(self, lines: Lines, rows: Array, hands: Array) -> tuple[dict[str, pl.Series], Array]:
        """`hands` numbers the hand of each of `rows`. Also gives the hands that are spoilt."""
        size, said = int(hands[-1]) + 1, self._said(lines, rows, hands)
        spoilt = np.zeros(size, dtype=bool)
        spoilt[hands[lines.where([it.is_spoilt for it in lines.phrases])[rows]]] = True
        columns: dict[str, pl.Series] = {}
        sided: dict[str, dict[str, list[Said]]] = {side: defaultdict(list) for side in SIDES}
        for (name, is_weak), each in said.items():
            if is_weak:
                continue
            if found := SIDED.fullmatch(name):
                sided[found[1]][found[2]].append(each)
                continue
            turns = each.turns
            if roles_of(name).keys() & WAGER_ROLES and turns.any():
                for turn in range(min(turns.max() + 1, _MOST_WAGERS)):
                    columns[f"{name} {turn + 1}" if turn else name] = each.where(
                        turns == turn
                    ).last(size)[0]
                continue
            columns[name] = each.last(size)[0]
            if name == WINNER and turns.any():
                spoilt[each.hands[(columns[name].gather(each.hands) != each.texts).to_numpy()]] = (
                    True
                )
        for side in SIDES:
            columns |= self._sided(side, sided[side], spoilt)
        for (name, is_weak), each in said.items():
            if is_weak:
                fallback = each.last(size)[0]
                columns[name] = columns[name].fill_null(fallback) if name in columns else fallback
        return columns, spoilt


def _dealt_afresh(cards: Said, hands: pl.Series, one_card: str) -> Array:
    """The hands that lack a card shown earlier for them, and so are two hands run together."""
    if not cards.turns.any():
        return cards.hands[:0]
    first = cards.texts.str.extract(f"({one_card})").fill_null("")
    is_kept = pl.select(pl.lit(hands.gather(cards.hands)).str.contains(pl.lit(first), literal=True))
    return cards.hands.compress(~is_kept.to_series().fill_null(True).to_numpy())


def _whole_hands(cards: Said, size: int, one_card: str) -> tuple[pl.Series, Array]:
    if not cards.turns.any():
        texts, order = cards.last(size)
        # Printed text is likelier cut off than a hand is dealt one card.
        is_one = texts.str.count_matches(one_card).fill_null(0) == 1
        return (texts + " ?").zip_with(is_one, texts) if is_one.any() else texts, order
    sizes = cards.texts.str.count_matches(one_card).to_numpy()
    shown, shown_at = cards.where(sizes > 1).last(size)
    held = np.zeros(size, dtype=np.int64)
    held[cards.hands[sizes > 1]] = sizes[sizes > 1]
    drawn = cards.where((sizes <= 1) & (cards.order > shown_at[cards.hands]))
    # A third card that is named after the whole hand was shown is not a fourth.
    endings = pl.select(pl.lit(shown.gather(drawn.hands)).str.ends_with(pl.lit(drawn.texts)))
    is_shown = endings.to_series().fill_null(False).to_numpy()
    drawn = drawn.where(~(is_shown & (held[drawn.hands] > 2)))
    turns, hand = drawn.turns, shown
    for turn in range(min(turns.max(initial=-1) + 1, 4)):
        card, order = drawn.where(turns == turn).last(size)
        hand = (hand + ", " + card).fill_null(hand).fill_null(card)
        shown_at = np.maximum(shown_at, order)
    return hand, shown_at
