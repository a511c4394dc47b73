"""A shoe from typed text, a file or Python values."""

import json
import re
import warnings
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import PurePath
from typing import Any

from exact.basics.errors import InputError, InputWarning, located, quoted
from exact.basics.forks import has_lost_polars
from exact.basics.labels import columns_of, has_own_index, is_unlabelled, labelled, parse_pairs
from exact.basics.messages import Option
from exact.basics.numbers import split_numbers
from exact.reading.files.text import (
    OLD_EXCEL_MAGIC,
    ZIP_MAGIC,
    NumberedRow,
    PathLike,
    decode,
    is_file,
    read_small,
)
from exact.reading.files.toml import parse_toml, versioned_table
from exact.reading.games import GameSource, load_game
from exact.reading.shoes.card_headings import CardColumns, cards_among, is_count
from exact.reading.shoes.order import listed_shoe, typed_shoe
from exact.reading.shoes.tables import shoe_from_rows
from exact.rules.cards import Cards, is_no_cards
from exact.rules.game import Game
from exact.rules.shoe import Shoe

ShoeSource = Shoe | PathLike | Mapping[Any, Any] | Iterable[int]

_WRAPPERS = ("shoe", "counts", "cards", "values", "ranks")
_STARTS_WITH_PAIRS = re.compile(r"\s*\w{1,6}\s*[=:]\s*\d+\s*([,;\s]\s*\w{1,6}\s*[=:]|$)")


def load_shoe(source: ShoeSource, game: GameSource | None = None) -> Shoe:
    """Read a shoe. Every call that takes a `shoe` takes what `source` does.

    Args:
        source: Text like "A=4,K=4"; a file's path; counts labelled by card, in a dict, a Counter,
            a Series or a frame; or ten counts of the values 0 to 9, so with the tens first. Ten
            counts in text or a file are refused unless they can only be in that order. A list is
            refused only if it must end with the tens. `Shoe.from_values` takes any ten counts.
        game: Anything that `load_game` reads. Its number of decks tells which count is too large
            to be anything but the tens. By default, the standard game, with eight.

    >>> exact.load_shoe("A=4,K=2") == exact.load_shoe({"K": 2, "A": 4})
    True
    """
    if isinstance(source, Shoe):
        return source
    rules = load_game(game)
    if isinstance(source, str) and not is_file(source) and not _looks_like_path(source):
        return _from_text(source, rules)
    if isinstance(source, str | PurePath):
        with located(str(source)[:300]):
            return _from_file(source, rules)
    return _from_data(source, rules, from_program=True)


def choose_shoe(
    game: Game,
    shoe: ShoeSource | None = None,
    decks: int | str | None = None,
    remove: Cards = (),
) -> Shoe:
    """The shoe that a command's options describe: by default, the game's own."""
    if shoe is not None and decks is not None:
        raise InputError(
            "a shoe and a number of decks were both given; keep ",
            Option("shoe"),
            " or ",
            Option("decks"),
        )
    if shoe is None:
        with located(Option("decks")):
            chosen = Shoe.from_decks(game.decks if decks is None else decks)
    else:
        chosen = load_shoe(shoe, game)
    if is_no_cards(remove):
        return chosen
    with located(Option("remove")):
        if chosen.infinite:
            raise InputError(
                "taking cards out does not change an infinite shoe; take none out, or give ",
                Option("decks", 8),
            )
        return chosen.remove(remove)


def _looks_like_path(text: str) -> bool:
    if re.search(r"\.[a-zA-Z]\w{1,6}$", text):
        return True
    return not re.search("[=:,;]", text) and bool(re.search(r"[a-zA-Z/\\]", text))


def _from_text(text: str, game: Game) -> Shoe:
    if re.search("[=:]", text):
        return _from_labelled(parse_pairs(text, "A=32"))
    return typed_shoe(split_numbers(text.strip("[]{}() \n")), game)


def _from_file(path: PathLike, game: Game) -> Shoe:
    data = read_small(path)
    if data.startswith((ZIP_MAGIC, OLD_EXCEL_MAGIC)):
        return _from_workbook(data, game)
    text, suffix = decode(data), PurePath(path).suffix.lower()
    if not text.strip():
        raise InputError("the file is empty; write a card and its count on each line, like A,32")
    if suffix == ".toml":
        return _from_data(parse_toml(text), game)
    if suffix == ".json" or text.lstrip().startswith(("{", "[")):
        return _from_data(_parse_json(text), game)
    if _STARTS_WITH_PAIRS.match(text):
        return _from_text(text, game)
    from exact.reading.files.delimited import likeliest_separator, split_rows

    lines = text.split("\n")
    rows = split_rows(lines, 1, likeliest_separator(lines))
    return shoe_from_rows([(line, cells) for line, cells in rows if any(cells)], game)


