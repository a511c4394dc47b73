"""A fair run and a faulty one, from the twin, for the tests of reading to write down."""

from collections import Counter

import pytest

import exact
from exact.logs.hands import Hands
from exact.logs.log import Log
from exact.logs.options import ReadingOptions, load_layout
from exact.reading.games import load_game
from tests import layouts, simulator, twin
from tests.simulator import simulate
from tests.twin_bets import BETS

SIDES, OUTCOMES = ("player", "banker"), ("banker", "player", "tie")
SENTENCE = "Hand {hand}: Player has {player_cards}, Banker has {banker_cards} -> {winner}"


def numbered(log):
    return [row | {"hand": number} for number, row in enumerate(log, 1)]


FAIR = numbered(simulate(330, seed=5))
FAULTY = numbered(simulate(330, 5, simulator.StandsOnFive()))
FAULTS = layouts.misdrawn(FAULTY, twin.STANDARD)


def counts(log):
    return Counter(row["winner"] for row in log)


def cards(row, side):
    return row[f"{side}_cards"].split()


def printed(form, log):
    """Each hand as `form` has it, with a hand's keys in braces."""
    return "".join(form.format_map(row) + "\n" for row in log)


def scores(log):
    """Lines like "banker wins 7 to 2" and "Tie at 6"."""
    text = ""
    for row in log:
        low, high = sorted((row["player_total"], row["banker_total"]))
        text += f"Tie at {high}\n" if high == low else f"{row['winner']} wins {high} to {low}\n"
    return text


def on_banker(log, stake=20, commission=True):
    """The hands, each with a bet, a stake and a payout."""
    rows = []
    for row in log:
        net = float(BETS["banker"](*(twin.cards(row[f"{side}_cards"]) for side in SIDES)))
        if row["winner"] == "banker" and not commission:
            net = 1
        rows.append(row | {"bet": "banker", "stake": stake, "payout": stake * net})
    return rows


def hands_read(folder, text, layout=None):
    """The first batch of hands that is read from the text, and the ledger."""
    path, batches = folder / "log.txt", []
    path.write_text(text)
    log = Log(ReadingOptions(load_game("punto-banco"), load_layout(layout)), path)
    log.read(batches.append)
    return next(each for each in batches if isinstance(each, Hands)), log.ledger


def question(path, **options):
    """The message with which a log is refused. It must show the way to a layout."""
    with pytest.raises(exact.InputError, match="layout=") as refusal:
        exact.verify(path, **options)
    return str(refusal.value)


def by_its_draft(path, *edits):
    """Do as a question says: save the draft, mend it, delete `proposal`, and verify again.

    `edits` are (old, new) pairs of text.
    """
    draft = path.with_name("draft.toml")
    question(path, save_layout=draft)
    text = draft.read_text().replace("proposal = true", "")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    draft.write_text(text)
    return exact.verify(path, layout=draft)


def payout_faults(result):
    return sum(each.count for each in result.findings if each.kind == "payout")
