"""A page for each game that a plan names: its rules in words, its bets and their return tables."""

import re
from collections.abc import Iterator
from dataclasses import replace

from exact.engine.distributions import why_not
from exact.publishing.pages import Page, page_with
from exact.publishing.plan import Entry, Plan
from exact.reports.cells import Rounding, for_readers
from exact.reports.math_sheets import rules_and_bets
from exact.reports.settings import skipped_notes
from exact.reports.wording import name_of
from exact.rules.game import Game
from exact.rules.names import name_key
from exact.rules.position import Position


def games_of(plan: Plan) -> list[Game]:
    return list(dict.fromkeys(game for entry in plan.entries for game in entry.games))


def _page(name: str, game: Game, rounding: Rounding) -> Page:
    position = Position.of(game, game.shoe)
    reasons = {bet.name: why_not(game, bet, position) for bet in game.bets.values()}
    skipped = {name: reason for name, reason in reasons.items() if reason}
    bets = [bet for bet in game.bets.values() if bet.name not in skipped]
    entry = Entry(name, "returns", for_readers(name_of(game)), rounding, (game,))
    page = page_with(entry, list(rules_and_bets(game, game.shoe, bets, entry.rounding)))
    notes = [*page.report.notes, *skipped_notes(skipped.items())]
    lead = [game.description] if game.description else []
    return replace(page, report=replace(page.report, notes=notes, lead=lead))


def game_pages(plan: Plan) -> Iterator[Page]:
    """A table's name holds no full stop, so these names are nobody else's."""
    taken = set[str]()
    for at, game in enumerate(games_of(plan), 1):
        name = re.sub(r"[^\w-]+", "", name_key(game.name))[:60]
        name = name if name and name not in taken else f"{name}.{at}"
        taken.add(name)
        yield _page(f"game.{name}", game, plan.rounding)
