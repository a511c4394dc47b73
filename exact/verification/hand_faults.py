"""The fault behind wrong hands, for `verify` and `prove` alike.

Each suspected fault is a `Method`. It is played on the simulator's stacks, and the one that gives
the simulator's own answers is named. That works from winners alone. A log with cards but no stacks
is judged on the stacks that its cards imply.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from exact.basics.arrays import Array
from exact.logs.cells.cards import RANK_OF_CODE
from exact.logs.hands import Hands
from exact.rules.coups import THIRD_SLOTS, outcome_of
from exact.rules.game import Game
from exact.rules.tableau import Tableau, totals_text
from exact.verification import tableau_fitting as fitting
from exact.verification.arithmetic_faults import NO_MODULO, WRONG_WINNERS, faults_of, in_words
from exact.verification.replay import Method, Replay, stacks_of, wrong_hands
from exact.verification.tableau_faults import known_faults

_LEAST_HANDS = 3  # that a fault must explain; with fewer, one of the hundreds tried fits by chance
_MOSTLY = 0.7  # the share of the wrong hands that a fault must explain, if it does not explain all
_MOST_TOTALS_NAMED = 6  # of one side; a longer list gives no clue where to look
_WRONG_BY_CHANCE = 0.5  # winners that ignore their stacks are wrong more often than this
_MOST_FAULTS, _MOST_RULES_NAMED = 3, 4
# Faults are tried on a sample, and the best is then held against every hand. Each of the 1,000
# situations of the drawing rules comes up about ten times in it.
_SAMPLED, _WRONG_SAMPLED = 20_000, 4_000
_HANDS_AT_ONCE = 2**18


@dataclass(frozen=True)
class Cause:
    """`tableau` is set where other drawing rules, and nothing else, explain the draws."""

    summary: str
    tableau: Tableau | None = None
    explains_all: bool = False  # the tableau explains the totals and the winners too


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _parts(hands: Hands) -> Iterator[Hands]:
    """A part at a time, since playing millions of hands at once would fill the memory."""
    for first in range(0, len(hands), _HANDS_AT_ONCE):
        yield hands.gather(np.arange(first, min(first + _HANDS_AT_ONCE, len(hands))))


def _wrong(method: Method, hands: Hands) -> Array:
    return np.concatenate([wrong_hands(method, part) for part in _parts(hands)])


def _sample(hands: Hands, wrong: Array) -> Hands:
    if len(hands) <= _SAMPLED:
        return hands
    rng, wrong_rows = np.random.default_rng(0), np.flatnonzero(wrong)
    chosen = rng.choice(len(hands), _SAMPLED), rng.choice(wrong_rows, _WRONG_SAMPLED * wrong.any())
    return hands.gather(np.union1d(*chosen))


class _Search:
    """Looks for the method that a simulator follows."""

    def __init__(self, game: Game, hands: Hands, draws: Array | None) -> None:
        self.were_stacks_given = hands.stacks is not None
        hands = replace(hands, stacks=stacks_of(hands, game.felt))
        self.right, self.hands = Method.of(game), hands
        self.wrong = _wrong(self.right, hands)
        self._sample = _sample(hands, self.wrong)
        self.objections = (
            fitting.objections_of_hands(self.right, self._sample)
            if draws is None
            else fitting.objections_of_draws(draws)
        )
        self.sees_every_draw = draws is not None or self._sample is hands
        self.closest = fitting.closest_tableau(game.tableau, self.objections)

    def _misfits(self, method: Method) -> int:
        return int(wrong_hands(method, self._sample).sum())

    def _with_closest_tableau(self, method: Method) -> Method:
        objections = fitting.objections_of_hands(method, self._sample)
        return replace(method, tableau=fitting.closest_tableau(self.right.tableau, objections))

    def accounts(self) -> list[tuple[list[str], Method]]:
        """Ever fuller accounts of the hands: other drawing rules, then one more fault at a time.

        Each has the faults beside its drawing rules in words, and its method.
        """
        method, faults = replace(self.right, tableau=self.closest), dict[str, int]()
        found, left = [(list[str](), method)], self._misfits(method)
        is_settled = not left and self.closest in known_faults(self.right.tableau).values()
        if is_settled or self._misfits(self.right) < _LEAST_HANDS:
            return found
        for _ in range(_MOST_FAULTS):
            starts = dict.fromkeys([replace(method, tableau=self.right.tableau), method])
            tried = [(at, *it) for start in starts for at, it in enumerate(faults_of(start))]
            place, text, method = min(tried, key=lambda it: self._misfits(it[2]))
            # On a short log, drawing rules can be bent to fit what one plain fault explains.
            is_plainer = method.tableau == self.right.tableau and not self._misfits(method)
            if not is_plainer and left - self._misfits(method) < _LEAST_HANDS:
                break
            method, faults[text] = self._with_closest_tableau(method), place
            in_order = sorted(faults, key=faults.__getitem__)
            found.append((list(in_words(in_order, method)), method))
            if not (left := self._misfits(method)):
                break
        return found

    def unexplained(self, faults: Sequence[str], method: Method) -> int:
        """How many hands an account does not fit."""
        misdrawn = 0 if faults else self.misdrawn(method.tableau)
        return max(misdrawn, int(_wrong(method, self.hands).sum()))

    def has_cards_out_of_turn(self) -> bool:
        """Whether some hand's cards are not the next in its stack, whichever sides drew."""
        cards = replace(self._sample, totals=None, winners=None)
        assert cards.stacks is not None
        replays = (self.right.play(cards.stacks, it) for it in product((False, True), repeat=2))
        return bool(np.all([it.differs_from(cards) for it in replays], axis=0).any())

    def misdrawn(self, tableau: Tableau) -> int:
        """How many hands, of the sample or else of the whole log, rule out those drawing rules."""
        return int(fitting.misfits(tableau, self.objections).sum())


