"""What the cards and numbers of a line are: the words before each are its heading."""

import re
from collections.abc import Sequence

from exact.logs.headings import (
    BANKROLL_WORDS,
    BET_WORDS,
    CARD_WORDS,
    COUNT_ROLES,
    OPENING_WORDS,
    OTHER_HAND_WORDS,
    PAYOUT_WORDS,
    THIRD_WORDS,
    TOTAL_WORDS,
    VALUE_WORDS,
    roles_of,
)
from exact.logs.printed.masks import CARDS, NUMBER
from exact.logs.printed.phrase import BET, CURRENCY, NET, STAKE, Cursor, Part
from exact.logs.printed.tokens import WORD, Token
from exact.logs.spellings import TIE, WIN_WORDS, vocabulary
from exact.rules.coups import OUTCOMES

_SUMS = TOTAL_WORDS | VALUE_WORDS
TOTAL_LABELS = _SUMS | vocabulary("natural naturals stands stand stays stood on")
DEALT_WORDS = THIRD_WORDS | vocabulary("takes gets receives dealt deal deals card first second")
LOSS_WORDS = vocabulary("lose loses lost loss")

_SCORE_NAMES = ("first score", "second score")
_SCORE_LABELS = TOTAL_LABELS | vocabulary("over vs v against by all both sides each")
_REACHING = TOTAL_LABELS | vocabulary("gives giving makes making totalling totaling worth")
_OWN_LABELS = _REACHING | CARD_WORDS | DEALT_WORDS | OPENING_WORDS | {"new"}
_NUMBER_ROLES = {"shoe", "coup", "table", "stake", "payout", "winner", *COUNT_ROLES}
_SHORT_WORDS = vocabulary("vs v is to or on of at so w n")
_LIST_GAP = re.compile(r"""['"]?(?:, ?| +|-| ?\+ ?|/)['"]?| *(?:[│|] *[│|]|\] ?\[) *""")
_SPOILT = re.compile("[?#\ufffd♠♥♦♣]")


def _signed(token: Token, is_loss: bool = False) -> list[Part]:
    is_negative = re.search(rf"(?:^|[\s:=(>])[-−]{CURRENCY}?$|{CURRENCY}-$", token.gap)
    return [Part(text="-"), Part.of(token)] if is_loss or is_negative else [Part.of(token)]


def _run(cursor: Cursor) -> list[Token]:
    """The values that stand together in a list from here."""
    run = [cursor.peek()]
    while (token := cursor.peek(len(run))).is_value and len(run) < 8:
        if token.kind == run[0].kind == CARDS:
            is_listed = cursor.subject is not None and not re.search(r"[|;>]|\s{4}", token.gap)
        else:
            is_listed = not cursor.style.has_suits and bool(_LIST_GAP.fullmatch(token.gap))
        if not is_listed:
            break
        run.append(token)
    return run


def _is_a_hand(cursor: Cursor, run: Sequence[Token]) -> bool:
    """Numbers alone may be cards, or else a score like 8-7."""
    if any(token.kind != NUMBER for token in run):
        return True
    after, heading = cursor.peek(len(run)), cursor.heading
    opens, closes = (
        re.search(r"""[\[({]['" ]?$""", run[0].gap),
        re.match(r"""['" ]?[\])}]""", after.gap),
    )
    is_dashed = len(run) == 2 and run[1].gap == "-"
    if len(run) < 2 or (_SUMS.intersection(heading[-1:]) and not VALUE_WORDS.intersection(heading)):
        return False
    if cursor.subject is None:
        is_score = cursor.winner is not None and is_dashed
        is_drawn = "│" in run[1].gap or run[1].gap.count("|") == 2  # in boxes
        is_listed = opens and closes and len(run) < 5 and not is_score
        return bool(CARD_WORDS.intersection(heading[-1:]) or is_listed or is_drawn)
    if is_dashed and after.outcome == 1 - cursor.subject and not cursor.peek(3).is_value:
        return False
    has_cards = f"{cursor.side} cards" in cursor.phrase.fields and not cursor.is_fresh
    return set(heading) <= _OWN_LABELS and (not has_cards or bool(heading or (opens and closes)))


