"""Whether guessed templates account for a printed text: each hand has each field once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs import roles
from exact.logs.guess import money
from exact.logs.guess.rows import go_round_in_turn
from exact.logs.guess.sample import GOOD_FIT, Sample
from exact.logs.guess.unread import FEWEST_ROWS, moves_with
from exact.logs.layout import Layout
from exact.logs.layout_values import Row
from exact.logs.ledger import Account, Bearing, Doubt
from exact.logs.options import ReadingOptions
from exact.logs.read.decoding import has_results
from exact.logs.read.folding import Folder
from exact.logs.read.naming import with_field_names
from exact.logs.read.order import whole_numbers
from exact.logs.sources.printed import printed_records
from exact.logs.sources.records import Lines, Records
from exact.logs.summaries.counts import Counts
from exact.logs.templates import roles_in
from exact.logs.words import TIE, has_any
from exact.rules.coups import OUTCOMES, SIDES

FEWEST_BARE_HANDS = 4  # with no cards, fewer could be the lines of a summary
NO_TIE_BY_CHANCE = 60  # so many hands have no tie only once in 400 times
_CORE = ("coup", "winner", *roles.HAND_ROLES, *roles.TOTAL_ROLES)


def _lack(hands: Records, among: Sequence[str] = _CORE) -> Array:
    """The hands that lack one of those roles, where other hands have it."""
    nulls = [
        hands.column(role).is_null().to_numpy() for role in among if hands.column(role).count()
    ]
    lack: Array = np.any([np.zeros(len(hands), bool), *nulls], axis=0)
    return lack


class Trial:
    """A text's first lines, as a layout reads them."""

    def __init__(self, lines: Lines, layout: Layout, options: ReadingOptions, file: str) -> None:
        self._lines, self.layout = lines, with_field_names(layout, ())
        self.records = printed_records(lines, self.layout)  # a line each
        self.hands = Folder(self.layout).fold(replace(self.records, is_last=True))
        self._sample = Sample(self.hands, options, file, len(self.hands))
        self._hand_of_line = np.searchsorted(self.hands.lines, self.records.lines, "right") - 1

    def _twice(self, role: str, must_differ: bool = True) -> Array:
        """The hands that give a role twice."""
        cells = self.records.column(role).str.to_lowercase()
        given = pl.DataFrame({"hand": self._hand_of_line, "cell": cells}).drop_nulls()
        hands = (given.unique() if must_differ else given)["hand"].to_numpy()
        return np.bincount(hands, minlength=len(self.hands)) > 1

    def _last_line(self, role: str) -> Array:
        """For each hand, the last line that gives the role, or 0."""
        lines = np.zeros(len(self.hands), int)
        gives = self.records.column(role).is_not_null().to_numpy()
        np.maximum.at(lines, self._hand_of_line[gives], self.records.lines[gives])
        return lines

    def merit(self) -> int:
        """The whole hands, less the broken ones. The last may only have been cut short."""
        is_broken = _lack(self.hands) | self._twice("winner") | self._twice("coup")
        return int((~is_broken).sum() - is_broken[:-1].sum())

    def unsound_roles(self) -> list[str]:
        """Totals that a later card outdates, and a bankroll that ignores the hands."""
        unsound: list[str] = []
        for side in SIDES:
            total = self._last_line(f"{side}_total")
            if ((total > 0) & (total < self._last_line(f"{side}_card"))).any():
                unsound += roles.TOTAL_ROLES
        if self.layout.has("bankroll") and not self.layout.every_wager:
            amounts = self._sample.amounts("bankroll", self.layout)
            if not moves_with(amounts, money.outcomes_of(self._sample, self.layout)):
                unsound.append("bankroll")
        return unsound

    def lists_hands(self) -> bool:
        """A summary has lines like "Banker: 7" and "458 Banker wins" too."""
        layout = self.layout
        if not has_results(layout) or layout.has(*roles.HAND_ROLES):
            return has_results(layout)
        is_bare = not layout.has("winner", *roles.TOTAL_ROLES)
        is_few = is_bare and len(self.hands) < FEWEST_BARE_HANDS
        are_in_turn = go_round_in_turn(money.outcomes_of(self._sample, layout))
        have_numbers = self.records.texts(np.arange(len(self.records))).str.contains(r"\d").all()
        return not (have_numbers and (is_few or are_in_turn))

    def _winners_said(self, template: str) -> set[str]:
        layout = replace(self.layout, lines=(template,), starts=None, ends=None)
        return set(printed_records(self._lines, layout).column("winner").str.to_lowercase())

    def _money_is_unsure(self) -> bool:
        layout, sample = self.layout, self._sample
        has_no_start = layout.starts is None and len(self.records) > len(self.hands)
        may_stray = has_no_start and _lack(self.hands, ("bet", "stake"))[:-1].any()
        is_twice = any(self._twice(role, False).any() for role in (*roles.WAGER_ROLES, "loss"))
        fits = [money.payout_fit(sample, layout), money.bankroll_fit(sample, layout)]
        return bool(may_stray or is_twice or min(fits) < GOOD_FIT)

    def doubts(self) -> Iterator[Doubt]:
        layout, sample = self.layout, self._sample
        if layout.row is Row.SHOE or not len(self.hands):
            return
        if (is_twice := self._twice("winner")).any():
            yield sample.doubt("some hands name two winners", Bearing.EVERYTHING, is_twice)
        winners = self.hands.column("winner").drop_nulls().str.to_lowercase()
        wording = re.sub(r"\{\w*\}", " ", " ".join(layout.lines or ()))
        names_others = has_any(wording, {*OUTCOMES})
        if len(winners) > FEWEST_ROWS and winners.n_unique() == 1 and names_others:
            text = "every hand has the same winner, so that word may be only a label"
            yield sample.doubt(text, Bearing.EVERYTHING)
        if [role for role in _CORE if layout.has(role)] == ["winner"]:  # nothing else marks a hand
            wordings = [it for it in layout.lines or () if "winner" in roles_in(it)]
            said = list(map(self._winners_said, wordings))
            if sum(map(len, said)) > len(set().union(*said)):
                text = f"{quoted(wordings[0])} and {quoted(wordings[1])} may tell of one hand twice"
                yield sample.doubt(text, Bearing.RATES)
        if layout.every_wager and self._money_is_unsure():
            text = "the money may not have been read with the right hands or signs"
            yield sample.doubt(text, Bearing.MONEY)


