"""The verdict on a simulator's figures; and the cause, if they fail."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from exact.basics.errors import InputError
from exact.basics.progress import Progress
from exact.basics.verdicts import CONSISTENT, INCONCLUSIVE, INCONSISTENT
from exact.engine.distributions import bet_values
from exact.long_run.claims import Checked, ReportedFigures, checked
from exact.long_run.figures import Figures
from exact.long_run.methods import figures_of
from exact.long_run.session import Session
from exact.long_run.steps import TooMuchWork
from exact.long_run.systems.staking import ALL_IN, STOP
from exact.long_run.systems.system import RESTART, STAY
from exact.long_run.wagers import BANKER, PLAYER, WINNER
from exact.rules.bet import Bet
from exact.rules.row import Row

_NO_CAUSE = "None of the usual causes fits. Check the system's rules, and when play stops."
_CONVENTION = "That is another convention, and no bug"


@dataclass(frozen=True)
class Judgement:
    trials: int
    checked: tuple[Checked, ...]
    verdict: str
    cause: str | None


class _Cause(NamedTuple):
    """Something that simulators do otherwise, advice on it, and the session that it gives."""

    what: str
    advice: str
    session: Session


def _losing_ties(bet: Bet) -> Bet:
    """The bet, with each row that pushes on a tie made to lose there."""
    rows = []
    for row in bet.rows:
        is_a_push = row.pays == 0 and row.meter_share is None
        rows += [Row(f"tie and ({row.when})", -1), row] if is_a_push else [row]
    return bet.vary(rows=rows) if len(rows) > len(bet.rows) else bet


def _always_ties(session: Session) -> bool:
    [winners] = bet_values(session.game, session.position, [WINNER])
    return not (winners.counts[BANKER] or winners.counts[PLAYER])


def _conventions_of_a_system(session: Session) -> Iterator[_Cause]:
    staking, system = session.staking, session.staking.system
    if len(system.stakes) > 1 or system.continues:
        stays = system.on_tie == 0
        other = replace(system, on_tie=RESTART if stays else 0)
        yield _Cause(
            "A tie starts the system again" if stays else "A tie leaves the next stake as it was",
            f"{_CONVENTION}: give --on-tie {RESTART if stays else STAY}.",
            replace(session, staking=replace(staking, system=other)),
        )
    if session.terms.bankroll is not None:
        short, does = (ALL_IN, "goes all in") if staking.when_short == STOP else (STOP, "stops")
        yield _Cause(
            f"The bettor {does} when short",
            f"{_CONVENTION}: give --when-short {short}.",
            replace(session, staking=replace(staking, when_short=short)),
        )
    yield _Cause(
        "There is no table limit",
        f"{_CONVENTION}: leave out --table-max.",
        replace(session, staking=replace(staking, table_max=None)),
    )


def _usual_causes(session: Session) -> Iterator[_Cause]:
    staking = session.staking
    yield _Cause(
        "Ties are settled as losses",
        "A tie should return the stake.",
        session.with_bets(_losing_ties),
    )
    yield _Cause(
        "No commission is taken from wins",
        "If that is meant, give --commission 0.",
        session.with_bets(lambda bet: bet.vary(commission=0) if bet.commission else bet),
    )
    # Leaving the ties out would also leave out what they do to the ladder.
    if staking.system.on_tie == 0 and not _always_ties(session):
        yield _Cause(
            "Ties are not counted as hands",
            f"{_CONVENTION}.",
            replace(session, staking=replace(staking, counts_ties=False)),
        )
    if not staking.is_flat:
        yield from _conventions_of_a_system(session)


def _cause(session: Session, claims: ReportedFigures, progress: Progress) -> str:
    fitting, untried = [], []
    for what, advice, other in _usual_causes(session):
        if other == session:
            continue
        try:
            found = figures_of(other, progress)
            if all(checked(claim, claims, other, found).fits for claim in claims.each):
                fitting.append(f"{what}. {advice}")
        except (TooMuchWork, InputError):
            untried.append(what[0].lower() + what[1:])
    if len(fitting) > 1:
        return f"More than one cause fits. {' Or else: '.join(fitting)}"
    if fitting or not untried:
        return fitting[0] if fitting else _NO_CAUSE
    return f"{_NO_CAUSE} These could not be tried: {'; '.join(untried)}."


def judged(
    session: Session, found: Figures, claims: ReportedFigures, progress: Progress
) -> Judgement:
    """Judge the claims by the figures that were `found` for the session."""
    results = tuple(checked(claim, claims, session, found) for claim in claims.each)
    if not all(each.fits for each in results):
        return Judgement(claims.trials, results, INCONSISTENT, _cause(session, claims, progress))
    verdict = CONSISTENT if all(each.telling for each in results) else INCONCLUSIVE
    return Judgement(claims.trials, results, verdict, None)
