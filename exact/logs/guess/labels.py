"""The role that the words of a printed line give each of its values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from exact.logs.cells.results import Codes, read_winner
from exact.logs.guess.headings import (
    BANKROLL_WORDS,
    BET_WORDS,
    CHOICE_WORDS,
    THIRD_WORDS,
    TOTAL_WORDS,
    VALUE_WORDS,
    WINNER_WORDS,
    roles_of,
)
from exact.logs.guess.tokens import Kind, Token, Tokenizer
from exact.logs.words import TIE, WIN_WORDS, has_any, listed, words_of
from exact.rules.coups import OUTCOMES

_SET_ASIDE = listed("lines.shuffle", "lines.set_aside")
_DEAL_WORDS = THIRD_WORDS | listed("lines.deal")
_TOTAL_WORDS = TOTAL_WORDS | VALUE_WORDS
_BESIDE_A_TOTAL = _TOTAL_WORDS | listed("lines.beside_a_total")
_BESIDE_A_SCORE = _BESIDE_A_TOTAL | WIN_WORDS | listed("lines.beside_a_score")
_BESIDE_A_WIN, _BESIDE_A_LABEL = listed("lines.beside_a_win"), listed("lines.beside_a_label")
_NOT_A_RESULT, _NOT_A_TIE = listed("lines.not_a_result"), listed("lines.not_a_tie")
_NOT_THIS_HAND = listed("headings.summed", "headings.other_hand")
_LOGGER_WORDS = listed("lines.logger")
_ANNOUNCING_WORDS = WINNER_WORDS | WIN_WORDS | {"winning"}
_BEFORE_DRAWING = listed("lines.before_drawing")
_NO_TOKEN = Token(Kind.TEXT, "")


@dataclass(frozen=True)
class _Place:
    """A value in its line."""

    tokens: Sequence[Token]
    at: int

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    @property
    def before(self) -> str:
        return self.tokens[self.at - 1].text

    @property
    def after(self) -> str:
        return self.tokens[self.at + 1].text

    @property
    def previous(self) -> Token:
        return self.tokens[self.at - 2] if self.at > 1 else _NO_TOKEN

    @property
    def following(self) -> Token:
        return self.tokens[self.at + 2] if self.at + 2 < len(self.tokens) else _NO_TOKEN

    @property
    def words_before(self) -> tuple[str, ...]:
        """Within its clause."""
        return words_of(re.split(r"[!;|]|[,.] ", self.before.rstrip(" ,;|"))[-1])

    @property
    def words_after(self) -> tuple[str, ...]:
        return words_of(re.split("[!.,;|]", self.after)[0])

    @property
    def ends_its_clause(self) -> bool:
        return self.following is _NO_TOKEN or bool(re.search("[!.,;|]", self.after))


def _is_menu(places: Sequence[_Place]) -> bool:
    """A prompt lists the outcomes, and a table of odds talks of them."""
    outcomes = [it for it in places if it.token.kind is Kind.OUTCOME]
    are_listed = any(
        it.following.kind is Kind.OUTCOME
        and re.fullmatch(r"[ ,/|\[\]()]*(or )?[\[(]?", it.after)
        and not _labels_a_value(_Place(it.tokens, it.at + 2))
        for it in outcomes
    )
    are_numbered = [it.previous.text for it in outcomes] == ["1", "2", "3"]
    is_talk = any(has_any(it.before + " " + it.after, _NOT_A_RESULT) for it in outcomes)
    is_an_item = (
        len(places) == 2
        and any(  # as in "1. Bet on Player"
            it.previous.text in ("1", "2", "3") and it.before[:1] in ".)]" and _is_backed(it)
            for it in outcomes
        )
    )
    shows_cards = any(it.token.kind is Kind.CARDS for it in places)
    return not shows_cards and (are_listed or are_numbered or is_an_item or is_talk)


def _answers_a_prompt_to_bet(place: _Place) -> bool:
    """As the last word does in "Bet on (player/banker/tie)? banker"."""
    is_last = place.token.kind is Kind.OUTCOME and place.following is _NO_TOKEN and not place.after
    is_asked = has_any(place.tokens[0].text, BET_WORDS | CHOICE_WORDS)
    return is_last and is_asked and bool(re.search(r"[)\]?>] ?[:?>]? $", place.before))


def _labels_a_value(place: _Place) -> bool:
    """As in "Banker: 7" and "Banker wins: 458", and unlike "Banker wins 7 to 2"."""
    if place.ends_its_clause or place.following.kind in (Kind.OUTCOME, Kind.STAMP):
        return False
    if not place.words_after:
        return True
    is_count = place.following.kind is Kind.NUMBER and "$" not in place.following.text
    is_tally = is_count or bool(re.search("[:=]", place.after))
    return place.following.is_number and is_tally and {*place.words_after} <= WIN_WORDS


def _is_a_draw(place: _Place) -> bool:
    """Whether the word "draw" is a tie: nothing else in its line could be drawing a card."""
    others = (token for token in place.tokens if token is not place.token)
    is_only_word = all(it.kind in (Kind.TEXT, Kind.STAMP) or it.is_number for it in others)
    is_a_verb = bool(place.words_after) or not _BEFORE_DRAWING.isdisjoint(place.words_before[-3:])
    return place.token.text.lower() == "draw" and is_only_word and not is_a_verb


def _stands_alone(place: _Place) -> bool:
    """As in "Hand 5: Banker" and "[INFO] Player", and unlike "Player 8 - 7 Banker"."""
    earlier = [token.kind for token in place.tokens[1 : place.at : 2]]
    is_mirrored = earlier[-3:] == [Kind.OUTCOME, Kind.SMALL, Kind.SMALL] and place.before == " "
    has_a_remark = place.after == " (" and place.following.kind is Kind.OUTCOME
    is_last = place.ends_its_clause or has_a_remark
    has_more = bool(place.words_after) or not is_last or ":" in place.after
    follows_a_prefix = {*place.words_before[-3:]} <= _LOGGER_WORDS or place.before.endswith("] ")
    follows_a_value = place.previous is not _NO_TOKEN and bool(re.search("[:=] ?$", place.before))
    return (follows_a_prefix or follows_a_value) and not has_more and not is_mirrored


def _are_counted(place: _Place) -> bool:
    """Whether each of the line's several outcomes follows a number, as in "40 banker, 2 tie"."""
    places = [_Place(place.tokens, at) for at in range(1, len(place.tokens), 2)]
    outcomes = [it for it in places if it.token.kind is Kind.OUTCOME]
    return len(outcomes) > 1 and all(it.previous.is_number and it.before == " " for it in outcomes)


