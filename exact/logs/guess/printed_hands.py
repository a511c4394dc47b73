"""Printed hands must bear out guessed templates: every hand has the same roles, each once."""

from collections import Counter

import numpy as np
import polars as pl

from exact.logs import roles
from exact.logs.guess import money
from exact.logs.guess.columns import TableGuess
from exact.logs.guess.rows import go_round_in_turn
from exact.logs.guess.sample import GOOD_FIT, Sample
from exact.logs.guess.shapes import shapes_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Order, RowKind
from exact.logs.ledger import Account, Doubt, Question
from exact.logs.read.cards import has_cards
from exact.logs.read.decoding import Decoder
from exact.logs.read.order import whole_numbers
from exact.logs.sources.records import Lines, Records
from exact.rules.cards import ABSENT
from exact.rules.coups import outcome_of

# Two fair hands running have the same totals 1 time in 80. In 3 hands in 8, no card is drawn,
# and in 1 hand in 4 the third cards change the winner.
_OFTEN = 0.1
_OF_EVERY_HAND = ("coup", "winner", *roles.HAND_ROLES, *roles.TOTAL_ROLES)
_NUMBERS_SKIP = "the hand numbers skip; if that is right, delete the layout's `proposal` line"


def _may_be_opening_totals(sample: Sample, layout: Layout) -> bool:
    """Whether many winners differ from the totals, but only where those totals would draw."""
    if has_cards(layout) or not layout.has("winner", *roles.TOTAL_ROLES):
        return False
    game = sample.options.game
    decoded = Decoder(layout, game).decode(sample.records, Account("", ""))
    hands = decoded.hands.where(decoded.is_good)
    assert hands.totals is not None
    player, banker = totals = hands.totals.clip(0, 9)
    differ = hands.outcomes != outcome_of(*totals)
    draws = game.tableau.player_hits(player, banker)
    draws |= game.tableau.banker_hits(player, banker, ABSENT)
    return bool(differ.sum() > _OFTEN * len(hands) and draws[differ].all())


def _check_sample(sample: Sample, layout: Layout, is_a_draft: bool) -> None:
    has_winners_alone = layout.columns.keys() == {"winner"} and layout.row is not RowKind.SHOE
    sides = [it for it in (*roles.HAND_ROLES, *roles.TOTAL_ROLES) if it in sample.names][:2]
    if sides and not layout.has_any("winner", "coup"):
        is_again = pl.all_horizontal(pl.col(it).str.starts_with(pl.col(it).shift()) for it in sides)
        if sample.records.fields.select(is_again.sum()).item() > _OFTEN * len(sample):
            raise Question("many hands are like the hand before, so each may be shown twice")
    if _may_be_opening_totals(sample, layout):
        raise Question(
            "the totals may be those before the third cards, as they often differ from the winner; "
            "if so, write {number} for them in the draft"
        )
    if has_winners_alone and (is_a_draft or go_round_in_turn(sample.winners("winner"))):
        raise Question("winners alone may be those of a summary, or may leave out some hands")
    if min(money.payout_fit(sample, layout), money.bankroll_fit(sample, layout)) < GOOD_FIT:
        raise Question("the money seldom fits the hands, so the draft may misread it")


class PrintedHands:
    """Takes a text's parts in order, and raises a `Question` at the first thing that is amiss.

    The templates of a draft come from the user's file. There, what cannot spoil the other hands
    only bars a pass: a gap in the numbers, or a stray line where each hand is whole on one line.
    """

    def __init__(self, guess: TableGuess, account: Account, stated: Layout) -> None:
        self._guess, self._account, self._is_a_draft = guess, account, stated.has_templates
        self._last_number, self._surplus = np.nan, Counter[str]()
        if guess.layout.lines != ():
            _check_sample(guess.sample, guess.layout, self._is_a_draft)

    def check(self, lines: Records, hands: Records, strays: Lines) -> None:
        """`lines` were folded into `hands`. `strays` are the lines that nothing accounts for."""
        layout = self._guess.layout
        has_a_line_a_hand = hands.spans is None or bool((hands.spans == 1).all())
        if not (self._is_a_draft and layout.has("winner") and has_a_line_a_hand):
            for shape in shapes_of(strays.head(1), layout):
                raise shape.question()
            for damaged in self._account.examples:
                raise Question(f"line {damaged.line} starts no whole hand: {damaged.text}")
        for role in filter(layout.has, _OF_EVERY_HAND):
            lacks = hands.column(role).is_null().to_numpy()
            hands.ask_about(lacks, f"starts a hand with no {role}, though other hands have it")
        # The last hand of a part waits for the next, so the counts are compared at the end.
        for role in filter(layout.has, (*_OF_EVERY_HAND, *roles.WAGER_ROLES, "loss")):
            self._surplus[role] += lines.column(role).count() - hands.column(role).count()
            if lines.is_last and self._surplus[role] > 0:
                raise Question(f"some hands give their {role} twice, and only the last was read")
        if layout.has("coup"):
            self._check_numbers_run_on(hands)

    def _check_numbers_run_on(self, hands: Records) -> None:
        """A hand's number must be one more than the last, or start a new count at 0 or 1."""
        numbers = np.append(self._last_number, whole_numbers(hands.column("coup")))
        self._last_number, earlier, later = numbers[-1], numbers[:-1], numbers[1:]
        if self._guess.layout.order is Order.NEWEST_FIRST:
            earlier, later = later, earlier
        starts_again = (later <= 1) & (later < earlier)
        skips = (later != earlier + 1) & ~starts_again & ~np.isnan(earlier + later)
        if self._is_a_draft and skips.any():
            self._guess.doubts.append(Doubt(_NUMBERS_SKIP))
        else:
            hands.ask_about(skips, "has a hand number that is not one more than the last")
