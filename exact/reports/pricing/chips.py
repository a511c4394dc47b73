"""What `exact odds --chip` shows."""

from collections.abc import Sequence
from fractions import Fraction

from exact.basics.numbers import exact_text
from exact.engine.payouts import BetValue
from exact.reports.cells import Rounding
from exact.reports.parts.measures import names_column
from exact.reports.parts.wording import REBATE_BASES
from exact.reports.report import Column, Table
from exact.rules.chips import DEAD, FREE_BET, MATCH_PLAY, ROLLING_BASIS, Chip

# Attributes of a BetValue.
CHIP_FIGURES = ("chip_value", "chip_coups", "break_even_commission", "house_keeps")
_NAMES = {FREE_BET: "A free bet", MATCH_PLAY: "A match play coupon", DEAD: "A dead chip"}
_RULES = {
    FREE_BET: "A free bet pays its winnings in cash, and is then taken, win or lose.",
    MATCH_PLAY: "Match play is a free bet beside an equal stake of the bettor's own cash. The "
    "coupon is taken, win or lose.",
    DEAD: "A dead chip is staked until it loses, and its wins are paid in cash.",
}


def chip_answer(
    chip: Chip, values: Sequence[BetValue], stake: Fraction | None, rounding: Rounding
) -> list[str]:
    """What the chip is worth on the first bet, and on the best one if that is another."""
    worths = {it.bet.name: it.chip_value for it in values if it.chip_value is not None}
    if not worths:
        return [f"{_NAMES[chip.kind]} is never taken on these bets, so it has no one value."]

    def worth_on(name: str) -> str:
        share = f"{rounding.percent(worths[name])} of its face value"
        if stake is None:
            return share
        return f"{rounding.decimal(worths[name] * stake, 2)} ({share} of {exact_text(stake)})"

    first, best = next(iter(worths)), max(worths, key=worths.__getitem__)
    sentences = [f"{_NAMES[chip.kind]} on {first} is worth {worth_on(first)} in cash."]
    value = next(it for it in values if it.bet.name == first)
    if value.bet.rebate and (kept := value.house_keeps) is not None:
        verb = "keeps" if kept >= 0 else "loses"
        sentences.append(
            f"After the rebate, the house {verb} {rounding.percent(abs(kept))} of each chip."
        )
    if best != first:
        sentences.append(f"It is worth most on {best}: {worth_on(best)}.")
    return [" ".join(sentences)]


def _commission_note(values: Sequence[BetValue]) -> str:
    rebates = [value.bet.rebate for value in values]
    bases = dict.fromkeys(REBATE_BASES[it.on if it else ROLLING_BASIS] for it in rebates)
    rate = (
        "The chip value is before that commission, and what the house keeps is after it."
        if any(rebates)
        else "To see what it keeps at another rate, give that rate as the rebate."
    )
    return (
        f"A rolling commission is a share of {' or '.join(bases)}. At the break-even rate the "
        f"house keeps nothing. {rate}"
    )


def chip_table(
    chip: Chip, values: Sequence[BetValue], stake: Fraction | None, rounding: Rounding
) -> Table:
    """A row for each bet, above the rules by which the chip is played."""
    worths = [value.chip_value for value in values]
    columns = [names_column(values), Column("Chip value", [rounding.decimal(it) for it in worths])]
    if stake is not None:
        cash = [rounding.decimal(worth and worth * stake, 2) for worth in worths]
        columns.append(Column(f"Cash for {exact_text(stake)}", cash))
    has_rebate = any(value.bet.rebate for value in values)
    if chip.kind == DEAD:
        lives = [rounding.decimal(value.chip_coups) for value in values]
        rates = [rounding.percent(value.break_even_commission) for value in values]
        columns += [Column("Hands it lasts", lives), Column("Break-even commission", rates)]
        if has_rebate:
            columns.append(
                Column("House keeps", [rounding.percent(it.house_keeps) for it in values])
            )

    on_push = "A push takes it too." if chip.lost_on_push else "After a push it is staked again."
    notes = [f"{_RULES[chip.kind]} {on_push}"]
    if chip.kind == DEAD:
        notes.append(_commission_note(values))
    elif has_rebate:
        notes.append("A rebate is paid only on the bettor's own cash, and not on the chip.")
    if any(value.bet.fee for value in values):
        notes.append("The fee is paid in cash on every hand, and comes off the chip value.")
    if None in worths:
        notes.append("A row is blank where the bet never takes the chip.")
    return Table("", columns, notes)