def _from_workbook(data: bytes, game: Game) -> Shoe:
    from exact.reading.files.fresh_process import in_a_fresh_process
    from exact.reading.files.workbooks import workbook_grids

    if has_lost_polars():
        return in_a_fresh_process(_from_workbook, data, game)
    shoes, errors, unread = dict[str, Shoe](), [], []
    for sheet in workbook_grids(data):
        rows = list(sheet.first.listed())
        try:
            with located(f"sheet {quoted(sheet.title)}"):
                shoes[sheet.title] = shoe_from_rows(rows, game)
        except InputError as error:
            errors.append(error)
            if sheet.is_hidden or not any(is_count(cell) for _, row in rows for cell in row):
                continue
            if not shoes and (_lists_cards(rows) or _has_ten_counts(rows)):
                raise  # or a later sheet would be priced in its place
            unread.append(sheet.title)
    if len(set(shoes.values())) > 1:
        raise InputError(f"sheets {quoted(', '.join(shoes))} hold different shoes; keep one")
    if not shoes:
        raise errors[0] if errors else InputError("the workbook is empty; add cards and counts")
    title, shoe = next(iter(shoes.items()))
    if unread:
        message = (
            f"the shoe is that of sheet {quoted(title)}; {quoted(', '.join(unread))} gave none"
        )
        warnings.warn(message, InputWarning, stacklevel=2)
    return shoe


def _lists_cards(rows: Iterable[NumberedRow]) -> bool:
    return set("23456789") <= {cell for _, row in rows for cell in row}


def _has_ten_counts(rows: Iterable[NumberedRow]) -> bool:
    return sum(is_count(cell) for _, row in rows for cell in row) == 10


def _parse_json(text: str) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise InputError(f"{quoted(key)} is given twice; give it one count")
            found[key] = value
        return found

    try:
        return json.loads(text, object_pairs_hook=once_each, parse_float=str, parse_int=Decimal)
    except json.JSONDecodeError as error:
        curly = re.search("[“”]", text)
        remedy = "retype its curly quotes as straight ones" if curly else 'write it like {"A": 32}'
        raise InputError(f"line {error.lineno}: this is not JSON ({error.msg}); {remedy}") from None
    except RecursionError:
        raise InputError('the nesting is too deep; write it like {"A": 32}') from None


def _from_labelled(pairs: list[tuple[Any, Any]]) -> Shoe:
    cards = cards_among([str(label) for label, _ in pairs])
    return Shoe.from_counts([(cards.get(at, it), count) for at, (it, count) in enumerate(pairs)])


def _from_frame(frame: Any, columns: Mapping[Any, Any], game: Game) -> Shoe:
    """Read a shoe from a frame, in any layout that a sheet may have."""
    if len(columns) <= 2 and (pairs := labelled(frame)):
        return _from_labelled(pairs)
    if is_unlabelled(columns):
        if min(frame.shape) > 1:
            raise InputError(
                "a shoe has one row of counts; keep one, or give the frame to exact.scan"
            )
        return listed_shoe(frame.to_numpy().ravel().tolist(), game)
    if len(frame) == 1:
        # A file may have a title there, but no frame has.
        CardColumns.of(list(map(str, columns)), [list(map(str, it)) for it in columns.values()])
    elif has_own_index(frame):
        columns = {"": frame.index, **columns}
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return shoe_from_rows([(at, list(map(str, row))) for at, row in enumerate(rows)], game, "row")


def _from_data(data: Any, game: Game, wrapped: int = 0, from_program: bool = False) -> Shoe:
    """Read a shoe from Python values, or from those of a JSON or TOML file."""
    if columns := columns_of(data):
        return _from_frame(data, columns, game)
    if not isinstance(data, Mapping):
        if pairs := labelled(data):
            return _from_labelled(pairs)
        listed = list(data) if isinstance(data, Iterable) and not isinstance(data, str) else [data]
        if listed and all(isinstance(record, Mapping) for record in listed):
            header = list(dict.fromkeys(key for record in listed for key in record))
            rows = [header, *([record.get(key, "") for key in header] for record in listed)]
            return shoe_from_rows(
                [(at, list(map(str, row))) for at, row in enumerate(rows)], game, "item"
            )
        return listed_shoe(listed, game) if from_program else typed_shoe(listed, game)
    data = {key: value for key, value in data.items() if str(key).lower() != "name"}
    if not {str(key).lower() for key in data} & {*_WRAPPERS, "decks", "remove", "format"}:
        return _from_labelled(list(data.items()))
    fields = versioned_table(data, [*_WRAPPERS, "decks", "remove", *_card_keys(data)])
    remove = fields.pop("remove", ())
    wrappers = [key for key in fields if key in (*_WRAPPERS, "decks")]
    if wrappers and len(fields) > 1:
        raise InputError(f"{quoted(', '.join(fields))} describe the shoe twice; keep one")
    if wrappers == ["decks"]:
        with located("decks"):
            shoe = Shoe.from_decks(fields["decks"])
    elif wrapped > 1:
        raise InputError('the nesting is too deep; write it like {"A": 32}')
    elif wrappers and isinstance(fields[wrappers[0]], str):
        shoe = _from_text(fields[wrappers[0]], game)
    elif wrappers:
        shoe = _from_data(fields[wrappers[0]], game, wrapped + 1, from_program)
    else:
        shoe = _from_labelled(list(fields.items()))
    with located("remove"):
        return shoe.remove(remove)


def _card_keys(data: Mapping[Any, Any]) -> list[str]:
    """Keys that are cards, or short enough to be; the shoe itself says if they are not."""
    keys = [str(typed).strip().lower() for typed in data]
    cards = cards_among(keys)
    return [re.sub("[ -]", "_", key) for at, key in enumerate(keys) if at in cards or len(key) <= 3]
