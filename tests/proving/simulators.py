"""Simulators that play one stack a card at a time, each with a planted fault or none."""

from collections.abc import Callable
from dataclasses import dataclass

from tests import simulator, twin

CARD_OF_NAME = {twin.name(card): card for card in twin.DECK}


def higher(player, banker):
    return "tie" if player == banker else "player" if player > banker else "banker"


@dataclass
class Simulator:
    rules: twin.Rules = twin.STANDARD
    value: Callable = twin.value
    reduced: Callable = lambda points: points % 10
    third: Callable | None = None  # what Banker reads, from both hands
    winner: Callable = higher
    order: str = "pbpb"
    printed: str = ""  # Player's first card

    def total(self, hand):
        return self.reduced(sum(map(self.value, hand)))

    def hands(self, cards):
        """From an iterator of the twin's cards."""
        player, banker, rules = twin.cards(self.printed), [], self.rules
        for side in self.order[len(player) :]:
            (player if side == "p" else banker).append(next(cards))
        if rules.ends(self.total(player), self.total(banker)):
            return player, banker
        third = None
        if rules.player_draws(self.total(player)):
            player.append(next(cards))
            third = self.third(player, banker) if self.third else self.value(player[2])
        if rules.banker_draws(self.total(banker), third, self.total(player)):
            banker.append(next(cards))
        return player, banker

    def answer(self, stack):
        player, banker = self.hands(map(CARD_OF_NAME.get, stack))
        totals = self.total(player), self.total(banker)
        return {
            "player_cards": [twin.name(card) for card in player],
            "banker_cards": [twin.name(card) for card in banker],
            "player_total": totals[0],
            "banker_total": totals[1],
            "winner": self.winner(*totals),
        }

    def __call__(self, stack):
        return self.answer(stack)["winner"]


class LateNatural(twin.Rules):
    def banker_draws(self, banker, third, player):
        return player < 8 and super().banker_draws(banker, third, player)


class PastPlayersNatural(twin.Rules):
    def ends(self, player, banker):
        return banker >= 8


class PastBankersNatural(twin.Rules):
    def ends(self, player, banker):
        return player >= 8

    def banker_draws(self, banker, third, player):
        return banker < 8 and super().banker_draws(banker, third, player)


class OnlyEightsAndNines(twin.Rules):
    def ends(self, player, banker):
        return player in (8, 9) or banker in (8, 9)


class DrawsOnSixIfPlayerStood(twin.Rules):
    def banker_draws(self, banker, third, player):
        return banker <= 6 if third is None else super().banker_draws(banker, third, player)


class OnlyNineIsNatural(twin.Rules):
    def ends(self, player, banker):
        return 9 in (player, banker)


def valuing(**values):
    """The right values, but for the ranks given, as in A=0."""
    return lambda card: values.get(twin.name(card)[0], twin.value(card))


RIGHT = Simulator()
ACE_IS_ZERO = Simulator(value=valuing(A=0))
SWAPPED = {"player": "banker", "banker": "player", "tie": "tie"}
BLACKJACK = valuing(A=11, T=10, J=10, Q=10, K=10)
# By words that the cause must hold.
FAULTS = {
    "No third cards": Simulator(simulator.NoThirdCards()),
    "Naturals do not end": Simulator(simulator.NoNaturals()),
    "Banker reads Player's total": Simulator(simulator.ReadsTotal()),
    "Banker always draws on 0-5": Simulator(simulator.AlwaysDraws()),
    "Player stands on 5": Simulator(simulator.StandsOnFive()),
    "row for 4 is inverted": Simulator(simulator.Flipped(4, range(10))),
    "Banker 4 draws against a ten": Simulator(simulator.Flipped(4, [0])),
    "Banker 3 draws against an 8": Simulator(simulator.Flipped(3, [8])),
    "three-card 8 or 9": Simulator(LateNatural()),
    "Banker draws a third card though Player has a natural": Simulator(PastPlayersNatural()),
    "Player draws a third card though Banker has a natural": Simulator(PastBankersNatural()),
    "Banker draws on 6 when Player stood": Simulator(DrawsOnSixIfPlayerStood()),
    "a two-card 8 does not end the hand": Simulator(OnlyNineIsNatural()),
    "its own second card": Simulator(third=lambda _, banker: twin.value(banker[1])),
    "Player's second card": Simulator(third=lambda player, _: twin.value(player[1])),
    "difference of totals": Simulator(third=lambda it, _: twin.total(it) - twin.total(it[:2])),
    "not taken modulo 10.": Simulator(reduced=int),
    "modulo 10, with blackjack's": Simulator(OnlyEightsAndNines(), BLACKJACK, int),
    "only once": Simulator(reduced=lambda points: points - 10 if points > 9 else points),
    "exactly 10 are not made 0.": Simulator(reduced=lambda it: it % 10 if it > 10 else it),
    "swapped": Simulator(winner=lambda *totals: SWAPPED[higher(*totals)]),
    "Ties are given to Banker": Simulator(winner=lambda p, b: "player" if p > b else "banker"),
    "aces count as 0, not 1": ACE_IS_ZERO,
    "picture cards count as 11, 12 and 13": Simulator(value=lambda card: card.rank),
    "aces count as 14, not 1.": Simulator(value=valuing(A=14)),
    "wrong: aces to nines each count 1 too few.": Simulator(
        value=lambda card: max(twin.value(card) - 1, 0)
    ),
    "queens count as 12": Simulator(value=valuing(Q=12)),
    "tens count as 1, not 0": Simulator(value=valuing(T=1)),
    "nines count as 0, not 9": Simulator(value=valuing(**{"9": 0})),
    "Player's two cards are dealt first": Simulator(order="ppbb"),
    "Banker is dealt the first card": Simulator(order="bpbp"),
    "Banker is dealt the second and third cards": Simulator(order="pbbp"),
}
