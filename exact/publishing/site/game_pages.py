"""A page for each game that a plan names: its rules in words, its bets and their return tables."""

import re
from collections.abc import Iterator
from dataclasses import replace

from exact.engine.distributions import why_not
from exact.pricing.odds import value_of
from exact.publishing.pages import Page, report_of
from exact.publishing.plan import Entry, Plan
from exact.reports.cells import Rounding
from exact.reports.parts.settings import skipped_notes
from exact.reports.parts.wording import name_of
from exact.reports.pricing.game_rules import described_returns, rules_and_summary
from exact.reports.publishing.answers import game_answer
from exact.rules.game import Game
from exact.rules.names import name_key
from exact.rules.position import Position


def _page(name: str, game: Game, rounding: Rounding) -> Page:
    position = Position.of(game, game.shoe)
    reasons = {bet.name: why_not(game, bet, position) for bet in game.bets.values()}
    skipped = {name: reason for name, reason in reasons.items() if reason}
    bets = [bet for bet in game.bets.values() if bet.name not in skipped]
    values = [value_of(game, game.shoe, bet) for bet in bets]
    entry = Entry(name, "returns", name_of(game).for_readers, rounding, (game,), group="Games")
    tables = rules_and_summary(game, game.shoe, values, rounding)
    report = report_of(entry, [*tables, *described_returns(values, rounding)])
    notes = [*report.notes, *skipped_notes(skipped.items())]
    lead = list(filter(None, [game.description, " ".join(game_answer(values))]))
    return Page(entry, replace(report, notes=notes, lead=lead), report.tables)


def game_pages(plan: Plan) -> Iterator[Page]:
    """A page named "game.NAME" for each game. No table's name has a full stop, so none clashes."""
    taken = set[str]()
    for at, game in enumerate(plan.games, 1):
        name = re.sub(r"[^\w-]+", "", name_key(game.name))[:60]
        name = name if name and name not in taken else f"{name}.{at}"
        taken.add(name)
        yield _page(f"game.{name}", game, plan.rounding)
