"""Whether printed text bears out guessed templates: every card and result is used just once."""

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs import roles
from exact.logs.guess import money
from exact.logs.guess.rows import go_round_in_turn
from exact.logs.guess.sample import GOOD_FIT, Sample
from exact.logs.guess.shapes import shapes_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Order, RowKind
from exact.logs.ledger import Account, Doubt, Question
from exact.logs.read.order import whole_numbers
from exact.logs.sources.records import Lines, Records

# Two fair hands running have the same totals 1 time in 80. In 3 hands in 8, no card is drawn.
OFTEN_AGAIN = 0.1
_OF_EVERY_HAND = ("coup", "winner", *roles.HAND_ROLES, *roles.TOTAL_ROLES)
_NUMBERS_SKIP = "the hand numbers skip; if that is right, delete the layout's `proposal` line"


def _ask_about(records: Records, are_odd: Array, problem: str) -> None:
    for line, text in records.as_lines(are_odd & (np.cumsum(are_odd) == 1)):
        raise Question.at(line, text, problem)


def _share_shown_again(sample: Sample) -> float:
    """Of the hands, those whose cards or totals begin as those of the hand before do."""
    sides = roles.HAND_ROLES if {*roles.HAND_ROLES} <= {*sample.names} else roles.TOTAL_ROLES
    is_again = pl.all_horizontal(pl.col(it).str.starts_with(pl.col(it).shift()) for it in sides)
    return float(sample.records.fields.select(is_again.fill_null(False).mean()).item())


class TemplateCheck:
    """Takes a text's parts in order, and raises a `Question` at the first thing that is amiss.

    The templates of a draft come from the user's file. There, what cannot spoil the other hands
    only bars a pass: a gap in the numbers, or a stray line where each hand is whole on one line.
    """

    def __init__(self, layout: Layout, account: Account, is_a_draft: bool) -> None:
        self._layout, self._account, self._is_a_draft = layout, account, is_a_draft
        self._has_winners_alone = (
            layout.columns.keys() == {"winner"} and layout.row is not RowKind.SHOE
        )
        self._last_number, self._surplus = np.nan, dict[str, int]()
        self.doubts: list[Doubt] = []

    def check_sample(self, sample: Sample) -> None:
        layout = self._layout
        if self._has_winners_alone and self._is_a_draft:
            raise Question("the draft reads only winners, so it may miss hands unnoticed")
        if self._has_winners_alone and go_round_in_turn(sample.winners("winner")):
            raise Question("Banker, Player and Tie come in turn, as they would in a summary")
        has_both_sides = any(
            {*it} <= {*sample.names} for it in (roles.HAND_ROLES, roles.TOTAL_ROLES)
        )
        are_unmarked = has_both_sides and not layout.has_any("winner", "coup")
        if are_unmarked and _share_shown_again(sample) > OFTEN_AGAIN:
            raise Question("many hands are like the hand before, so each may be shown twice")
        if min(money.payout_fit(sample, layout), money.bankroll_fit(sample, layout)) < GOOD_FIT:
            raise Question("the money seldom fits the hands, so the draft may misread it")

    def check(self, lines: Records, hands: Records, strays: Lines) -> None:
        """`lines` were folded into `hands`. `strays` are the lines that nothing accounts for."""
        layout = self._layout
        has_a_line_a_hand = hands.spans is None or bool((hands.spans == 1).all())
        is_lenient = self._is_a_draft and layout.has("winner") and has_a_line_a_hand
        if len(strays) and not is_lenient:
            raise shapes_of(strays.head(1), layout)[0].question()
        if (damaged := self._account.examples) and not is_lenient:
            raise Question(f"line {damaged[0].line} starts no whole hand: {damaged[0].text}")
        for role in filter(layout.has, _OF_EVERY_HAND):
            lacks = hands.column(role).is_null().to_numpy()
            _ask_about(hands, lacks, f"starts a hand with no {role}, though other hands have it")
        self._check_none_replaced(lines, hands)
        if not layout.has_any("winner", *roles.HAND_ROLES):
            totals = np.array([whole_numbers(hands.column(it)) for it in roles.TOTAL_ROLES])
            _ask_about(hands, totals.max(axis=0) > 9, "has a number over 9, so it may be no hand")
        if layout.has("coup") and (gaps := self._gaps(hands.column("coup"))).any():
            problem = "has a hand number that is not one more than the last"
            if not self._is_a_draft:
                _ask_about(hands, gaps, problem)
            self.doubts = [Doubt(_NUMBERS_SKIP)]

    def _check_none_replaced(self, lines: Records, hands: Records) -> None:
        """The last hand of a part waits for the next, so the counts are compared at the end."""
        for role in {*_OF_EVERY_HAND, *roles.WAGER_ROLES, "loss"} & self._layout.columns.keys():
            surplus = lines.column(role).count() - hands.column(role).count()
            self._surplus[role] = self._surplus.get(role, 0) + surplus
        for role in sorted(self._surplus) if lines.is_last else ():
            if self._surplus[role] > 0:
                raise Question(f"some hands give their {role} twice, and only the last was read")

    def _gaps(self, cells: pl.Series) -> Array:
        """A hand's number must be one more than the last, or start a new count at 0 or 1."""
        numbers = np.append(self._last_number, whole_numbers(cells))
        self._last_number, earlier, later = numbers[-1], numbers[:-1], numbers[1:]
        if self._layout.order is Order.NEWEST_FIRST:
            earlier, later = later, earlier
        starts_again = (later <= 1) & (later < earlier)
        gaps: Array = (later != earlier + 1) & ~starts_again & ~np.isnan(earlier + later)
        return gaps
