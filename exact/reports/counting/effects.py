"""Effects of removal as tables."""

from exact.counting.removal import Effects, Removal
from exact.reports.cells import Figure, Rounding, figure
from exact.reports.parts.settings import setting_data, setting_facts, skipped_notes
from exact.reports.parts.wording import terms_notes
from exact.reports.report import Column, Report, Table, few
from exact.reports.view import Data, Dicts, View
from exact.rules.names import owners_of


def correlation_figure(effects: Effects, rounding: Rounding) -> Figure:
    """The correlation of the tags with the effects; blank if there is none."""
    return rounding.root(effects.signed_square_correlation)


def _card_rows(effects: Effects) -> Dicts:
    # Tags by value cannot stand beside effects by rank or by card.
    tags = effects.tags.by_name() if effects.tags.detail is effects.detail else {}
    for card, effect in effects.effects.items():
        yield {"card": card, "effect": effect, "tag": tags.get(card)}


def _table(name: str, effects: Effects, given: bool, rounding: Rounding) -> Table:
    rows = list(_card_rows(effects))
    columns = [
        Column("Card", [row["card"] for row in rows]),
        Column("Effect", [rounding.percent(row["effect"]) for row in rows]),
        Column("Tag", [figure(row["tag"]) for row in rows]),
        Column("Exact effect", [figure(row["effect"]) for row in rows], is_spare=True),
    ]
    if correlation := correlation_figure(effects, rounding):
        origin = "given" if given else "derived"
        note = f"The {origin} tags {effects.tags} have correlation {correlation}."
    else:
        note = "The effects or the tags are all alike, so they have no correlation."
    title = f"{name}: change in its value of {rounding.percent(effects.ev)} with one card out"
    return Table(title, columns, [note])


def _report(result: Removal, rounding: Rounding) -> Report:
    given = result.tags_were_given
    tables = [_table(name, effects, given, rounding) for name, effects in result.bets.items()]
    facts = setting_facts(result.game, result.shoe)
    notes = [*terms_notes(owners_of(result.bets)), *skipped_notes(result.skipped.items())]
    return Report("Effects of removal", facts, tables, notes)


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
