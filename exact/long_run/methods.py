"""Which method plays a session."""

from exact.basics.progress import Progress
from exact.long_run.by_system import play_system
from exact.long_run.figures import Figures
from exact.long_run.flat import play_flat
from exact.long_run.session import Session


def figures_of(session: Session, progress: Progress) -> Figures:
    """Raises TooMuchWork if it is past the limits."""
    return play_flat(session) if session.staking.is_flat else play_system(session, progress)
