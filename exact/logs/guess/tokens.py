"""One printed line as text and values in turn, and such a line as a template."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from exact.logs.cells.amounts import AMOUNT
from exact.logs.cells.cards import SUITED_FORMS, has_suits, read_cards
from exact.logs.cells.results import Codes, winner_pattern
from exact.logs.guess.sample import is_total
from exact.logs.templates import MAX_FIELDS, MAX_TEMPLATE_LENGTH, literal


class TokenKind(Enum):
    STAMP = auto()  # a date or a time
    CARDS = auto()
    OUTCOME = auto()
    CARD = auto()
    NUMBER = auto()
    SMALL = auto()  # a number that could be a total or a card's value
    TEXT = auto()


CARD_KINDS, NUMBER_KINDS = (TokenKind.CARDS, TokenKind.CARD), (TokenKind.NUMBER, TokenKind.SMALL)


@dataclass
class Token:
    kind: TokenKind
    text: str
    role: str | None = None
    is_label: bool = False  # it names the side that has the next cards or total

    @property
    def is_number(self) -> bool:
        return self.kind in NUMBER_KINDS

    @property
    def is_cards(self) -> bool:
        return self.kind in CARD_KINDS

    @property
    def is_surely_a_hand(self) -> bool:
        """Unlike "12, 30, 7", which may be any numbers, and "5s", which may be seconds."""
        return self.kind is TokenKind.CARDS and has_suits(self.text)


RANK_NAMES = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
_BARE = f"(?:1[0-3]|[0-9AJQKT]|(?i:{RANK_NAMES}))"
_BETWEEN = r"""(?:['"]?(?:, ?| ?[+&|] ?|\] ?\[| and | )['"]?)"""
# One hand keeps to one separator, so "5,2 8,5,3" is two hands.
_BARE_HAND = f"{_BARE}(?P<between>{_BETWEEN}){_BARE}(?:(?:(?P=between)|,? and ){_BARE})*"
_SUITED_HANDS = "|".join(f"(?i:{it}(?:(?:{_BETWEEN}|-)?{it})+)" for it in SUITED_FORMS)
_ONE_CARD = f"(?i:{'|'.join(SUITED_FORMS)}|{RANK_NAMES})|[JQK]|A(?! [a-z])"
_START, _END = r"(?<![\w.$])(?<!\w')", r"(?![^\W_]|,\d\d\d|\.\d|%)"
_TIME = r"\d\d?:\d\d:\d\d(?:[.,]\d+)?"
_PATTERNS = {
    TokenKind.STAMP: rf"\d{{4}}[-/]\d\d[-/]\d\d(?:[T ]{_TIME}(?:Z|[+-]\d\d:?\d\d)?)?|{_TIME}",
    TokenKind.CARDS: f"{_START}(?:{_SUITED_HANDS}|{_BARE_HAND}){_END}",
    TokenKind.CARD: f"{_START}(?:{_ONE_CARD}){_END}",
    TokenKind.NUMBER: rf"(?:(?<![\w)\]]){AMOUNT}|[0-9]+)%?",
}


def _are_cards(text: str) -> bool:
    """Not words like "as" and "cast", which spell cards by chance."""
    is_word = text.isalpha() and text.islower() and not re.fullmatch(RANK_NAMES, text)
    return bool(read_cards(text)) and not is_word


class Tokenizer:
    def __init__(self, codes: Codes) -> None:
        words = {code: outcome for code, outcome in codes.items() if not code.isdecimal()}
        outcome = rf"(?<![^\W\d_])(?<!\w')(?i:{winner_pattern(words)})(?![^\W\d_])"
        patterns = _PATTERNS | {TokenKind.OUTCOME: outcome}
        self._token = re.compile(
            "|".join(f"(?P<{it.name}>{patterns[it]})" for it in TokenKind if it in patterns)
        )

    def tokens(self, line: str) -> list[Token]:
        """Text comes first, last and between any two values, even where it is empty."""
        tokens, end, line = [], 0, " ".join(line[: 2 * MAX_TEMPLATE_LENGTH].split())
        for found in self._token.finditer(line):
            kind = TokenKind[str(found.lastgroup)]
            if kind in CARD_KINDS and not _are_cards(found[0]):
                continue
            if kind is TokenKind.NUMBER and found[0].isdecimal() and is_total(found[0]):
                kind = TokenKind.SMALL
            tokens += [Token(TokenKind.TEXT, line[end : found.start()]), Token(kind, found[0])]
            end = found.end()
        return [*tokens, Token(TokenKind.TEXT, line[end:])]


def _piece(token: Token, mask: Sequence[TokenKind], blank: str) -> str:
    if token.role:
        return f"{{{token.role}}}"
    if token.kind in mask and not token.is_label:
        return blank
    if token.is_number:
        return "{number}%" if token.text.endswith("%") else "{number}"
    return re.sub(r"[0-9]+(?:[.,][0-9]+)*", "{number}", literal(token.text))


def template_of(tokens: Sequence[Token], mask: Sequence[TokenKind] = (), blank: str = "{}") -> str:
    """The line with its roles, and {number} for any other number.

    Values of the kinds in `mask` become `blank`. The end of a line that is too long becomes {}.
    """
    template = ""
    for token in tokens:
        longer = template + _piece(token, mask, blank)
        if len(longer) > MAX_TEMPLATE_LENGTH - 2 or longer.count("{") >= MAX_FIELDS:
            return (template or longer[: MAX_TEMPLATE_LENGTH // 2].split("{")[0]) + "{}"
        template = longer
    return template
