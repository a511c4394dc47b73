"""The openings of the pages on how the cards fall, on their effects and on formulas."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from exact.counting.removal import removal
from exact.engine.totals import by_ending, by_opening
from exact.pricing.odds import value_of
from exact.reports.cells import Figure, Rounding, for_readers
from exact.reports.pricing.third_cards import totals_in_words
from exact.reports.publishing.answers import in_100, label, rough_percent
from exact.reports.report import Table
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.shoe import Shoe

_USUAL_DECKS = 8
_TOTAL = "A side's total is the last digit of the sum of its cards"
_CARD_NAMES = {
    "0": "ten or picture", "1": "ace", "A": "ace", "T": "ten", "J": "jack", "Q": "queen",
    "K": "king",
}  # fmt: skip


def totals_answer(game: Game, shoe: Shoe) -> list[str]:
    counts = by_ending(game, shoe).sum(axis=2)  # by Player's total, then Banker's
    banker_wins, player_wins, ties = (
        rough_percent(Fraction(part.sum(), counts.sum()))
        for part in (np.triu(counts, 1), np.tril(counts, -1), np.diag(counts))
    )
    player, banker = max(np.ndindex(10, 10), key=counts.__getitem__)
    chance = Rounding(0).one_in(Fraction(counts[player, banker], counts.sum()))
    return [
        f"Banker ends with the higher total in {banker_wins} of hands, Player does in "
        f"{player_wins}, and {ties} are ties.",
        f"No ending is more common than Player {player} against Banker {banker}, whose chance is "
        f"about {chance}.",
        f"{_TOTAL}, so 7 and 8 make 5.",
    ]


def openings_answer(game: Game, shoe: Shoe) -> list[str]:
    counts = by_opening(game, shoe)  # by Player's total, Banker's, and the outcome
    opened, banker_wins, player_wins = counts.sum(axis=2), counts[:, :, 0], counts[:, :, 1]
    sentences = []
    if unequal := opened.sum() - np.trace(opened):
        holds = np.triu(banker_wins, 1).sum() + np.tril(player_wins, -1).sum()
        sentences.append(
            "When one side has the higher total after two cards each, it goes on to win "
            f"{rough_percent(Fraction(holds, unequal))} of the time."
        )
    if naturals := game.tableau.naturals:
        ended = sum(opened[it] for it in np.ndindex(10, 10) if set(it) & set(naturals))
        share = in_100(Fraction(ended, opened.sum()), "hand").capitalize()
        sentences.append(
            f"{share} end there and then, because a side has {totals_in_words(naturals)}."
        )
    return [*sentences, f"{_TOTAL}, so 7 and 8 make 5."]


def tableau_answer(game: Game, shoe: Shoe, bets: Sequence[Bet], costs: Table) -> list[str]:
    """`costs` has a row for each rule: its name, the change, and each bet's change in edge."""
    if not bets:
        return []
    edge = value_of(game, shoe, bets[0]).house_edge
    moves = [Fraction(it.number or 0) for it in costs.columns[2].cells if isinstance(it, Figure)]
    usual = f"The house edge on {label(bets[0])} is {rough_percent(edge)}"
    if not any(moves):
        return [f"{usual}, and no one change to the rules for drawing a third card moves it."]
    largest = max(moves, key=abs)
    rule, instead, *_ = costs.rows[moves.index(largest)]
    return [
        f"{usual}. With just one change to the rules for drawing a third card, it could be as low "
        f"as {rough_percent(edge + min(moves))} or as high as {rough_percent(edge + max(moves))}.",
        f"The change that {'raises' if largest > 0 else 'lowers'} it most is this: when "
        f"{for_readers(rule).replace('Either', 'either')}, {for_readers(instead)}.",
    ]


def formulas_answer(game: Game, bets: Sequence[Bet]) -> list[str]:
    if not bets:
        return []
    usual, endless = (
        Rounding().percent(value_of(game, Shoe.from_decks(decks), bets[0]).house_edge)
        for decks in (_USUAL_DECKS, "inf")
    )
    return [
        "Each bet's house edge is given exactly by a formula in d, the number of decks.",
        f"With d = {_USUAL_DECKS}, the formula for {label(bets[0])} gives {usual}, and with ever "
        f"more decks it approaches {endless}.",
    ]


def removal_answer(game: Game, shoe: Shoe, bets: Sequence[Bet]) -> list[str]:
    if not bets:
        return []
    [found] = removal(bets[0], shoe, game).bets.values()
    card = max(found.effects, key=found.effects.__getitem__)
    name, effect = label(bets[0]), found.effects[card]
    before, after = (Rounding().percent(-ev) for ev in (found.ev, found.ev + effect))
    example = (
        f"Taking one {_CARD_NAMES.get(card, card)} out of the shoe helps a bet on {name} most: "
        f"its house edge falls from {before} to {after}."
        if effect > 0
        else f"No single card helps a bet on {name}, whose house edge is {before}."
    )
    return [
        "Each card that is dealt can change the odds of the hands that follow.",
        example,
        "The tables give each card's effect on each bet, and an effect above zero helps the "
        "bettor.",
    ]
