"""Where a coup stands: the cards on the felt and the shoe that is left."""

from dataclasses import dataclass

from exact.basics.errors import InputError, located
from exact.basics.words import counted
from exact.rules.cards import ABSENT, Card, Cards, cards_text, hand_total, is_no_cards, parse_cards
from exact.rules.coups import OPENING_SLOTS, SIDES
from exact.rules.game import Game
from exact.rules.shoe import Shoe
from exact.rules.tableau import Tableau

Felt = tuple[Card | None, ...]
# For each slot, the value of a card that is already on the felt.
Known = tuple[int | None, ...]


def known_values(felt: Felt) -> Known:
    return tuple(None if card is None else card.value for card in felt)


@dataclass(frozen=True)
class Position:
    """A coup that is about to be dealt, or is partly dealt. The engine counts from this."""

    tableau: Tableau
    felt: Felt  # printed and dealt cards, by slot
    shoe: Shoe  # without the dealt cards
    known: Known
    depth: int  # the most cards that the coup can still take

    @classmethod
    def of(cls, game: Game, shoe: Shoe, player: Cards = (), banker: Cards = ()) -> "Position":
        """Deal the given cards out of `shoe`, into the slots that are not printed."""
        felt = game.felt
        if not (is_no_cards(player) and is_no_cards(banker)):
            felt, shoe = _deal(game, shoe, (player, banker))
        known = known_values(felt)
        missing = sum(known[slot] is None for slot in OPENING_SLOTS)
        if shoe.size < missing:
            raise InputError(
                f"the shoe holds {counted(shoe.size, 'card')} and the opening deal "
                f"needs {missing}; give a larger shoe, or take fewer cards out"
            )
        return cls(game.tableau, felt, shoe, known, min(known.count(None), shoe.size))

    @property
    def deals(self) -> int:
        """The ordered draws of `depth` cards: what every count is out of."""
        return self.shoe.ways(self.depth)

    @property
    def is_short(self) -> bool:
        """Whether the shoe could run out before the coup is over."""
        return self.depth < self.known.count(None)

    def hand(self, side: int) -> list[Card]:
        return [card for card in self.felt[3 * side : 3 * side + 3] if card]


def _deal(game: Game, shoe: Shoe, hands: tuple[Cards, Cards]) -> tuple[Felt, Shoe]:
    felt, dealt = list(game.felt), list[Card]()
    for side, typed in enumerate(hands):
        name = SIDES[side].title()
        with located(f"{name}'s cards"):
            cards = parse_cards(typed)
        empty = [slot for slot in range(3 * side, 3 * side + 3) if felt[slot] is None]
        if len(cards) > len(empty):
            printed = ", leaving out what is printed on the felt" if len(empty) < 3 else ""
            raise InputError(
                f"{name} cannot be dealt {cards_text(cards[:9])}; give at most {len(empty)} "
                f"cards{printed}"
            )
        for slot, card in zip(empty, cards, strict=False):
            felt[slot] = card
        dealt += cards
    _check_third_cards(game.tableau, tuple(felt))
    return tuple(felt), shoe.remove(dealt)


def _check_third_cards(tableau: Tableau, felt: Felt) -> None:
    """Refuse a third card that the tableau would not have dealt."""
    if felt[2] is None and felt[5] is None:
        return
    opening = [card.value for slot in OPENING_SLOTS if (card := felt[slot])]
    if len(opening) < 4:
        raise InputError(
            "a third card is dealt only after both hands have two; give both hands' opening cards"
        )
    player, banker = hand_total(*opening[:2]), hand_total(*opening[2:])
    third = felt[2].value if felt[2] else ABSENT
    if tableau.is_natural(player) or tableau.is_natural(banker):
        reason = f"a natural ends the coup at Player {player}, Banker {banker}; leave it out"
    elif felt[2] and not tableau.player_hits(player, banker):
        reason = f"Player stands on {player}; leave out the {felt[2]}"
    elif not felt[2] and tableau.player_hits(player, banker):
        reason = f"Player draws on {player} before Banker does; give Player's third card too"
    elif felt[5] and not tableau.banker_hits(player, banker, third):
        against = f"against a third card of {third}" if felt[2] else "when Player stood"
        reason = f"Banker stands on {banker} {against}; leave out the {felt[5]}"
    else:
        return
    raise InputError(f"the drawing rules would not deal that third card: {reason}")
