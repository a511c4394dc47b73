"""Templates for the lines that are no hands. One that might be a hand stays unreadable."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from exact.basics.arrays import Array
from exact.logs import roles
from exact.logs.cells.cards import has_suits
from exact.logs.guess.headings import roles_of
from exact.logs.guess.labels import Labeller
from exact.logs.guess.lines import MOST_OFFERS, new_shapes
from exact.logs.guess.tokens import Kind, Token, template_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Form
from exact.logs.ledger import Bearing, Doubt, Example
from exact.logs.options import ReadingOptions
from exact.logs.sources.printed import matcher_of
from exact.logs.sources.records import Lines
from exact.logs.summaries.figures import HANDS_WORDS, MONEY_WORDS
from exact.logs.templates import MAX_TEMPLATES, NO_MATCH, literal
from exact.logs.words import OUTCOME_OF_WORD, has_any, listed, words_of

MOST_EXACT_TEMPLATES = 20  # beyond so many kinds of line, each template keeps only a word
_MOST_SHAPES = 2000  # examined in one part
_TROUBLE, _SHUFFLE = listed("lines.trouble"), listed("lines.shuffle")
_SHUFFLE_TO_COME, _COUP_WORDS = listed("lines.shuffle_to_come"), listed("headings.coup")
_MONEY = MONEY_WORDS | listed("headings.bet", "headings.payout") | {"win", "won", "lose", "lost"}
_NEW_SHOE = re.compile(r"(?i)\b(new|fresh|next) (shoe|deck)|^\W*shoe\W*(no\.?|number)?\W*\d+\W*$")
_TALLY_WORDS = HANDS_WORDS | {"tie", "ties", "banker", "player"}
_UNMATCHED = "lines that --pattern does not match hold cards; widen it, or give --ignore unmatched"
_OTHER_HEADINGS = "a later row looks like other headings; add its line to `headings`"
_KEYS = ("shuffles", "reports", "skip")


@dataclass(frozen=True)
class _Stray:
    """A line that no template matches."""

    line: int
    text: str
    tokens: list[Token]
    is_among: bool  # there are hands before it and after it

    @property
    def roles(self) -> set[str | None]:
        return {token.role for token in self.tokens}

    @property
    def shows_a_hand(self) -> bool:
        """Cards with suits, or with a side and more than digits."""
        for token in (it for it in self.tokens if it.kind is Kind.CARDS and it.role):
            is_sided = token.role != "cards" and not re.fullmatch(r"[\d\W]*", token.text)
            if is_sided or has_suits(token.text):
                return True
        return False

    def has(self, words: frozenset[str] | set[str]) -> bool:
        return has_any(self.text, words)

    @property
    def counts_hands(self) -> bool:
        return bool(re.search(r"\d", self.text)) and self.has({*OUTCOME_OF_WORD, *HANDS_WORDS})

    @property
    def tells_of_money(self) -> bool:
        is_a_tally = self.has({"wins", "losses", "tie", "ties"})
        return bool(re.search(r"\d", self.text)) and self.has(_MONEY) and not is_a_tally


def _could_be_a_hand(stray: _Stray, layout: Layout) -> bool:
    is_printed_brace = stray.text == "{" and layout.form is Form.PRINTED
    is_a_record = stray.text.startswith(("{", "[{")) and not is_printed_brace
    if stray.has(_TROUBLE) or stray.shows_a_hand or is_a_record:
        return True
    if layout.form is Form.JSON_LINES and re.search(r"""\{["']""", stray.text):
        return True
    is_numbered = "coup" in stray.roles and stray.has(_COUP_WORDS)
    has_totals = stray.roles >= {*roles.TOTAL_ROLES} and not stray.has({"tie", "ties"})
    has_cards = not stray.roles.isdisjoint((*roles.HAND_ROLES, *roles.ADDED_CARD_ROLES))
    # A scoreboard has lone letters. Where hands are numbered, a lost one would leave a gap.
    is_a_letter = all(len(it.text) == 1 for it in stray.tokens if it.role == "winner")
    has_winner = "winner" in stray.roles and not (is_a_letter and layout.has("coup"))
    return stray.is_among and (is_numbered or has_totals or has_cards or has_winner)


def _could_be_a_row(stray: _Stray, separator: str) -> bool:
    """Among a table's rows, only comments and tallies are harmless."""
    is_comment = stray.text.startswith(("# ", "//", "```")) or not words_of(stray.text)
    is_numbered = stray.text[0].isdecimal() and separator in stray.text
    return is_numbered or (stray.is_among and not is_comment and not stray.counts_hands)


def _looks_like_headings(stray: _Stray, separator: str) -> bool:
    headings = sum(bool(roles_of(cell.strip())) for cell in stray.text.split(separator))
    has_a_number = re.search(r"(^|\W)\d+(\W|$)", stray.text.replace("_", ""))
    return headings > 1 and not has_a_number


def _loose_template(tokens: list[Token]) -> str:
    """A template that keeps only how a line ends, or else how it starts."""
    text = "".join(token.text for token in tokens)
    if len(tokens) > 1 and tokens[-2].is_number and text.endswith(f" {tokens[-2].text}"):
        return "{} {number}"
    start = re.match(r"\W*[^\W\d]{1,50}", text)
    return literal(start[0]) + "{}" if start else template_of(tokens)


class StrayGuess:
    """Explains one table's stray lines, a part at a time. A stated list is not added to."""

    def __init__(
        self, stated: Layout, options: ReadingOptions, file: str, has_events: bool
    ) -> None:
        self._open_keys = [key for key in _KEYS if getattr(stated, key) is None]
        if stated.has_templates:  # whoever wrote those has said which lines to skip
            self._open_keys = []
        self._options, self._file, self._has_events = options, file, has_events
        self._labeller, self._first_hand = Labeller(options.codes), np.inf
        self.doubts: list[Doubt] = []
        self.offers: list[str] = []  # templates for the lines that might be hands

    def _doubt(self, stray: _Stray, text: str, bearing: Bearing = Bearing.NOTHING) -> None:
        if all(doubt.text != text for doubt in self.doubts):
            example = Example(self._file, stray.line, stray.text[:200])
            self.doubts.append(Doubt(text, bearing, (example,)))

    def _is_suspect(self, stray: _Stray, layout: Layout) -> bool:
        """Whether a line might be a hand, or change how hands are read."""
        if layout.pattern is not None:
            is_suspect = stray.shows_a_hand and "unmatched" not in self._options.ignoring
            if is_suspect:
                self._doubt(stray, _UNMATCHED)
            return is_suspect
        if self._has_events:
            return _could_be_a_hand(stray, layout)
        separator = layout.separator or ", "
        if stray.is_among and _looks_like_headings(stray, separator):
            self._doubt(stray, _OTHER_HEADINGS, Bearing.EVERYTHING)
            return True
        return _could_be_a_hand(stray, layout) or _could_be_a_row(stray, separator)

    def _key_for(self, stray: _Stray, layout: Layout) -> str | None:
        """The list of templates that such a line belongs in, if any."""
        if (stray.has(_SHUFFLE) or _NEW_SHOE.search(stray.text)) and not stray.has(_TROUBLE):
            is_done = stray.is_among and not stray.has(_SHUFFLE_TO_COME)
            return "shuffles" if is_done and not layout.has("shoe") else "skip"
        if self._is_suspect(stray, layout):
            return None
        if not stray.is_among:
            return "reports" if words_of(stray.text) else "skip"
        if stray.tells_of_money and layout.every_wager:
            self._doubt(stray, "lines among the hands tell of money that was not read")
        is_a_tally = stray.counts_hands and stray.has(_TALLY_WORDS) and not stray.tells_of_money
        return "reports" if is_a_tally else "skip"

    def _template(
        self, stray: _Stray, is_loose: bool, suspects: Lines, layout: Layout
    ) -> str | None:
        """One that matches no line which might be a hand."""
        tokens = self._labeller.tokens(stray.text)
        loose, exact = _loose_template(tokens), template_of(tokens)
        if stray.has(_SHUFFLE):  # a notice that was missed would join two shoes
            is_loose = stray.is_among and has_any(loose, _SHUFFLE)
        for template in [loose, exact] if is_loose else [exact]:
            if (matcher_of(layout).first_match(suspects.texts, [template]) == NO_MATCH).all():
                return template
        return None

    def explain(self, layout: Layout, strays: Lines, hands: Array, is_last: bool) -> Layout:
        """The layout, with templates for the harmless ones among the lines that none matches."""
        self._first_hand = min([self._first_hand, *hands[:1]])
        last_hand = max([0, *hands[-1:]]) if is_last else np.inf
        are_among = (strays.numbers > self._first_hand) & (strays.numbers < last_hand)
        found: dict[str | None, list[_Stray]] = defaultdict(list)
        for is_among in (True, False):
            for line, text in new_shapes(strays.where(are_among == is_among), _MOST_SHAPES):
                stray = _Stray(line, text, self._labeller.labelled(text), is_among)
                found[self._key_for(stray, layout) if self._open_keys else None].append(stray)
        suspects = Lines.of([(it.line, it.text) for it in found[None]])
        if layout.form is Form.PRINTED:
            offers = [template_of(stray.tokens) for stray in found[None]]
            self.offers = list(dict.fromkeys(self.offers + offers))[:MOST_OFFERS]
        for key in self._open_keys:
            known = [template for other in _KEYS for template in getattr(layout, other) or ()]
            is_loose = key != "shuffles" and len(found[key]) + len(known) > MOST_EXACT_TEMPLATES
            new = dict.fromkeys(self._template(it, is_loose, suspects, layout) for it in found[key])
            added = [template for template in new if template and template not in known]
            templates = (*(getattr(layout, key) or ()), *added)
            layout = replace(layout, **{key: templates[:MAX_TEMPLATES] or None})  # type: ignore[arg-type]
        return layout
