"""Playing a chain to its end, by solving for the mean number of visits to each state and place.

The visits v satisfy v = start + v Q, where Q holds the chances of each move. No step is longer than
a block of places, so each block meets only its two neighbours, and they are eliminated in turn. The
solution is then dealt one coup, and the chance that it fails to account for is the error.
"""

import numpy as np

from exact.basics.approximate import EPSILON
from exact.basics.arrays import Array
from exact.basics.progress import Progress
from exact.long_run.chances import PlaceChances
from exact.long_run.systems.chain import FAR, Chain
from exact.long_run.systems.stepping import Play, rounding_of_a_coup

MAX_NUMBERS_KEPT = 120_000_000  # a gigabyte
_LEAST_BLOCK = 64  # unknowns; smaller blocks would spend their time on overhead
_NEVER = 24  # with no goal, places are left out that have a chance of about e to minus this
_FLOPS_AS_WORK = 1 / 25  # of `stepping`, since products of matrices are so much quicker


class _Blocks:
    """The places of a chain, in blocks. An unknown is a place with a state."""

    def __init__(self, chain: Chain) -> None:
        self.chain, self.states = chain, len(chain.states)
        self.places = max(chain.longest_step, _LEAST_BLOCK // self.states)
        self.size, self.top = self.places * self.states, chain.highest
        drift, square = chain.usual_step(None)
        if drift < 0:
            self.top = min(self.top, int(_NEVER * square / -drift / 2) + chain.longest_step)
        self.count = (self.top - chain.lowest) // self.places + 1

    def flows(self, block: int) -> list[Array]:
        """The chances of going from each unknown to those of the block below, its own and above."""
        chain, flows = self.chain, np.zeros((self.size, 3 * self.size))
        start = chain.lowest + block * self.places
        for number, state in enumerate(chain.states):
            places = np.arange(max(start, state.least), min(start + self.places, self.top + 1))
            for move in state.moves:
                after = places + state.steps_from(places, move)[0]
                goes_on = (after >= chain.states[move.target].least) & (after <= self.top)
                sources = (places[goes_on] - start) * self.states + number
                targets = (after[goes_on] - start + self.places) * self.states + move.target
                flows[sources, targets] += move.chance
        return np.hsplit(flows, 3)

    def visits(self, arrivals: Array, progress: Progress) -> Array:
        """The mean visits to each unknown, of bettors who arrive so. Each has a row a block."""
        found, from_above = np.zeros_like(arrivals), []
        _, staying, up = self.flows(0)
        arriving = arrivals[0]
        for block in range(self.count):
            progress(block, self.count)
            returns = np.linalg.inv(np.eye(self.size) - staying)
            found[block] = arriving @ returns
            if block + 1 < self.count:
                down, staying, next_up = self.flows(block + 1)
                from_above.append(down @ returns)
                staying = staying + from_above[-1] @ up
                arriving, up = arrivals[block + 1] + found[block] @ up, next_up
        for block in reversed(range(self.count - 1)):
            found[block] += found[block + 1] @ from_above[block]
        return np.maximum(found, 0)

    def start(self) -> Array:
        arrivals = np.zeros((self.count, self.size))
        arrivals.flat[-self.chain.lowest * self.states] = 1
        return arrivals


def work_of_solving(chain: Chain) -> float:
    """In the units of `work_of_stepping`. It is infinite where there is no end to solve for."""
    blocks = _Blocks(chain)
    if blocks.top >= FAR or blocks.count * blocks.size**2 > MAX_NUMBERS_KEPT:
        return np.inf
    return blocks.count * (6 * blocks.size**3 * _FLOPS_AS_WORK + 40_000 * len(chain.moves))


def play_to_the_end(chain: Chain, progress: Progress) -> Play:
    blocks = _Blocks(chain)
    by_state = blocks.visits(blocks.start(), progress).reshape(-1, blocks.states).T
    rows = {
        number: PlaceChances(chain.lowest, visits).between(
            chain.states[number].least, blocks.top + 1
        )
        for number, visits in enumerate(by_state)
    }
    play = Play(chain)
    following = play.one_coup({number: row for number, row in rows.items() if len(row.each)})
    for number, row in rows.items():
        again = following.get(number, PlaceChances(0, np.zeros(0)))
        missing = -row.each
        inside = again.between(row.start, row.stop)
        missing[inside.start - row.start : inside.stop - row.start] += inside.each
        if number == 0:
            missing[-row.start] += 1
        play.unknown += float(abs(missing).sum()) + again.between(row.stop, FAR).sum()
    play.unknown += 2 * play.coups * rounding_of_a_coup(chain)
    play.rounding, play.lengths = rounding_of_a_coup(chain) + 64 * EPSILON, []
    return play


def variance_of_length(chain: Chain, progress: Progress) -> float:
    """Of the number of coups, to the end. Solving twice counts each visit's later visits."""
    blocks = _Blocks(chain)
    visits = blocks.visits(blocks.start(), progress)
    mean = visits.sum()
    return float(2 * blocks.visits(visits, progress).sum() - mean - mean**2)
