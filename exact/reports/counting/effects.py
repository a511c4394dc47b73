"""Effects of removal as tables."""

from collections.abc import Mapping
from dataclasses import replace

from exact.counting.removal import Effects, Removal
from exact.reports.cells import Figure, Rounding, Text, figure
from exact.reports.counting.alike_cards import alike_cards
from exact.reports.parts.settings import setting_data, setting_facts, skipped_notes
from exact.reports.parts.wording import terms_notes
from exact.reports.report import Column, Report, Table, few
from exact.reports.view import Data, Dicts, View
from exact.rules.cards import Detail
from exact.rules.names import owners_of

VALUES_NOTE = "The value 0 is any ten or picture, and 1 is an ace."
_MEANINGS = (
    "A card's effect is what taking one out adds to the bettor's expected value, as a share of "
    "the stake. Its tag is the whole number that a counter adds on seeing it."
)
_MOST_BETS_IN_THE_ANSWER = 3


def correlation_figure(effects: Effects, rounding: Rounding) -> Figure:
    """The correlation of the tags with the effects; blank if there is none."""
    return rounding.root(effects.signed_square_correlation)


def _card_rows(effects: Effects) -> Dicts:
    # Tags by value cannot stand beside effects by rank or by card.
    tags = effects.tags.by_name() if effects.tags.detail is effects.detail else {}
    for card, effect in effects.effects.items():
        yield {"card": card, "effect": effect, "tag": tags.get(card)}


def _kinds(effects: Effects) -> dict[str, str]:
    """The kinds of card to show: each one's name, and a card that stands for it."""
    if effects.detail is Detail.VALUE:
        return {value: value for value in effects.effects}
    return alike_cards({row["card"]: (row["effect"], row["tag"]) for row in _card_rows(effects)})


def best_cards(effects: Effects) -> str:
    """The cards whose removal helps the bet most, by name. It is blank if no card helps."""
    best = max(effects.effects.values())
    names = [name for name, card in _kinds(effects).items() if effects.effects[card] == best]
    return few(names, len(names), " or ") if best > 0 else ""


def _tags_note(effects: Effects, were_given: bool, rounding: Rounding) -> list[str]:
    if correlation := correlation_figure(effects, rounding):
        origin = "given" if were_given else "derived"
        is_in_the_table = effects.tags.detail is effects.detail is Detail.CARD  # and 52 long
        tags = "tags" if is_in_the_table else f"tags {effects.tags}"
        return [f"The {origin} {tags} have correlation {correlation} with the effects."]
    if len(set(effects.effects.values())) == 1:
        return ["Every card has the same effect, so no tags can follow the effects."]
    return ["The tags are all alike, so they have no correlation with the effects."]


def _table(name: str, effects: Effects, tags_were_given: bool, rounding: Rounding) -> Table:
    """A row for each card. For readers, alike cards share a row."""
    title = f"{name}: expected value {rounding.percent(effects.ev)}, and the effect of each card"
    by_card = {row["card"]: row for row in _card_rows(effects)}

    def table(kinds: Mapping[str, str]) -> Table:
        rows = [by_card[card] for card in kinds.values()]
        columns = [
            Column("Card", list(kinds)),
            Column("Effect", [rounding.percent(row["effect"]) for row in rows]),
            Column("Tag", [figure(row["tag"]) for row in rows]),
            Column("Exact effect", [figure(row["effect"]) for row in rows], is_spare=True),
        ]
        return Table(title, columns, _tags_note(effects, tags_were_given, rounding))

    return replace(table({card: card for card in by_card}), for_readers=[table(_kinds(effects))])


def _bet_answer(name: str, effects: Effects, rounding: Rounding) -> str:
    if not (cards := best_cards(effects)):
        return f"No card helps {name} by leaving the shoe."
    cards = f"a card of value {cards}" if effects.detail is Detail.VALUE else f"a card ({cards})"
    gain = rounding.percent(max(effects.effects.values()))
    return f"Taking out {cards} helps {name} most, adding {gain} to its expected value."


def _answer(result: Removal, rounding: Rounding) -> list[str]:
    """A sentence for each bet; or among many, for the one that a card helps most."""
    names = list(result.bets)
    if len(names) <= _MOST_BETS_IN_THE_ANSWER:
        return [_bet_answer(name, result.bets[name], rounding) for name in names]
    name = max(names, key=lambda name: max(result.bets[name].effects.values()))
    answer = _bet_answer(name, result.bets[name], rounding)
    return [f"{answer} None of the other bets gains more from one card."]


def _report(result: Removal, rounding: Rounding) -> Report:
    given = result.tags_were_given
    tables = [_table(name, effects, given, rounding) for name, effects in result.bets.items()]
    facts = setting_facts(result.game, result.shoe)
    notes: list[Text] = [_MEANINGS]
    if any(effects.detail is Detail.VALUE for effects in result.bets.values()):
        notes.append(VALUES_NOTE)
    notes += [*terms_notes(owners_of(result.bets)), *skipped_notes(result.skipped.items())]
    return Report("Effects of removal", facts, tables, notes, lead=_answer(result, rounding))


def _data(result: Removal, rounding: Rounding) -> Data:
    bets = result.bets.items()
    return setting_data(result.game, result.shoe) | {
        "bets": {name: each.effects for name, each in bets},
        "ev": {name: each.ev for name, each in bets},
        "tags": {name: each.tags.by_name() for name, each in bets},
        "correlations_rounded": {
            name: correlation_figure(each, rounding).text or None for name, each in bets
        },
        "skipped": result.skipped,
    }


def _tags_summary(effects: Effects) -> str:
    correlation = correlation_figure(effects, Rounding())
    return f"tags {effects.tags} with correlation {correlation}" if correlation else "no tags"


def _summary(result: Removal) -> str:
    if len(result.bets) != 1:
        return few(result.bets, len(result.bets))
    [(name, effects)] = result.bets.items()
    return f"{name}, {_tags_summary(effects)}"


def _rows(result: Removal) -> Dicts:
    return ({"bet": name} | row for name, it in result.bets.items() for row in _card_rows(it))


VIEWS = {
    "Removal": View(_summary, _rows, _report, _data),
    "Effects": View(_tags_summary, _card_rows),
}