def doubts_about_hands(hands: Records, options: ReadingOptions, file: str) -> Iterator[Doubt]:
    """For each part of the text: whether its hands are whole, and their numbers run on."""
    sample, is_lacking = Sample(hands, options, file, len(hands)), _lack(hands)
    is_lacking[-1:] &= not hands.is_last  # the run may have been stopped there
    if is_lacking.any():
        yield sample.doubt(
            "some hands lack a part that others have", Bearing.EVERYTHING, is_lacking
        )
    steps = np.diff(whole_numbers(hands.column("coup")), prepend=np.nan)
    if (steps < 0).sum() > (steps > 0).sum():
        steps = -steps
    if (is_odd := (steps == 0) | (steps > 1)).any():
        yield sample.doubt("the hands' numbers do not run on", Bearing.RATES, is_odd)


def doubts_about_strays(
    layout: Layout, account: Account, listed: Counts, remarks: int
) -> Iterator[Doubt]:
    """At the end: whether the lines that were not read could be hands, or parts of them.

    `remarks` counts the lines that were taken for titles, remarks or a summary.
    """
    entries = account.entries
    if entries.unreadable and entries.used > entries.hands:
        text = "some lines fit no template, and may belong to the hands beside them"
        yield Doubt(text, Bearing.EVERYTHING, account.examples)
    elif entries.unreadable:
        yield Doubt(
            "some lines fit no template, and may be hands", Bearing.NOTHING, account.examples
        )
    has_no_ties = not listed.counts[TIE] and listed.hands > NO_TIE_BY_CHANCE
    could_hide_ties = layout.skip or remarks * NO_TIE_BY_CHANCE > listed.hands
    if has_no_ties and could_hide_ties and not layout.no_ties:
        text = "no tie was read, so a skipped line may announce one; if none does, give --no-ties"
        yield Doubt(text, Bearing.RATES)
