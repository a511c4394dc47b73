"""Playing a chain to its end, by solving for the mean number of visits to each state and place.

The solution is then dealt one coup, and the chance that it fails to account for is the error.
"""

import numpy as np

from exact.basics.approximate import EPSILON
from exact.long_run.absorbing import AbsorbingChain, Moves
from exact.long_run.chances import PlaceChances
from exact.long_run.systems.chain import FAR, Chain
from exact.long_run.systems.stepping import PlaySoFar, rounding_of_a_coup

MAX_NUMBERS_KEPT = 120_000_000  # about a gigabyte
_NARROWEST_BAND = 64  # unknowns; a narrower band spends its work on overhead
_NEVER = 24  # with no goal, places are left out that have a chance of about e to minus this
_FLOPS_AS_WORK = 1 / 25  # of `stepping`, since elimination is so much quicker


def top_place(chain: Chain) -> int:
    """The highest place that is worth solving for."""
    if not chain.always_loses:
        return chain.highest
    drift, square = chain.usual_step(None)
    return min(chain.highest, int(_NEVER * square / -drift / 2) + chain.longest_step)


def work_of_solving(chain: Chain) -> float:
    """In the units of `work_of_stepping`, if elimination fills all the band that a step reaches."""
    top, states = top_place(chain), len(chain.states)
    band = max(chain.longest_step * states, _NARROWEST_BAND)
    unknowns = max((top - chain.lowest + 1) * states, band)
    if top >= FAR or unknowns * band > MAX_NUMBERS_KEPT:
        return np.inf
    return 6 * unknowns * band**2 * _FLOPS_AS_WORK


def absorbing_chain(chain: Chain) -> AbsorbingChain:
    """With one unknown for each place and state, numbered by place and then by state."""
    top, states, moves = top_place(chain), len(chain.states), []
    for number, state in enumerate(chain.states):
        places = np.arange(min(state.least, top + 1), top + 1)
        for move in state.moves:
            after = places + state.steps_from(places, move)[0]
            goes_on = (after >= chain.states[move.target].least) & (after <= top)
            sources = (places[goes_on] - chain.lowest) * states + number
            targets = (after[goes_on] - chain.lowest) * states + move.target
            moves.append(Moves(sources, targets, move.chance))
    return AbsorbingChain((top - chain.lowest + 1) * states, -chain.lowest * states, moves)


def play_to_the_end(chain: Chain, absorbing: AbsorbingChain) -> PlaySoFar:
    by_state = absorbing.visits().reshape(-1, len(chain.states)).T
    rows = {
        number: PlaceChances(chain.lowest, visits).between(chain.states[number].least, FAR)
        for number, visits in enumerate(by_state)
    }
    play = PlaySoFar(chain)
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
    play.rounding = rounding_of_a_coup(chain) + 64 * EPSILON
    return play
