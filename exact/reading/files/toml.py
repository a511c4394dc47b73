"""TOML documents: exact numbers, keys in any case, and errors that name their cause."""

import re
import tomllib
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from exact.basics.errors import InputError, quoted, unknown
from exact.rules.conditions.parser import CURLY_QUOTES

FORMAT = 1
MAX_KEY_PARTS = 50


def parse_toml(text: str) -> dict[str, Any]:
    # Text pasted from a web page is often indented with no-break spaces.
    text = re.sub("(?m)^[ \xa0]+", lambda indent: " " * len(indent[0]), text)
    if text.lstrip().startswith("{"):
        raise InputError(
            "this looks like JSON, but the file must be TOML; write lines like decks = 6"
        )
    # The parser takes time in the square of a dotted key's parts.
    if re.search(
        rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_KEY_PARTS}}}""", text
    ):
        raise InputError(f"a key is past the limit of {MAX_KEY_PARTS} dotted parts; shorten it")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explain(str(error), text)) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise InputError("nesting or a number is past the limit of TOML; simplify it") from None


def _explain(complaint: str, text: str) -> str:
    """Turn the TOML parser's complaint into a message with the likely cause and a remedy."""
    place = re.search(r" \(at line (\d+), column \d+\)$", complaint)
    lines = text.split("\n")
    number = int(place[1]) if place else len(lines)
    line, complaint = lines[number - 1], complaint.partition(" (at ")[0][:200]
    if curly := re.search(f"[{CURLY_QUOTES}]", line):
        cause = f'{curly[0]} is a curly quote; retype it as a straight one (")'
    elif "\xa0" in line:
        cause = "it holds a no-break space; retype it as a plain one"
    elif re.search("overwrite|twice|Duplicate", complaint):
        cause = f"a key in {quoted(line.strip())} is given twice; keep one"
    elif line.count("{") > line.count("}"):
        cause = f"a {{ is not closed in {quoted(line.strip())}; keep each {{ ... }} on one line"
    elif re.search(r"=\s*-?\d+,\d", line):
        cause = f"a number in {quoted(line.strip())} has a comma; write it like 1000 or 0.95"
    elif bare := re.search(r"=\s*(-?[\d.]+\s*(?:[:/]\d+|%|(?:to|for) \d+)|[a-zA-Z][\w.-]*)", line):
        cause = f'{complaint} in {quoted(line.strip())}; try quotes, as in "{bare[1][:60]}"'
    else:
        cause = f"{complaint} in {quoted(line.strip())}; check its quotes, commas and brackets"
    return f"line {number}: {cause}"


def table(value: object, keys: Collection[str] | None = None) -> dict[str, Any]:
    """A table with its keys in lower case. Where `keys` is given, no other is allowed."""
    if not isinstance(value, Mapping):
        raise InputError(f"{quoted(value)} is not a table; write key = value lines, or {{ ... }}")
    found: dict[str, Any] = {}
    for typed, entry in value.items():
        key = str(typed).strip().lower()
        if keys is not None:
            key = re.sub("[ -]", "_", key)
            if key not in keys:
                raise unknown("key", typed, keys)
        if key in found:
            raise InputError(f"the key {quoted(typed)} is given twice; keep one")
        found[key] = entry
    return found


def versioned_table(document: object, keys: Collection[str]) -> dict[str, Any]:
    """A whole file's table, less its `format`, which is checked before its keys are."""
    version = table(document).get("format", FORMAT)
    if str(version) != str(FORMAT):
        raise InputError(
            f"format {quoted(version)} is not one that this version reads; "
            f"write format = {FORMAT}, or upgrade exact"
        )
    found = table(document, ["format", *keys])
    found.pop("format", None)
    return found
