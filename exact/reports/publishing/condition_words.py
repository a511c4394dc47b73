"""The words of the condition language, explained for a reader who has only a math sheet."""

import re
from collections.abc import Iterable, Iterator

from exact.reports.report import Table
from exact.rules.bet import Bet

MEANINGS = {
    "player": "Player's side; the word after the full stop is about that side",
    "banker": "Banker's side; the word after the full stop is about that side",
    "winner": "the side with the higher final total; on a tie, any test of it is false",
    "loser": "the side with the lower final total; on a tie, any test of it is false",
    "wins": "the side has the higher final total",
    "tie": "the final totals are equal",
    "total": "the side's final total",
    "opening": "the total of the side's first two cards; before a full stop, the first four cards",
    "natural": "the total of the side's first two cards is a natural, as the rules give it",
    "margin": "the higher final total less the lower",
    "cards": "how many cards the side has; with no side named, how many both have",
    "pair": "the side's first two cards have the same rank",
    "suited": "the side's first two cards have the same suit",
    "flush": "all the side's cards have the same suit; with no side named, all the cards dealt",
    "most_alike": "the most cards of one rank in the side; with no side named, in both together",
    "next_alike": "the size of the second largest group of one rank, among all the cards dealt",
    "count": "how many of the side's cards pass the test; with no side named, of all the cards",
    "first": "the side's first card",
    "second": "the side's second card",
    "third": "the side's third card; any comparison with it is false if it was not dealt",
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
        note = (
            "In a condition, == means equal to, and != means not equal to. "
            "x in (1, 2) means that x is 1 or 2."
        )
        yield Table.of_rows("Words in the conditions", ["Word", "Meaning"], rows, [note])
