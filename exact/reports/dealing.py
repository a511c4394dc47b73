"""Dealt hands and stacked hands, as long tables."""

from exact.reports.long_view import LongView, long_view

VIEWS = {
    "DealtHands": long_view("hands", dict),
    "Stacks": LongView(lambda hands: f"{len(hands)} stacked hands", lambda it: map(dict, it)),
}
