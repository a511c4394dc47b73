"""Text to conditions. Python's parser supplies the syntax tree; nothing is ever executed."""

import ast
import re
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from exact.basics.errors import InputError, quoted, unknown
from exact.rules.cards import COLOURS, RANK_SPELLINGS, SUIT_SPELLINGS
from exact.rules.conditions.terms import (
    Apply,
    Combine,
    Conditions,
    Constant,
    Term,
    WasDealt,
    third_cards_in,
)
from exact.rules.conditions.unknown_words import unknown_word
from exact.rules.conditions.vocabulary import (
    BY_RESULT,
    CARD_FACTS,
    GROUPS,
    WORDS,
    Kind,
    Word,
    and_by_result,
    die_word,
    one_of_many,
)
from exact.rules.coups import SIDES, THIRD_SLOTS

MAX_CONDITION_LENGTH = 1000
MAX_NESTING = 30
MAX_CONSTANT = 1000
CURLY_QUOTES = "“”‘’„‟«»"

_EQUALITIES: dict[type, Callable[..., Any]] = {ast.Eq: np.equal, ast.NotEq: np.not_equal}
_ORDERINGS: dict[type, Callable[..., Any]] = {
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
# Wide enough for the longest sum that fits in a condition.
_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: partial(np.add, dtype=np.int32),
    ast.Sub: partial(np.subtract, dtype=np.int32),
}
_EXTREMES: dict[str, Callable[..., Any]] = {"min": np.minimum, "max": np.maximum}
_COUNTS = {f"{group}count": slots for group, slots in GROUPS.items()}
_GRAMMAR = (
    "write it like 'banker.wins and margin > 3', using and, or, not, ==, !=, <, <=, >, >=, "
    "in (...), +, -, abs, min, max and count"
)


class _Place(NamedTuple):
    """Where in a condition the parser is."""

    depth: int
    card: int | None = None  # inside count(...), the slot that its bare words speak of
    winner: int | None = None  # inside `_for_each_winner`, the side that is taken to have won

    @property
    def deeper(self) -> "_Place":
        return self._replace(depth=self.depth + 1)


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> Term:
    """Read one condition, such as "banker.wins and margin > 3"."""
    if len(text) > MAX_CONDITION_LENGTH:
        raise InputError(
            f"the condition has {len(text):,} characters and the limit is "
            f"{MAX_CONDITION_LENGTH:,}; split it over several rows"
        )
    source = " ".join(text.lower().split())
    if stray := re.search(r"""[^a-z0-9_ .,()\[\]<>=!+'"♠♥♦♣-]""", source):
        if stray[0] in CURLY_QUOTES:
            raise InputError(f"{stray[0]} is a curly quote; retype it as a straight one")
        raise InputError(f"{stray[0]!r} has no meaning in a condition; {_GRAMMAR}")
    depth = 0
    for char in source:
        depth += (char in "([") - (char in ")]")
        _check_nesting(depth)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval")
    except (SyntaxError, RecursionError, MemoryError):
        remedy = "compare with ==, not =" if re.search("[^<>=!]=[^=]", source) else _GRAMMAR
        raise InputError(f"cannot read the condition {quoted(text)}; {remedy}") from None
    return _expect(Kind.TRUTH, tree.body, _Place(0))


@lru_cache(maxsize=1024)
def parse_conditions(texts: tuple[str, ...]) -> Conditions:
    return Conditions.of([parse_condition(text) for text in texts])


def _check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(
            f"the condition's nesting is past the limit of {MAX_NESTING} levels; "
            "split it over several rows"
        )


def _shown(node: ast.expr) -> str:
    return quoted(ast.unparse(node))


def _names_a_result(*nodes: ast.expr) -> bool:
    """Whether these parts of a condition say `winner` or `loser`."""
    parts = (part for node in nodes for part in ast.walk(node))
    return any(isinstance(part, ast.Name) and part.id in BY_RESULT for part in parts)


