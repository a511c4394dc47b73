"""What to tell a user who writes a word that conditions do not have.

A suggestion only mends spelling. It never picks a side or a card, since that would change the bet.
"""

from difflib import get_close_matches

from exact.basics.errors import InputError, quoted
from exact.rules.cards import COLOURS, SUIT_SPELLINGS
from exact.rules.conditions.vocabulary import BY_RESULT, CARD_FACTS, WORDS, and_by_result
from exact.rules.coups import SIDES

_KNOWN = [word for word in and_by_result(WORDS) if word not in ("winner.wins", "loser.wins")]
_LIKENESS = 0.7  # "totl" is that like "total", and "loses" is not that like "flush"


def _parts_after(start: str) -> list[str]:
    """What may follow a start such as "player.", up to the next full stop."""
    rests = (word.removeprefix(start) for word in _KNOWN if word.startswith(start))
    return list(dict.fromkeys(rest.partition(".")[0] for rest in rests))


def _respelt(name: str, more_words: tuple[str, ...]) -> str | None:
    """The name with the spelling of each part mended, if each is near a part that fits there."""
    start = ""
    for part in name.split("."):
        choices = _parts_after(start) if start else [*_parts_after(""), *more_words]
        if not (nearest := get_close_matches(part, choices, 1, _LIKENESS)):
            return None
        start += f"{nearest[0]}."
    return start.removesuffix(".")


def unknown_word(name: str, is_in_a_count: bool) -> InputError:
    """The error for a name that is no word. Inside count(...), a card's words stand alone."""
    side, _, rest = name.partition(".")
    if name in CARD_FACTS:
        return InputError(f"say whose {name}; write it like player.first.{name}, or use count(...)")
    if name in SUIT_SPELLINGS or name in COLOURS:
        return InputError(f"{name} needs quotes; write '{name}'")
    if following := _parts_after(f"{name}."):
        examples = " or ".join(f"{name}.{part}" for part in following[:2])
        sides = ". To ask who won, write banker.wins or player.wins" if name in BY_RESULT else ""
        return InputError(f"{name!r} needs a word after it; write it like {examples}{sides}")
    if with_a_side := [word for word in _KNOWN if word.partition(".")[2] == name]:
        return InputError(f"say whose {name}; write one of {', '.join(with_a_side)}")
    if side in (*SIDES, *BY_RESULT) and rest in WORDS:
        return InputError(f"{rest} is about both sides; write it without '{side}.'")

    start = name.rpartition(".")[0] + "."
    if respelt := _respelt(name, CARD_FACTS if is_in_a_count else ()):
        remedy = f"did you mean {respelt!r}?"
    elif following := _parts_after(start):
        remedy = f"after '{start}' use {', '.join(following)}"
    else:
        remedy = "use words such as banker.wins, winner.total or tie"
    return InputError(f"unknown word {quoted(name)}; {remedy}")
