"""The calculator's page."""

from collections.abc import Sequence
from pathlib import Path

from exact.publishing.plan import Plan
from exact.publishing.site.exports import compact_json, exported
from exact.reading.games import games
from exact.rules.game import Game
from exact.rules.names import name_key

# Each needs the ones before it.
_SCRIPTS = (
    "numbers", "evaluation", "shoe", "felt", "played", "setting", "steps", "address", "figures",
    "side_bets", "view", "touch", "events",
)  # fmt: skip
_MOST_OWN_GAMES = 6


def offered_games(plan: Plan) -> list[Game]:
    """The one that it opens on, the plan's first few others, and the built-in ones."""
    built_in = list(games().values())
    own = [game for game in plan.games if game not in built_in][:_MOST_OWN_GAMES]
    by_name: dict[str, Game] = {}
    for game in (plan.calculator, *own, *built_in):
        by_name.setdefault(name_key(game.name), game)
    return list(by_name.values())


def browser_file(name: str) -> str:
    return (Path(__file__).with_name("browser") / name).read_text(encoding="utf-8")


def calculator_body(offered: Sequence[Game]) -> str:
    # With "<" escaped, no name of a user's can close the script.
    data = compact_json(exported(offered)).replace("<", "\\u003c")
    script = "\n".join(browser_file(f"{name}.js") for name in _SCRIPTS)
    return (
        f"<style>\n{browser_file('calculator.css')}</style>\n{browser_file('calculator.html')}"
        f'<script id="exported" type="application/json">{data}</script>\n'
        f'<script>\n"use strict";\n{script}</script>'
    )
