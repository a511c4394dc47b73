"""Lines and rows that are not hands: what kind each is, and whether it marks a new shoe."""

import re

from exact.logs.cards import NO_SUIT, read_cards
from exact.logs.spellings import TERMINAL_CODE, folded

BLANK, NOTICE, TALLY = "blank lines", "shoe titles and shuffle notices", "tallies"
SUM_ROW, HEADINGS, TITLE = "rows of totals or means", "headings", "lines above the headings"

_RULE = re.compile(r"(?:[\s,;|:+]*[-=*_~#─-╿]){3}[-=*_~#─-╿\s,;|:+]*|```.*")
_COMMENT = re.compile(r"\s*(#(?!\w*\d|[A-Z/0]+[!?]|N/A)|//|-- |%)")
_SUM_LABEL = re.compile(r"\W*(grand |sub-?)?(totals?|sum|overall|all|average|avg|mean|summary)\b")
_TROUBLE = re.compile(r"error|exception|traceback|fail|corrupt|invalid|#\w+[!?]|#n/a|\ufffd")
# The cut card comes out a hand before the shoe ends, so a warning of it marks nothing.
_TOO_EARLY = re.compile(r"last (hand|coup|round)|(after|before) th|next (hand|coup|round)|will ")
_NEW_SHOE = re.compile(
    r"shuffl|mischen|melang|baraj|洗牌|(end|start) of (the )?shoe"
    r"|(new|fresh|next|neuer?|nouveau|nuevo)[ _]?(\S+ ){0,2}(shoe|deck|sabot|schlitten|zapato)"
    r"|shoe[ _]?(start|begin|open|end|clos|done|over|finish|complet|change)"
)
SHOE_NUMBER = r"""(?i)(?:shoe|sabot|靴)(?:[ _]?(?:no|nr|num|number|id))?[\s.#:="']*([0-9]+)"""


def is_new_shoe(text: str) -> bool:
    text = folded(text[:300])
    return bool(_NEW_SHOE.search(text)) and not _TOO_EARLY.search(text)


def shoe_number(text: str) -> str | None:
    """Not of "Cards left in shoe: 400"."""
    found = re.search(SHOE_NUMBER, text := folded(text[:300]))
    return (
        found[1]
        if found and not re.search(r"\b(in|per|left)( the)? $", text[: found.start()])
        else None
    )


def is_sum_label(cell: str) -> bool:
    return bool(_SUM_LABEL.match(folded(cell[:100])))


def is_trouble(text: str) -> bool:
    return bool(_TROUBLE.search(folded(text[:300])))


def shows_cards(text: str) -> bool:
    """Two or more, with their suits."""
    hands = (read_cards(word) or () for word in re.split(r"[\s,;|:=]+", text[:1000]))
    return sum(code % 5 != NO_SUIT for hand in hands for code in hand) > 1


def plain_kind(text: str) -> str | None:
    """For a line that is no hand in any log."""
    text = re.sub(TERMINAL_CODE, "", text[:300])
    if not text.strip(' \t,;|"\xa0\ufeff'):
        return BLANK
    return "ruled lines" if _RULE.fullmatch(text.strip()) else None


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text))


def line_name(text: str) -> str:
    """What lines of one kind have in common: the first words, with numbers masked."""
    masked = re.sub(r"(?:[0-9]+[.,]?)*[0-9]|\x02", "N", re.sub(TERMINAL_CODE, "", text[:200]))
    return " ".join(masked.replace("\x01", "CARDS").split())[:50].strip()


class ShoeMarks:
    """Tells, of the lines between hands, which begin a shoe."""

    def __init__(self) -> None:
        self._number: str | None = None

    def __call__(self, text: str) -> bool:
        if (number := shoe_number(text)) is not None and number != self._number:
            self._number = number
            return True
        return is_new_shoe(text)
