"""From a line's tokens to its phrase.

"Hand 12: Player has 5♣ 2♠ (7) -> Banker" gives the fields `hand`, `player cards`, `player total`
and `winner`. A value belongs to the side last named, and the game later checks the result.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from exact.logs.printed.masks import NUMBER, CardStyle
from exact.logs.printed.outcome_words import read_outcome
from exact.logs.printed.phrase import Cursor, Phrase
from exact.logs.printed.tokens import END, WORD, Token
from exact.logs.printed.values import read_values, settle_scores
from exact.logs.spellings import WIN_WORDS
from exact.rules.coups import OUTCOMES

_CLAUSE_END = re.compile(r"[|;!]|\. ")


def _read_word(cursor: Cursor, word: str) -> None:
    is_said_of_subject = cursor.label[-1:] == ["and"] and word in WIN_WORDS
    if cursor.subject is not None and (word in ("beats", "beat") or is_said_of_subject):
        cursor.say_winner(cursor.subject)
        is_scored = cursor.peek(3).kind == NUMBER or cursor.peek(3).text == "to"
        if cursor.peek(1).outcome is not None and is_scored and "[" not in cursor.peek(2).gap:
            cursor.at += 1  # in "beats Banker 9-3", the numbers are not both the loser's
        return
    if word in ("you", "your", "both"):
        cursor.subject = None
    cursor.label.append(word)


def _in_columns(tokens: Sequence[Token], sides: Sequence[int]) -> list[Token]:
    """Under "Player  Banker", the line "Points  2  4" is "Player points 2, Banker points 4"."""
    values = [token for token in tokens if token.is_value]
    label = list(tokens[: tokens.index(values[0])]) if values else []
    if (
        label
        and label[-1].text == "card"
        and values[0].kind == NUMBER
        and values[0].gap in (" ", " #", "")
    ):
        values = values[1:]  # the 1 of "Card 1"
    # Each side's values lie to one side of the widest gap.
    middle = max(range(1, len(values)), key=lambda at: len(values[at].gap.expandtabs()), default=1)
    is_second_alone = len(values) == 1 and re.search(r"[-–—.]|\t\t", values[0].gap)
    groups = [[], values] if is_second_alone else [values[:middle], values[middle:]]
    spelt = []
    for side, own in zip(sides, groups, strict=True):
        named = [Token(WORD, OUTCOMES[side], "|", outcome=side), *label] if own else []
        spelt += [*named, *(replace(value, gap=" ") for value in own)]
    return [*spelt, Token(END)]


def phrase_of(
    tokens: Sequence[Token],
    style: CardStyle,
    varying: Collection[int] = (),
    sides: Sequence[int] = (),
) -> Phrase:
    """`sides` are those that the lines above have named."""
    if len(sides) == 2:
        tokens, varying = _in_columns(tokens, sides), ()
    cursor = Cursor(tokens, style, varying, sides[0] if len(sides) == 1 else None)
    cursor.is_fresh = cursor.subject is not None
    while (token := cursor.peek()).kind != END:
        if _CLAUSE_END.search(token.gap):
            cursor.label = []
        if token.is_value:
            read_values(cursor)
            cursor.label, cursor.is_fresh = [], False
        elif token.outcome is not None:
            read_outcome(cursor, token.outcome)
        else:
            _read_word(cursor, token.text)
        cursor.at += 1
    settle_scores(cursor)
    named = tuple(dict.fromkeys(it.outcome for it in tokens if it.outcome is not None))
    if cursor.winner is None and (
        len(named) == 1 or (not cursor.phrase.fields and {*named} == {0, 1})
    ):
        cursor.phrase.sides = named if cursor.subject is not None else ()
    return cursor.phrase
