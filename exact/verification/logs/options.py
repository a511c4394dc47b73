"""What the user has said about how to read a log."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from exact.core.coups import OUTCOMES
from exact.core.errors import InputError, quoted, unknown
from exact.verification.logs.headings import ROLES
from exact.verification.logs.lines import compile_pattern
from exact.verification.logs.spellings import code_key, read_winner

Pairs = Mapping[str, object] | Iterable[str] | None


def _pairs(flag: str, typed: Pairs, example: str) -> list[tuple[str, str]]:
    if isinstance(typed, Mapping):
        return [(str(key), str(value)) for key, value in typed.items()]
    pairs = []
    for option in [typed] if isinstance(typed, str) else typed or ():
        for entry in re.split(r",(?=\s*\w+=)", option):
            key, _, value = entry.partition("=")
            if not value.strip():
                raise InputError(f"{flag} {quoted(entry)} is not a pair; write it like {example}")
            pairs.append((key.strip(), value.strip()))
    return pairs


def _columns(typed: Pairs) -> dict[str, str]:
    columns: dict[str, str] = {}
    for name, column in _pairs("--column", typed, "winner=result"):
        role = name.lower().replace("-", "_")
        if role not in ROLES:
            raise unknown("role in --column", name, ROLES)
        if columns.setdefault(role, column) != column:
            raise InputError(f"--column gives {role} twice; keep one")
    return columns


def _codes(typed: Pairs) -> dict[str, int]:
    codes: dict[str, int] = {}
    for name, code in _pairs("--code", typed, "banker=0"):
        if (outcome := read_winner(name, {})) is None:
            raise unknown("outcome in --code", name, OUTCOMES)
        if codes.setdefault(code_key(code), outcome) != outcome:
            raise InputError(f"--code gives {quoted(code)} two meanings; keep one")
    return codes


@dataclass(frozen=True)
class ReadingOptions:
    columns: Mapping[str, str]  # a heading or a number, by role
    codes: Mapping[str, int]  # an outcome, by its code
    pattern: re.Pattern[str] | None
    encoding: str | None
    hands: int | None
    no_ties: bool

    @classmethod
    def of(
        cls,
        columns: Pairs,
        codes: Pairs,
        pattern: str | None,
        encoding: str | None,
        hands: int | None,
        no_ties: bool,
    ) -> "ReadingOptions":
        compiled = None if pattern is None else compile_pattern(pattern)
        return cls(_columns(columns), _codes(codes), compiled, encoding, hands, no_ties)
