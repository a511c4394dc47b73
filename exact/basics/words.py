"""Small pieces of sentences."""


def counted(number: int, thing: str) -> str:
    """A number with its noun, as in "1 deck" and "8 decks"."""
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"
