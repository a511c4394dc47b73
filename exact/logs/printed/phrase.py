"""What one shape of line says, and the state of a reader who is part way along it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from exact.logs.printed.masks import CardStyle
from exact.logs.printed.tokens import RANK, Token
from exact.logs.spellings import vocabulary
from exact.rules.coups import OUTCOMES

WINNER, BET, STAKE, NET = "winner", "bet on", "bet amount", "won or lost"

FILLERS = vocabulary("a an the is was s it its of at has had have holds shows now and with for to")
CURRENCY = "[$€£¥₩]"
_MONEY_WORDS = vocabulary("units unit chips credits dollars usd eur")


@dataclass(frozen=True)
class Part:
    """Of a field's text: a mask's value, by its kind and place, or else `text` itself."""

    kind: str | None = None
    place: int = 0
    text: str = ""

    @classmethod
    def of(cls, token: Token) -> "Part":
        return cls(text=token.text) if token.kind == RANK else cls(token.kind, token.place)


@dataclass
class Phrase:
    """`fields` are in the order that they are said. Any other line overrides the `weak` ones."""

    fields: dict[str, list[Part]] = field(default_factory=dict)
    weak: set[str] = field(default_factory=set)
    unheaded: set[str] = field(default_factory=set)
    sides: tuple[int, ...] = ()  # whom the next lines may be about: one side, or a column each
    lacks_a_side: bool = False  # it gives cards or a total, but does not say whose
    is_spoilt: bool = False


@dataclass
class Cursor:
    """`varying` holds the places of those outcome words that other lines show to be values."""

    tokens: Sequence[Token]
    style: CardStyle
    varying: Collection[int] = ()
    subject: int | None = None  # the side last named, to which values belong
    is_fresh: bool = False  # no value has come since it was named
    at: int = 0
    label: list[str] = field(default_factory=list)  # the words since the last value
    previous: str = ""  # the field that was said last
    winner: int | None = None
    is_announced: bool = False  # the winner was more than a bare word
    scores: list[Token] = field(default_factory=list)  # numbers after it, as in "8 to 7"
    phrase: Phrase = field(default_factory=Phrase)
    _uses: Counter[str] = field(default_factory=Counter)

    def peek(self, step: int = 0) -> Token:
        return self.tokens[max(min(self.at + step, len(self.tokens) - 1), 0)]

    @property
    def heading(self) -> list[str]:
        return [word for word in self.label if word not in FILLERS]

    @property
    def side(self) -> str:
        assert self.subject is not None
        return OUTCOMES[self.subject]

    def is_money(self, step: int = 0) -> bool:
        has_sign = re.search(rf"{CURRENCY}[ +-]?$", self.peek(step).gap)
        return bool(has_sign) or self.peek(step + 1).text in _MONEY_WORDS

    def say(self, name: str, parts: list[Part], is_weak: bool = False) -> None:
        self.phrase.fields.pop(name, None)
        self.phrase.fields[name], self.previous = parts, name
        if is_weak:
            self.phrase.weak.add(name)
        else:
            self.phrase.weak.discard(name)

    def say_another(self, name: str, parts: list[Part], is_headed: bool = True) -> None:
        """Where a heading comes twice in a line, both values are kept."""
        self._uses[name] += 1
        if self._uses[name] > 1 or not is_headed:
            name = f"{name} {self._uses[name]}"
        if not is_headed:
            self.phrase.unheaded.add(name)
        self.say(name, parts)

    def say_winner(self, outcome: int, is_weak: bool = False, is_announced: bool = True) -> None:
        if self.winner is not None and is_weak:
            return
        is_firm = self.is_announced and WINNER not in self.phrase.weak
        self.phrase.is_spoilt |= is_firm and self.winner != outcome
        self.say(WINNER, [Part(text=OUTCOMES[outcome])], is_weak)
        self.winner, self.is_announced, self.subject, self.label = outcome, is_announced, None, []
