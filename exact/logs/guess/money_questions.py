"""Money that was guessed, but that could be meant otherwise, or that makes no whole wager."""

from collections.abc import Iterator

from exact.basics.errors import quoted
from exact.basics.messages import Option
from exact.logs.cells.amounts import as_floats
from exact.logs.guess.money import even_money_nets, may_pay_all, payout_fit, steps_of
from exact.logs.guess.sample import GOOD_FIT, Sample
from exact.logs.layout import Layout
from exact.logs.ledger import Doubt, Question, ignore_option
from exact.logs.read.decoding import wagers_tell_winners
from exact.logs.read.wagers import amounts_in
from exact.logs.words import has_any, listed

_COMMISSION_WORDS = listed("headings.commission")


def _check_commission_is_read(sample: Sample, layout: Layout) -> None:
    """Ask where a commission has a column of its own, and the wins beside it are paid in full."""
    wager = layout.every_wager[0]
    names = [
        name
        for name in sample.free(layout)
        if has_any(name, _COMMISSION_WORDS) and sample.varies(name)
    ]
    read = wager.columns.get("payout") or layout.columns.get("bankroll", ())
    if not names or not read:
        return
    stakes, nets = even_money_nets(sample, layout, wager)
    sums = as_floats(amounts_in(sample.records, read, layout))
    # A payout may be net or gross, and a bankroll may be shown before its wager or after it.
    readings = [sums, sums - stakes] if "payout" in wager.columns else steps_of(sums)
    for name in names:
        is_charged = (abs(sample.amounts(name, layout)) > 0) & (nets > 0)
        paid_in_full = max((won == stakes)[is_charged].sum() for won in readings)
        if paid_in_full > GOOD_FIT * is_charged.sum():
            raise Question(
                f"{quoted(read[0])} leaves out the commission in {quoted(name)}; ",
                ("if it should, give ", Option("ignore", read[0])),
                (", and if it should not, give ", Option("ignore", name)),
            )


def check_money(sample: Sample, layout: Layout, stated: Layout) -> None:
    """Ask where another reading could explain what would look like wrong payouts."""
    if layout.every_wager:
        _check_commission_is_read(sample, layout)
    if may_pay_all(layout, stated):
        name = layout.columns["payout"][0]
        raise Question(
            f"{quoted(name)} may pay one wager, or all of a row's wagers; if all, move the bet and "
            "the stake from [columns] to an entry of their own under `wagers` in the draft; ",
            ("if one, give ", Option("column", f"payout={name}")),
        )


def wager_doubts(sample: Sample, layout: Layout) -> Iterator[Doubt]:
    """Stakes and payouts that make no whole wager, or that are not of one hand each."""
    if wagers_tell_winners(layout) and payout_fit(sample, layout) < GOOD_FIT:
        raise Question(
            "no column gives the winner, and the payouts do not show who won; log the winner"
        )
    is_read = layout.is_net_of_all or len(layout.every_wager) > len(layout.wagers or ())
    amounts = [role for role in ("stake", "payout", "loss") if layout.has(role)]
    names = [str(layout.columns[role][0]) for role in amounts]
    if names and not is_read:
        lacking, value = ("stake", "N") if layout.has("bet") or layout.bet else ("bet", "NAME")
        other, leave = f"--column {lacking}=NAME", " ".join(map(ignore_option, names))
        if layout.has_templates:
            other, leave = f"a template with {{{lacking}}}", "write {number} in its place"
        remedy = f"give --{lacking} {value} or {other}"
        if layout.wagers:
            remedy = "give it an entry under [[wagers]] in a layout"
        shown = " and ".join(map(quoted, names))
        text = f"{shown} could not be checked as a wager; {remedy}, or {leave}"
        yield sample.doubt(text)