def _is_announced(place: _Place) -> bool:
    """As in "Winner: Banker" and "-> Banker"."""
    has_an_arrow = bool(re.search(r"([-=>]>|[→⇒]) ?$", place.before))
    return has_an_arrow or not _ANNOUNCING_WORDS.isdisjoint(place.words_before[-3:])


def _is_backed(place: _Place) -> bool:
    """As in "You bet Banker" and "10 chips on Banker"."""
    before = {*place.words_before[-3:]}
    has_a_stake = place.previous.is_number and place.words_before[-1:] == ("on",)
    return has_a_stake or bool(before & (BET_WORDS | CHOICE_WORDS))


def _outcome_role(place: _Place, codes: Codes) -> str | None:
    """An outcome's name may be the winner, a bet, or only the label of what follows."""
    name, after = place.token.text.lower(), place.words_after
    if _are_counted(place):
        return None
    is_announced = _is_announced(place)
    says_it_wins = next((word for word in after if word not in _BESIDE_A_WIN), "") in WIN_WORDS
    if _is_backed(place) and not says_it_wins and not is_announced:
        return "bet"
    if is_announced and not re.fullmatch(r"[ :=(\[']*", place.after):
        is_a_label = _labels_a_value(place) and not after and "(" not in place.after
        return None if is_a_label else "winner"
    if _labels_a_value(place) or not BET_WORDS.isdisjoint(after[:1]):
        return "winner" if is_announced and "(" in place.after else None
    is_a_tie = read_winner(name, codes) == TIE and len(name) > 1 and name not in _NOT_A_TIE
    is_stated = _stands_alone(place) and name not in _NOT_A_TIE - {"draw"}
    is_winner = says_it_wins or is_announced or is_a_tie or is_stated or _is_a_draw(place)
    return "winner" if is_winner else None


def _number_role(place: _Place, codes: Codes) -> str | None:
    """By the label's last words, for a number that is no card or total."""
    words, text = [it for it in place.words_before if it not in _BESIDE_A_LABEL], place.token.text
    last = "".join(words[-1:])
    if last in ("lose", "lost", "loss") and not has_any(" ".join(words), WIN_WORDS | {"profit"}):
        return "loss"
    if last in ("win", "won"):
        return "payout"
    is_summed = not _NOT_THIS_HAND.isdisjoint(words[-3:])
    for size in (3, 2) if is_summed else (3, 2, 1):
        found = roles_of(" ".join(words[-size:]))
        if "winner" in found and read_winner(text, codes) is not None:
            return "winner"
        for role in ("shoe", "coup", "bankroll", "payout", "stake"):
            if role in found and not text.endswith("%"):
                return role
    return None


