"""What a word like "Banker" is in a line: the winner, a bet, or the side that values belong to."""

import re

from exact.logs.headings import (
    BANKROLL_WORDS,
    BET_WORDS,
    CARD_WORDS,
    CHOICE_WORDS,
    OTHER_HAND_WORDS,
    PAYOUT_WORDS,
    WINNER_WORDS,
)
from exact.logs.printed.masks import NUMBER
from exact.logs.printed.phrase import BET, FILLERS, NET, STAKE, WINNER, Cursor, Part
from exact.logs.printed.tokens import END
from exact.logs.printed.values import DEALT_WORDS, LOSS_WORDS, TOTAL_LABELS
from exact.logs.spellings import TIE, WIN_WORDS, vocabulary
from exact.rules.coups import OUTCOMES

_BETTING = BET_WORDS | CHOICE_WORDS - {"side"} | vocabulary("placed spot")
_QUALIFIED = BET_WORDS | PAYOUT_WORDS | OTHER_HAND_WORDS | BANKROLL_WORDS  # as in "Tie pays"
_BEFORE_A_VERB = vocabulary("hand natural has is the side 家")
_COUNTED = vocabulary("hands times games rounds coups")
_ARROW = re.compile("[>→⇒➜]")


def _steps_to_verb(cursor: Cursor) -> int:
    """How many tokens on a word like "wins" stands, or 0."""
    for step in (1, 2, 3):
        token = cursor.peek(step)
        if re.search("[,|;=]", token.gap):
            break
        is_named = token.text == "winner" and not re.search("[:=]", cursor.peek(step + 1).gap)
        if (
            token.text in WIN_WORDS
            or is_named
            or (token.text, cursor.peek(step + 1).text) == ("takes", "it")
        ):
            return step
        if token.text not in _BEFORE_A_VERB:
            break
    return 0


def _is_labelling(cursor: Cursor) -> bool:
    """Whether the side's cards or total follow it."""
    for step in range(1, 5):
        token = cursor.peek(step)
        if token.is_value:
            return not re.search("[,|;]", token.gap)
        if token.text not in FILLERS | TOTAL_LABELS | CARD_WORDS | DEALT_WORDS:
            break
    return False


def _is_a_bet(cursor: Cursor, near: list[str]) -> bool:
    if near[-1:] == ["on"]:
        return bool(_BETTING.intersection(near)) or cursor.previous.startswith((STAKE, NET))
    if WINNER_WORDS.intersection(near[-1:]) or (WIN_WORDS | LOSS_WORDS).intersection(near):
        return False
    is_after_stake = not near and cursor.previous == STAKE and BET not in cursor.phrase.fields
    return (
        bool(_BETTING.intersection(near[-2:]))
        or near[-1:] == ["side"]
        or (is_after_stake and not _is_labelling(cursor) and not _steps_to_verb(cursor))
    )


def _won(cursor: Cursor, outcome: int) -> None:
    after, then = cursor.peek(1), cursor.peek(2)
    is_score = then.kind == NUMBER or then.text in ("to", "over")
    is_count = (after.gap.strip() in (":", "=") and not is_score) or then.text in _COUNTED
    if after.kind == NUMBER and cursor.is_money(1) and not after.gap.strip(" $€£¥₩+"):
        cursor.say_winner(outcome, is_weak=True)  # "Player wins $10" may be said of the bettor
        cursor.label = ["won"]
    elif after.kind == NUMBER and (is_count or then.gap.startswith("%")):
        cursor.label, cursor.subject = [OUTCOMES[outcome], "wins"], None
    else:
        cursor.say_winner(outcome)


def _is_announced(cursor: Cursor, near: list[str]) -> bool:
    said = (WINNER_WORDS | WIN_WORDS).intersection(near[-2:]) or near[-1:] == ["winning"]
    return bool(said or _ARROW.search(cursor.peek().gap))


def _is_the_answer(cursor: Cursor, near: list[str]) -> bool:
    """For an outcome word with no verb."""
    token, after = cursor.peek(), cursor.peek(1)
    place = sum(it.outcome is not None for it in cursor.tokens[: cursor.at])
    later = [it.outcome for it in cursor.tokens[cursor.at + 1 :] if it.outcome is not None]
    if near[-1:] == ["winner"] or place in cursor.varying:
        return True
    if _is_labelling(cursor):
        # "-> Player 8-7" answers, but "Result: Player 7, Banker 5" does not.
        is_score = cursor.peek(2).kind == NUMBER or cursor.peek(2).text in ("to", "over")
        is_last = not later and (is_score or cursor.subject is not None)
        return _is_announced(cursor, near) and is_last and not _ARROW.search(after.gap)
    ends = (after.kind == END and ":" not in after.gap) or bool(re.search("[,|]", after.gap))
    follows_a_side = cursor.is_fresh and cursor.subject is not None
    stands_alone = (not near or token.gap.strip() != "") and not follows_a_side
    return _is_announced(cursor, near) or (stands_alone and ends)


def _answer(cursor: Cursor, outcome: int, is_announced: bool) -> None:
    """A second bare outcome in a line may be the bet, so the game must tell them apart."""
    if cursor.winner is None or is_announced:
        cursor.say_winner(outcome, is_announced=is_announced)
    elif not cursor.is_announced:
        if first := cursor.phrase.fields.pop(WINNER, None):
            cursor.say_another("outcome word", first, is_headed=False)
        cursor.say_another("outcome word", [Part(text=OUTCOMES[outcome])], is_headed=False)


def _tie(cursor: Cursor, near: list[str]) -> None:
    token, after = cursor.peek(), cursor.peek(1)
    is_counted = after.kind == NUMBER and after.gap.strip() in (":", "=")
    if is_counted or (token.text in ("ties", "pushes", "draws") and cursor.subject is None):
        cursor.label = ["tie", "wins"]
    elif token.text == "push":
        cursor.say_winner(TIE, is_weak=True)  # it may be said of a side bet
    elif token.text == "T" and not _is_announced(cursor, near):
        _answer(cursor, TIE, is_announced=False)
    else:
        is_bare = re.search("[,|]", token.gap + after.gap) and not _is_announced(cursor, near)
        _answer(cursor, TIE, is_announced=not is_bare)


def read_outcome(cursor: Cursor, outcome: int) -> None:
    near, after, said = cursor.heading[-3:], cursor.peek(1), [Part(text=OUTCOMES[outcome])]
    if (
        after.text in _QUALIFIED
        and after.gap in " _"
        and near[-1:] != ["winner"]
        and cursor.peek().gap.strip() != "="
    ):
        cursor.label, cursor.subject = [*cursor.label, OUTCOMES[outcome]], None
    elif _is_a_bet(cursor, near):
        cursor.say_another(BET, said)
        cursor.label, cursor.subject = [], None
    elif OTHER_HAND_WORDS.intersection(near) and not _is_labelling(cursor):
        cursor.say_another(" ".join(near), said)
        cursor.label = []
    elif steps := _steps_to_verb(cursor):
        cursor.at += steps
        _won(cursor, outcome)
    elif outcome == TIE:
        _tie(cursor, near)
    elif _is_the_answer(cursor, near):
        _answer(cursor, outcome, _is_announced(cursor, near))
    else:
        cursor.subject, cursor.is_fresh, cursor.label = outcome, True, []
