"""The calculator page. It gets the enumerator's coefficients, and no rules."""

import json
from pathlib import Path
from typing import Any

from exact.engine import monomials
from exact.engine.events import event_polynomial
from exact.engine.tallies import OUTCOME
from exact.reports.formats.escaping import for_html
from exact.reports.settings import setting_facts
from exact.rules.cards import Detail
from exact.rules.game import Game
from exact.rules.position import known_values
from exact.rules.shoe import MAX_CARDS, Shoe


def _exported(game: Game) -> dict[str, Any]:
    known = known_values(game.felt)
    bets = [bet for bet in game.bets.values() if bet.detail is Detail.VALUE]
    by_depth = {}
    for depth in range(known.count(None) - 2, known.count(None) + 1):
        rows = []
        for questions, count in (
            (OUTCOME, 3),
            *((it.conditions.which_row, len(it.rows)) for it in bets),
        ):
            asked = questions.and_whether_unfinished
            events, polynomial = event_polynomial(game.tableau, game.felt, depth, asked)
            found = dict(zip(events, polynomial.coefficients.tolist(), strict=True))
            rows += [
                found.get((at, 0), [0] * polynomial.coefficients.shape[1]) for at in range(count)
            ]
        by_depth[depth] = {
            "exponents": ["".join(map(str, each)) for each in monomials.exponents(depth, 5)],
            "coefficients": rows,
        }
    return {
        "deck": Shoe.from_decks(1).counts_by(Detail.VALUE),
        "decks": game.decks if isinstance(game.decks, int) else 8,
        "mostCards": MAX_CARDS,
        "byDepth": by_depth,
        "bets": [
            {
                "name": bet.name,
                "scale": str(bet.whole_nets[0]),
                "nets": [*map(str, bet.whole_nets[1])],
            }
            for bet in bets
        ],
    }


def calculator_body(game: Game) -> str:
    markup, script = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")
        for suffix in (".html", ".js")
    )
    # With "<" escaped, no name of a user's can close the script.
    data = json.dumps(_exported(game), separators=(",", ":")).replace("<", "\\u003c")
    about = for_html(setting_facts(game, "")[0][1])
    return (
        f"<h1>Calculator</h1>\n<p>Game: {about}</p>\n{markup}"
        f'<script id="exported" type="application/json">{data}</script>\n'
        f"<script>\n{script}</script>"
    )
