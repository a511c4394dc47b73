"""Effects of removal as tables."""

from exact.counting.removal import Effects, Removal
from exact.reports.cells import Figure, Rounding, figure
from exact.reports.report import Dicts, Report, Table, few
from exact.reports.settings import setting_data, setting_facts, skipped_notes
from exact.reports.view import View
from exact.reports.wording import terms_notes
from exact.rules.names import owners_of


def correlation_figure(effects: Effects, rounding: Rounding) -> Figure:
    square = effects.signed_square_correlation
    return Figure("") if square is None else rounding.root(square)


def _table(name: str, effects: Effects, given: bool, rounding: Rounding) -> Table:
    tags = effects.tags.by_name() if effects.tags.detail is effects.detail else {}
    rows = [
        [kind, rounding.percent(effect), figure(tags.get(kind)), figure(effect)]
        for kind, effect in effects.effects.items()
    ]
    if correlation := correlation_figure(effects, rounding):
        origin = "given" if given else "derived"
        note = f"The {origin} tags {effects.tags} have correlation {correlation}."
    else:
        note = "The effects or the tags are all alike, so they have no correlation."
    title = f"{name}: change in its value of {rounding.percent(effects.ev)} with one card out"
    return Table(title, ["Card", "Effect", "Tag", "Exact effect"], rows, [note], ["Exact effect"])


def removal_report(result: Removal, rounding: Rounding) -> Report:
    bets = result.bets.items()
    data = setting_data(result.game, result.shoe) | {
        "bets": {name: each.effects for name, each in bets},
        "ev": {name: each.ev for name, each in bets},
        "tags": {name: each.tags.by_name() for name, each in bets},
        "correlations_rounded": {
            name: correlation_figure(each, rounding) or None for name, each in bets
        },
        "skipped": result.skipped,
    }
    tables = [_table(name, each, result.tags_were_given, rounding) for name, each in bets]
    facts = setting_facts(result.game, result.shoe)
    notes = [*terms_notes(owners_of(result.bets)), *skipped_notes(result.skipped.items())]
    return Report("Effects of removal", facts, tables, data, notes)


def _card_rows(effects: Effects) -> Dicts:
    tags = effects.tags.by_name() if effects.tags.detail is effects.detail else {}
    for card, effect in effects.effects.items():
        yield {"card": card, "effect": effect, "tag": tags.get(card)}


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
    "Removal": View(_summary, _rows, removal_report),
    "Effects": View(_tags_summary, _card_rows),
}
