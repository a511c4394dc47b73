"""What a betting ledger adds to its wagers: how each went, and the bankroll."""

from dataclasses import replace

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs.amounts import as_floats, plain_amounts
from exact.logs.choosing.sample import NONE, Offers, Sample
from exact.logs.headings import SURE, wager_name
from exact.logs.ledger import ignore_option
from exact.logs.reading import Reading, WagerFields
from exact.logs.spellings import read_result

_FOLLOWS = 0.7  # of the rows; a column that does not is some other sum, or several bettors'


def holds_results(sample: Sample, name: str) -> bool:
    """Win, Loss and Push. Ties and Ps alone would be winners."""
    read = {read_result(cell) for cell in sample.filled(name)}
    return sample.share(name, read_result) > 0.8 and bool(read & {1, -1})


def _choose_results(offers: Offers, reading: Reading) -> None:
    names = [name for name in offers.free if not offers.roles(name).keys() & {"bet", "stake"}]
    names = (
        [offers.taken.pop("result")]
        if "result" in offers.taken
        else [name for name in names[:60] if holds_results(offers.sample, name)]
    )
    for at, wager in enumerate(reading.wagers):
        stem = wager_name(wager.stake or "")
        own = [name for name in names if len(reading.wagers) == 1 or wager_name(name) == stem]
        if len(own) == 1:
            reading.wagers[at] = replace(wager, result=own[0])
            offers.drop(own[0])


def _amounts(sample: Sample, name: str | None, wager: WagerFields) -> Array:
    cells = sample.series(name or "")[: len(sample.leading(name or ""))]
    return as_floats(plain_amounts(cells, wager.decimal_comma))


def _moves(sample: Sample, name: str, wagers: list[WagerFields]) -> list[tuple[float, float]]:
    """As a bankroll after each row, then before it: how often it moves exactly, and roughly."""
    steps = np.diff(_amounts(sample, name, wagers[0]))
    stakes, paid = np.zeros((2, len(steps) + 1))
    for wager in wagers:
        stakes += np.nan_to_num(
            _amounts(sample, wager.stake, wager) if wager.stake else float(wager.usual_stake or 0)
        )
        paid += np.nan_to_num(_amounts(sample, wager.payout, wager)) if wager.payout else 0
    fits = []
    for own in (slice(1, None), slice(None, -1)):
        rows = np.isfinite(steps) & (stakes[own] > 0)
        exact = abs(steps - (paid if (paid < 0).any() else paid - stakes)[own]) < 0.011
        near = abs(steps) <= 2 * np.maximum(stakes, abs(paid))[own] + 0.011
        is_moving = rows.any() and np.mean(steps[rows] != 0) > 0.3
        fits.append((exact[rows].mean(), near[rows].mean()) if is_moving else (0, 0))
    return fits


def _choose_bankroll(offers: Offers, reading: Reading) -> None:
    sample, given = offers.sample, offers.taken.get("bankroll")
    ranked = [(SURE, given)] if given else offers.headed("bankroll")
    scored = [
        (exact, near, -is_before, rank, name)
        for rank, name in ranked
        for is_before, (exact, near) in enumerate(_moves(sample, name, reading.wagers))
    ]
    if not scored:
        return
    exact, near, is_before, rank, name = max(scored, key=lambda each: each[:3])
    if given or (near > _FOLLOWS and (rank == SURE or exact > 0.3)):
        offers.take("bankroll", name)
        reading.bankroll_is_before = bool(is_before)
        reading.notes += ["the bankroll is that before each wager"] if is_before else []
    elif near > _FOLLOWS:
        reading.doubts.append(
            f"{quoted(name)} looks like a bankroll, but does not move by the payouts (give "
            f"--column bankroll={offers.number(name)} to check it, or {ignore_option(name)})"
        )


def choose_ledger(offers: Offers, reading: Reading, outcomes: Array | None) -> None:
    if not reading.wagers:
        offers.free += [offers.taken.pop(it) for it in ("result", "bankroll") if it in offers.taken]
        return
    _choose_results(offers, reading)
    _choose_bankroll(offers, reading)
    first = reading.wagers[0]
    # A table of wagers beside others may instead name its hands by a key.
    is_alone = not offers.sample.table.account.name and not offers.sample.table.has_events
    if outcomes is None or (outcomes == NONE).all():
        reading.winner_by_wager = bool(first.result or (first.payout and is_alone))
