"""Many shoes from Python data: an array, a frame, or a list of shoes."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from exact.basics.arrays import Array, row_sums
from exact.basics.errors import InputError, located
from exact.basics.labels import columns_of, is_unlabelled, labelled
from exact.reading.games import load_game
from exact.reading.shoes.card_headings import CardColumns, cards_among
from exact.reading.shoes.one_shoe import load_shoe
from exact.reading.shoes.order import check_listed, proves_tens_first, rows_ending_with_tens
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import MAX_CARDS, Shoe

_EXAMPLE = "[[128, 32, 32, 32, 32, 32, 32, 32, 32, 32]]"
_SAMPLE_ROWS = 1000
_ORDINARY_SIZES = range(6, 27 * 52 + 1)  # any coup finishes, and the deals fit in int64
_WIDTHS = [len(kinds) for kinds in CARD_KINDS.values()]


def _columns(shoes: Any) -> dict[Any, Any] | None:
    is_by_column = isinstance(shoes, Mapping) and all(map(np.ndim, shoes.values()))
    columns = dict(shoes) if is_by_column else columns_of(shoes)
    if columns and hasattr(shoes, "shape") and is_unlabelled(columns):
        return None
    return columns


def other_columns(shoes: Any) -> dict[str, Any]:
    """A frame's columns that count no card."""
    columns = {str(label): column for label, column in (_columns(shoes) or {}).items()}
    cards = cards_among(list(columns))
    return {label: columns[label] for at, label in enumerate(columns) if at not in cards}


def _by_labels(columns: Mapping[Any, Any]) -> Array:
    given = list(columns.values())
    sample = [list(map(str, islice(column, _SAMPLE_ROWS))) for column in given]
    with located("the shoes' columns"):
        cards = CardColumns.of(list(map(str, columns)), sample)
    by_place = {place: np.asarray(given[at]) for at, place in cards.places.items()}
    if len(lengths := {len(column) for column in by_place.values()}) != 1:
        raise InputError("the shoes' columns differ in length; give each a count for every shoe")
    none = np.zeros(lengths.pop(), np.int64)
    return np.column_stack([by_place.get(at, none) for at in range(len(CARD_KINDS[cards.detail]))])


def _one_by_one(shoes: Sequence[Any], game: Game) -> Array:
    """An array from shoes that each carry labels, known as well as the least known of them."""
    loaded = []
    for row, shoe in enumerate(shoes):
        with located(f"shoes[{row}]"):
            loaded.append(load_shoe(shoe, game))
            if loaded[-1].infinite:
                raise InputError("the infinite shoe has no counts; give it to exact.odds")
    detail = min(shoe.detail for shoe in loaded)
    return np.array([shoe.counts_by(detail) for shoe in loaded])


def _has_labels(shoe: Any) -> bool:
    return isinstance(shoe, Shoe) or (type(shoe) is not list and labelled(shoe) is not None)


def _by_position(shoes: Any, game: Game) -> Array:
    try:
        given = np.asarray(shoes)
    except ValueError:
        return np.empty(())
    if given.ndim in (1, 2) and given.shape[-1] == len(CARD_KINDS[Detail.VALUE]):
        _check_order(np.atleast_2d(given), game)
    return given


def _check_order(given: Array, game: Game) -> None:
    numbers = given if given.dtype.kind in "iuf" else checked_shoes(given, game)
    rows = rows_ending_with_tens(numbers, game)
    # All rows share one order, so a row that proves it excuses any that are odd.
    if len(rows) and not proves_tens_first(numbers, game):
        with located(f"shoes[{rows[0]}]"):
            check_listed(Shoe(tuple(numbers[rows[0]].tolist())).counts, game)


def _as_array(shoes: Any, game: Game) -> Array:
    if type(shoes) is np.ndarray and not shoes.dtype.names:
        return _by_position(shoes, game)
    if isinstance(shoes, list | tuple):
        if any(map(_has_labels, shoes[:1])):
            return _one_by_one(shoes, game)
    elif columns := _columns(shoes):
        return _by_labels(columns)
    elif not columns_of(shoes) and _has_labels(shoes):
        return _one_by_one([shoes], game)
    return _by_position(shoes, game)


def lone_shoe(shoes: Any, game: Game) -> list[int] | None:
    """The ten counts of a batch of just one ordinary shoe, or else None.

    Simulators give one a hand, and checking it as an array would cost more than the answer.
    """
    rows = shoes.tolist() if type(shoes) is np.ndarray and shoes.size == 10 else shoes
    if type(rows) is not list or not rows:
        return None
    counts = rows[0] if len(rows) == 1 else rows
    if type(counts) is not list or len(counts) != 10 or set(map(type, counts)) != {int}:
        return None
    if min(counts) < 0 or sum(counts) not in _ORDINARY_SIZES:
        return None
    check_listed(counts, game)
    return counts


def shoe_array(shoes: Any, game: Game | None = None) -> Array:
    """A row a shoe, of 10, 13 or 52 counts, as yet unchecked."""
    given = _as_array(shoes, load_game(game))
    if given.ndim == 1:
        given = given[None] if given.size else given.reshape(0, len(CARD_KINDS[Detail.VALUE]))
    if given.ndim != 2 or given.shape[1] not in _WIDTHS:
        raise InputError(
            f"shoes must have 10, 13 or 52 counts a row, not the shape {given.shape}; "
            f"give an array like {_EXAMPLE}"
        )
    return given


def position_at(given: Array, row: int, game: Game, first: int = 0) -> Position:
    """The position for one row. An error names the row, counted from `first`."""
    try:
        return Position.of(game, Shoe(tuple(given[row].tolist())))
    except InputError as error:
        raise InputError(f"shoes[{first + row}]: ", *error.args) from None


def checked_shoes(given: Array, game: Game, first: int = 0) -> Array:
    """The counts as int64. The first bad row is refused by its index, counted from `first`."""
    if given.dtype.kind not in "iuf":
        rows = [position_at(given, row, game, first).shoe.counts for row in range(len(given))]
        return np.array(rows, np.int64).reshape(given.shape)

    def refuse_the_first(is_bad: Array) -> None:
        if is_bad.any():
            position_at(given, int(is_bad.argmax()), game, first)  # raises, with the reason

    if given.dtype.kind == "f" or given.min(initial=0) < 0 or given.max(initial=0) > MAX_CARDS:
        sound = (given >= 0) & (given <= MAX_CARDS) & (given == np.floor(given))
        refuse_the_first(~sound.all(axis=1))
    counts = given.astype(np.int64, copy=False)
    sizes = row_sums(counts)
    refuse_the_first((sizes < 4 - len(game.printed)) | (sizes > MAX_CARDS))
    return counts
