"""What the bettor can see: which places, and which values can be told apart there."""

import re
from collections.abc import Iterable
from itertools import groupby
from numbers import Integral

from exact.basics.errors import InputError, check_type, located, quoted
from exact.basics.messages import Option
from exact.rules.cards import RANK_SPELLINGS, RANKS, value_of_rank

Places = str | int | Iterable[str | int]
Groups = str | int | Iterable[str | int | Iterable[str | int]] | None
Group = tuple[int, ...]  # card values, in the order of ACE_TO_TEN

BEST = "best"
ACE_TO_TEN = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
_PLACES = {str(place): place for place in range(1, 7)}
_RANKS = RANK_SPELLINGS | {"0": 0}
_TEN_VALUED_RANKS = {10, 11, 12, 13}


def _spans(typed: object, example: str) -> list[tuple[str, str]]:
    """The first and last word of each part: "1,3-5" gives ("1", "1") and ("3", "5")."""
    check_type(typed, str | Integral | Iterable, f'give text like "{example}", or a list')
    is_list = isinstance(typed, Iterable) and not isinstance(typed, str)
    text = ",".join(map(str, typed)) if is_list else str(typed)  # type: ignore[call-overload]
    parts = re.findall(r"[^\s,;]+", re.sub(r"\s*(?:[-–]|\bto\b)\s*", "-", text.lower()))
    if not parts:
        raise InputError(f"it is empty; write it like {example}")
    return [(part.partition("-")[0], part.split("-", 1)[-1]) for part in parts]


def parse_places(typed: Places | None) -> tuple[int, ...]:
    """Read "1,2,3,4" or "1-4", as places from 1 to 6 in rising order."""
    if typed is None:
        raise InputError("say which cards are known; for the first, give ", Option("see", 1))
    places: list[int] = []
    with located(Option("see")):
        for first, last in _spans(typed, "1,2,3,4"):
            if first not in _PLACES or last not in _PLACES or first > last:
                part = first if first == last else f"{first}-{last}"
                raise InputError(
                    f"{quoted(part)} is not a place; a hand takes at most six cards, so give "
                    "places from 1 to 6, as in 1,2,3,4"
                )
            places += range(_PLACES[first], _PLACES[last] + 1)
        if twice := [place for place in places if places.count(place) > 1]:
            raise InputError(f"place {twice[0]} is given twice; give each place once")
    return tuple(sorted(places))


def _ranks_from(first: str, last: str) -> range:
    for word in (first, last):
        if word not in _RANKS:
            raise InputError(
                f"{quoted(word)} is not a card value; write a group like 6-9 or A,2,T, "
                "where T is any ten-valued card"
            )
    # The value 0 may start a range, as in 0-3, or end one, as in 6-0.
    low, high = _RANKS[first], _RANKS[last] or (10 if _RANKS[first] else 0)
    if low > high:
        raise InputError(f"{first}-{last} runs backwards; put the lower card first, as in 6-9")
    return range(low, high + 1)


def _parse_group(typed: object) -> Group:
    ranks = {rank for span in _spans(typed, "6-9") for rank in _ranks_from(*span)}
    if max(ranks) > 10 and not ranks >= _TEN_VALUED_RANKS:
        raise InputError(
            "cards are known by value, so a group cannot hold only some of T, J, Q and K; "
            "write T for all four"
        )
    values = set(map(value_of_rank, ranks))
    return tuple(value for value in ACE_TO_TEN if value in values)


def with_the_rest(groups: list[Group]) -> list[Group]:
    """The groups, and then any values that are in none of them, as one more."""
    rest = tuple(value for value in ACE_TO_TEN if all(value not in it for it in groups))
    return [*groups, rest] if rest else groups


def parse_groups(typed: Groups) -> list[Group] | None:
    """The groups that can be told apart. Each value is its own by default. None is for "best"."""
    with located(Option("group")):
        if isinstance(typed, str) or not isinstance(typed, Iterable):
            listed: list[object] = [] if typed is None else [typed]
        else:
            listed = list(typed)
        if not listed:
            return [(value,) for value in ACE_TO_TEN]
        if all(isinstance(it, Integral) for it in listed):
            listed = [listed]
        if BEST in (it.strip().lower() for it in listed if isinstance(it, str)):
            if len(listed) > 1:
                raise InputError("'best' finds its own groups; give no other beside it")
            return None
        groups = [_parse_group(it) for it in listed]
        for value in ACE_TO_TEN:
            if len(holding := [group_text(it) for it in groups if value in it]) > 1:
                raise InputError(
                    f"the groups {holding[0]} and {holding[1]} both hold {group_text((value,))}; "
                    "put each value in one group only"
                )
    return with_the_rest(groups)


def group_text(group: Group) -> str:
    """A group as it can be typed, like "6-9" or "A-5,T"."""
    runs = []
    for is_held, values in groupby(ACE_TO_TEN, group.__contains__):
        names = [RANKS[ACE_TO_TEN.index(value)] for value in values]
        if is_held:
            runs.append(f"{names[0]}-{names[-1]}" if len(names) > 2 else ",".join(names))
    return ",".join(runs)
