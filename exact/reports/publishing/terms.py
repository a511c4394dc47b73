"""The words that a newcomer may not know, each explained where a page first uses it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from exact.reports.cells import Cell, Figure, Formula
from exact.reports.pricing.third_cards import totals_in_words
from exact.reports.report import Report, Section, Table
from exact.rules.game import Game

# By a pattern that finds the word. No meaning leans on another word of this list.
_MEANINGS = {
    r"\b(Banker|Player)\b": "In each hand of baccarat two sides, Banker and Player, are dealt "
    "cards. You may bet on either one to end nearer to 9, or on a Tie.",
    r"(?i)\bshoes?\b": "The shoe is the stack of shuffled decks that the cards are dealt from.",
    r"(?i)\binfinite\b": "With infinite decks, dealing a card never changes the odds.",
    r"(?i)\bedges?\b(?! sorting)": "The house edge is the share of the money bet that the house, "
    "or casino, keeps in the long run. A negative edge means that the bettor gains instead.",
    r"(?i)\bif resolved\b": "The edge if resolved leaves out bets whose stake is just returned.",
    r"(?i)\bside bets?\b": "A side bet is any bet but those on Banker, Player and Tie.",
    r"(?i)\bcoups?\b": "A coup is one hand.",
    r"(?i)\bpush(es)?\b": "A push is neither a win nor a loss: the stake is returned.",
    r"(?i)\bcommission\b": "A commission is a share of each win that the house takes.",
    r"(?i)\brebates?\b": "A rebate is money that the house hands back to the bettor.",
    r"(?i)\bmeter\b": "The meter is the size of a jackpot.",
    r"(?i)\btableau\b": "The tableau is the fixed set of rules for drawing a third card.",
    r"\bstands?\b(?! at\b| for\b)": "To stand is to take no third card.",
    r"(?i)\bpictures?\b": "A picture is a jack, queen or king.",
    r"(?i)\bhit rate\b": "The hit rate is the chance that the bet wins.",
    r"(?i)\boffer rate\b": "The offer rate is the share of hands on which the bet can be made.",
    r"(?i)\btrue odds\b": "True odds are how many times the bet loses for each time that it wins.",
    r"(?i)\bpayout odds\b": "Payout odds are what a win pays: at 8 to 1, a stake of 10 wins 80.",
    r"(?i)\breturn to player\b": "The return to player is the share of the money bet that comes "
    "back to the bettor in the long run.",
    r"^Return$": "An event's return is what it pays times its probability. The returns add up to "
    "the average result of a bet of 1, which is negative if the bettor loses.",
    r"(?i)\b(expected|exact) value\b": "A bet's expected value is the average result of staking 1 "
    "on it, which is negative if the bettor loses.",
    r"(?i)\b(std dev|standard deviation)\b": "The standard deviation (std dev) measures how widely "
    "the results of a bet of 1 swing around their average.",
    r"(?i)\bvariance\b": "The variance is the average squared gap between the result of a bet of "
    "1 and its average result.",
    r"(?i)\bcombinations\b|^Deals$": "Combinations, or deals, count the equally likely orders in "
    "which the next cards can come.",
    r"(?i)\bbankroll\b": "A bankroll is the money that a bettor has to play with.",
    r"(?i)\btags\b": "Tags are the points that a card counter adds up, one for each card seen.",
    r"(?i)\bcorrelation\b": "A correlation of 1 would mean that the points follow the cards' "
    "effects perfectly.",
}
_NATURAL = r"(?i)\bnaturals?\b"


def _natural(games: Sequence[Game]) -> str:
    naturals = {frozenset(game.tableau.naturals) for game in games}
    if len(naturals) == 1 and (totals := naturals.pop()):
        return (
            f"A natural is a total of {totals_in_words(totals)} in a side's first two cards, "
            "which ends the hand."
        )
    return "A natural is a two-card total that ends the hand at once, where a game has such totals."


def _words_of(table: Table) -> list[Cell]:
    cells = (cell for column in table.columns for cell in column.cells)
    words = [cell for cell in cells if not isinstance(cell, Figure | Formula)]
    return [table.title, *table.lead, *table.headings, *words, *table.notes]


def with_terms_explained(report: Report, games: Sequence[Game]) -> Report:
    """The report for readers, with each term's meaning beside the part that first uses it."""
    unexplained = _MEANINGS | {_NATURAL: _natural(games)}

    def first_used_in(texts: Iterable[Cell]) -> list[str]:
        lines = "\n".join(map(str, texts))
        used = [term for term in unexplained if re.search(term, lines, re.MULTILINE)]
        return [unexplained.pop(term) for term in used]

    facts = (text for fact in report.facts for text in fact)
    terms = [*report.terms, *first_used_in([report.title, *report.lead, *report.terms, *facts])]
    tables = []
    for table in report.tables:
        # The page's own notes come after its last table.
        notes = report.notes if table is report.tables[-1] else ()
        own = first_used_in([*_words_of(table), *notes])
        # The rules say what a natural is in their own words.
        is_said = table.section is Section.RULES
        tables.append(
            replace(table, terms=[it for it in own if not (is_said and it == _natural(games))])
        )
    return replace(report, terms=terms, tables=tables)
