"""What the user has said about how to read a log."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.labels import Pairs, parse_pairs
from exact.logs.headings import ROLES
from exact.logs.spellings import code_key, folded, read_winner
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game


def _text_pairs(flag: str, typed: Pairs | None, example: str) -> list[tuple[str, str]]:
    with located(flag):
        pairs = [] if typed is None else parse_pairs(typed, example, of_text=True)
    return [(str(name), str(text)) for name, text in pairs]


def parse_columns(typed: Pairs | None) -> dict[str, str]:
    columns: dict[str, str] = {}
    for name, column in _text_pairs("--column", typed, "winner=result"):
        role = name.lower().replace("-", "_")
        if role not in ROLES:
            raise unknown("role in --column", name, ROLES)
        if columns.setdefault(role, column) != column:
            raise InputError(f"--column gives {role} twice; keep one")
    return columns


def parse_codes(typed: Pairs | None) -> dict[str, int]:
    codes: dict[str, int] = {}
    for name, code in _text_pairs("--code", typed, "banker=0"):
        if (outcome := read_winner(name, {})) is None:
            raise unknown("outcome in --code", name, OUTCOMES)
        if codes.setdefault(code_key(code), outcome) != outcome:
            raise InputError(f"--code gives {quoted(code)} two meanings; keep one")
    return codes


class Ignoring:
    """The names given to --ignore. One that names nothing in any file is a mistake."""

    def __init__(self, typed: str | Iterable[str] | None = None) -> None:
        self.names = [typed] if isinstance(typed, str) else list(map(str, typed or ()))
        self._keys = set(map(folded, self.names))
        self._met: dict[str, None] = {}

    def __contains__(self, name: str) -> bool:
        if self._keys and len(self._met) < 10_000:
            self._met[folded(name)] = None
        return bool(self._keys) and folded(name) in self._keys

    def check_all_met(self) -> None:
        for name in self.names:
            if folded(name) not in self._met:
                remedy = "give the name of a column, sheet, table or list, as the report shows it"
                raise unknown("name in --ignore", name, self._met, remedy)


@dataclass(frozen=True)
class ReadingOptions:
    game: Game
    columns: Mapping[str, str] = field(default_factory=dict)  # a heading or a number, by role
    codes: Mapping[str, int] = field(default_factory=dict)  # an outcome, by its code
    ignoring: Ignoring = field(default_factory=Ignoring)
    pattern: str | None = None
    encoding: str | None = None
    hands: int | None = None
    no_ties: bool = False
    bet: str | None = None  # for wagers that the log does not name
    stake: str | None = None  # and for those whose stake it does not give