def _for_each_winner(read: Callable[[_Place], Term], at: _Place) -> Term:
    """Read a test of the winner or the loser once for each side that could win.

    So "winner.total == 9" becomes "(player.wins and player.total == 9) or (banker.wins and
    banker.total == 9)". That is false on a tie, and nothing after the parser meets the two words.
    """
    cases = (
        _all([WORDS[f"{hand}.wins"], read(at._replace(winner=side))])
        for side, hand in enumerate(SIDES)
    )
    return Apply(np.logical_or, tuple(cases))


def _by_side(name: str, at: _Place) -> str:
    """A name like "loser.total" as "banker.total", where Player is taken to have won."""
    hand, stop, rest = name.partition(".")
    if hand not in BY_RESULT:
        return name
    # With no winner in view the word is in no test, so it is only read to be refused.
    winner = at.winner or 0
    return SIDES[winner if hand == "winner" else 1 - winner] + stop + rest


def _expect(kind: Kind, node: ast.expr, at: _Place) -> Term:
    """Read a part of a condition that must be of that kind."""
    term, found = _term(node, at)
    if found is not kind:
        remedy = "+, -, abs, min and max take numbers"
        if kind is Kind.TRUTH:
            remedy = "write a whole comparison, like margin == 3 or margin in (8, 9)"
        raise InputError(f"{_shown(node)} is {found.value}, not {kind.value}; {remedy}")
    return term


def _term(node: ast.expr, at: _Place) -> tuple[Term, Kind]:
    """Read any part of a condition, and say what kind it is."""
    _check_nesting(at.depth)
    match node:
        case ast.BoolOp(op, values):
            joined = np.logical_and if isinstance(op, ast.And) else np.logical_or
            parts = tuple(_expect(Kind.TRUTH, value, at.deeper) for value in values)
            return Apply(joined, parts), Kind.TRUTH
        case ast.UnaryOp(ast.Not(), operand):
            return Apply(np.logical_not, (_expect(Kind.TRUTH, operand, at.deeper),)), Kind.TRUTH
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            term = _expect(Kind.NUMBER, operand, at.deeper)
            if isinstance(sign, ast.UAdd):
                return term, Kind.NUMBER
            negated = Apply(np.negative, (term,))
            return Constant(-term.value) if isinstance(term, Constant) else negated, Kind.NUMBER
        case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
            sides = tuple(_expect(Kind.NUMBER, side, at.deeper) for side in (left, right))
            return Apply(_ARITHMETIC[type(op)], sides), Kind.NUMBER
        case ast.Compare(left, ops, rights):
            links = zip([left, *rights], ops, rights, strict=False)
            return _all([_comparison(*link, at.deeper) for link in links]), Kind.TRUTH
        case ast.Call(ast.Name() | ast.Attribute() as function, arguments, []):
            return _call(_dotted(function), arguments, at.deeper), Kind.NUMBER
        case ast.Constant(value):
            return _constant(value)
        case ast.Name("true" | "false" as name):
            return Constant(name == "true"), Kind.TRUTH
        case ast.Name() | ast.Attribute():
            word = _word(_dotted(node), at)
            if word.kind is Kind.TRUTH and at.winner is None and _names_a_result(node):
                return _for_each_winner(partial(_word, _dotted(node)), at), Kind.TRUTH
            return word, word.kind
    raise InputError(f"this is not part of the condition language; {_GRAMMAR}")


def _how_many(*truths: Any) -> Any:
    return sum(truths, np.int8(0))


def _count(slots: Sequence[int], arguments: list[ast.expr], at: _Place) -> Term:
    if len(arguments) != 1 or at.card is not None:
        raise InputError("count takes one condition on a card; write it like count(rank == 9)")
    truths = []
    for slot in slots:
        holds = _expect(Kind.TRUTH, arguments[0], at._replace(card=slot))
        truths.append(_all([WasDealt(slot), holds]) if slot in THIRD_SLOTS else holds)
    return Combine(_how_many, tuple(truths))


