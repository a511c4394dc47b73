"""From a sample of a table to its reading.

A log is redundant: cards give totals, totals give the winner, and winner and stake give the size
of the payout. That is used to choose how the file is spelled, and never which rules it follows.
"""

import re
from collections.abc import Sequence
from copy import copy

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted, unknown
from exact.logs.choosing import winners as winner_fields
from exact.logs.choosing.cards import Dealt, choose_cards
from exact.logs.choosing.counts import choose_count, choose_count_columns
from exact.logs.choosing.ledgers import choose_ledger
from exact.logs.choosing.sample import NONE, Offers, Sample
from exact.logs.choosing.totals import choose_totals, outcomes_of
from exact.logs.choosing.unused import list_unused
from exact.logs.choosing.wagers import choose_wagers
from exact.logs.headings import COUNT_ROLES, RESULT_ROLES, TOTAL_ROLES, WEAK
from exact.logs.ledger import ignore_option
from exact.logs.options import ReadingOptions
from exact.logs.reading import Reading, Unused
from exact.logs.spellings import folded
from exact.rules.coups import SIDES

_MEAN_COUP = 4.7  # cards, a little under the true mean
_LEAST_BEFORE_A_LATE_START = 20  # rows


def _given_field(sample: Sample, role: str, typed: str) -> str:
    names = list(sample.cells)
    if re.fullmatch("[0-9]{1,9}", typed):
        if not 1 <= int(typed) <= len(names):
            raise InputError(f"--column {role}={typed}: give a number from 1 to {len(names)}")
        return names[int(typed) - 1]
    for name in names:
        if folded(typed) in (folded(name), folded(name.rpartition(".")[2])):
            return name
    remedy = f"give --column {role} a heading or a number"
    raise unknown("column", typed, map(folded, names), remedy)


def _merge_stand_ins(offers: Offers, reading: Reading) -> None:
    """Fields with one role that no row has both of are one field under two names."""
    sample = offers.sample = copy(offers.sample)
    sample.cells = dict(sample.cells)

    def is_numeric(name: str) -> bool:
        return sample.share(name, str.isdigit) > 0.5

    for role in ("shoe", "coup", *RESULT_ROLES):
        names = [name for rank, name in offers.headed(role) if rank < WEAK and sample.filled(name)]
        for other in names[1:]:
            pairs = list(zip(sample.cells[names[0]], sample.cells[other], strict=True))
            if not any(map(all, pairs)) and is_numeric(names[0]) == is_numeric(other):
                sample.replace(names[0], [one or two for one, two in pairs])
                reading.stand_ins.setdefault(names[0], []).append(other)
                offers.drop(other)


def _choose_numbering_fields(offers: Offers) -> None:
    for role in ("shoe", "coup", "table"):
        names = [name for _, name in offers.headed(role) if offers.sample.filled(name)]
        varied = [name for name in names if name not in offers.sample.quiet]
        # One shoe number throughout is a fact to check; one game's name throughout is not.
        for name in (varied or (names if role == "shoe" else []))[: role not in offers.taken]:
            if "count" not in offers.roles(name) or role != "coup" or _counts_up(offers, name):
                offers.take(role, name)


def _drop_a_key_of_many_hands(offers: Offers, outcomes: Array | None) -> None:
    """A time to the second, or a run's id, may be shared by hands that differ."""
    if outcomes is None or offers.roles(name := offers.taken.get("coup", "")).get("coup") != WEAK:
        return
    keys = np.array(offers.sample.leading(name))
    own = outcomes[: len(keys)]
    is_shared = (keys[1:] == keys[:-1]) & (own[1:] != NONE) & (own[:-1] != NONE)
    if is_shared.any() and np.mean((own[1:] != own[:-1])[is_shared]) > 0.1:
        offers.free.append(offers.taken.pop("coup"))


def _steps(sample: Sample, name: str) -> Array | None:
    cells = [cell for cell in sample.leading(name) if cell.isdecimal() and len(cell) < 19]
    return np.diff(list(map(int, cells))) if len(cells) > 0.8 * len(sample.leading(name)) else None


def _counts_up(offers: Offers, name: str) -> bool:
    steps = _steps(offers.sample, name)
    return steps is not None and np.isin(steps, (0, 1)).sum() > len(steps) / 2


def _choose_unnamed_shoes(offers: Offers, reading: Reading, options: ReadingOptions) -> None:
    """A column that counts up now and then, or the lists of a document, if they could be shoes."""
    sample, shoe = offers.sample, options.game.shoe

    def are_shoes(changes: Array) -> bool:
        sizes = np.diff(np.flatnonzero(changes), prepend=-1)
        # A tally of ties is too uneven, and chunks of a fixed size are too even.
        is_even = len(sizes) > 0 and 3 < sizes.min() > sizes.max() / 2
        is_fixed = len(sizes) > 4 and sizes.min() == sizes.max()
        return is_even and not is_fixed and (shoe.infinite or sizes.max() < shoe.size / _MEAN_COUP)

    if (lists := sample.first.lists) is not None:
        reading.lists_are_shoes = "shoe" in offers.taken or are_shoes(np.diff(lists) != 0)
    if "shoe" in offers.taken or sample.first.breaks is not None:
        return
    for name in offers.unnamed():
        steps = _steps(sample, name) if name in sample.table.unheaded else None
        if steps is not None and set(steps.tolist()) == {0, 1} and are_shoes(steps):
            offers.take("shoe", name)
            return


