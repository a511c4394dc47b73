"""The words of the condition language, explained for a reader who has only a math sheet."""

import re
from collections.abc import Iterable, Iterator

from exact.reports.report import Table
from exact.rules.bet import Bet

MEANINGS = {
    "player": "Player's hand; the word after the full stop is about that hand",
    "banker": "Banker's hand; the word after the full stop is about that hand",
    "winner": "the hand with the higher final total; on a tie, any test of it is false",
    "loser": "the hand with the lower final total; on a tie, any test of it is false",
    "wins": "the hand has the higher final total",
    "tie": "the final totals are equal",
    "total": "the hand's final total",
    "opening": "the total of a hand's first two cards; before a full stop, the first four cards",
    "natural": "the total of the hand's first two cards is a natural, as the rules give it",
    "margin": "the higher final total less the lower",
    "cards": "how many cards the hand has; alone, how many both have",
    "pair": "the hand's first two cards have the same rank",
    "suited": "the hand's first two cards have the same suit",
    "flush": "all the cards of the hand have the same suit; alone, all those of both hands",
    "most_alike": "the most cards of one rank in the hand; alone, in both hands together",
    "next_alike": "the most cards of one other rank, in both hands together",
    "count": "how many of the hand's cards pass the test; alone, how many of both hands' cards",
    "first": "the hand's first card",
    "second": "the hand's second card",
    "third": "the hand's third card; any comparison with it is false if it was not dealt",
    "value": "what the card counts, from 0 to 9",
    "rank": "1 for an ace, 2 to 10, and 11, 12 and 13 for a jack, a queen and a king",
    "suit": "'S', 'H', 'D' or 'C', for spades, hearts, diamonds or clubs",
    "colour": "'red' or 'black'",
    "color": "'red' or 'black'",
    "picture": "the card is a jack, a queen or a king",
    "dice": "the face shown by the die that is named after the full stop",
}


def words_tables(bets: Iterable[Bet]) -> Iterator[Table]:
    """A table of the words that these bets' conditions use, if they use any."""
    conditions = (it for bet in bets for it in (bet.offered or "", *(row.when for row in bet.rows)))
    used = set(re.findall(r"\w+", " ".join(conditions).lower()))
    if rows := [[word, meaning] for word, meaning in MEANINGS.items() if word in used]:
        note = "== is equal to, and != is not equal to. x in (1, 2) holds if x is either."
        yield Table.of_rows("Words in the conditions", ["Word", "Meaning"], rows, [note])