def _known_name(tableau: Tableau, right: Tableau) -> str | None:
    return next((name for name, fault in known_faults(right).items() if fault == tableau), None)


def _rules_in_words(tableau: Tableau, right: Tableau) -> list[str]:
    """A known fault's name, or else each row that differs."""
    name = _known_name(tableau, right)
    return [name] if name else list(fitting.differences(tableau, right))


def _named(faults: Sequence[str], tableau: Tableau, right: Tableau) -> str:
    """An account in sentences. The drawing rules come last, since other faults change draws too."""
    texts, rules = list(faults), _rules_in_words(tableau, right)
    if _known_name(tableau, right):
        texts += rules
    elif rules:
        more = "; and more" if len(rules) > _MOST_RULES_NAMED else ""
        listed = "; ".join(rules[:_MOST_RULES_NAMED]) + more
        texts.append(f"the simulator follows different drawing rules: {listed}")
    return " ".join(map(sentence, texts))


def _by_drawing_rules(search: _Search) -> str:
    right, closest, objections = search.right.tableau, search.closest, search.objections
    summary = _named([], closest, right)
    if _known_name(closest, right):
        summary += " This known fault explains every wrong draw."
        fits = [not fitting.misfits(it, objections).any() for it in known_faults(right).values()]
        if sum(fits) > 1:
            summary += " Other known faults fit too; more hands would tell them apart."
    if search.sees_every_draw and (unseen := fitting.unseen_cells(closest, objections)):
        summary += (
            f" The log never tried {unseen} of the drawing rules, so a longer log may show more "
            "faults, or a different one."
        )
    return summary


def _past_naturals(search: _Search) -> str | None:
    """Who draws past whose natural, if every wrong draw is of that kind."""
    right, objections = search.right.tableau, search.objections
    is_wrong = fitting.misfits(right, objections) > 0
    if search.hands.cards is None or not is_wrong.any():
        return None  # only the cards can show that a third one was drawn
    if not fitting.has_natural(right)[is_wrong].all():
        return None
    to_actions = objections[is_wrong]
    if not to_actions[:, 0].min(axis=1).any():  # Player need never have drawn
        drawer = "Banker"
    elif not to_actions[:, :, 0].min(axis=1).any():
        drawer = "Player"
    else:
        drawer = "Either side"
    totals = {"Player": fitting.PLAYER[is_wrong], "Banker": fitting.BANKER[is_wrong]}
    holder = next((side for side, it in totals.items() if right.is_natural(it).all()), "one side")
    return f"{drawer} draws a third card though {holder} has a natural, which should end the hand."


def _stale_hands(search: _Search, hands: Hands) -> int:
    """How many hold an undue third card that the hand before had in the same place."""
    assert hands.cards is not None
    assert hands.stacks is not None
    thirds = hands.cards[list(THIRD_SLOTS)]
    is_undue = ~np.array(search.right.play(hands.stacks).drew) & (thirds >= 0)
    is_stale = is_undue & (thirds == np.roll(thirds, 1, axis=1))
    if search.were_stacks_given:
        # One stack is much like the last, so a card that is wrongly drawn from it repeats too.
        for next_card in search.right.play(hands.stacks, (True, True)).cards[list(THIRD_SLOTS)]:
            is_stale &= RANK_OF_CODE[thirds] != RANK_OF_CODE[next_card]
    return int(is_stale.any(axis=0).sum())


def _stale_third_cards(search: _Search) -> str | None:
    if search.hands.cards is None or search.wrong.sum() < _LEAST_HANDS:
        return None
    stale = sum(_stale_hands(search, part) for part in _parts(search.hands))
    if stale <= _MOSTLY * search.wrong.sum():
        return None
    return "A third card is left over from the last hand; clear both hands before each deal."


