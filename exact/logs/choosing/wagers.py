"""Which fields hold the wagers, and how their amounts are written."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.logs.amounts import as_floats, plain_amounts
from exact.logs.bets import bet_named, is_no_wager
from exact.logs.choosing.sample import NONE, Offers
from exact.logs.headings import WAGER_ROLES, WEAK, wager_name
from exact.logs.options import ReadingOptions
from exact.logs.reading import Reading, Unused, WagerFields
from exact.logs.spellings import TIE, read_winner
from exact.rules.game import Game
from exact.rules.rebate import Rebate

_FITS = 0.8
_LEAST_WAGERS = 3  # fewer filled cells are a setting or a sum, not a wager a hand


def _is_near(ratios: Array, *spans: tuple[float, float]) -> Array:
    near: Array = np.any([(low - 0.01 < ratios) & (ratios < high + 0.01) for low, high in spans], 0)
    return near


def _plausible(ratios: Array, sides: Array, outcomes: Array, game: Game) -> Array:
    """Whether a payout per unit staked is of the right size under any rules, right or wrong.

    So the choice of fields and notation never turns on a commission or a price.
    """
    # A fee or a rebate moves every payout a little, and a multiplier a win by any amount.
    shift = float(
        max((it.fee + (it.rebate or Rebate(0)).rate for it in game.bets.values()), default=0)
    )
    most = np.inf if game.multipliers else 1
    lost = _is_near(ratios, (-1 - shift, -1 + shift), (-shift, shift))
    won = np.where(sides == TIE, _is_near(ratios, (4, 20 * most)), _is_near(ratios, (0, 2 * most)))
    pushed = lost | _is_near(ratios, (1 - shift, 1 + shift))
    known = np.select([sides == outcomes, outcomes == TIE], [won, pushed], lost)
    return np.where((sides == NONE) | (outcomes == NONE), lost | (ratios > 0.4), known)


class WagerChoice:
    def __init__(self, offers: Offers, options: ReadingOptions, outcomes: Array | None) -> None:
        self._offers, self._sample, self._options = offers, offers.sample, options
        self._outcomes = np.full(offers.sample.size, NONE) if outcomes is None else outcomes
        self.amounts = cache(self._amounts)

    def _amounts(self, name: str, decimal_comma: bool) -> Array:
        return as_floats(plain_amounts(self._sample.series(name), decimal_comma))

    def holds_amounts(self, name: str) -> bool:
        read = max(np.isfinite(self.amounts(name, comma)).sum() for comma in (False, True))
        return bool(read and 2 * read >= len(self._sample.filled(name)))

    def _holds_bets(self, name: str, rank: int) -> bool:
        def is_known(cell: str) -> bool:
            return is_no_wager(cell) or bet_named(cell, self._options) is not None

        if not self._sample.filled(name):
            return False
        return self._sample.share(name, is_known) >= 0.5 or (
            rank < WEAK and not self.holds_amounts(name)
        )

    def candidates(self, role: str) -> list[tuple[int, str]]:
        if role in self._offers.taken:
            return [(-1, self._offers.taken[role])]
        least = min(_LEAST_WAGERS, self._sample.size) if self._sample.table.has_events else 1
        ranked = self._offers.headed(role)
        if role == "bet" and not ranked and (self.candidates("stake") or self.candidates("payout")):
            ranked = [(WEAK, name) for name in self._offers.unnamed()]
        return [
            (rank, name)
            for rank, name in ranked
            if len(self._sample.filled(name)) >= least
            and (self._holds_bets(name, rank) if role == "bet" else self.holds_amounts(name))
        ]

    def stakes(self, wager: WagerFields) -> Array:
        if wager.stake:
            return self.amounts(wager.stake, wager.decimal_comma)
        return np.full(self._sample.size, float(wager.usual_stake or "nan"))

    def _fit(self, wager: WagerFields, payouts: Array | None = None) -> float:
        """Of the rows with a stake, the share that is read, with a payout of plausible size."""
        sample, stakes = self._sample, self.stakes(wager)
        staked = np.array(
            [
                bool(cell)
                for cell in sample.cells.get(
                    wager.stake or wager.payout or wager.bet or "", "x" * sample.size
                )
            ]
        )
        staked &= stakes != 0
        if not wager.payout:
            return float(np.isfinite(stakes[staked]).mean()) if staked.any() else 0
        if payouts is None:
            payouts = self.amounts(wager.payout, wager.decimal_comma)
        names = sample.cells[wager.bet] if wager.bet else [wager.usual_bet or ""] * sample.size
        known = {name: read_winner(name, self._options.codes) for name in set(names)}
        sides = np.array([NONE if known[name] is None else known[name] for name in names])
        staked &= np.isfinite(stakes) | np.isfinite(payouts)
        with np.errstate(all="ignore"):
            fits = _plausible(payouts / stakes, sides, self._outcomes, self._options.game)
        return float(fits[staked].mean()) if staked.any() else 0

    def _every_loss(self, payout: str | None, decimal_comma: bool) -> str | None:
        """Where all the losses are alike, that is the stake."""
        paid = self.amounts(payout, decimal_comma) if payout else np.zeros(0)
        losses = -paid[paid < 0]
        if any(bet.fee or bet.rebate for bet in self._options.game.bets.values()):
            return None
        return f"{losses[0]:.15g}" if len(losses) > 20 and len({*losses}) == 1 else None

    def _is_running_sum(self, wager: WagerFields) -> bool:
        assert wager.payout
        steps = np.diff(self.amounts(wager.payout, wager.decimal_comma), prepend=0)
        return self._fit(wager, steps) > self._fit(wager) + 0.2

    def _best(
        self, ranked: dict[str, list[tuple[int, str]]], bet: str | None
    ) -> WagerFields | None:
        """The fields and notation that fit best; of those that fit alike, the surest headings."""
        stake, scored = self._options.stake, []
        choices: list[Any] = [ranked[role][:4] or [(0, None)] for role in WAGER_ROLES]
        for *chosen, comma in product(*choices, (False, True)):
            ranks, names = zip(*chosen, strict=True)
            usual = stake or (None if names[1] else self._every_loss(names[2], comma))
            wager = WagerFields(names[0], names[1], names[2], bet, usual, comma)
            is_whole = (wager.bet or bet) and (wager.stake or usual)
            if is_whole and len({*wager.named.values()}) == len(wager.named):
                scored.append((round(self._fit(wager), 2), -sum(ranks), max(ranks), wager))
        if not scored:
            return None
        fit, _, rank, wager = max(scored, key=lambda each: each[:2])
        if wager.payout and rank >= 0 and self._is_running_sum(wager):
            return self._best(ranked | {"payout": []}, bet)
        # What prose calls a win may or may not hold the stake, so it must prove itself.
        is_sure = rank < WEAK and self._sample.table.noun != "value" and not (bet and not wager.bet)
        if fit >= _FITS or is_sure or rank < 0 or (bet and bet == self._options.bet):
            return wager
        return self._best(ranked | {"payout": []}, bet) if wager.payout and wager.stake else None

    def choose(self) -> Iterator[WagerFields]:
        """Fields like tie_bet and tie_profit are a wager of their own. The rest make up one."""
        rest = {role: self.candidates(role) for role in WAGER_ROLES}
        stems = dict.fromkeys(
            wager_name(name) for rank, name in rest["stake"] or rest["payout"] if rank >= 0
        )
        for stem in filter(None, stems):
            own = {role: [it for it in rest[role] if wager_name(it[1]) == stem] for role in rest}
            is_a_bet = bet_named(stem, self._options) is not None
            if (own["bet"] or (is_a_bet and (len(stems) > 1 or not rest["bet"]))) and (
                len(stems) > 1 or own["payout"] or not rest["payout"]
            ):
                if wager := self._best(own, None if own["bet"] else stem):
                    yield wager
                rest = {role: [it for it in rest[role] if it not in own[role]] for role in rest}
        if wager := self._best(rest, self._options.bet):
            yield wager

    def repeats(self, name: str, wagers: list[WagerFields]) -> bool:
        """Whether an unused field only gives again what is read: net for gross, or a sum."""
        for comma in (False, True):
            own = self.amounts(name, comma)
            stakes = np.nansum([self.stakes(wager) for wager in wagers], axis=0)
            paid = [self.amounts(it.payout, it.decimal_comma) for it in wagers if it.payout]
            net = np.nansum(paid, axis=0) if paid else np.nan * stakes
            same = [stakes, net, -net, net + stakes, net - stakes, np.maximum(net, 0), abs(net)]
            same += [np.maximum(net - stakes, 0), np.maximum(-net, 0)]
            known = np.isfinite(own)
            if any(np.allclose(own[known], each[known], atol=0.006) for each in same):
                return True
            lead = len(self._sample.leading(name))
            steps = np.diff(own[:lead])
            if any(np.mean(abs(steps - it[1:lead]) < 0.02) > 0.9 for it in (net, net - stakes)):
                return True
        return False


def choose_wagers(
    offers: Offers, reading: Reading, options: ReadingOptions, outcomes: Array | None
) -> None:
    """Money that cannot be made into wagers is entered in `reading.unused`."""
    choice, sample = WagerChoice(offers, options, outcomes), offers.sample
    reading.wagers = [
        replace(wager, usual_bet=wager.usual_bet or options.bet) for wager in choice.choose()
    ]
    for wager in reading.wagers:
        for name in wager.named.values():
            offers.drop(name)
        if not wager.stake and not options.stake:
            reading.notes.append(f"the stake is taken to be {wager.usual_stake}, as every loss is")
        if wager.decimal_comma:
            reading.notes.append("amounts are written like 1.000,50")
    given = [offers.taken.pop(role) for role in WAGER_ROLES if role in offers.taken]
    offers.free += [] if reading.wagers else given
    lacking = {"bet": "--bet NAME", "stake": "--stake N"}
    wanted = [
        option
        for role, option in lacking.items()
        if not getattr(options, role) and not choice.candidates(role)
    ]
    remedy = f"give {' and '.join(wanted)}" if wanted and not reading.wagers else ""
    for role in ("stake", "payout"):
        for rank, name in offers.headed(role):
            amounts = choice.amounts(name, False)
            is_money = choice.holds_amounts(name) and not (amounts[np.isfinite(amounts)] == 0).all()
            is_setting = name in sample.quiet and reading.wagers
            if (
                rank == WEAK
                or not is_money
                or is_setting
                or len(sample.filled(name)) < _LEAST_WAGERS
            ):
                continue
            if not (reading.wagers and choice.repeats(name, reading.wagers)):
                reading.unused[name] = Unused("wagers", remedy)
