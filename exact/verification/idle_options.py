"""Options that turn out, once the log is read, to apply to nothing or to contradict it."""

from fractions import Fraction

from exact.basics.errors import InputError
from exact.logs.claims import NET
from exact.logs.options import ReadingOptions
from exact.verification.evidence import Evidence

_NAME_THEM = "name the log's columns with --column"


def _refuse_other_hands(evidence: Evidence, hands: int) -> None:
    is_of_all = evidence.hands <= hands <= evidence.hands + evidence.missing_hands
    is_of_each = all(record.hands == hands for record in evidence.ledger.inputs)
    if evidence.hands and not (is_of_all or is_of_each):
        raise InputError(
            f"--hands says {hands:,}, but {evidence.hands:,} hands were read; check that the log "
            "is whole, or leave the option out"
        )


def refuse_idle_options(
    evidence: Evidence, options: ReadingOptions, payout: str | None, round_to: Fraction | None
) -> None:
    if options.hands is not None:
        _refuse_other_hands(evidence, options.hands)
    purse, claims = evidence.purse, [claims for claims, _ in evidence.claims]
    given = purse.given if "wagers" in purse.given else set()
    figures = [figure for each in claims for figure in each.figures]
    has_sums = any(it.kind == NET for it in figures) or any(it.staked for it in claims)
    if payout and not given & {"payouts", "net"}:
        raise InputError(
            f"--payout has no effect, as no payouts were read; leave it out, or {_NAME_THEM}"
        )
    if round_to and not given & {"payouts", "net", "bankroll"}:
        raise InputError(
            f"--round-to has no effect, as no payouts or bankroll were read; "
            f"leave it out, or {_NAME_THEM}"
        )
    for name, is_idle in (
        ("bet", options.bet and not (purse.has_usual_bet or figures)),
        ("stake", options.stake and not (purse.has_usual_stake or has_sums)),
    ):
        if is_idle and given:
            raise InputError(
                f"--{name} has no effect, as the log gives each wager's {name}; leave it out"
            )
        if is_idle:
            raise InputError(
                f"--{name} has no effect, as no wager or reported result needs it; "
                f"leave it out, or {_NAME_THEM}"
            )
