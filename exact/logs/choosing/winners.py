"""Which field gives the winner: as a word, a code, a flag for each outcome, or many in a cell."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.logs.choosing.ledgers import holds_results
from exact.logs.choosing.sample import NONE, Offers, Sample
from exact.logs.headings import COUNT_ROLES, SURE
from exact.logs.reading import Reading
from exact.logs.spellings import TIE, Codes, read_flag, read_winner
from exact.logs.winner_strings import token_pattern, winners_in
from exact.rules.coups import OUTCOMES

_LEAST_TO_JUDGE = 10  # rows


def winners_of(sample: Sample, name: str, codes: Codes) -> Array:
    return sample.numbers(name, lambda cell: read_winner(cell, codes))


def holds_winners(sample: Sample, name: str, codes: Codes, share: float) -> bool:
    return sample.share(name, lambda cell: winners_in(cell, codes)) >= share


def agreement(one: Array, other: Array) -> float:
    """Over the rows where both are known."""
    known = (one != NONE) & (other != NONE)
    return float((one == other)[known].mean()) if known.any() else 0.0


def swapped(winners: Array) -> Array:
    return np.where((winners == TIE) | (winners == NONE), winners, 1 - winners)


def _flags(offers: Offers) -> dict[int, str]:
    """Columns like banker_win, player_win and tie, of which each row has one true."""
    sample, flags = offers.sample, {}
    for outcome, role in enumerate(COUNT_ROLES):
        for _, name in offers.headed(role):
            if (
                outcome not in flags
                and sample.share(name, lambda it: read_flag(it) is not None) > 0.9
            ):
                flags[outcome] = name
    if not {0, 1} <= flags.keys():
        return {}
    true = sum(sample.numbers(name, read_flag) == 1 for name in flags.values())
    return flags if np.mean(true == 1) > 0.7 else {}


def flagged_winners(flags: dict[int, Array]) -> Array:
    """From each outcome's flags, 0 or 1. With no field for ties, two false flags are a tie."""
    stacked = np.array(list(flags.values()))
    true = (stacked == 1).sum(axis=0)
    winners = np.where(true == 1, np.array(list(flags))[np.argmax(stacked == 1, axis=0)], NONE)
    if TIE not in flags:
        winners[true == 0] = TIE
    return np.where((stacked < 0).any(axis=0), NONE, winners)


def candidates(offers: Offers, codes: Codes) -> tuple[list[str], bool]:
    """The fields that could be the winner, and whether their headings say so."""
    sample = offers.sample
    headed = [
        name
        for _, name in offers.headed("winner")
        if holds_winners(sample, name, codes, 0.5) and not holds_results(sample, name)
    ]
    if sample.table.noun == "value" and sample.size > 2 * _LEAST_TO_JUDGE:
        # In prose, a side that wins every hand is a word misread.
        headed = [name for name in headed if name not in sample.quiet]
    if headed:
        return headed, True
    most = max(len(sample.filled(name)) for name in sample.cells) if sample.cells else 0
    share = 0.4 if len(sample.cells) == 1 else 0.7
    return [
        name
        for name in offers.unnamed()
        if 2 * len(sample.filled(name)) > most
        and (name not in sample.quiet or most < 4)
        and holds_winners(sample, name, codes, share)
    ], False


def choose_winner(offers: Offers, reading: Reading, codes: Codes) -> list[Array]:
    """The sample's winners. Where unnamed fields vie, each one's, for `settle_rivals`."""
    sample = offers.sample
    if "winner" not in offers.taken:
        names, are_headed = candidates(offers, codes)
        each = [winners_of(sample, name, codes) for name in names]
        differing = [at for at in range(1, len(names)) if agreement(each[0], each[at]) < 1]
        if differing and not are_headed:
            return each
        if differing:
            raise _rivals_error(offers, [names[0], names[differing[0]]])
        if names:
            offers.take("winner", max(names, key=lambda name: len(sample.filled(name))))
        elif flags := _flags(offers):
            reading.winner_flags = flags
            for name in flags.values():
                offers.drop(name)
            read = {outcome: sample.numbers(name, read_flag) for outcome, name in flags.items()}
            return [flagged_winners(read)]
        else:
            return []
    reading.winner_token = token_pattern(sample.filled(offers.taken["winner"])[:200], codes)
    return [winners_of(sample, offers.taken["winner"], codes)]


def _rivals_error(offers: Offers, names: Sequence[str]) -> InputError:
    options = " or ".join(f"--column winner={offers.number(name)}" for name in names[:5])
    return InputError(
        f"{' and '.join(map(quoted, names[:5]))} all look like winners; choose with {options}"
    )


def settle_rivals(offers: Offers, codes: Codes, outcomes: Array | None) -> None:
    """Of a bet and a winner with no headings, the winner is the one that the hands bear out."""
    names, _ = candidates(offers, codes)
    fits = [
        0 if outcomes is None else agreement(winners_of(offers.sample, name, codes), outcomes)
        for name in names
    ]
    best, second = sorted(fits, reverse=True)[:2]
    if offers.sample.size < _LEAST_TO_JUDGE or best < 0.9 or second > 0.8:
        raise _rivals_error(offers, names)
    offers.take("winner", names[fits.index(best)])


def code_options(cells: Sequence[str], outcomes: Array | None = None) -> str | None:
    """For cells that are two or three unknown words: --code options, as they seem to fit."""
    common = Counter(cell for cell in cells if cell).most_common(3)
    words = [word for word, _ in common]
    if len(words) < 2 or sum(times for _, times in common) < 0.9 * sum(map(bool, cells)):
        return None
    if outcomes is not None:
        meant = {word: Counter(outcomes[np.array(cells) == word].tolist()) for word in words}
        words.sort(key=lambda word: meant[word].most_common(1)[0][0])
    elif all(word[-1].isdigit() for word in words):
        words[:2] = sorted(words[:2])
    typed = (word if word.lstrip("-").isalnum() else quoted(word) for word in words)
    return " ".join(f"--code {name}={word}" for name, word in zip(OUTCOMES, typed, strict=False))


def needs_codes(options: str, where: str = "") -> InputError:
    return InputError(
        f"the winners{where} are in words or numbers that we do not know; say which is which, "
        f"swapping these as needed: {options}"
    )


def check_no_winner_is_missed(offers: Offers, outcomes: Array | None) -> None:
    """A field that is headed as the winner, but in unknown words, is never passed over."""
    sample = offers.sample
    for rank, name in offers.headed("winner"):
        cells = [cell if cell in sample.filled(name) else "" for cell in sample.cells[name]]
        if not any(cells) or holds_results(sample, name):
            continue
        options, is_numbered = code_options(cells, outcomes), sample.share(name, _is_code) == 1
        is_a_winner = rank == SURE or (is_numbered and (outcomes is None or len({*cells}) > 2))
        if options and is_a_winner:
            raise needs_codes(options, f" under {quoted(name)}")


def _is_code(cell: str) -> bool:
    return len(cell.removesuffix(".0").lstrip("-")) == 1 and cell[-1].isdigit()