class _Sides:
    """Goes along a line, and gives cards and totals to the side that was last named."""

    def __init__(self, tokens: Sequence[Token], codes: Codes) -> None:
        self._tokens, self._codes = tokens, codes
        self._side: str | None = None
        self._is_near = False  # nothing but that side's own values has come since its name
        self._words: set[str] = set()  # since the last value

    def _has(self, role: str) -> bool:
        return any(token.role == role for token in self._tokens)

    def _side_named(self, token: Token) -> str | None:
        outcome = read_winner(token.text, self._codes) if token.kind is Kind.OUTCOME else None
        return None if outcome in (None, TIE) or token.role else OUTCOMES[outcome or 0]

    def _cards_role(self, place: _Place) -> str | None:
        role = "cards" if place.token.kind is Kind.CARDS else "card"
        is_article = place.token.text == "A" and bool(re.match(r" \w", place.after))
        is_spelt_out = role == "card" and place.token.text.isalpha() and len(place.token.text) > 2
        is_a_word = is_spelt_out and not self._words & _DEAL_WORDS  # as in "one more hand"
        if self._words & _SET_ASIDE or is_article or is_a_word:
            return None
        if re.fullmatch(" to (the )?", place.after) and (side := self._side_named(place.following)):
            return f"{side}_{role}"
        is_taken = role == "cards" and self._has(f"{self._side}_cards")
        return f"{self._side}_{role}" if self._side and not is_taken else role

    def _small_role(self, place: _Place) -> str | None:
        """For a number that could be a card's value or a total."""
        side, words = self._side, self._words
        is_ordinal = bool(re.match(r" ?[:=]|st|nd|rd", place.after))
        if side and self._is_near and words & _DEAL_WORDS and not words & _TOTAL_WORDS:
            return None if is_ordinal else f"{side}_card"
        if place.previous.role in ("winner", "winner_total") and words <= _BESIDE_A_SCORE:
            return "winner_total" if place.previous.role == "winner" else "loser_total"
        if not words <= _BESIDE_A_TOTAL or is_ordinal:
            return None
        if not side:
            return "total" if words & _TOTAL_WORDS else None
        if not self._is_near and not words:
            return None
        other = self._side_named(place.following)
        if self._has(f"{side}_total") and other and not words:  # as in "Player 8 - 7 Banker"
            return f"{other}_total"
        for earlier in self._tokens:  # a total after a third card replaces the one before it
            if earlier.role == f"{side}_total" and place.previous.role == f"{side}_card":
                earlier.role = None
        return f"{side}_total"

    def _role(self, place: _Place) -> str | None:
        token = place.token
        if token.kind in (Kind.CARDS, Kind.CARD):
            return self._cards_role(place)
        if token.kind is Kind.SMALL and (role := self._small_role(place)):
            return role
        is_first = all(it.kind in (Kind.TEXT, Kind.STAMP) for it in self._tokens[: place.at])
        if (
            is_first
            and not self._words
            and token.text.isdecimal()
            and not place.after[:1].isalpha()
        ):
            return "coup"
        is_money = bool(self._words & (BET_WORDS | BANKROLL_WORDS))
        is_of_a_side = self._side and self._is_near and not is_money
        return _number_role(place, self._codes) if token.is_number and not is_of_a_side else None

    def mark(self, place: _Place) -> None:
        """Give the line's next value its role, or take it for the name of a side."""
        token = place.token
        self._words |= {*words_of(place.before)}
        if token.kind is Kind.OUTCOME and not token.role and token.text.lower() in THIRD_WORDS:
            self._words.add(token.text.lower())
            return
        if token.kind is Kind.OUTCOME:
            # A lone letter labels only what is joined to it, as in "P:5" and "P5".
            is_letter = len(token.text) == 1 and token.text.isascii()
            is_loose = place.after == " " and place.following.kind is not Kind.CARDS
            self._side = None if is_letter and is_loose else self._side_named(token)
            self._is_near = True
        else:
            token.role = self._role(place)
            is_own = str(token.role).startswith(str(self._side))
            self._is_near &= is_own or (token.kind is Kind.SMALL and token.role is None)
        self._words = set()


def _keep_one_of_each(tokens: Sequence[Token]) -> None:
    """A line gives each role once, but may add several cards. The last number is the hand's."""
    coups, seen = [token for token in tokens if token.role == "coup"], set()
    for token in coups[:-1]:
        token.role = None
    for token in tokens:
        if token.role in seen and not str(token.role).endswith("card"):
            token.role = None
        seen.add(token.role)


class Labeller(Tokenizer):
    def __init__(self, codes: Codes) -> None:
        super().__init__(codes)
        self._codes = codes

    def labelled(self, line: str) -> list[Token]:
        """The line's tokens, each with its role if it has one."""
        tokens = self.tokens(line)
        places = [_Place(tokens, at) for at in range(1, len(tokens), 2)]
        if _is_menu(places):
            if _answers_a_prompt_to_bet(places[-1]):
                places[-1].token.role = "bet"
            return tokens
        for place in places:
            if place.token.kind is Kind.OUTCOME:
                place.token.role = _outcome_role(place, self._codes)
        sides = _Sides(tokens, self._codes)
        for place in places:
            sides.mark(place)
        # Two hands, or two cards, with no side named are Player's and then Banker's.
        shown = [token for token in tokens if str(token.role).endswith(("card", "cards"))]
        if len(shown) == 2 and shown[0].role == shown[1].role and "_" not in str(shown[0].role):
            shown[0].role, shown[1].role = f"player_{shown[0].role}", f"banker_{shown[1].role}"
        _keep_one_of_each(tokens)
        return tokens