def _with_their_values(cursor: Cursor, run: list[Token]) -> list[Token]:
    """Step over each card's own value, as in "5♣(5) K♠(0)"."""
    count = len(run)
    while cursor.peek(1).kind == NUMBER and cursor.peek(1).gap.strip() == "(":
        if cursor.peek(2).kind == CARDS and cursor.peek(2).gap.strip(", ") == ")":
            run.append(cursor.peek(2))
            cursor.at += 2
            continue
        cursor.at += len(run) > count
        break
    return run


def _cards(cursor: Cursor, run: list[Token]) -> None:
    heading, cursor.at = cursor.heading, cursor.at + len(run) - 1
    parts = [
        it for card in _with_their_values(cursor, run) for it in (Part(text=" "), Part.of(card))
    ]
    after = cursor.peek(1)
    is_scrap = after.kind == WORD and after.gap in (" ", ", ") and len(after.text) < 3
    is_scrap &= (
        after.outcome is None
        and after.text not in _SHORT_WORDS
        and ":" not in cursor.peek(2).gap
        and "=" not in cursor.peek(2).gap
    )
    if is_scrap or _SPOILT.search(after.gap.split("(")[0][:4] + run[0].gap[-3:].replace("#", "")):
        parts.append(Part(text=" ?"))
    is_aside = bool(OTHER_HAND_WORDS.intersection(heading)) or "against" in heading
    if cursor.subject is None or is_aside:
        cursor.phrase.lacks_a_side |= not is_aside
        words = [word for word in heading[-2:] if word not in CARD_WORDS]
        cursor.say_another(" ".join([*words, "cards"]), parts[1:], is_headed=False)
    else:
        cursor.say_another(f"{cursor.side} cards", parts[1:])


def _heading_of_number(cursor: Cursor) -> str | None:
    """The fewest last words that make a number a count of hands, a shoe, or money."""
    heading, token = cursor.heading[-3:], cursor.peek()
    if (OTHER_HAND_WORDS | BANKROLL_WORDS).intersection(heading):
        return " ".join(heading)
    for size in range(1, len(heading) + 1):
        words = heading[-size:]
        roles = roles_of(" ".join([*words, "no"] if "#" in token.gap else words))
        is_own = words[0] in THIRD_WORDS or (words[0] in ("hand", "deal") and cursor.is_fresh)
        if not roles.keys() & _NUMBER_ROLES or (is_own and cursor.subject is not None):
            continue
        before = heading[-size - 1 : -size]
        if before == ["total"] or (before and before[0] in {*OUTCOMES, *PAYOUT_WORDS, *BET_WORDS}):
            return " ".join(before + words)
        if "winner" in roles and not cursor.is_money() and not re.search("[+-]", token.gap):
            is_a_code = cursor.winner is None and cursor.peek(1).kind != NUMBER
            return " ".join(words) if is_a_code else None
        if words[0] in BET_WORDS:
            return STAKE if "stake" in roles else f"{words[0]} no"
        return " ".join(words)
    return None


def _is_taken_as_no_card(cursor: Cursor) -> bool:
    token, after, heading = cursor.peek(), cursor.peek(1), cursor.heading
    is_signed = re.search(rf"[\s(][+-]{CURRENCY}?$", token.gap) and not cursor.scores
    if heading and heading[-1] in WIN_WORDS | LOSS_WORDS and heading[0] not in OUTCOMES:
        cursor.say_another(NET, _signed(token, heading[-1] in LOSS_WORDS))
    elif name := _heading_of_number(cursor):
        cursor.say_another(name, _signed(token))
        cursor.subject = None
    elif (cursor.previous == BET and not heading and STAKE not in cursor.phrase.fields) or (
        after.text == "on" and cursor.is_money()
    ):
        cursor.say_another(STAKE, [Part.of(token)])
    elif (
        is_signed and not heading and (cursor.winner is not None or cursor.previous in (BET, STAKE))
    ):
        cursor.say_another(NET, _signed(token))
    else:
        return False
    return True


