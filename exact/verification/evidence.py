"""One pass over the hands: every check is fed, and everything to be tested is counted."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.engine.schemes import not_offered
from exact.logs.cells.cards import NO_CARD
from exact.logs.hands import WITH_CARDS, WITH_TOTALS, Hands
from exact.logs.log import Batch, FileEnd, FileStart, Log
from exact.logs.read.joins import Disagreement
from exact.logs.summaries.claims import MoneyClaims
from exact.logs.summaries.counts import Counts, Miscount
from exact.rules.bet import Bet
from exact.rules.cards import Detail
from exact.rules.coups import THIRD_SLOTS, Coups
from exact.verification.checks.coups import CoupChecks, coups_of
from exact.verification.checks.order import OrderChecks
from exact.verification.checks.repeats import RepeatedShoes
from exact.verification.checks.settlement import rows_by_winner, rows_met, totals_cell
from exact.verification.checks.shoes import CardChecks
from exact.verification.fair_game import TOTALS, WINNERS, FairGame
from exact.verification.findings import Findings
from exact.verification.money.claims import LogTotals
from exact.verification.money.money_checks import MoneyChecks

LAGS = (1, 2)
PAIRS = Bet("pairs", [("player.pair and banker.pair", 1), ("player.pair", 1), ("banker.pair", 1)])
# Hands of one shoe depend a little on each other, so a shoe is less surprising than the sum of its
# hands. Cards are too, and a log may sort them: each is counted as one choice in three.
_SURPRISE_MARGIN = 0.9
_CARD_SURPRISE = float(np.log(3))


class Evidence:
    """All that the checks have found and counted. `take` is given each batch of the log in turn."""

    def __init__(
        self, log: Log, fair: FairGame, round_to: Fraction | None = None, top_ups: bool = False
    ) -> None:
        self.fair, self.findings, self.ledger = fair, Findings(), log.ledger
        self.coups = CoupChecks(fair.game, self.findings)
        self.money = MoneyChecks(fair, log.options, round_to, top_ups, self.findings)
        self.claims: list[tuple[MoneyClaims, LogTotals]] = []
        self.order = OrderChecks(fair)
        self.cards = CardChecks(fair.game, fair.shoe, self.findings)
        self.repeats = RepeatedShoes()
        self.hands = self.most_cards_a_shoe = 0
        self.skips = 0  # places where hands are missing
        self._cut_hands = 0
        self.given: Counter[str] = Counter()  # hands for which the log gave each thing
        self.gaps: Counter[str] = Counter()  # and for which it did not, among those
        self.winners = np.zeros(3, dtype=object)
        self.rounding = 0.0  # of winners that were given as shares
        self.totals = np.zeros(100, dtype=object)
        self.pairs = np.zeros(4, dtype=object)
        self.bet_rows = {
            name: np.zeros(len(bet.nets), object) for name, bet in fair.game.bets.items()
        }
        self.successions = {lag: np.zeros((3, 3), dtype=np.int64) for lag in LAGS}
        self._recent = np.zeros((2, 0), dtype=np.int8)  # winners, and whether each follows a gap
        self._file, self._before_file = "", LogTotals()

    def take(self, batch: Batch) -> None:
        match batch:
            case FileStart():
                self._file, self._before_file = batch.name, self._totals()
            case Hands():
                self._add_hands(batch)
            case Counts():
                self._add_counts(batch)
            case MoneyClaims():
                self._add_claims(batch)
            case Miscount():
                self._add_miscount(batch)
            case Disagreement():
                self._add_disagreement(batch)
            case FileEnd():
                self._end_file()

    @property
    def has_rates(self) -> bool:
        """Hands that were dealt from given stacks are not random, so no rate is tested then."""
        return bool(self.hands) and not self.given["stacks"]

    @property
    def missing_hands(self) -> int:
        """Hands that were dealt, and that might have been anything."""
        return self.ledger.missing_hands + self._cut_hands

    @property
    def picked(self) -> float:
        """Roughly the share of hands that lie in shoes where the log skips some hands."""
        if self.fair.no_ties or self.fair.shoe.infinite or not self.hands:
            return 0
        skips = max(self.skips - self.ledger.unreadable, 0)
        return min(skips * self.fair.hands_a_shoe / self.hands, 1)

    @property
    def unread(self) -> float:
        """The share of hands that could not be read, and so might have been anything."""
        return self.missing_hands / (self.hands + self.missing_hands)

    def share_without(self, fact: str) -> float:
        """The share of hands that are unread, or lack "cards" or "totals" where others have them.

        A log may give the cards only of some kinds of hand, so those need not be a fair sample.
        """
        missing = self.missing_hands + self.gaps[fact]
        return missing / (max(self.given[fact], 1) + missing)

    def _count_winners(self, counts: Array) -> None:
        if self.fair.no_ties and counts[2]:
            raise InputError(
                Option("no_ties", True), " was given, but the log has ties; leave it out"
            )
        self.winners += counts
        self.hands += int(counts.sum())

    def _add_counts(self, counts: Counts) -> None:
        self._count_winners(by_outcome := np.array(counts.counts, dtype=object))
        self.rounding = max(self.rounding, counts.rounding)
        for name, bet in self.fair.game.bets.items():
            if bet.offered is None and (rows := rows_by_winner(self.fair.game, bet)) is not None:
                np.add.at(self.bet_rows[name], rows, by_outcome)

    def _add_miscount(self, miscount: Miscount) -> None:
        reported, found = miscount.reported, miscount.found
        message = f"the log reports Banker/Player/Tie as {reported}, but its hands come to {found}"
        finding = self.findings.of("winner", "winner-tally", message)
        finding.count, finding.file = finding.count + 1, finding.file or self._file

    def _add_disagreement(self, found: Disagreement) -> None:
        self.findings.add(
            "winner",
            "winner-tables",
            "two tables disagree about the same hand",
            np.arange(len(found.rows)),
            lambda row: found.rows.example(
                row, f"but the other table has {found.others.described(row)}"
            ),
        )

    def _add_claims(self, claims: MoneyClaims) -> None:
        """Hold claims against their own file, or typed ones against all that was read."""
        now, since = self._totals(), self._before_file
        rows = {name: rows - since.rows.get(name, 0) for name, rows in now.rows.items()}
        staked = {
            it: own for it, sum_ in now.staked.items() if (own := sum_ - since.staked.get(it, 0))
        }
        won = {name: now.won[name] - since.won.get(name, 0) for name in staked}
        self.claims.append(
            (claims, replace(now, hands=now.hands - since.hands, rows=rows, staked=staked, won=won))
        )

    def _totals(self) -> LogTotals:
        self.money.catch_up()
        rows = {name: rows.copy() for name, rows in self.bet_rows.items()}
        is_whole = self.money.is_whole and not self.missing_hands
        return LogTotals(
            self.hands,
            rows,
            self.rounding,
            dict(self.money.staked),
            dict(self.money.won),
            is_whole,
        )

    def _is_faulty(self, hands: Hands) -> bool:
        """Whether any of the hands breaks a rule. Nothing is recorded."""
        findings = Findings()
        for part in hands.by_depth():
            self._check(part, CoupChecks(self.fair.game, findings))
        return bool(findings.listed())

    def _add_hands(self, hands: Hands) -> None:
        if hands.may_be_cut and self._is_faulty(hands):
            self.findings.add_cut_rows(np.arange(len(hands)), hands.example)
            self._cut_hands += len(hands)
            return
        if hands.stacks is not None and (hands.stacks == NO_CARD).all():
            hands = replace(hands, stacks=None)
        self.money.add(hands)
        self._count_winners(hands.winner_counts)
        self.skips += 0 if hands.follows_gap is None else int(hands.follows_gap.sum())
        hands = replace(hands, wagers=(), net=None)
        if len(hands := hands if hands.repeats is None else hands.where(~hands.repeats)):
            for part in hands.by_depth():
                self._tally(*self._check(part, self.coups))
            if hands.counts is None and hands.stacks is None:
                self._add_order(hands)

    def _check(self, hands: Hands, checks: CoupChecks) -> tuple[Hands, Coups | None]:
        """Check each hand by itself, and return those that have a whole hand of cards."""
        if hands.winners is None and hands.totals is None and hands.cards is None:
            return hands, None
        hands = hands.where(checks.check_cards(hands))
        coups = None if hands.cards is None else coups_of(hands, self.fair.game)
        checks.check(hands, coups)
        return hands, coups

    def _tally(self, hands: Hands, coups: Coups | None) -> None:
        if not len(hands):
            return
        game, size = (
            self.fair.game,
            len(hands) if hands.counts is None else sum(hands.counts.tolist()),
        )
        if hands.counts is None and hands.stacks is None:
            self.cards.check(hands)
        totals = coups.totals if coups else hands.totals
        if totals is not None:
            self.totals += hands.tally(totals_cell(*totals), 100)
        if coups and hands.detail >= Detail.RANK:
            self.pairs += hands.tally(PAIRS.conditions.decide(coups), 4)
        for name, bet in game.bets.items():
            if (rows := rows_met(game, bet, hands, coups)) is not None:
                self.bet_rows[name] += hands.tally(rows, not_offered(bet) + 1)[:-1]
        given = {
            "cards": hands.cards,
            "totals": totals,
            "shoes": hands.shoes,
            "pair flags": hands.pairs,
            "stacks": hands.stacks,
        }
        self.given.update({name: size for name, data in given.items() if data is not None})

    def _add_order(self, hands: Hands) -> None:
        """Feed the checks that need the hands in the order in which they were dealt."""
        follows_gap = np.zeros(len(hands), bool) if hands.follows_gap is None else hands.follows_gap
        self._count_successions(hands.outcomes, follows_gap)
        self.given["order"] += len(hands)
        if hands.depths is not None and hands.depths.min() < hands.depths.max():
            self._count_gaps(hands.depths)
            hands = replace(hands, cards=None, totals=None)
        self.order.add(hands)
        if hands.shoes is None:
            return
        dealt = np.full(len(hands), 4 - len(self.fair.game.printed))
        if hands.cards is not None:
            dealt += (hands.cards[list(THIRD_SLOTS)] != NO_CARD).sum(axis=0)
        by_shoe = np.add.reduceat(dealt, hands.shoe_starts)
        self.most_cards_a_shoe = max(self.most_cards_a_shoe, int(by_shoe.max()))
        if not self.repeats.is_full:
            self._add_shoes(hands, ~follows_gap)

    def _count_successions(self, winners: Array, follows_gap: Array) -> None:
        """Count each winner beside the one `lag` hands before, if no hand between is missing."""
        carried = self._recent.shape[1]  # from the batch before
        recent = np.hstack([self._recent, np.array([winners, follows_gap], np.int8)])
        winners, gaps_so_far = recent[0], np.cumsum(recent[1], dtype=np.int32)
        for lag, table in self.successions.items():
            cells = 3 * winners[:-lag] + winners[lag:]
            counts = gaps_so_far[:-lag] == gaps_so_far[lag:]
            counts[: max(carried - lag, 0)] = False  # those were counted with their own batch
            table += np.bincount(cells[counts], minlength=9).reshape(3, 3)
        self._recent = recent[:, -max(LAGS) :]

    def _count_gaps(self, depths: Array) -> None:
        for fact, depth in (("cards", WITH_CARDS), ("totals", WITH_TOTALS)):
            # A column that starts late, or stops early, picks no kind of hand.
            if np.count_nonzero(np.diff(depths >= depth)) > 2:
                self.gaps[fact] += int((depths < depth).sum())

    def _add_shoes(self, hands: Hands, is_telling: Array) -> None:
        """Look for repeated shoes. A hand after a gap may have been picked, so it proves none."""
        if hands.cards is not None:
            contents = np.zeros(len(hands), dtype=np.int64)
            for codes in hands.cards:
                contents <<= 7
                contents += codes
            drawn = (hands.cards >= 0).sum(axis=0, dtype=np.int8) - len(self.fair.game.printed)
            self.repeats.add(hands, contents, _CARD_SURPRISE * drawn * is_telling)
        else:
            totals = hands.totals
            contents = hands.outcomes if totals is None else totals_cell(*totals)
            chances = self.fair.chances(WINNERS if totals is None else TOTALS)
            surprises = -_SURPRISE_MARGIN * np.log(np.where(chances > 0, chances, 1))
            self.repeats.add(hands, contents, surprises[contents] * is_telling)

    def _end_file(self) -> None:
        self._before_file = LogTotals()
        self.cards.end_shoe()
        self.repeats.end_shoe()
        self.order.end_file()
        self.money.end_file()
        self._recent = self._recent[:, :0]
