"""Measures the table of published counts in docs/counting.md again, and writes it there.

Usage: python benchmarks/counting.py
"""

import re
from pathlib import Path

import exact

MANUAL = Path(__file__).parent.parent / "docs/counting.md"
SHOES = 500_000
# Eliot Jacobson's tags, triggers and units a shoe.
TAGS = {"dragon-7": "0,0,0,-1,-1,-1,-1,2,2,0", "panda-8": "1,1,-2,-2,-2,-1,-1,-2,4,1"}
TRIGGERS = {"dragon-7": 4, "panda-8": 11}
PUBLISHED = {"dragon-7": 0.597, "panda-8": 0.237}


def measured(**dealing):
    bets = exact.count(tags=TAGS, trigger=TRIGGERS, shoes=SHOES, **dealing).bets
    return {
        name: f"{it.tags.units_per_shoe:.3f} ± {it.tags.standard_error:.3f}"
        for name, it in bets.items()
    }


if __name__ == "__main__":
    columns = TAGS, TRIGGERS, PUBLISHED, measured(burn="turned", extra_coup=True), measured()
    rows = ([exact.bets()[name].label, *(str(it[name]) for it in columns)] for name in TAGS)
    lines = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    text, tables = re.subn(
        r"(\| Published \|.*\n\|-.*\n)(\|.*\n)*", rf"\1{lines}", MANUAL.read_text(encoding="utf-8")
    )
    assert tables == 1
    MANUAL.write_text(text, encoding="utf-8")
