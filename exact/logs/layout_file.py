"""The keys of a layout, to and from TOML. The same code checks options and Python values."""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.numbers import exact_text, parse_number, parse_whole
from exact.logs import templates
from exact.logs.cells.notations import NOTATIONS
from exact.logs.cells.results import code_key, read_winner
from exact.logs.layout_values import (
    DETAILS,
    Column,
    Columns,
    Form,
    Order,
    RowKind,
    Tallies,
    WagerColumns,
    Zero,
)
from exact.logs.roles import ROLES, WAGER_ROLES
from exact.reading.files.delimited import GAPS, OUTER_COMMAS, SPACES, WHOLE_LINE
from exact.reading.files.toml import FORMAT, parse_toml, table, versioned_table
from exact.rules.coups import OUTCOMES

SUMMARY_KEYS = (
    *OUTCOMES,
    *("hands", "edge", "return", "net", "start", "end", "staked", "stake", "bet", "system"),
)
_LISTS = ("ignore", "lines", "ends", "stops", "shuffles", "reports", "skip", "wagers", "parts")
SEPARATOR_NAMES = {
    "tab": "\t",
    "spaces": SPACES,
    "gaps": GAPS,
    "commas outside brackets": OUTER_COMMAS,
    "none": WHOLE_LINE,
}


class _Misplaced(InputError):
    """Bad input, with the key or text to look for in the file."""

    def __init__(self, error: InputError, *clues: object) -> None:
        super().__init__(*error.args)
        self.clues: tuple[object, ...] = (*clues, *getattr(error, "clues", ()))


def _each(entries: Iterable[tuple[Any, Any]], parse: Callable[[Any, Any], Any]) -> list[Any]:
    """`parse` of each key and value. An error remembers the key."""
    parsed = []
    for key, value in entries:
        try:
            parsed.append(parse(key, value))
        except InputError as error:
            raise _Misplaced(error, key) from None
    return parsed


def _text(value: object) -> str:
    if isinstance(value, bool | list | tuple | Mapping):
        raise InputError(f"{quoted(value)} is not text; write one value, in quotes")
    return str(value)


def _listed(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list | tuple) else [value]


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(_text, _listed(value)))


def _choice(what: str, choices: Iterable[Any]) -> Callable[[object], Any]:
    def parse(value: object) -> Any:
        for choice in choices:
            if _text(value).strip().lower() == choice:
                return choice
        raise unknown(what, value, map(str, choices))

    return parse


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{quoted(value)} is not true or false; write one of those, unquoted")
    return value


def _amount(value: Any) -> Fraction:
    if (amount := parse_number(value)) <= 0:
        raise InputError(f"{quoted(value)} is no amount of money; give one above 0, like 10")
    return amount


def _template(value: object) -> str:
    templates.check_template(template := _text(value))
    return template


def _templates(value: object) -> tuple[str, ...]:
    if len(_listed(value)) > templates.MAX_TEMPLATES:
        raise InputError(
            f"the list is past the limit of {templates.MAX_TEMPLATES} templates; put {{}} for the "
            "parts in which they differ"
        )
    return tuple(_each(((it, it) for it in _listed(value)), lambda _, text: _template(text)))


def _hand_lines(value: object) -> tuple[str, ...]:
    """Two templates that differ only in their sides match the same lines, so one is never used."""
    firsts: dict[str, str] = {}
    for template in (lines := _templates(value)):
        tidy = " ".join(template.split())
        first = firsts.setdefault(re.sub(r"\{(player|banker)_", "{", tidy), tidy)
        if first != tidy:
            raise InputError(
                f"{quoted(first)} and {quoted(tidy)} match the same lines, since spaces at the "
                "margin are ignored; if only the margin tells them apart, use a `pattern`"
            )
    return lines


def _separator(value: object) -> str:
    separator = SEPARATOR_NAMES.get(_text(value), _text(value))
    if len(separator) != 1 and separator not in SEPARATOR_NAMES.values():
        raise unknown(
            "separator",
            value,
            SEPARATOR_NAMES,
            f"give one character, or {', '.join(SEPARATOR_NAMES)}",
        )
    return separator


def _column(value: object) -> Column:
    return parse_whole(value, 1) if type(value) is int else _text(value)


def _keyed(value: object, what: str, keys: Sequence[str], parse: Callable[[Any], Any]) -> Any:
    """A table with only those keys, and each of its values parsed."""

    def entry(typed: str, given: object) -> tuple[str, Any]:
        if (key := re.sub("[ -]", "_", typed)) not in keys:
            raise unknown(what, typed, keys)
        return key, parse(given)

    return dict(_each(table(value).items(), entry))


def _columns(value: object, roles: Sequence[str] = ROLES) -> Columns:
    columns = _keyed(value, "role", roles, lambda given: tuple(map(_column, _listed(given))))
    return {role: names for role, names in columns.items() if names}