def _call(name: str, arguments: list[ast.expr], at: _Place) -> Term:
    if slots := _COUNTS.get(_by_side(name, at)):
        return _count(slots, arguments, at)
    if name != "abs" and name not in _EXTREMES:
        raise unknown("function", name, ["abs", *_EXTREMES, *and_by_result(_COUNTS)])
    numbers = tuple(_expect(Kind.NUMBER, argument, at) for argument in arguments)
    if name == "abs" and len(numbers) == 1:
        return Apply(np.abs, numbers)
    if name != "abs" and len(numbers) > 1:
        return Apply(_EXTREMES[name], numbers)
    raise InputError("abs takes one number, and min and max two or more; check the commas")


def _dotted(node: ast.expr) -> str:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        raise InputError(f"this is not part of the condition language; {_GRAMMAR}")
    return ".".join("colour" if part == "color" else part for part in [node.id, *parts[::-1]])


def _word(name: str, at: _Place) -> Word:
    if word := WORDS.get(_by_side(name, at)):
        return word
    if die := re.fullmatch(r"dice\.(\w+)", name):
        return die_word(die[1])
    if name in CARD_FACTS and at.card is not None:
        return one_of_many(at.card, name)
    if _by_side(name, at) in _COUNTS:
        raise InputError(f"{name} needs a condition on a card; write it like {name}(rank == 9)")
    raise unknown_word(name, is_in_a_count=at.card is not None)


def _constant(value: object) -> tuple[Term, Kind]:
    if isinstance(value, int) and value <= MAX_CONSTANT:
        return Constant(value), Kind.NUMBER
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not allowed; use whole numbers to {MAX_CONSTANT:,}")
    if value in SUIT_SPELLINGS:
        return Constant(SUIT_SPELLINGS[value]), Kind.SUIT
    if value in COLOURS:
        return Constant(COLOURS.index(value)), Kind.COLOUR
    if value in RANK_SPELLINGS:
        raise InputError(
            f"cannot compare with the text {value.upper()!r}: ranks and values are numbers; "
            f"for that rank write {RANK_SPELLINGS[value]}"
        )
    raise unknown("suit or colour", value, [*COLOURS, "S", "H", "D", "C"])


def _all(terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else Apply(np.logical_and, tuple(terms))


def _comparison(left: ast.expr, op: ast.cmpop, right: ast.expr, at: _Place) -> Term:
    if at.winner is None and _names_a_result(left, right):
        return _for_each_winner(partial(_comparison, left, op, right), at)
    if isinstance(op, ast.In | ast.NotIn):
        members = right.elts if isinstance(right, ast.Tuple | ast.List) else [right]
        if not members:
            raise InputError("the list after 'in' is empty; write one like (8, 9)")
        if isinstance(op, ast.NotIn):
            return _all([_comparison(left, ast.NotEq(), member, at) for member in members])
        tests = tuple(_comparison(left, ast.Eq(), member, at) for member in members)
        return tests[0] if len(tests) == 1 else Apply(np.logical_or, tests)

    (first, kind), (second, other_kind) = _term(left, at), _term(right, at)
    if kind is not other_kind:
        raise InputError(
            f"cannot compare {_shown(left)}, {kind.value}, with {_shown(right)}, "
            f"{other_kind.value}; compare like with like"
        )
    if type(op) in _EQUALITIES:
        _check_span(left, first, second)
        _check_span(right, second, first)
    elif type(op) not in _ORDERINGS or kind is not Kind.NUMBER:
        raise InputError(f"compare {_shown(left)}, {kind.value}, with ==, != or in")
    test = Apply((_EQUALITIES | _ORDERINGS)[type(op)], (first, second))
    # A comparison with a third card is false where that card was not dealt. If true and false
    # are compared, each side has seen to that already.
    thirds = sorted(third_cards_in(test)) if kind is not Kind.TRUTH else []
    return _all([*map(WasDealt, thirds), test])


def _check_span(typed: ast.expr, word: Term, constant: Term) -> None:
    """Refuse to compare a word with a number that it can never be."""
    if not (isinstance(word, Word) and word.span and isinstance(constant, Constant)):
        return
    if constant.value not in word.span:
        name, span = ast.unparse(typed), f"{word.span[0]}-{word.span[-1]}"
        raise InputError(f"{constant.value} is outside {span}; {name} is always within {span}")
