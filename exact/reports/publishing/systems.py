"""Betting systems side by side, as a page to publish."""

from collections.abc import Sequence
from fractions import Fraction

from exact.basics.numbers import exact_text
from exact.basics.words import counted
from exact.engine.distributions import why_not
from exact.long_run.figures import RUIN
from exact.long_run.risk import Risk, share_kept
from exact.long_run.systems.system import System
from exact.pricing.odds import value_of
from exact.reports.cells import Figure, Phrase, Rounding, Text, with_decimal_in_json, worded
from exact.reports.long_run.systems import conventions
from exact.reports.parts.wording import name_of
from exact.reports.publishing.answers import (
    INDEPENDENT,
    PageContent,
    in_100,
    label,
    rough_amount,
    who_gains,
)
from exact.reports.report import Column, Table
from exact.rules.position import Position


def _system_name(system: System) -> Phrase:
    return Phrase(system.name, system.label or system.name)


def _figures(risk: Risk, rounding: Rounding) -> dict[Text, Figure]:
    """By heading. Play has a fixed length, so each mean exists."""
    assert risk.mean is not None and risk.mean_wagered is not None
    kept, left = share_kept(risk.mean, risk.mean_wagered), risk.endings[RUIN].mean_bankroll
    figures: dict[Text, Figure] = {
        Phrase("Ruin", "Cannot afford a bet"): rounding.percent(risk.ruin),
        Phrase("Goal", "Reaches the goal"): rounding.percent(risk.goal),
        Phrase("Stop-loss", "Reaches the loss limit"): rounding.percent(risk.stop_loss),
        "Ends ahead": rounding.percent(risk.ahead),
        Phrase("Mean result", "Average result"): rounding.decimal(risk.mean, 2),
        Phrase("Mean wagered", "Average of all bets added up"): rounding.decimal(
            risk.mean_wagered, 2
        ),
        Phrase("House keeps", "Share of that the house keeps"): rounding.percent(kept),
        Phrase("Mean coups", "Average hands played"): rounding.decimal(risk.mean_coups, 1),
        Phrase("Mean left at ruin", "Average left on stopping short"): rounding.decimal(left, 2),
    }
    return {heading: with_decimal_in_json(it) for heading, it in figures.items()}


def _systems_table(risks: Sequence[Risk], rounding: Rounding) -> Table:
    """A row for each system, all with the same bet, base stake, bankroll and hands."""
    first, rows = risks[0], [_figures(risk, rounding) for risk in risks]
    assert first.hands and first.bankroll
    [wager] = first.wagers
    figures = [Column(heading, [row[heading] for row in rows]) for heading in rows[0]]
    columns = [
        Column("System", [_system_name(risk.staking.system) for risk in risks]),
        *(column for column in figures if any(column.cells)),
    ]
    title = worded(
        "{} on {}, with a bankroll of {}, for up to {}",
        exact_text(wager.stake),
        name_of(wager.bet),
        exact_text(first.bankroll),
        counted(first.hands, "hand"),
    )
    lead = (
        f"Each player starts with {exact_text(first.bankroll)}, and a base stake of "
        f"{exact_text(wager.stake)}. Those who cannot afford the system's next bet stop short, and "
        "keep what is left. A negative result is a loss."
    )
    if first.goal_amount:
        lead += f" Play also stops on reaching the goal of {exact_text(first.goal_amount)}."
    if first.stop_loss_amount:
        lead += f" Play also stops at a loss of {exact_text(first.stop_loss_amount)} or more."
    has_blanks = not all(cell for column in columns for cell in column.cells)
    notes = (
        ["A blank means that too few players stop short to give an average."] if has_blanks else []
    )
    return Table(title, columns, notes, lead=[lead])


def _rules_table(risks: Sequence[Risk]) -> Table:
    """How each system stakes, and the conventions that they are played by."""
    systems = [risk.staking.system for risk in risks]
    columns = [
        Column("System", [_system_name(system) for system in systems]),
        Column("How it stakes", [system.description for system in systems]),
    ]
    # Each table of figures has already said what happens when money is short.
    facts = (fact for risk in risks for fact in conventions(risk) if fact[0] != "When short")
    terms = dict.fromkeys(f"{name}: {text}." for name, text in facts)
    return Table("The systems", columns, list(terms))


def _how_it_ends(risk: Risk) -> list[str]:
    """What becomes of those who follow this system."""
    assert risk.bankroll and risk.hands and risk.mean is not None
    system, short = _system_name(risk.staking.system).for_readers, risk.endings[RUIN]
    playing = f"In up to {counted(risk.hands, 'hand')} of the {system} system"
    others = [it for it in risk.endings.values() if it is not short and it.mean is not None]
    if short.mean_bankroll is None or not others:
        return [f"{playing}, {in_100(risk.ahead, 'player')} would end ahead."]
    chance = sum(Fraction(it.chance) for it in others)
    rest = Fraction(sum(Fraction(it.chance) * Fraction(it.mean or 0) for it in others), chance)
    return [
        f"{playing}, {in_100(short.chance, 'player')} would reach a point where they cannot "
        f"afford the next bet, and leave with about {rough_amount(short.mean_bankroll)} of their "
        f"{exact_text(risk.bankroll)}.",
        f"The rest {'win' if rest >= 0 else 'lose'} about {rough_amount(abs(rest))} on average.",
    ]


def _least_edge(risks: Sequence[Risk]) -> Fraction:
    """Of the game's bets and of those played, since a system may be tried on any of them."""
    game, shoe = risks[0].game, risks[0].shoe
    position = Position.of(game, shoe)
    bets = [bet for bet in game.bets.values() if not why_not(game, bet, position)]
    bets += [wager.bet for risk in risks for wager in risk.wagers]
    return min(value_of(game, shoe, bet).house_edge for bet in bets)


def system_findings(plays: Sequence[Sequence[Risk]], rounding: Rounding) -> PageContent:
    """A table for each of `plays`, which holds each system's risk with one bet and length."""
    [wager], risks = plays[0][0].wagers, plays[0]
    edge = value_of(risks[0].game, risks[0].shoe, wager.bet).house_edge
    why = (
        f"however you vary your stakes, on average {who_gains(edge)} of the money bet on "
        f"{label(wager.bet)}."
    )
    if _least_edge([risk for play in plays for risk in play]) > 0:
        answer, in_short = f"No betting system can beat the house: {why}", f"No, because {why}"
    else:
        answer, in_short = f"A betting system does not change the odds: {why}", ""
    riskiest = max(risks, key=lambda risk: risk.ruin or 0)
    tables = [*(_systems_table(play, rounding) for play in plays), _rules_table(risks)]
    system = riskiest.staking.system
    rule = f"{_system_name(system).for_readers}: {system.description}"
    terms = [rule] if system.description else []
    return PageContent([answer, *_how_it_ends(riskiest)], tables, [INDEPENDENT], in_short, terms)