def _codes(value: object) -> dict[str, tuple[str, ...]]:
    codes: dict[str, tuple[str, ...]] = {}
    meanings: dict[str, int] = {}

    def add(name: str, given: object) -> None:
        if (outcome := read_winner(name, {})) is None:
            raise unknown("outcome", name, OUTCOMES)
        for code in _texts(given):
            if not code.strip():
                raise InputError(f"the code for {name} is blank; give the text that stands for it")
            if meanings.setdefault(code_key(code), outcome) != outcome:
                raise InputError(f"{quoted(code)} has two meanings; keep one")
        codes[OUTCOMES[outcome]] = codes.get(OUTCOMES[outcome], ()) + _texts(given)

    _each(table(value).items(), add)
    return codes


def _wager(value: object) -> WagerColumns:
    entries = table(value)
    on = _text(entries.pop("on")) if "on" in entries else None
    columns = _columns(entries, (*WAGER_ROLES, "loss"))
    if "stake" not in columns or not (on or "bet" in columns):
        raise InputError(
            'a wager needs its stake and its bet; give both, as in stake = 4 and on = "tie"'
        )
    return WagerColumns(columns, on)


def _part(value: object) -> dict[str, Any]:
    part = checked_keys(value)
    if not part.keys() & {"file", "table"}:
        raise InputError("a part does not say what it is for; give it a table or a file")
    return part


_PARSERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("file", "encoding", "pattern", "joins", "bet"), _text),
    **dict.fromkeys(("table", "ignore"), _texts),
    **dict.fromkeys(("ends", "stops", "shuffles", "reports", "skip"), _templates),
    "lines": _hand_lines,
    "starts": _template,
    "form": _choice("form", Form),
    "separator": _separator,
    "headings": lambda value: tuple(sorted({parse_whole(it, 1) for it in _listed(value)})),
    "row": _choice("kind of row", RowKind),
    "order": _choice("order", Order),
    "cards": _choice("way to write cards", NOTATIONS),
    "detail": _choice("detail", DETAILS),
    "zero": _choice("meaning of 0", Zero),
    **dict.fromkeys(("proposal", "complete", "row_names", "no_ties"), _flag),
    "decimal": _choice("decimal mark", (".", ",")),
    "payout": _choice("kind of payout", ("net", "gross", "winnings")),
    "stake": lambda value: exact_text(_amount(value)),
    "hands": lambda value: parse_whole(value, 1, 10**18),
    "tallies": _choice("way to total tallies", Tallies),
    "columns": _columns,
    "codes": _codes,
    "summary": lambda value: _keyed(value, "figure", SUMMARY_KEYS, _texts),
    "wagers": lambda value: tuple(map(_wager, _listed(value))),
    "parts": lambda value: tuple(map(_part, _listed(value))),
}


def checked_keys(document: object) -> dict[str, Any]:
    """A table of keys, with each value as a `Layout` holds it."""
    keys = {key: value for key, value in table(document).items() if key != "format"}
    versioned_table({"format": table(document).get("format", FORMAT)}, ())
    return dict(_each(keys.items(), _key))


def _key(typed: str, value: object) -> tuple[str, Any]:
    if (key := re.sub("[ -]", "_", typed)) in ROLES and key not in _PARSERS:
        raise InputError(f"{key} is a role; move it below a line that says [columns]")
    if key not in _PARSERS:
        raise unknown("key", typed, _PARSERS)
    return key, _PARSERS[key](value)


def _line_of(clues: Sequence[object], text: str) -> int:
    """The line of the last clue, looking for each from the line of the one before."""
    lines, at = text.lower().split("\n"), 0
    for clue in clues:
        sought = re.escape(str(clue).lower()[:60])
        is_there = re.compile(rf"""^[^#]*(?:["']{sought}|(?<![\w{{]){sought}\s*[=\].])""").search
        at = next((place for place in range(at, len(lines)) if is_there(lines[place])), at)
    return at + 1


def keys_in(text: str) -> dict[str, Any]:
    try:
        return checked_keys(parse_toml(text))
    except _Misplaced as error:
        with located(f"line {_line_of(error.clues, text)}"):
            raise


def _as_toml(value: Any, key: str = "") -> Any:
    """A list of one column, code or label is written as that one."""
    if isinstance(value, Mapping):
        return {name: _as_toml(entry, name) for name, entry in value.items()}
    if isinstance(value, list | tuple):
        items = list(map(_as_toml, value))
        return items[0] if len(items) == 1 and key not in _LISTS else items
    if key == "separator":
        return {text: name for name, text in SEPARATOR_NAMES.items()}.get(value, value)
    return str(value) if isinstance(value, str) else value


def text_of(keys: Mapping[str, Any], comments: Iterable[str] = ()) -> str:
    import tomli_w

    lines = (line for it in comments for line in textwrap.wrap(it, 98, break_on_hyphens=False))
    head = "".join(f"# {''.join(filter(str.isprintable, line))}\n" for line in lines)
    return head + tomli_w.dumps({"format": FORMAT} | _as_toml(keys), indent=2)
