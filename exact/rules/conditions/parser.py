"""Text to conditions. Python's parser supplies the syntax tree; nothing is ever executed."""

import ast
import re
import warnings
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from exact.basics.errors import InputError, quoted, unknown
from exact.rules.cards import COLOURS, RANK_SPELLINGS, SUIT_SPELLINGS
from exact.rules.conditions.terms import Apply, Conditions, Constant, Term, WasDealt, third_cards_in
from exact.rules.conditions.vocabulary import WORDS, Kind, Word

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
_GRAMMAR = "use and, or, not, ==, !=, <, <=, >, >=, in (...), + and -"


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> Term:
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
    return _expect(Kind.TRUTH, tree.body, 0)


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


def _expect(kind: Kind, node: ast.expr, depth: int) -> Term:
    term, found = _term(node, depth)
    if found is not kind:
        remedy = "compare it with something" if kind is Kind.TRUTH else "+ and - take numbers"
        raise InputError(f"{_shown(node)} is {found.value}, not {kind.value}; {remedy}")
    return term


def _term(node: ast.expr, depth: int) -> tuple[Term, Kind]:
    _check_nesting(depth)
    match node:
        case ast.BoolOp(op, values):
            joined = np.logical_and if isinstance(op, ast.And) else np.logical_or
            parts = tuple(_expect(Kind.TRUTH, value, depth + 1) for value in values)
            return Apply(joined, parts), Kind.TRUTH
        case ast.UnaryOp(ast.Not(), operand):
            return Apply(np.logical_not, (_expect(Kind.TRUTH, operand, depth + 1),)), Kind.TRUTH
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            term = _expect(Kind.NUMBER, operand, depth + 1)
            if isinstance(sign, ast.UAdd):
                return term, Kind.NUMBER
            negated = Apply(np.negative, (term,))
            return Constant(-term.value) if isinstance(term, Constant) else negated, Kind.NUMBER
        case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
            sides = tuple(_expect(Kind.NUMBER, side, depth + 1) for side in (left, right))
            return Apply(_ARITHMETIC[type(op)], sides), Kind.NUMBER
        case ast.Compare(left, ops, rights):
            links = zip([left, *rights], ops, rights, strict=False)
            return _all([_comparison(*link, depth + 1) for link in links]), Kind.TRUTH
        case ast.Constant(value):
            return _constant(value)
        case ast.Name("true" | "false" as name):
            return Constant(name == "true"), Kind.TRUTH
        case ast.Name() | ast.Attribute():
            word = _word(node)
            return word, word.kind
    raise InputError(f"this is not part of the condition language; {_GRAMMAR}")


def _word(node: ast.expr) -> Word:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        raise InputError("a dot follows only a word, as in player.total")
    name = ".".join("colour" if part == "color" else part for part in [node.id, *parts[::-1]])
    if name in WORDS:
        return WORDS[name]
    if name in SUIT_SPELLINGS or name in COLOURS:
        raise InputError(f"{name} needs quotes; write '{name}'")
    if longer := [word for word in WORDS if word.startswith(name + ".")]:
        raise InputError(f"{name!r} is not a whole word; write, say, {' or '.join(longer[:2])}")
    raise unknown("word", name, WORDS, "use words such as banker.wins, player.total or tie")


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


def _comparison(left: ast.expr, op: ast.cmpop, right: ast.expr, depth: int) -> Term:
    if isinstance(op, ast.In | ast.NotIn):
        members = right.elts if isinstance(right, ast.Tuple | ast.List) else [right]
        if not members:
            raise InputError("the list after 'in' is empty; write one like (8, 9)")
        if isinstance(op, ast.NotIn):
            return _all([_comparison(left, ast.NotEq(), member, depth) for member in members])
        tests = tuple(_comparison(left, ast.Eq(), member, depth) for member in members)
        return tests[0] if len(tests) == 1 else Apply(np.logical_or, tests)

    (first, kind), (second, other_kind) = _term(left, depth), _term(right, depth)
    if kind is not other_kind:
        raise InputError(
            f"cannot compare {_shown(left)}, {kind.value}, with {_shown(right)}, "
            f"{other_kind.value}; compare like with like"
        )
    if type(op) in _EQUALITIES:
        _check_span(first, second)
        _check_span(second, first)
    elif type(op) not in _ORDERINGS or kind is not Kind.NUMBER:
        raise InputError(f"compare {_shown(left)}, {kind.value}, with ==, != or in")
    test = Apply((_EQUALITIES | _ORDERINGS)[type(op)], (first, second))
    # Truths are whole conditions, which have settled their own third cards.
    thirds = sorted(third_cards_in(test)) if kind is not Kind.TRUTH else []
    return _all([*map(WasDealt, thirds), test])


def _check_span(word: Term, constant: Term) -> None:
    if not (isinstance(word, Word) and word.span and isinstance(constant, Constant)):
        return
    if constant.value not in word.span:
        span = f"{word.span[0]}-{word.span[-1]}"
        raise InputError(f"{constant.value} is outside {span}; {word.name} is always within {span}")
