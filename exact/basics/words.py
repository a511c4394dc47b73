"""Small pieces of sentences."""

from collections.abc import Sequence


def counted(number: int, thing: str) -> str:
    """A number with its noun, as in "1 deck" and "8 decks"."""
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"


def listed(words: Sequence[str], joint: str = "and") -> str:
    """Words in a sentence, as in "1, 2 and 3"."""
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else words[0]
