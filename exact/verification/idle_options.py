"""Options that turn out, once the log is read, to apply to nothing or to contradict it."""

from collections.abc import Iterator

from exact.basics.errors import InputError
from exact.basics.messages import Message, Option
from exact.logs.options import ReadingOptions
from exact.logs.summaries.claims import NET
from exact.reading.games import find_bet
from exact.reading.setting import Setting
from exact.verification.evidence import Evidence


def _refuse_other_hands(evidence: Evidence, hands: int) -> None:
    """The number may be that of all the inputs together, or that of each."""
    sizes = [record.hands for record in evidence.ledger.inputs]
    read = evidence.hands or (sum(sizes) if evidence.money.given else 0)
    if read and not read <= hands <= read + evidence.missing_hands and set(sizes) != {hands}:
        raise InputError(
            Option("hands"),
            f" says {hands:,}, but {read:,} hands were read; check that the log is whole, or "
            "leave the option out",
        )


def _idle_options(
    evidence: Evidence, setting: Setting, options: ReadingOptions, top_ups: bool
) -> Iterator[tuple[str, Message]]:
    """Each option that was given to no effect, and why it has none."""
    money, limits = evidence.money, setting.limits
    has_wagers = "wagers" in money.given
    has_payouts = has_wagers and bool(money.given & {"payouts", "net"})
    has_bankroll = "bankroll" in money.given
    figures = [figure for claims, _ in evidence.claims for figure in claims.figures]
    has_sums = any(it.kind == NET for it in figures) or any(it.staked for it, _ in evidence.claims)
    needs_stake = money.has_usual_stake or has_sums or (limits.max_win and figures)

    if options.layout.payout and not has_payouts:
        yield "payout", _not_found("payouts")
    if limits.round_to and not (has_payouts or (has_wagers and has_bankroll)):
        yield "round_to", _not_found("payouts or bankroll")
    if top_ups and not has_bankroll:
        yield "top_ups", _not_found("bankroll")
    if limits.max_win and not (has_wagers or figures):
        yield "max_win", _not_found("wagers or reported results")
    if options.bet and not (money.has_usual_bet or figures):
        no_use = _not_found("wagers or reported results")
        yield "bet", "the log names its own bets" if has_wagers else no_use
    if options.stake and not needs_stake:
        no_use = _not_found("wagers or reported sums")
        yield "stake", "the log gives its own stakes" if has_wagers else no_use
    if evidence.fair.no_ties and not evidence.hands:
        yield "no_ties", "no winners were read"
    if options.layout.encoding and not any(record.sha256 for record in evidence.ledger.inputs):
        yield "encoding", "no file was read"


def _not_found(what: str) -> Message:
    return f"no {what} could be found (", Option("column"), " names a column that was missed)"


def refuse_idle_options(
    evidence: Evidence, setting: Setting, options: ReadingOptions, top_ups: bool
) -> None:
    if options.hands is not None:
        _refuse_other_hands(evidence, options.hands)
    game = evidence.fair.game
    claimed = [it.bet for claims, _ in evidence.claims for it in claims.figures if it.bet]
    bets = [*game.bets.values(), *evidence.money.bets, *(find_bet(game, it) for it in claimed)]
    setting.check_prices_used(bets)
    for name, reason in _idle_options(evidence, setting, options, top_ups):
        raise InputError(Option(name), " has no effect, as ", reason, "; leave it out")
