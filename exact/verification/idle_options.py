"""Options that turn out, once the log is read, to apply to nothing or to contradict it."""

from exact.basics.errors import InputError
from exact.basics.messages import Message, Option
from exact.logs.options import ReadingOptions
from exact.logs.summaries.claims import NET
from exact.reading.games import find_bet
from exact.reading.setting import Setting
from exact.verification.evidence import Evidence

_AMOUNTS = {"payouts", "net", "bankroll"}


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


def refuse_idle_options(
    evidence: Evidence, setting: Setting, options: ReadingOptions, top_ups: bool
) -> None:
    payout = options.layout.payout
    if options.hands is not None:
        _refuse_other_hands(evidence, options.hands)
    game, money = evidence.fair.game, evidence.money
    claims = [claims for claims, _ in evidence.claims]
    figures = [figure for each in claims for figure in each.figures]
    claimed = [find_bet(game, figure.bet) for figure in figures if figure.bet]
    setting.check_prices_used([*game.bets.values(), *money.bets, *claimed])
    max_win, round_to = setting.limits.max_win, setting.limits.round_to
    has_sums = any(it.kind == NET for it in figures) or any(it.staked for it in claims)
    has_files = any(record.sha256 for record in evidence.ledger.inputs)
    given = money.given if "wagers" in money.given else set()
    unread = (" were read (", Option("column"), " names a log's columns)")
    idle: dict[str, tuple[object, Message]] = {
        "payout": (payout and not given & {"payouts", "net"}, ("no payouts", unread)),
        "round_to": (round_to and not given & _AMOUNTS, ("no payouts or bankroll", unread)),
        "top_ups": (top_ups and "bankroll" not in money.given, ("no bankrolls", unread)),
        "max_win": (max_win and not (given or figures), ("no wagers or reported results", unread)),
        "bet": (
            options.bet and not (money.has_usual_bet or figures),
            "the log names its own bets" if given else ("no wagers or reported results", unread),
        ),
        "stake": (
            options.stake and not (money.has_usual_stake or has_sums or (max_win and figures)),
            "the log gives its own stakes" if given else ("no wagers or reported sums", unread),
        ),
        "no_ties": (evidence.fair.no_ties and not evidence.hands, "no winners were read"),
        "encoding": (options.layout.encoding and not has_files, "no file was read"),
    }
    for name, (is_idle, reason) in idle.items():
        if is_idle:
            raise InputError(Option(name), " has no effect, as ", reason, "; leave it out")
