"""Ways to write a run of hands with their cards. Each docstring shows how the fair run begins."""

import json

from tests import twin
from tests.logs.runs import SIDES, cards, printed
from tests.simulator import as_csv

FORMS = []  # that need no layout


def form(write):
    FORMS.append(write)
    return write


def _a_column_a_card(row, spell, no_card=""):
    columns = {}
    for side in SIDES:
        spelt = [*map(spell, twin.cards(row[f"{side}_cards"])), no_card]
        columns |= {f"{side[0]}{at + 1}": spelt[at] for at in range(3)}
    return columns


def _as_dealt(row):
    """Each card with its side, in the order of dealing."""
    return [
        (side, cards(row, side)[at]) for at in range(3) for side in SIDES if cards(row, side)[at:]
    ]


def _by_shoe(log):
    shoes = {}
    for row in log:
        shoes.setdefault(row["shoe"], []).append(row)
    return shoes


def opening_then_final(log):
    """
    player: 7D 7H
    banker: 9S QH
    Result: banker
    player: 3H 3C
    """
    lines = []
    for row in log:
        lines += [f"{side}: {' '.join(cards(row, side)[:2])}" for side in SIDES]
        lines += [f"{side}: {row[f'{side}_cards']}" for side in SIDES if cards(row, side)[2:]]
        lines += [f"Result: {row['winner']}"]
    return "\n".join(lines) + "\n"


def card_by_card(log):
    """
    player draws 7D
    banker draws 9S
    player draws 7H
    banker draws QH
    Winner: banker
    player draws 3H
    """
    lines = []
    for row in log:
        lines += [f"{side} draws {card}" for side, card in _as_dealt(row)]
        lines += [f"Winner: {row['winner']}"]
    return "\n".join(lines) + "\n"


@form
def tuples(log):
    """
    (['7D', '7H'], ['9S', 'QH'], 'banker')
    """
    return "".join(f"{cards(row, 'player'), cards(row, 'banker'), row['winner']}\n" for row in log)


@form
def lists_with_no_quotes(log):
    """
    player,banker,winner
    [7D, 7H],[9S, QH],banker
    """
    rows = printed("[{player_cards}],[{banker_cards}],{winner}", log).replace(" ", ", ")
    return "player,banker,winner\n" + rows


@form
def glued_ranks(log):
    """
    player,banker,w
    77,9Q,banker
    """
    rows = [{it: row[f"{it}_cards"][::3] for it in SIDES} | {"w": row["winner"]} for row in log]
    return as_csv(rows)


@form
def numbered_0_to_51_by_suit(log):
    """
    p1,p2,p3,b1,b2,b3,w
    32,19,,8,24,,banker
    """

    def number(card):
        return 13 * "SHDC".index(card.suit) + card.rank - 1

    return as_csv([_a_column_a_card(row, number) | {"w": row["winner"]} for row in log])


@form
def numbered_1_to_52_by_rank(log):
    """
    p1,p2,p3,b1,b2,b3,w
    26,27,,36,47,,banker
    """

    def number(card):
        return 4 * card.rank - "SHDC".index(card.suit)

    return as_csv([_a_column_a_card(row, number) | {"w": row["winner"]} for row in log])


@form
def flags_for_third_cards(log):
    """
    p1,p2,p3,b1,b2,b3,player_drew,banker_drew
    7,7,0,9,0,0,0,0
    """
    rows = []
    for row in log:
        flags = {f"{side}_drew": len(cards(row, side)) - 2 for side in SIDES}
        rows.append(_a_column_a_card(row, twin.value, no_card=0) | flags)
    return as_csv(rows)


@form
def two_rows_of_headings(log):
    """
    Player,,,Banker,,
    Card 1,Card 2,Card 3,Card 1,Card 2,Card 3
    7D,7H,,9S,QH,
    """
    rows = as_csv([_a_column_a_card(row, twin.name) for row in log], headed=False)
    return "Player,,,Banker,,\nCard 1,Card 2,Card 3,Card 1,Card 2,Card 3\n" + rows


@form
def joined_files_with_columns_reversed(log):
    """
    shoe,player_cards,banker_cards,player_total,banker_total,winner,hand
    1,7D 7H,9S QH,4,9,banker,1
    """
    return as_csv(log[:100]) + as_csv([dict(reversed(row.items())) for row in log[100:]])


@form
def a_row_a_card(log):
    """
    game,side,card
    1,player,7D
    1,banker,9S
    """
    rows = [f"{row['hand']},{side},{card}\n" for row in log for side, card in _as_dealt(row)]
    return "game,side,card\n" + "".join(rows)


@form
def events(log):
    """
    {"round": 1, "to": "player", "card": "7D"}
    {"round": 1, "to": "banker", "card": "9S"}
    """
    every = []
    for row in log:
        every += [{"round": row["hand"], "to": side, "card": card} for side, card in _as_dealt(row)]
        every += [{"round": row["hand"], "winner": row["winner"]}]
    return "".join(json.dumps(event) + "\n" for event in every)


@form
def a_list_for_each_shoe(log):
    """
    {"shoe_1": [{"shoe": 1, "player_cards": "7D 7H", "banker_cards": "9S QH", "player_tot...
    """
    return json.dumps({f"shoe_{number}": hands for number, hands in _by_shoe(log).items()})


@form
def a_shoe_a_line(log):
    """
    {"hands": [{"shoe": 1, "player_cards": "7D 7H", "banker_cards": "9S QH", "player_tota...
    """
    return "\n".join(json.dumps({"hands": hands}) for hands in _by_shoe(log).values())


@form
def two_lists(log):
    """
    {"morning": [{"shoe": 1, "player_cards": "7D 7H", "banker_cards": "9S QH", "player_to...
    """
    return json.dumps({"morning": log[:300], "evening": log[300:]})


@form
def winner_renamed_to_result_later(log):
    """
    {"shoe": 1, "player_cards": "7D 7H", "banker_cards": "9S QH", "player_total": 4, "ban...
    """
    lines = list(map(json.dumps, log))
    return "\n".join(lines[:200] + [line.replace("winner", "result") for line in lines[200:]])
