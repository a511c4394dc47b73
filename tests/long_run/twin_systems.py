"""Betting systems in plain Python and fractions, from their descriptions."""

from collections import Counter
from fractions import Fraction
from itertools import count

from tests.engine.test_published import COUNTS

DEALS, *WINS = COUNTS[8]
CHANCES = {
    name: Fraction(it, DEALS) for name, it in zip(("banker", "player", "tie"), WINS, strict=True)
}
PAYS = {"banker": Fraction(19, 20), "player": 1}
OTHER = {"banker": "player", "player": "banker"}


def fibonacci(rung):
    return 1 if rung < 2 else fibonacci(rung - 1) + fibonacci(rung - 2)


def on_a_win(*stakes):
    return stakes.__getitem__, lambda rung: (rung + 1) % len(stakes), lambda rung: 0


# The stake of a rung, the rung after a win, and the rung after a loss.
ENDLESS = {
    "martingale": (lambda rung: 2**rung, lambda rung: 0, lambda rung: rung + 1),
    "fibonacci": (fibonacci, lambda rung: max(rung - 2, 0), lambda rung: rung + 1),
    "dalembert": (lambda rung: rung + 1, lambda rung: max(rung - 1, 0), lambda rung: rung + 1),
}
NAMED = ENDLESS | {
    "paroli": on_a_win(1, 2, 4),
    "1-3-2-6": on_a_win(1, 3, 2, 6),
    "1-3-2-4": on_a_win(1, 3, 2, 4),
}


class Bettor:
    """A state is the money held, the rung, the side backed, and the place in a pattern."""

    def __init__(
        self,
        system,
        bet,
        bankroll,
        goal=None,
        table_max=None,
        when_short="stop",
        side=None,
        stop_loss=None,
        on_tie="stay",
        sides=None,
        pays=PAYS,
    ):
        self.stake_of, self.after_win, self.after_loss = system
        self.goal, self.most, self.when_short, self.side = goal, table_max, when_short, side
        self.stop_loss, self.sides, self.pays = stop_loss, sides, pays
        self.after_tie = {"stay": lambda rung: rung, "restart": lambda _: 0}.get(on_tie, on_tie)
        self.top = None
        if table_max and system in ENDLESS.values():
            self.top = next(rung for rung in count() if self.stake_of(rung) >= table_max)
        self.start = (Fraction(bankroll), 0, self._backed(bet, None, 0), 0)

    def _backed(self, backed, winner, decided):
        if self.side in ("follow", "against"):
            return backed if winner is None else winner if self.side == "follow" else OTHER[winner]
        if self.side:
            return {"B": "banker", "P": "player"}[self.side[decided % len(self.side)]]
        return backed

    def stake(self, state):
        """None if ruined."""
        money, wanted = state[0], self.stake_of(state[1])
        wanted = min(wanted, self.most or wanted)
        if money >= wanted:
            return wanted
        return int(money) if self.when_short == "all-in" and money >= 1 else None

    def fate(self, state):
        if self.goal and state[0] >= self.goal:
            return "goal"
        if self.stop_loss and self.start[0] - state[0] >= self.stop_loss:
            return "stop_loss"
        return "ruin" if self.stake(state) is None else None

    def after(self, state, winner):
        money, rung, backed, decided = state
        if winner == "tie":
            return money, self.after_tie(rung), backed, decided
        if self.sides:
            backed = {"B": "banker", "P": "player"}[self.sides[rung % len(self.sides)]]
        won = self.stake(state) * (self.pays[backed] if winner == backed else -1)
        rung = (self.after_win if winner == backed else self.after_loss)(rung)
        rung = rung if self.top is None else min(rung, self.top)
        decided += self.side not in (None, "follow", "against")
        return money + won, rung, self._backed(backed, winner, decided), decided

    def figures(self, hands):
        states, found = {self.start: Fraction(1)}, Counter()
        for _ in range(hands):
            before, states = states, Counter()
            for state, chance in before.items():
                if self.fate(state):
                    states[state] += chance
                    continue
                found["mean_coups"] += chance
                found["mean_wagered"] += chance * self.stake(state)
                for winner, its in CHANCES.items():
                    states[self.after(state, winner)] += chance * its
        for state, chance in states.items():
            way = self.fate(state) or "played_on"
            found[way] += chance
            found[way, "money"] += chance * state[0]
            found["ahead"] += chance * (state[0] > self.start[0])
            found["mean"] += chance * (state[0] - self.start[0])
        return found
