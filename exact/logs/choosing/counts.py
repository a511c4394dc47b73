"""Tables whose rows are not single hands: a count of each outcome, or one count a row."""

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.logs.choosing.sample import NONE, Offers, Sample
from exact.logs.headings import COUNT_ROLES, SURE, TOTAL_ROLES
from exact.logs.reading import Reading
from exact.logs.spellings import read_count

# Real hands repeat a pair of totals, or break a cycle of winners, long before this many rows.
_TOO_REGULAR = {"totals": 45, "winners": 12}


def holds_counts(sample: Sample, name: str) -> bool:
    return sample.share(name, read_count) >= 0.5


def choose_count_columns(offers: Offers) -> bool:
    """Take the columns of a table with counts on each row, if that is what this is."""
    sample = offers.sample
    found = {role: offers.taken[role] for role in COUNT_ROLES if role in offers.taken}
    for role in COUNT_ROLES:
        for _, name in offers.headed(role):
            if holds_counts(sample, name):
                found.setdefault(role, name)
    if not {*COUNT_ROLES[:2]} <= found.keys():
        return False
    # Under "Player" and "Banker" alone, single digits are totals.
    are_digits = (
        sample.share(found["player_count"], lambda cell: len(cell.split(".")[0]) == 1) > 0.5
    )
    if are_digits and "tie_count" not in found and "player_count" not in offers.taken:
        return False
    for role, name in found.items():
        offers.take(role, name)
    sizes = [name for _, name in offers.headed("count") if holds_counts(sample, name)]
    for name in sizes[:1] if "count" not in offers.taken else ():
        offers.take("count", name)
    return True


def _is_too_regular(sample: Sample, offers: Offers, outcomes: Array) -> bool:
    """Whether the rows list each kind of hand once, as no real run does."""
    if all(role in offers.taken for role in TOTAL_ROLES):
        pairs = zip(*(sample.leading(offers.taken[role]) for role in TOTAL_ROLES), strict=True)
        first = [pair for pair in pairs if all(pair)][: _TOO_REGULAR["totals"]]
        return len({*first}) == _TOO_REGULAR["totals"]
    first = outcomes[outcomes != NONE][: _TOO_REGULAR["winners"]].tolist()
    return len(first) == _TOO_REGULAR["winners"] and len({*first}) == 3 and first[3:] == first[:-3]


def _tells_rows_apart(sample: Sample, offers: Offers, name: str) -> bool:
    """Whether no two rows give the same facts, so that `name` may say how often each came."""
    keys = [it for it in sample.cells if it != name and len({*sample.leading(it)}) > 1]
    rows = len(sample.leading(name))
    results = [offers.taken[role] for role in ("winner", *TOTAL_ROLES) if role in offers.taken]
    numbering = [offers.taken[role] for role in ("table", "shoe", "coup") if role in offers.taken]
    frame = pl.DataFrame({str(at): sample.leading(key) for at, key in enumerate(keys)})

    def are_distinct(names: list[str]) -> bool:
        chosen = [str(keys.index(it)) for it in names if it in keys]
        return bool(chosen) and frame.select(chosen).n_unique() == rows

    if are_distinct(numbering):
        return False
    labels = [key for key in keys if 2 * len({*sample.leading(key)}) <= rows]
    return are_distinct([*{*results, *numbering}]) or (
        "coup" not in offers.taken and are_distinct([*{*results, *labels}])
    )


def choose_count(offers: Offers, reading: Reading, outcomes: Array) -> None:
    """Take the field that says how many hands each row stands for, if there is one."""
    sample = offers.sample
    if "count" in offers.taken or reading.winner_token or sample.table.noun == "value":
        return

    def is_count(name: str) -> bool:
        counts = sample.numbers(name, read_count)[: len(sample.leading(name))]
        is_numbering = np.mean(np.diff(counts) == 1) > 0.5 if len(counts) > 1 else False
        return sample.share(name, read_count) > 0.9 and not is_numbering

    is_regular = _is_too_regular(sample, offers, outcomes)
    headed = [(rank, name) for rank, name in offers.headed("count") if is_count(name)]
    runs = outcomes[: len(sample.leading(next(iter(sample.cells))))]
    are_streaks = len(runs) > _TOO_REGULAR["totals"] and np.mean(runs[1:] == runs[:-1]) < 0.05
    for rank, name in headed:
        if is_regular or _tells_rows_apart(sample, offers, name) or (are_streaks and rank == SURE):
            offers.take("count", name)
            return
    others = [name for name in offers.free if sample.share(name, _is_figure) > 0.9]
    if not is_regular or not others:
        return
    whole = [it for it in offers.unnamed() if is_count(it) and len({*sample.leading(it)[:3]}) > 1]
    if len(whole) == 1:
        offers.take("count", whole[0])
        return
    options = " or ".join(f"--column count={offers.number(name)}" for name in whole[:3])
    raise InputError(
        "each row seems to stand for many hands, but no column plainly counts them; give "
        + (options or "--counts banker=N,player=N,tie=N in place of the file")
    )


def _is_figure(cell: str) -> bool:
    return cell.rstrip("% ")[-1:].isdigit()
