"""The plain labels of a printed line. Anything cleverer is for the user's layout to say.

Cards and a total belong to the side last named before them. A winner is "X wins", "Winner: X",
"-> X", or an outcome with nothing else to label. "Hand 5" and "Shoe 2" number the hand.
"""

import re
from collections.abc import Sequence

from exact.basics.errors import quoted
from exact.logs.cells.results import BESIDE_A_WINNER, Codes, read_winner
from exact.logs.guess.tokens import Token, Tokenizer, TokenKind
from exact.logs.words import TIE, WIN_WORDS, has_any, listed, words_of
from exact.rules.coups import OUTCOMES

TROUBLE_WORDS = listed("lines.trouble")
WAGER_WORDS = listed("headings.bet", "headings.payout", "lines.wager_result")
ANNOUNCING = WIN_WORDS | listed("headings.winner")
_BESIDE_A_TOTAL = listed("headings.total", "headings.value", "lines.beside_a_total")
_OF_OTHER_THINGS = listed("headings.choice", "headings.other_hand")
_NOT_PLAIN = TROUBLE_WORDS | WAGER_WORDS | _OF_OTHER_THINGS
_BANKROLL_WORDS, _NUMBERING = listed("headings.bankroll"), listed("headings.numbering")
_NUMBERED = {word: role for role in ("shoe", "coup") for word in listed(f"headings.{role}")}
_OF_A_FIGURE = WIN_WORDS | listed("summaries.share")  # as in "Banker win rate: 45.8%"
_NO_TOKEN = Token(TokenKind.TEXT, "")

Line = Sequence[Token]


def roles_of_line(line: Line) -> frozenset[str]:
    return frozenset(token.role for token in line if token.role)


def unlabelled(line: Line) -> list[Token]:
    """The values with no role that could be a card, a total or a winner."""
    return [
        token
        for text, token in zip(line[::2], line[1::2], strict=False)
        if token.kind not in (TokenKind.STAMP, TokenKind.NUMBER)
        and not (token.role or token.is_label)
        and not (token.is_number and has_any(text.text, _BANKROLL_WORDS))
    ]


def why_not_plain(line: Line) -> str:
    """To follow the line in a question."""
    words = [word for text in line[::2] for word in words_of(text.text)]
    if values := unlabelled(line):
        return f"has {quoted(values[0].text)}, and the words around it do not say what that is"
    if hints := [word for word in words if word in _NOT_PLAIN | ANNOUNCING]:
        return f"has the word {quoted(hints[0])}, so only a layout can say whether it matters"
    if roles_of_line(line) and "winner" not in roles_of_line(line):
        return "is part of no hand that has a winner, or both sides' cards"
    return "is not like the lines of the other hands"


def has_hints(line: Line) -> bool:
    """Of a wager, an error or another hand."""
    return any(has_any(it.text, _NOT_PLAIN) for it in line[::2])


def is_plain(line: Line) -> bool:
    """Whether each card and result has a role, and no word hints at a wager or another hand."""
    return not unlabelled(line) and not has_hints(line)


def _is_winner(line: Line, at: int, is_tie: bool) -> bool:
    previous = line[at - 2] if at > 1 else _NO_TOKEN
    following = line[at + 2] if at + 2 < len(line) else _NO_TOKEN
    before, after = line[at - 1].text, line[at + 1].text
    is_one_phrase = {*words_of(after)} <= _OF_A_FIGURE and not re.search(r"[!|;]|\w\. ", after)
    labels_a_value = is_one_phrase and (following.is_number or following.is_cards)
    is_counted = previous.is_number and not previous.role and before == " "  # as in "96 ties"
    if labels_a_value or is_counted or after.startswith(":"):
        return False
    wins = not WIN_WORDS.isdisjoint(words_of(after)[:1])
    is_announced = re.search(r"([-=]>|[→⇒]) ?$", before) or ANNOUNCING & {*words_of(before)[-2:]}
    ends_the_line = following is _NO_TOKEN and {*words_of(after)} <= BESIDE_A_WINNER
    is_the_only_outcome = sum(token.kind is TokenKind.OUTCOME for token in line) == 1
    is_alone = is_the_only_outcome and {*words_of(before)} <= BESIDE_A_WINNER - {"on"}
    return wins or bool(is_announced) or (ends_the_line and (is_tie or is_alone))


def _number_role(line: Line, at: int, side: str | None) -> str | None:
    words = [word for word in words_of(line[at - 1].text) if word not in _NUMBERING]
    if side and line[at].kind is TokenKind.SMALL and {*words} <= _BESIDE_A_TOTAL:
        return f"{side}_total"
    if not re.fullmatch(r"[\d,]+", line[at].text):
        return None
    if words:
        return _NUMBERED.get(words[-1])
    after, is_before_the_last = line[at + 1].text, at + 4 == len(line)
    counts_something = re.match(r" ?\w", after or "x") or (after == " " and is_before_the_last)
    return "coup" if at == 1 and not counts_something else None  # unlike the 96 of "96 ties"


class Labeller(Tokenizer):
    def __init__(self, codes: Codes) -> None:
        super().__init__(codes)
        self._codes = codes

    def labelled(self, text: str) -> Line:
        """The line's tokens, each with its role if it has one. No role is given twice."""
        line, side, label = self.tokens(text), None, _NO_TOKEN
        for at in range(1, len(line), 2):
            token, role = line[at], None
            if token.kind is TokenKind.OUTCOME:
                outcome = read_winner(token.text, self._codes)
                role = "winner" if _is_winner(line, at, outcome == TIE) else None
                is_a_side = outcome is not None and outcome != TIE and not role
                side, label = (OUTCOMES[outcome or 0] if is_a_side else None), token
            elif token.is_cards and side:
                role = f"{side}_cards" if token.kind is TokenKind.CARDS else f"{side}_card"
            elif token.is_number:
                role = _number_role(line, at, side)
            if role and role not in roles_of_line(line):
                token.role = role
                if side and role.startswith(side):
                    label.is_label = True
        return line