def _first_known(*candidates: Array | None) -> Array | None:
    known = [each for each in candidates if each is not None]
    return np.select([each != NONE for each in known], known, NONE) if known else None


def _choose_results(
    offers: Offers, reading: Reading, options: ReadingOptions
) -> tuple[Dealt | None, Array | None]:
    """The sample's cards, and its outcomes as far as anything gives them."""
    codes, tableau = options.codes, options.game.tableau
    rivals = winner_fields.choose_winner(offers, reading, codes)
    if not rivals and choose_count_columns(offers):
        return None, None
    winners = rivals[0] if len(rivals) == 1 else None
    if reading.winner_token:
        return None, winners
    dealt = choose_cards(offers, reading, tableau, winners)
    totals = choose_totals(offers, reading, dealt.totals if dealt else None, winners)
    implied = _first_known(
        dealt.outcomes if dealt else None, None if totals is None else outcomes_of(totals)
    )
    if len(rivals) > 1:
        winner_fields.settle_rivals(offers, codes, implied)
    elif not rivals:
        winner_fields.check_no_winner_is_missed(offers, implied)
    if winners is not None and implied is not None:
        lacking = (winners == NONE)[implied != NONE]
        is_late = len(lacking) > 0 and lacking[:_LEAST_BEFORE_A_LATE_START].all()
        name = offers.taken.get("winner")
        reading.winner_is_optional = bool(
            name
            and len(lacking) >= _LEAST_BEFORE_A_LATE_START
            and (is_late or 2 * len(offers.sample.filled(name)) < len(lacking))
        )
    return dealt, _first_known(winners, implied)


def _check_complete(reading: Reading, given: dict[str, str]) -> None:
    for side, other in (SIDES, SIDES[::-1]):
        if reading.has_cards_of(side) and not reading.has_cards_of(other):
            missing = f"{other}_cards" if reading.has(f"{side}_cards") else f"{other}_1"
        elif reading.has(f"{side}_total") and not reading.has(f"{other}_total"):
            missing = f"{other}_total"
        elif reading.has(f"{side}_1", f"{other}_3") and not reading.has(f"{side}_3"):
            missing = f"{side}_3"
        else:
            continue
        found = ", ".join(f"{role} = {quoted(name)}" for role, name in reading.columns.items())
        raise InputError(
            f"found {found}, but no {missing}; name it with --column {missing}=NAME_OR_NUMBER"
        )
    if given and not reading.has_hands and not reading.has_counts:
        raise InputError(
            f"found only {', '.join(reading.columns or given)}; name the winner, both totals or "
            "both hands"
        )


def _check_few_cards_are_unplaced(sample: Sample, reading: Reading) -> None:
    """Prose whose cards make no sense to us may not mean what it seems to by its other words."""
    names = [name for name, unused in reading.unused.items() if unused.holds == "cards"]
    if sum(len(sample.filled(name)) for name in names) > sample.size / 2:
        raise InputError(
            f"cannot tell whose the cards are in {quoted(sample.first.text(0), 120)}; describe a "
            f"hand with --pattern, or give {' '.join(map(ignore_option, names))} to do without them"
        )


def choose_reading(sample: Sample, options: ReadingOptions) -> Reading:
    """It may find neither hands nor counts. Where two readings fit alike, it raises."""
    reading = _reading(sample, options, ())
    lacks_cards = not reading.has_cards and Unused("cards") in reading.unused.values()
    if sample.table.noun == "value" and lacks_cards and reading.has_hands:
        _check_few_cards_are_unplaced(sample, reading)
    if sample.table.noun == "value" and lacks_cards and reading.has("winner", *TOTAL_ROLES):
        # In prose whose cards were not understood, some of them may have been taken for totals.
        return _reading(sample, options, [reading.columns[role] for role in TOTAL_ROLES])
    return reading


def _reading(sample: Sample, options: ReadingOptions, doubted: Sequence[str]) -> Reading:
    reading = Reading()
    given = {role: _given_field(sample, role, typed) for role, typed in options.columns.items()}
    left_out = [name for name in sample.cells if name in options.ignoring or name in doubted]
    offers = Offers(sample, [name for name in sample.cells if name not in left_out])
    for role, name in given.items():
        offers.take(role, name)
    _merge_stand_ins(offers, reading)
    dealt, outcomes = _choose_results(offers, reading, options)
    if not offers.taken.keys() & {*COUNT_ROLES}:
        _choose_numbering_fields(offers)
        _drop_a_key_of_many_hands(offers, outcomes)
        if outcomes is not None:
            choose_count(offers, reading, outcomes)
            _choose_unnamed_shoes(offers, reading, options)
        if "count" not in offers.taken and not reading.winner_token:
            choose_wagers(offers, reading, options, outcomes)
            choose_ledger(offers, reading, outcomes)
    reading.columns = offers.taken
    _check_complete(reading, given)
    list_unused(offers, reading, options.codes, dealt, outcomes)
    reading.unused |= dict.fromkeys(left_out, Unused())
    if sample.table.unheaded & {*reading.result_fields} - {*given.values()}:
        reading.notes.append("fields with no heading were told by their cells; --column overrides")
    return reading
