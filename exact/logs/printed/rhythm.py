"""Where one hand's lines end and the next one's begin, from the run of fields that repeats."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from exact.basics.arrays import Array
from exact.logs.headings import BANKROLL_WORDS, WEAK, roles_of
from exact.logs.printed.lines import Lines
from exact.logs.printed.masks import CARDS, NUMBER
from exact.logs.printed.phrase import WINNER, Phrase
from exact.rules.coups import SIDES

SIDED = re.compile(r"(player|banker) (cards?|total)(?: (\d+))?")
_UNSIDED = re.compile(r"(cards|outcome word) \d+")
_CLOSED = 1  # among the bits of what a record has seen
_EVERY_HAND = 0.9
_FEW_SCRAPS = 0.3
_ENOUGH_LINES = 100


@cache
def is_result(name: str) -> bool:
    """Whether the field tells how a hand was dealt or who won it."""
    is_coded = roles_of(name).get("winner", WEAK) < WEAK and " " not in name
    return name == WINNER or is_coded or bool(SIDED.fullmatch(name) or _UNSIDED.fullmatch(name))


def _has_role(phrase: Phrase, *roles: str) -> bool:
    named = (roles_of(name) for name in phrase.fields if name not in phrase.unheaded)
    return any(
        own.get(role, WEAK) < WEAK or own == {role: WEAK} != {"coup": WEAK}
        for own in named
        for role in roles
    )


def _belongs_to_a_hand(phrase: Phrase) -> bool:
    """Not a title, a tally or chatter."""
    return _has_role(phrase, "coup", "bet", "stake", "payout") or any(
        is_result(name) or "cards" in name.split() or BANKROLL_WORDS.intersection(name.split())
        for name in phrase.fields
    )


def _shows_both(phrase: Phrase, fact: str) -> bool:
    return all(f"{side} {fact}" in phrase.fields for side in SIDES)


def hand_lines(lines: Lines) -> Array:
    """Where one line shows each hand whole, the odd Ps and Bs of a scoreboard are no hands."""
    phrases = lines.phrases
    belongs = lines.where(list(map(_belongs_to_a_hand, phrases)))
    is_whole = lines.where([_shows_both(phrase, "cards") for phrase in phrases])
    is_scrap = lines.where(
        [
            bool(told := _told(phrase))
            and all(is_result(name) and "card" not in name for name in told)
            and not (WINNER in told and _shows_both(phrase, "total") and not phrase.weak)
            for phrase in phrases
        ]
    )
    if is_scrap.sum() < _FEW_SCRAPS * is_whole.sum():
        belongs &= ~is_scrap
    return _without_banners(lines, belongs)


def _shows_cards(phrase: Phrase) -> bool:
    names = [name for name in phrase.fields if "cards" in name.split()]
    return len(names) > 1 or any(map(is_result, names))


def opening_of(shape: str) -> tuple[str, ...]:
    return tuple(re.findall(rf"[{CARDS}{NUMBER}]|[^\W_]+|[(\[{{]", shape[:100])[:2])


def _without_banners(lines: Lines, belongs: Array) -> Array:
    """Before the first hand and after the last, a line like no other only mentions a side."""
    kinds = [
        (opening_of(shape)[:1], *sorted(it.fields))
        for shape, it in zip(lines.shapes, lines.phrases, strict=True)
    ]
    times = Counter[tuple[object, ...]]()
    for kind, count in zip(
        kinds, np.bincount(lines.keys[belongs], minlength=len(kinds)).tolist(), strict=True
    ):
        times[kind] += count
    shows_cards = lines.where(list(map(_shows_cards, lines.phrases)))
    usual = np.flatnonzero(belongs & lines.where([times[kind] > 2 for kind in kinds]))
    if len(usual) > _ENOUGH_LINES:
        is_outside = np.ones(len(belongs), dtype=bool)
        is_outside[usual[0] : usual[-1] + 1] = False
        # The very next line may be the last hand's own, if that ended in a rare way.
        is_outside[usual[-1] + 1 : usual[-1] + 2] = False
        belongs = belongs & (shows_cards | ~is_outside)
    return belongs


def _told(phrase: Phrase) -> list[str]:
    """The fields that could come just once a hand."""
    return [
        name
        for name in phrase.fields
        if name not in phrase.weak and (is_result(name) or roles_of(name).get("coup", WEAK) < WEAK)
    ]


@dataclass(frozen=True)
class Rhythm:
    once: Sequence[str]  # fields that no hand gives twice
    pivot: str | None  # after this, the next of the `openers` begins a hand
    openers: frozenset[str]
    wagers_open: bool  # a line with a bet and no payout comes before its hand
    hands: int  # that it was learnt from

    @classmethod
    def of(cls, lines: Lines, rows: Array) -> "Rhythm":
        """`rows` are the lines that belong to hands."""
        phrases, keys = lines.phrases, lines.keys[rows]
        counts = Counter[str]()
        for phrase, times in zip(
            phrases, np.bincount(keys, minlength=len(phrases)).tolist(), strict=True
        ):
            counts.update(dict.fromkeys(_told(phrase), times))
        hands = max(_hands_in(phrases, keys, counts), _fresh_deals(lines, rows))
        once = [name for name, times in counts.most_common() if times <= 1.02 * hands + 1][:60]
        regular = [name for name in once if counts[name] >= _EVERY_HAND * hands]
        results = [name for name in regular if is_result(name)]
        pivot = WINNER if 2 * counts[WINNER] > hands else results[-1] if results else None
        usual = {name for name, times in counts.items() if times >= _EVERY_HAND * hands}
        firsts = [[name for name in _told(phrase) if name in usual] for phrase in phrases]
        opening = np.flatnonzero(np.array([bool(names) for names in firsts])[keys])
        openers = frozenset(firsts[keys[opening[0]]]) if len(opening) else frozenset[str]()
        if numbers := [name for name in regular if name in openers and not is_result(name)]:
            openers = frozenset(numbers)
        bets = np.flatnonzero(np.array(list(map(_is_only_a_bet, phrases)))[keys])
        # Bets on every hand that first come after one are printed after it.
        follow = (
            len(bets) >= _EVERY_HAND * hands and len(opening) and len(bets) and bets[0] > opening[0]
        )
        pays = np.array([_has_role(it, "payout") and not _told(it) for it in phrases])[keys]
        are_paid_next = len(bets) and pays[np.minimum(bets + 1, len(keys) - 1)].mean() > 0.5
        return cls(once, pivot, openers, not follow and not are_paid_next, hands)

    def _bits(self, phrase: Phrase) -> tuple[int, int]:
        """What the line cannot follow within a hand, and what it adds to one."""
        told = _told(phrase)
        once = sum(2 << at for at, name in enumerate(self.once) if name in told)
        opens = (self.openers and self.openers <= {*told}) or (
            self.wagers_open and _is_only_a_bet(phrase)
        )
        closes = self.pivot in told
        return once | (_CLOSED if opens else 0), once | (_CLOSED if closes else 0)

    def starts(self, lines: Lines, rows: Array) -> Array:
        """The places among `rows` at which hands begin."""
        clashes, gives = zip(*map(self._bits, lines.phrases), strict=True)
        starts, seen = [0], 0
        for at, key in enumerate(lines.keys[rows].tolist()):
            if seen & clashes[key]:
                starts.append(at)
                seen = 0
            seen |= gives[key]
        return np.array(starts)


def _is_only_a_bet(phrase: Phrase) -> bool:
    return (
        _has_role(phrase, "bet", "stake") and not _has_role(phrase, "payout") and not _told(phrase)
    )


def _fresh_deals(lines: Lines, rows: Array) -> int:
    """The lines that show both hands, if some name a winner and few repeat the last one's cards."""
    rows = rows[lines.where([_shows_both(phrase, "cards") for phrase in lines.phrases])[rows]]
    first = lines.frame["cards"].gather(rows).list.first().str.slice(0, 5)
    is_told = first.count() > len(rows) / 2
    is_told &= bool(lines.where([WINNER in it.fields for it in lines.phrases])[rows].any())
    return len(rows) if is_told and (first == first.shift()).sum() < len(rows) / 10 else 0


def _hands_in(phrases: Sequence[Phrase], keys: Array, counts: Counter[str]) -> int:
    """About how many. A winner that is announced twice running counts once."""
    wins = np.array([WINNER in _told(phrase) for phrase in phrases])[keys]
    tells_more = np.array([bool({*_told(phrase)} - {WINNER}) for phrase in phrases])[keys]
    most = max((times for name, times in counts.items() if name != WINNER), default=0)
    regular = [times for name, times in counts.items() if name != WINNER and 4 * times > most]
    if 2 * most < counts[WINNER]:
        return counts[WINNER]
    if 4 * counts[WINNER] < most:
        both = [
            times
            for name, times in counts.items()
            if name.endswith(("cards", "total")) and 4 * times > most
        ]
        return min(both or regular)
    only_wins = (wins & ~tells_more)[wins | tells_more]
    runs = counts[WINNER] - int((only_wins[1:] & wins[wins | tells_more][:-1]).sum())
    numbered = [
        times for name, times in counts.items() if not is_result(name) and 0.6 * runs < times < runs
    ]
    return max(numbered, default=runs)