def _mostly(search: _Search, accounts: list[tuple[list[str], Method]]) -> str | None:
    """The simplest account that explains most of the wrong hands."""
    wrong, right = int(search.wrong.sum()), search.right.tableau
    for faults, method in accounts:
        # Enough changes can be bent to fit most of any winners, so without cards only one counts.
        changes = len(faults) + len(_rules_in_words(method.tableau, right))
        if not wrong or (search.hands.cards is None and changes > 1):
            continue
        if search.unexplained(faults, method) <= (1 - _MOSTLY) * wrong:
            named = _named(faults, method.tableau, right)
            return f"{named} That is only the closest fit: it explains most wrong hands, not all."
    return None


def _totals_of_wrong_hands(search: _Search, totals_of: Callable[[Replay], Iterable[Array]]) -> str:
    """As in "Player on 0-5 and Banker on 3", or nothing if that would rule out too little."""
    player, banker = set[int](), set[int]()
    for part in _parts(search.hands):
        assert part.stacks is not None
        by_side = totals_of(search.right.play(part.stacks[:, wrong_hands(search.right, part)]))
        for seen, totals in zip((player, banker), by_side, strict=True):
            seen.update(np.unique(totals).tolist())
    if not player or min(len(player), len(banker)) > _MOST_TOTALS_NAMED:
        return ""
    return f"Player on {totals_text(player)} and Banker on {totals_text(banker)}"


def _wrong_after_the_deal(search: _Search) -> str | None:
    """Where the cards are all right, whether it is the totals or the winners that go wrong."""
    hands, right = search.hands, search.right
    if hands.cards is None and hands.totals is None:
        return None
    if not _wrong(right, replace(hands, winners=None)).any():
        given = "cards" if hands.totals is None else "totals"
        summary = f"The {given} are right, but the winner is not the side with the higher total."
    elif hands.cards is None or _wrong(right, replace(hands, totals=None, winners=None)).any():
        return None
    else:
        summary = "The cards are right, but the totals are not the last digits of their sums."
    totals = _totals_of_wrong_hands(search, lambda it: it.totals)
    return summary + (f" The wrong hands should end with {totals}." if totals else "")


def _where_wrong(search: _Search) -> str:
    """For want of a cause, what the wrong hands have in common, and where to look."""
    said = ["No drawing rules or known fault explain the wrong hands."]
    if totals := _totals_of_wrong_hands(search, lambda it: it.situations[:2]):
        said.append(f"In all of those hands, the first two cards put {totals}.")
    own_stack = "Check that each hand is dealt from its own stack, with no shuffle or burn."
    if search.hands.cards is None:
        said += [own_stack] if search.wrong.mean() > _WRONG_BY_CHANCE else []
        said.append("Print each hand's cards and totals to see where it goes wrong.")
    elif not search.were_stacks_given:
        said.append("Look for cards shown in the wrong place, or state kept between hands.")
    elif search.has_cards_out_of_turn():
        said += [own_stack, "Print each side's cards in the order dealt, spelt as in the stack."]
    else:
        said.append("Check how totals are worked out, and look for state kept between hands.")
    return " ".join(said)


def cause_of(game: Game, hands: Hands, draws: Array | None = None) -> Cause | None:
    """Name the fault in some hands, of which at least one is wrong.

    `draws` counts a longer log's hands by draw cell, so that rare cells are not missed.
    """
    if hands.cards is None and hands.stacks is None:
        fault = _fault_in_totals(hands)
        return Cause(sentence(fault)) if fault else None
    search = _Search(game, hands, draws)
    accounts = search.accounts()
    faults, method = accounts[-1]
    is_explained = not search.unexplained(faults, method)
    if is_explained and faults:
        return Cause(_named(faults, method.tableau, game.tableau))
    draws_fit = hands.cards is not None and not search.misdrawn(search.closest)
    if search.closest != game.tableau:
        if is_explained or (draws_fit and hands.stacks is None):
            return Cause(_by_drawing_rules(search), search.closest, is_explained)
        if draws_fit:
            named = _named([], search.closest, game.tableau)
            return Cause(f"{named} Some hands have another fault as well.", search.closest)
    summary = _past_naturals(search) or _stale_third_cards(search) or _mostly(search, accounts)
    if summary is None and draws_fit and hands.stacks is None:
        return None  # the draws are right, and the findings say what is wrong with the rest
    if hands.stacks is not None:
        summary = summary or _wrong_after_the_deal(search)
    return Cause(summary or _where_wrong(search))


def _fault_in_totals(hands: Hands) -> str | None:
    """For hands that give no more than totals and winners."""
    if hands.totals is None:
        return None
    if (hands.totals > 9).any():
        return NO_MODULO
    right = outcome_of(*hands.totals)
    if hands.winners is None or (hands.winners != right).sum() < _LEAST_HANDS:
        return None
    fits = (
        text for text, it in WRONG_WINNERS.items() if (np.take(it, right) == hands.winners).all()
    )
    return next(fits, None)
