"""A line's shape as words and values, each with the punctuation before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exact.logs.headings import words_of
from exact.logs.printed.masks import CARDS, NUMBER, CardStyle
from exact.logs.spellings import BANKER, OUTCOME_OF_WORD, PLAYER, TIE, WIN_WORDS, Codes, vocabulary

WORD, RANK, END = "word", "rank", "end"  # and the two masks

_PIECE = re.compile(rf"[{CARDS}{NUMBER}]|[^\W_]+(?:['’]s\b)?")
_RANK_NAMES = vocabulary("ace jack queen king")
_GAME_NAME = re.compile(r"(?i)punto[ _-]?banco")
_A_RANK = rf"(?:[{CARDS}{NUMBER}]|\b(?:[AKQJ]|(?i:ace|jack|queen|king))\b)"
_AND_A_CARD = re.compile(rf"({_A_RANK}),? (?:and(?: an?| the)?|an?|the) (?={_A_RANK})")
_NATURAL_WINS = {"Bn": BANKER, "Pn": PLAYER, "Tn": TIE}  # as scorecards have them
_ORDINALS = {"st": "first", "nd": "second", "rd": "third"}
_COUNTED = WIN_WORDS | vocabulary("count hands total")
# The 7 of Dragon 7 is no value, nor is the 3 of "3rd card" or "3-card".
_NUMBER_IN_A_NAME = re.compile(
    rf"(?i)(dragon|fortune|super|lucky|panda|golden)[ _-]?{NUMBER}|{NUMBER}(?=(st|nd|rd|-card)\b)"
)


@dataclass(frozen=True)
class Token:
    """`place` is a mask's place among those of its kind. `gap` is what stands before the token."""

    kind: str
    text: str = ""
    gap: str = ""
    place: int = 0
    outcome: int | None = None

    @property
    def is_value(self) -> bool:
        return self.kind in (CARDS, NUMBER, RANK)


def _pieces(shape: str, codes: Codes) -> Iterator[Token]:
    shape = _AND_A_CARD.sub(r"\1, ", _GAME_NAME.sub("baccarat", shape))
    seen, end = {CARDS: 0, NUMBER: 0}, 0
    in_names = {found.end() - 1 for found in _NUMBER_IN_A_NAME.finditer(shape)}
    for found in _PIECE.finditer(shape):
        piece, gap, end = found[0], shape[end : found.start()], found.end()
        if piece in seen:
            if found.start() not in in_names:
                yield Token(piece, "", gap, seen[piece])
            seen[piece] += 1
        elif piece in _ORDINALS and not gap:
            yield Token(WORD, _ORDINALS[piece], " ")
        elif piece in _NATURAL_WINS:
            yield from (
                Token(WORD, piece, gap, outcome=_NATURAL_WINS[piece]),
                Token(WORD, "wins", " "),
            )
        elif piece.lower() in codes:
            yield Token(WORD, piece.lower(), gap, outcome=codes[piece.lower()])
        elif piece in tuple("AKQJ") or piece.lower() in _RANK_NAMES:
            yield Token(RANK, piece, gap)
        else:
            words = [piece] if piece == "T" else words_of(piece) or [piece.lower()]
            for at, word in enumerate(words):
                yield Token(
                    WORD, word, "" if at else gap, outcome=OUTCOME_OF_WORD.get(word.lower())
                )
    yield Token(END, "", shape[end:])


def _settled(tokens: Sequence[Token], at: int, style: CardStyle) -> Token:
    """A and T may be ranks, or an article and a tie. "Draw" may be a tie or a third card."""
    token, before, after = tokens[at], tokens[max(at - 1, 0)], tokens[at + 1]
    if token.kind == RANK and (
        style.has_suits
        or not style.has_letters
        or (
            token.text == "A"
            and after.kind == WORD
            and after.gap == " "
            and after.outcome in (None, TIE)
        )
    ):
        return Token(WORD, token.text.lower(), token.gap)
    if token.text == "T" and style.has_letters and not style.has_suits:
        is_listed = at and before.is_value and re.fullmatch(r"""['"]?[,+ -] ?['"]?""", token.gap)
        is_drawn = at and before.text in ("draws", "drew", "card", "a", "draw", "third")
        if (
            is_listed
            or is_drawn
            or (after.is_value and re.fullmatch(r"""['"]?,? ?['"]?""", after.gap) and at)
        ):
            return Token(RANK, "T", token.gap)
    if token.text in ("draw", "draws"):
        follows_a_side = at and (
            before.outcome in (0, 1) or before.text in ("no", "to", "must", "third")
        )
        if (
            follows_a_side
            or after.kind == CARDS
            or (token.text == "draws" and after.kind != NUMBER)
        ):
            return replace(token, outcome=None)
    if token.text == "t" and token.gap in ("'", "’") and at and before.kind == WORD:
        return replace(token, outcome=None)  # as in "doesn't"
    return token


def _without_lists_of_outcomes(tokens: list[Token]) -> list[Token]:
    """Drop a prompt's "Player, Banker or Tie", and a tally's "B: 3, P: 1, T: 1"."""
    places = [at for at, token in enumerate(tokens) if token.outcome is not None]
    for first, second, third in zip(places, places[1:], places[2:], strict=False):
        if len({tokens[at].outcome for at in (first, second, third)}) < 3:
            continue
        spans = [tokens[first + 1 : second], tokens[second + 1 : third], tokens[third + 1 :]]
        if all(token.text == "or" for span in spans[:2] for token in span):
            end = third + 1
            numbers = [token.kind for token in tokens[end : end + 3]] == [NUMBER] * 3
            return [*tokens[:first], *tokens[end + 3 * numbers :]]
        figures = [next((it for it in span if it.text not in _COUNTED), None) for span in spans]
        if (
            all(it and it.kind == NUMBER for it in figures)
            and len({it.gap.strip() for it in figures if it}) == 1
        ):
            end = tokens.index(figures[2], third) + 1  # type: ignore[arg-type]
            is_a_score = tokens[end].kind == NUMBER and tokens[end].gap.strip() in ("-", ":")
            if not is_a_score and not any(it.kind == CARDS for span in spans[:2] for it in span):
                return [*tokens[:first], *tokens[end:]]
    return tokens


def _with_sides_first(tokens: list[Token]) -> list[Token]:
    """ "Dealt K♠ to Player" as "Player dealt K♠"."""
    words = [token for token in tokens if token.text != "the"]
    for at, (cards, to, side) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        is_dealt = cards.kind in (CARDS, RANK) or (
            cards.is_value and words[at - 1].text in ("dealt", "deals")
        )
        is_own = any(token.outcome is not None for token in words[max(at - 3, 0) : at])
        if (
            is_dealt
            and to.text in ("to", "for")
            and side.outcome in (BANKER, PLAYER)
            and not is_own
        ):
            told = [replace(side, gap="|"), Token(WORD, "dealt", " "), replace(cards, gap=" ")]
            return [*words[:at], *told, *_with_sides_first(words[at + 3 :])]
    return tokens


def tokens_of(shape: str, style: CardStyle, codes: Codes) -> list[Token]:
    """The last is always END."""
    tokens = list(_pieces(shape, codes))
    settled = [_settled(tokens, at, style) for at in range(len(tokens) - 1)]
    return _with_sides_first(_without_lists_of_outcomes([*settled, tokens[-1]]))
