"""A tableau in words: when each side draws a third card."""

from collections.abc import Collection, Sequence

from exact.basics.words import listed
from exact.rules.tableau import Tableau

_CARDS = {1: "ace", **{value: str(value) for value in range(2, 10)}, 0: "ten or picture"}
_MOST_EXCEPTIONS = 2  # with more, "draws if" is plainer than "draws unless"


def _any_of(names: Sequence[str]) -> str:
    return listed(names, "or")


def totals_in_words(totals: Collection[int]) -> str:
    """One or more totals, as in "0 to 5" or "8 or 9"."""
    low, high = min(totals), max(totals)
    is_a_range = len(totals) == high - low + 1 > 2
    return f"{low} to {high}" if is_a_range else _any_of([str(it) for it in sorted(totals)])


def cards_in_words(values: Collection[int]) -> str:
    """As in "an 8" or "a 6 or 7"."""
    names = _any_of([name for value, name in _CARDS.items() if value in values])
    names = names.replace(" or ten or", ", ten or")
    return f"an {names}" if names.startswith(("ace", "8")) else f"a {names}"


def _draws_on(drawing: Collection[int], totals: Collection[int]) -> str:
    draws, stands = set(totals) & set(drawing), set(totals) - set(drawing)
    if not (draws and stands):
        return "always draws a third card" if draws else "never draws a third card"
    return (
        f"draws a third card on a total of {totals_in_words(draws)}, and stands on "
        f"{totals_in_words(stands)}"
    )


def _bankers_reply(draws_against: Collection[int]) -> str:
    stands_against = set(_CARDS) - set(draws_against)
    if not draws_against:
        return "stands"
    if not stands_against:
        return "always draws"
    if len(stands_against) <= _MOST_EXCEPTIONS:
        return f"draws unless Player's third card is {cards_in_words(stands_against)}"
    return f"draws if Player's third card is {cards_in_words(draws_against)}"


def third_card_rules(tableau: Tableau) -> list[str]:
    """The drawing rules as sentences, in the order in which a dealer applies them."""
    totals = [total for total in range(10) if total not in tableau.naturals]
    rules = []
    if tableau.naturals:
        naturals = totals_in_words(tableau.naturals)
        rules.append(f"If either side's first two cards total {naturals}, nobody draws.")
    if not totals:
        return rules
    otherwise = "Otherwise " if rules else ""
    rules.append(f"{otherwise}Player {_draws_on(tableau.player_draws, totals)}.")
    if set(totals) - set(tableau.player_draws):
        rules.append(
            f"If Player stood, Banker {_draws_on(tableau.banker_draws_if_player_stood, totals)}."
        )
    if set(totals) & set(tableau.player_draws):
        by_reply: dict[str, list[int]] = {}
        for total in totals:
            by_reply.setdefault(_bankers_reply(tableau.banker_draws[total]), []).append(total)
        rules.append("If Player drew, Banker goes by its own total and by Player's third card:")
        rules += [f"On {totals_in_words(own)}, Banker {reply}." for reply, own in by_reply.items()]
    return rules
