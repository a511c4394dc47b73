"""Playing a chain a coup at a time, with a row of chances for each state.

Every term is positive, so each chance's error is in proportion to it, and grows by a few roundings
a coup.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from exact.basics.approximate import EPSILON
from exact.basics.progress import Progress
from exact.long_run.chances import PlaceChances, added
from exact.long_run.figures import GOAL, PLAYED_ON, RUIN, STOP_LOSS
from exact.long_run.systems.chain import FAR, Chain, State

ChancesByState = dict[int, PlaceChances]
# Chances that move to a state: the place where they land, the move's chance, and the chances.
_Arrival = tuple[int, float, PlaceChances]

MAX_WORK = 20_000_000_000  # chances multiplied, which takes about twenty seconds
MAX_CELLS = 2**24  # states times places
_WORK_OF_A_CALL = 4000  # NumPy's overhead, as chances multiplied
_DEVIATIONS = 11  # beyond so many, a chance is below _NEGLIGIBLE
_NEGLIGIBLE, _TRIMMED_EVERY = 1e-26, 16  # such chances are dropped, and added to the error
_ALL_OVER = 1e-16  # with less chance that play goes on, the remaining coups are not worked out
_OVERRUN = 4  # play to the end is given up after this many times its estimated length


@dataclass
class PlaySoFar:
    """What has become of the bettor so far.

    Attributes:
        ended: For each way of ending, the chance that play has ended so at each place.
        coups, wagered: Their means.
        lengths: The chance that play reaches its first coup, its second, and so on.
        unknown: The chance that has been dropped, or is otherwise unaccounted for.
        rounding: The most by which any figure can be wrong, as a share of it.
        furthest: The highest place at which play went on.
    """

    chain: Chain
    ended: dict[str, PlaceChances] = field(default_factory=dict)
    coups: float = 0
    wagered: float = 0
    lengths: list[float] = field(default_factory=list)
    unknown: float = 0
    rounding: float = 0
    furthest: int = 0

    def end(self, way: str, part: PlaceChances) -> None:
        """Add those chances to the ones that have ended in that way."""
        if not len(part.each):
            return
        ended = self.ended.setdefault(way, PlaceChances(part.start, np.zeros(1)))
        if part.start < ended.start or part.stop > ended.stop:
            self.ended[way] = added(ended, part)
        else:
            ended.between(part.start, part.stop).each[:] += part.each

    def _all_in(self, state: State, short: PlaceChances, parts: dict[int, list[_Arrival]]) -> None:
        places = np.arange(short.start, short.stop)
        for move in state.moves:
            steps, wagered = state.steps_from(places, move)
            start = int((places + steps).min())
            moved = PlaceChances(start, np.bincount(places + steps - start, short.each))
            parts[move.target].append((start, move.chance, moved))
            self.wagered += move.chance * float(np.sum(wagered * short.each))

    def one_coup(self, rows: ChancesByState) -> ChancesByState:
        """Deal one coup to these chances. Return those that are still playing."""
        parts: dict[int, list[_Arrival]] = defaultdict(list)
        playing = 0.0
        for number, row in rows.items():
            state = self.chain.states[number]
            short, full = row.between(-FAR, state.covered), row.between(state.covered, FAR)
            if len(short.each):
                self._all_in(state, short, parts)
                playing += short.sum()
            if chance := full.sum():
                playing += chance
                for move in state.moves:
                    parts[move.target].append((full.start + move.step, move.chance, full))
                    self.wagered += chance * move.chance * move.wagered
        self.coups += playing
        self.lengths.append(playing)
        following = {}
        for number, own in parts.items():
            row, goal = _summed(own), self.chain.highest + 1
            least = min(self.chain.states[number].least, goal)
            self.end(GOAL, row.between(goal, 2 * FAR))
            self.end(STOP_LOSS, row.between(-2 * FAR, self.chain.stop_loss + 1))
            self.end(RUIN, row.between(self.chain.stop_loss + 1, least))
            if len((kept := row.between(least, goal)).each):
                following[number] = kept
                self.furthest = max(self.furthest, kept.stop)
        return following

    def trimmed(self, rows: ChancesByState) -> ChancesByState:
        """The rows without their negligible chances, which would only slow the work."""
        kept = {}
        for number, row in rows.items():
            is_negligible = row.each < _NEGLIGIBLE
            self.unknown += _NEGLIGIBLE * len(row.each)
            row.each[is_negligible] = 0
            if len(places := np.flatnonzero(~is_negligible)):
                kept[number] = row.between(
                    row.start + int(places[0]), row.start + int(places[-1]) + 1
                )
        return kept


def _summed(parts: list[_Arrival]) -> PlaceChances:
    first = min(start for start, _, _ in parts)
    each = np.zeros(max(start + len(part.each) for start, _, part in parts) - first)
    for start, factor, part in parts:
        each[start - first : start - first + len(part.each)] += factor * part.each
    return PlaceChances(first, each)


def rounding_of_a_coup(chain: Chain) -> float:
    """The most by which one coup can put a chance out, as a share of it."""
    going_all_in = any(len(state.affords) for state in chain.states)
    terms = len(chain.moves) + len(chain.states) + (chain.longest_step if going_all_in else 0)
    return (terms + 4) * EPSILON


def estimated_length(chain: Chain, hands: int | None) -> float:
    """About the coups after which all play is over."""
    drift, square = chain.usual_step(hands)
    lengths = [hands or np.inf]
    if chain.highest < FAR and square:
        lengths.append(8 * (chain.highest - chain.lowest + chain.longest_step) ** 2 / square + 200)
    if chain.lowest > -FAR and drift < 0:
        lengths.append(80 * square / drift**2 + 3 * chain.lowest / drift + 200)
    return min(lengths)


def work_of_stepping(chain: Chain, hands: int | None) -> float:
    """An estimate of the chances to multiply. It is infinite where they would not fit in memory."""
    coups, (drift, square) = estimated_length(chain, hands), chain.usual_step(hands)
    if coups == np.inf:
        return np.inf
    stray = min(_DEVIATIONS * sqrt(coups * square), coups * chain.longest_step)
    above = min(stray + max(drift, 0) * coups, chain.highest)
    if drift < 0:
        above = min(above, _DEVIATIONS**2 * square / -drift / 4)
    width = above + min(stray - min(drift, 0) * coups, -chain.lowest) + 2 * chain.longest_step
    if width * len(chain.states) > MAX_CELLS:
        return np.inf
    return coups * len(chain.moves) * (width + _WORK_OF_A_CALL)


def play_by_coups(chain: Chain, hands: int | None, progress: Progress) -> PlaySoFar:
    """Play so many coups, or until hardly any chance is left that play goes on."""
    play, rows = PlaySoFar(chain), {0: PlaceChances(0, np.ones(1))}
    expected = int(estimated_length(chain, hands))
    for coup in range(hands or _OVERRUN * expected):
        if coup % _TRIMMED_EVERY == 0:
            rows = play.trimmed(rows)
            progress(min(coup, expected), expected)
        rows = play.one_coup(rows)
        if play.lengths[-1] < _ALL_OVER:
            break
    for row in rows.values():
        if len(play.lengths) == hands:
            play.end(PLAYED_ON, row)
        else:
            play.unknown += row.sum()
    play.rounding = len(play.lengths) * rounding_of_a_coup(chain) + 64 * EPSILON
    return play
