"""What it is worth to know some of the coming cards, as a page to publish."""

from collections.abc import Sequence
from dataclasses import replace

from exact.basics.words import listed
from exact.engine.sights import slots_in_dealing_order
from exact.peeking.peek import Peek
from exact.peeking.seen import ACE_TO_TEN, Group, group_text
from exact.reports.cells import Phrase, Rounding
from exact.reports.parts.settings import skipped_notes
from exact.reports.peeking import sights_table
from exact.reports.publishing.answers import PageContent, label, rough_percent
from exact.reports.report import Column, Table
from exact.rules.coups import SLOTS

_MOST_SIGHTS = 100  # two cards known by value; a longer table is for `exact peek --detail`
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_NUMBERS = ("one", "two", "three", "four", "five", "six")


def _cards(places: tuple[int, ...]) -> str:
    """As in "fifth card", "first four cards" or "first and third cards"."""
    if len(places) > 1 and places[-1] == len(places):
        return f"first {_NUMBERS[len(places) - 1]} cards"
    ordinals = listed([_ORDINALS[place - 1] for place in places])
    return f"{ordinals} card" if len(places) == 1 else f"{ordinals} cards"


def _group_in_words(group: Group) -> str:
    """As in "6 to 9" or "ace or 10 to king"."""
    text = group_text(group).replace("-T", "-king").replace("T", "10-king").replace("A", "ace")
    return listed(text.replace("-", " to ").split(","), "or")


def _is_by_value(peek: Peek) -> bool:
    return len(peek.groups) == len(ACE_TO_TEN)


def _groups_in_words(peek: Peek) -> str:
    """The last group holds whatever the others do not, so it needs no words."""
    words = [_group_in_words(group) for group in peek.groups]
    return words[0] if len(words) <= 2 else ", or ".join([*words[:-1], "anything else"])


def _known_as(peek: Peek) -> Phrase:
    if _is_by_value(peek):
        return Phrase("value", "The value")
    best = " (the best split)" if peek.is_best_split else ""
    words = _groups_in_words(peek).capitalize() + (", or not" if len(peek.groups) <= 2 else "")
    return Phrase(" / ".join(map(group_text, peek.groups)) + best, words + best)


def _worth(peek: Peek) -> str:
    """The end of a sentence that starts "A bettor who"."""
    cards = f"the {_cards(peek.places)}"
    if not _is_by_value(peek):
        each = "each of " if len(peek.places) > 1 else ""
        cards = f"only whether {each}{cards} is {_groups_in_words(peek)}"
    if peek.ev_per_wager is None:
        return f"knows {cards} still has no bet worth making."
    result = "gains" if peek.ev_per_coup >= 0 else "still loses"
    share = rough_percent(abs(peek.ev_per_coup))
    return f"knows {cards} {result} {share} of a stake on an average hand."


def _answer(peeks: Sequence[Peek]) -> list[str]:
    first, *others = peeks
    return [
        f"A bettor who {_worth(first)}",
        *(f"One who {_worth(last)}" for last in others[-1:]),
        "Cards can be known before the bet if the dealer lets one show, or if their backs differ, "
        "as in edge sorting.",
    ]


def _how_it_is_played(peek: Peek) -> list[str]:
    bets = [label(bet) for bet in peek.bets.values()]
    choice = f"whichever is best of {listed(bets)}" if len(bets) > 1 else bets[0]
    sitting_out = "on every hand" if peek.must_bet else "or sits out if that would not gain"
    sides = [
        SLOTS[slot].partition("_")[0].title() for slot in slots_in_dealing_order(peek.position)
    ]
    order = listed([*sides[:-2], "then to any side that draws a third card"])
    return [
        f"The bettor puts one stake on {choice}, {sitting_out}. Gains are shares of that stake.",
        f"Cards are counted as they leave the shoe. They go to {order}.",
    ]


def _worth_table(peeks: Sequence[Peek], rounding: Rounding) -> Table:
    known = [Phrase(",".join(map(str, it.places)), _cards(it.places).capitalize()) for it in peeks]
    columns = [
        Column("Cards known", known),
        Column("What is known", [_known_as(it) for it in peeks]),
        Column("Gain per hand", [rounding.percent(it.ev_per_coup) for it in peeks]),
        Column("Hands bet", [rounding.percent(it.share_bet) for it in peeks]),
        Column("Gain per bet", [rounding.percent(it.ev_per_wager) for it in peeks]),
    ]
    notes = ["The gain per hand includes the hands that are sat out. The gain per bet does not."]
    if any(it.ev_per_wager is None for it in peeks):
        notes.append("A blank means that no bet is ever made.")
    if any(it.is_best_split for it in peeks):
        notes.append(
            "The best split gains most of all the ways to sort the values into two groups."
        )
    return Table("What known cards are worth", columns, notes, lead=_how_it_is_played(peeks[0]))


def known_card_findings(peeks: Sequence[Peek], rounding: Rounding) -> PageContent:
    """A row for each of `peeks`, which share their bets; and how to play the first of them."""
    first, tables = peeks[0], [_worth_table(peeks, rounding)]
    if first.row_count <= _MOST_SIGHTS:
        title = f"What to bet, knowing the {_cards(first.places)}"
        tables.append(replace(sights_table(first, rounding), title=title))
    return PageContent(_answer(peeks), tables, skipped_notes(first.skipped.items()))
