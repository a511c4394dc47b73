"""The fields that a reading leaves over, and which of them plainly hold hands or cards."""

import re
from collections import Counter

import numpy as np

from exact.basics.arrays import Array
from exact.logs.cards import NO_SUIT, VALUE_OF_CODE, read_cards
from exact.logs.choosing.cards import Dealt
from exact.logs.choosing.sample import Offers
from exact.logs.choosing.winners import agreement, holds_winners, winners_of
from exact.logs.headings import CARD_ROLES, OPENING, OTHER_HAND_WORDS, SURE, WEAK, words_of
from exact.logs.reading import Reading, Unused
from exact.logs.spellings import Codes, read_flag

_NOT_DEALT = OTHER_HAND_WORDS | {"deck", "shoe", "stack", "discard", "burning", "burns"}
_PICTURES = {11, 12, 13}
_NUMBERS = re.compile(r"[\d ]+|\W*[BPT][:=]\d+\W*")  # bare, or a tally like T:28


def _holds_cards(offers: Offers, name: str, has_cards: bool) -> bool:
    if _NOT_DEALT.intersection(words_of(name)):
        return False
    cells = {cell.removesuffix(" ?") for cell in offers.sample.filled(name)}
    ranks = [rank for role, rank in offers.roles(name).items() if role in CARD_ROLES]
    if {SURE, OPENING}.intersection(ranks) and not has_cards:
        return any(read_flag(cell) is None for cell in cells)
    lettered = [read_cards(cell) or () for cell in cells if not _NUMBERS.fullmatch(cell)]
    if any(len(hand) > 1 and all(code % 5 != NO_SUIT for code in hand) for hand in lettered):
        return True
    seen = {code // 5 for hand in lettered for code in hand}
    return len(seen & _PICTURES) > 1 and offers.sample.share(name, read_cards) > 0.5


def _are_read_elsewhere(offers: Offers, name: str, dealt: Dealt) -> bool:
    values, hands = VALUE_OF_CODE.take(dealt.cards).T.tolist(), offers.sample.read(name, read_cards)
    within = [
        row_is_whole and Counter(VALUE_OF_CODE.take(hand).tolist()) <= Counter(row)
        for hand, row, row_is_whole in zip(hands, values, dealt.whole, strict=True)
        if hand
    ]
    return bool(within) and np.mean(within) > 0.9


def _holds_other_winners(offers: Offers, name: str, codes: Codes, outcomes: Array | None) -> bool:
    sample, rank = offers.sample, offers.roles(name).get("winner")
    if rank == SURE and outcomes is None and len(sample.filled(name)) > 1:
        return True
    if rank in (None, WEAK) and (outcomes is not None or name not in offers.unnamed()):
        return False  # beside the hands, an unnamed side is a bet or a guess
    return holds_winners(sample, name, codes, 0.8) and (
        len(sample.filled(name)) > 3
        if outcomes is None
        else agreement(winners_of(sample, name, codes), outcomes) < 1
    )


def list_unused(
    offers: Offers, reading: Reading, codes: Codes, dealt: Dealt | None, outcomes: Array | None
) -> None:
    for name in offers.free:
        unused = Unused()
        if _holds_cards(offers, name, dealt is not None):
            if dealt is None or not _are_read_elsewhere(offers, name, dealt):
                unused = Unused("cards")
        elif _holds_other_winners(offers, name, codes, outcomes):
            unused = Unused("hands")
        reading.unused.setdefault(name, unused)
