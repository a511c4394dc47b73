"""Works out the tables in docs/counting.md again, and writes them there.

Usage: python benchmarks/counting.py
"""

import re
from pathlib import Path

import exact

MANUAL = Path(__file__).parent.parent / "docs/counting.md"
SHOES = 20_000
# Eliot Jacobson's tags, triggers and units a shoe.
PUBLISHED = {
    "dragon-7": ("0, 0, 0, -1, -1, -1, -1, 2, 2, 0", 4, 0.597),
    "panda-8": ("1, 1, -2, -2, -2, -1, -1, -2, 4, 1", 11, 0.237),
}


def units(won):
    return f"{won.units_per_shoe:.3f} ± {won.standard_error:.3f}"


def published_rows():
    for name, (tags, trigger, theirs) in PUBLISHED.items():
        ours = (
            exact.count(name, tags=tags, trigger=trigger, shoes=100_000, burn=burn).bets[name].tags
            for burn in (0, 2)
        )
        yield exact.bets()[name].label, tags, trigger, theirs, *map(units, ours)


def with_fine_tags(name):
    """The effects themselves, to two figures, stand for the best linear count."""
    effects = exact.removal(name).bets[name].effects
    largest = max(map(abs, effects.values()))
    tags = {card: round(100 * effect / largest) for card, effect in effects.items()}
    return exact.count(name, tags=tags, centre=True, shoes=SHOES).bets[name].tags


def catalogue_rows():
    found = exact.count("all", shoes=SHOES).bets
    for name in sorted(found, key=lambda name: -found[name].perfect.units_per_shoe):
        counted, tags = found[name], list(found[name].tags_used.by_name().values())
        from_the_ace = tags[1:] + tags[:1] if len(tags) == 10 else tags
        yield (
            f"`{name}`",
            ", ".join(map(str, from_the_ace)) if any(tags) else "none",
            f"{counted.perfect.bet_frequency:.1%}",
            units(counted.perfect),
            f"{(with_fine_tags(name) if any(tags) else counted.tags).units_per_shoe:.3f}",
            units(counted.tags),
            "none" if counted.trigger is None else counted.trigger,
        )


if __name__ == "__main__":
    text = MANUAL.read_text(encoding="utf-8")
    for last_heading, rows in (("Two burnt", published_rows), ("Trigger", catalogue_rows)):
        lines = "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows())
        text, tables = re.subn(rf"({last_heading} \|\n\|-.*\n)(\|.*\n)*", rf"\1{lines}", text)
        assert tables == 1
    MANUAL.write_text(text, encoding="utf-8")
