"""One run of hands, spelled as many programmers would: each choice is made from a seed."""

import json
import random

from tests import twin
from tests.simulator import as_csv

SUIT_NAMES = dict(zip("SHDC", ("Spades", "Hearts", "Diamonds", "Clubs"), strict=True))
RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
CARDS = [
    lambda rank, suit: rank + suit,
    lambda rank, suit: rank.replace("T", "10") + suit.lower(),
    lambda rank, suit: rank.replace("T", "10") + "♠♥♦♣"["SHDC".index(suit)],
    lambda rank, suit: "♠♥♦♣"["SHDC".index(suit)] + rank,
    lambda rank, suit: f"{RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[suit]}",
    lambda rank, suit: rank.replace("T", "10"),
    lambda rank, suit: str(max("A23456789".find(rank) + 1, 0)),
]
HANDS = [" ".join, ", ".join, str, json.dumps, lambda cards: f"[{', '.join(cards)}]"]
WINNERS = [
    ("Banker wins!", "Player wins!", "It's a tie."),
    ("Winner: BANKER", "Winner: PLAYER", "Winner: TIE"),
    ("result=B", "result=P", "result=T"),
    ("-> Banker", "-> Player", "-> Tie"),
    ("\x1b[31mThe banker won\x1b[0m", "\x1b[34mThe player won\x1b[0m", "\x1b[32mDraw\x1b[0m"),
]
SIDES = [
    "{side}: {cards} = {total}",
    "{side} has {cards} ({total})",
    "{side}'s hand: {cards} Total: {total}",
    "{side} cards {cards}, score {total}",
]
PREFIXES = ["", "", "2026-03-01 12:00:00,123 INFO ", "[sim] "]
NOTICES = ["Shoe {shoe}", "Shuffling...", "--- new shoe ---", "=== Shoe #{shoe} ==="]
CHATTER = ["", "Dealing...", "Place your bets (Player/Banker/Tie)", "-" * 30]
HEADINGS = [
    ("shoe", "player_cards", "banker_cards", "player_total", "banker_total", "winner"),
    ("Shoe No", "Player Hand", "Dealer Hand", "Player Score", "Dealer Score", "Result"),
    ("shoeId", "pCards", "bCards", "pTotal", "bTotal", "outcome"),
]


def spelled(log, rng):
    card, hand = rng.choice(CARDS), rng.choice(HANDS)
    for row in log:
        cards = {
            key: hand([card(*name) for name in row[key].split()])
            for key in ("player_cards", "banker_cards")
        }
        yield row | cards


def printed(log, rng):
    side, prefix, notice = rng.choice(SIDES), rng.choice(PREFIXES), rng.choice(NOTICES)
    winners = dict(zip(("banker", "player", "tie"), rng.choice(WINNERS), strict=True))
    chatter, joint = rng.choice(CHATTER), rng.choice(["\n" + prefix, " | "])
    order, title = rng.sample(["player", "banker"], 2), rng.choice(["Hand {}", "Round #{}:", ""])
    lines, shoe = ["Welcome to Punto Banco!"], None
    for number, row in enumerate(spelled(log, rng), 1):
        if row["shoe"] != shoe:
            lines.append(prefix + notice.format(shoe=(shoe := row["shoe"])))
        sides = [
            side.format(side=it.title(), cards=row[f"{it}_cards"], total=row[f"{it}_total"])
            for it in order
        ]
        parts = filter(None, [title.format(number), *sides, winners[row["winner"]]])
        lines += [prefix + joint.join(parts), chatter]
    return "\n".join([*lines, f"Hands played: {len(log)}", "Goodbye.", ""])


def _renamed(log, rng):
    headings = dict(zip(HEADINGS[0], rng.choice(HEADINGS), strict=True))
    keys = rng.sample(HEADINGS[0], 6)
    return [{headings[key]: row[key] for key in keys} for row in spelled(log, rng)]


def table(log, rng):
    title, footer = rng.choice(["", "My simulation\n\n"]), rng.choice(["", "\nRun complete.\n"])
    return title + as_csv(_renamed(log, rng), rng.choice(",;\t|")) + footer


def json_lines(log, rng):
    prefix, write = rng.choice(PREFIXES), rng.choice([json.dumps, str])
    return "".join(f"{prefix}{write(row)}\n" for row in [{"event": "start"}, *_renamed(log, rng)])


def document(log, rng):
    rows = _renamed(log, rng)
    wrapped = rng.choice(
        [rows, {"seed": 1, "data": {"hands": rows}}, {"a": rows[:70], "b": rows[70:]}]
    )
    return json.dumps(wrapped, indent=rng.choice([None, 2]))


def any_layout(log, seed):
    """As bytes, in some encoding and with some line end."""
    rng = random.Random(seed)
    text = rng.choice([printed, printed, printed, table, json_lines, document])(log, rng)
    return text.replace("\n", rng.choice(["\n", "\r\n"])).encode(rng.choice(["utf-8", "utf-16"]))


def misdrawn(log, rules):
    """How many hands break the rules, by the twin."""

    def is_wrong(row):
        player, banker = (tuple(twin.cards(row[f"{it}_cards"])) for it in ("player", "banker"))
        stack = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:], *twin.DECK]
        return twin.play(iter(stack).__next__, rules) != (player, banker)

    return sum(map(is_wrong, log))