def _sided_number(cursor: Cursor) -> None:
    assert cursor.subject is not None
    token, after, words = cursor.peek(), cursor.peek(1), set(cursor.heading)
    part, total, last = [Part.of(token)], f"{cursor.side} total", "".join(cursor.label[-1:])
    follows_cards = cursor.previous.startswith(f"{cursor.side} card") and not cursor.is_fresh
    is_reached = last in ("to", "on", "for", "now", "with", "at") or bool(_REACHING & words)
    # In "P5[6s,9d] B9[Qs,9c] B4", the last is the margin, and no second total.
    is_next = follows_cards or (
        cursor.is_fresh and (token.gap or total not in cursor.phrase.fields)
    )
    if words & THIRD_WORDS and last in ("on", "with", "at"):
        cursor.say_another(f"{cursor.side} draws on", part, is_headed=False)
    elif words & DEALT_WORDS and not (is_reached or cursor.style.has_suits or "against" in words):
        cursor.say_another(f"{cursor.side} card", part)
    elif (
        cursor.previous == total
        and after.outcome == 1 - cursor.subject
        and not cursor.peek(2).is_value
        and not cursor.is_fresh
        and words <= {"vs", "v"}
        and token.gap.strip() in ("-", ":", "", ".")
    ):
        cursor.say(f"{OUTCOMES[1 - cursor.subject]} total", part)  # as in "Player 7 - 5 Banker"
        cursor.at += 1
    elif (
        after.kind == NUMBER
        and after.gap.strip() in ("-", ":")
        and not cursor.is_fresh
        and words <= _SCORE_LABELS
    ):
        cursor.scores += [token, after]
        cursor.at += 1
    elif last in _SUMS or (words <= _OWN_LABELS and (is_next or is_reached)):
        cursor.say(total, part)
    else:
        name = cursor.heading[-2:] or ["number"]
        if cursor.is_fresh:
            name = [cursor.side, *name]
        cursor.say_another(" ".join(name), part, is_headed=False)


def read_values(cursor: Cursor) -> None:
    token, after, run = cursor.peek(), cursor.peek(1), _run(cursor)
    is_a_place = (
        after.is_value
        and after.gap.strip(" [('") in (":", "=")
        and cursor.subject is not None
        and cursor.is_fresh
    )
    if token.kind == NUMBER and is_a_place and (cursor.label[-1:] == ["card"] or not token.gap):
        cursor.at += 1  # the 1 of "card 1: K"
        cursor.say_another(f"{cursor.side} card", [Part.of(after)])
    elif token.kind == NUMBER and _is_taken_as_no_card(cursor):
        return
    elif _is_a_hand(cursor, run):
        _cards(cursor, run)
    elif cursor.subject is not None:
        _sided_number(cursor)
    elif set(cursor.heading) <= _SCORE_LABELS and (
        cursor.winner is not None or "both" in cursor.label or _is_a_score(cursor)
    ):
        cursor.scores.append(token)
    else:
        cursor.phrase.lacks_a_side |= bool((_SUMS | {"card"}).intersection(cursor.heading[-1:]))
        cursor.say_another(" ".join(cursor.heading[-2:]) or "number", [Part.of(token)], False)


def _is_a_score(cursor: Cursor) -> bool:
    """As in "Score: 8-7", before any winner is named."""
    opens = bool(_SUMS.intersection(cursor.heading)) and cursor.peek(1).kind == NUMBER
    return (opens and cursor.peek(1).gap.strip() in ("-", ":")) or len(cursor.scores) == 1


def settle_scores(cursor: Cursor) -> None:
    """Of "8 to 7" after a winner, the game must say whose each is. "Tie at 6" is plain."""
    scores = [[Part.of(token)] for token in cursor.scores]
    if len(scores) == 1:
        is_tied = cursor.winner in (TIE, None)
        for side in OUTCOMES[:2] if is_tied else [OUTCOMES[cursor.winner or 0]]:
            if f"{side} total" not in cursor.phrase.fields:
                cursor.say(f"{side} total", scores[0], is_weak=True)
        scores *= 2 if is_tied else 1
    for name, parts in zip(_SCORE_NAMES, scores, strict=False):
        cursor.phrase.unheaded.add(name)
        cursor.say(name, parts)
    for parts in scores[len(_SCORE_NAMES) :]:
        cursor.say_another("number", parts, is_headed=False)
