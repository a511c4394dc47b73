"""Lines and tables that look like something else: they are read rightly, or asked about."""

import pytest

import exact
from tests.logs.runs import FAIR, SIDES, cards, counts, on_banker, printed
from tests.simulator import as_csv

LOGGER = "2024-03-11 14:22:00,037 - table - INFO - "
SUMMARY = """Games played: 3,000
Banker wins: 1,331
Player wins: 1,383
Ties: 286

"""


def dealt_by_a_logger(row):
    dealt = [f"dealt {card} to {side}" for side in SIDES for card in cards(row, side)]
    result = "coup {hand} finished: {winner} (player={player_total}, banker={banker_total})"
    is_first = row["hand"] == 1 or FAIR[row["hand"] - 2]["shoe"] != row["shoe"]
    shuffle = [f"Shuffling new shoe #{row['shoe']}"] if is_first else []
    return "".join(f"{LOGGER}{line}\n" for line in [*shuffle, *dealt, result.format_map(row)])


@pytest.mark.parametrize(
    "text",
    [
        "".join(map(dealt_by_a_logger, FAIR)),
        printed("Player {player_total} - {banker_total} Banker ... {winner} won", FAIR),
        printed("{{\n player: {player_cards},\n banker: {banker_cards},\n}}", FAIR),
        printed("1. Bet on Player\n3. Bet on Tie\nP: {player_cards}\nB: {banker_cards}", FAIR),
    ],
    ids=["a logger's first line", "a side after its total", "printed objects", "a menu"],
)
def test_labels_and_prompts_are_no_hands(save, text):
    result = exact.verify(save("log", text))
    assert result.verdict == "consistent"
    assert result.counts == counts(FAIR)


@pytest.mark.parametrize(
    "form",
    [
        "Round {hand}: bet $20 on Banker, outcome {winner}, profit {payout}",
        "Bet on (player/banker/tie)? banker\nStake: 20\nWinner: {winner}\nProfit: {payout}",
        "Betting 20 chips on Banker\nWinner: {winner}\nProfit: {payout}",
    ],
)
def test_a_bet_in_a_sentence_is_read(save, form):
    title = "Flat on Banker, base unit $20, starting bankroll $10000\n"
    result = exact.verify(save("log", title + printed(form, on_banker(FAIR, commission=False))))
    assert "no commission" in result.cause


@pytest.mark.parametrize(
    "table",
    [
        "Length  Banker  Player\n1  364  356\n2  181  165\n3  8  9\n4  2  4\n5  1  0\n",
        "Streak length  Banker  Player\n7  8  8\n8  4  4\n",
        "Total  Player  Banker  Ties\n0  1311  1594  74\n1  965  421  52\n2  753  156  49\n",
    ],
)
def test_a_side_table_adds_nothing_to_a_summary(save, table):
    result = exact.verify(save("log", SUMMARY + table))
    assert result.counts == {"banker": 1331, "player": 1383, "tie": 286}
    assert result.findings == []


@pytest.mark.parametrize(
    "table",
    [
        "Kind  Banker  Player\n7  8  8\n8  4  4\n",
        "Kind  Player  Banker  Ties\n0  1311  1594  74\n1  965  421  52\n2  753  156  49\n",
    ],
)
def test_a_side_table_of_an_unknown_kind_is_a_doubt(save, table):
    result = exact.verify(save("log", SUMMARY + table))
    assert result.verdict == "inconclusive"
    assert result.doubts


def test_a_line_of_counts_is_no_hand(save):
    text = "Shoe 1: 83 hands, 40 banker, 41 player, 2 ties\n"
    text += "Shoe 2: 82 hands, 37 banker, 38 player, 7 ties\n"
    assert exact.verify(save("log", text)).counts == {"banker": 77, "player": 79, "tie": 9}


def test_numbered_hands_are_not_taken_for_running_counts(save):
    text = printed("coup {hand} finished {winner}", FAIR)
    result = exact.verify(save("log", text), layout={"lines": [], "reports": ["{}"]})
    assert result.verdict == "inconclusive"
    assert "do not come in whole sets" in result.doubts[0]


def test_a_label_that_is_taken_for_the_winner_convicts_nobody(save):
    text = printed("P {player_total} B {banker_total} [Banker] then {winner}", FAIR)
    lines = [f"{{}}[{{winner}}] then {it}" for it in ("banker", "player", "tie")]
    result = exact.verify(save("log", text), layout={"lines": lines, "proposal": True})
    assert result.verdict == "inconclusive"
    assert "every hand has the same winner" in result.doubts[0]


@pytest.mark.parametrize("heading", ["label", "winner"])
def test_the_codes_that_are_suggested_follow_the_cards(run, save, heading):
    codes = {"player": 0, "tie": 1, "banker": 2}
    rows = [
        {side: row[f"{side}_cards"] for side in SIDES} | {heading: codes[row["winner"]]}
        for row in FAIR
    ]
    result = run("verify --format json", save("log.csv", as_csv(rows)))
    assert "--code banker=2 --code player=0 --code tie=1" in result.out + result.err


def test_no_break_spaces_are_spaces(save):
    text = printed("Player has {player_cards}, Banker has {banker_cards}: {winner} wins", FAIR)
    result = exact.verify(save("log", text.replace(" ", "\xa0", 9)))
    assert result.verdict == "consistent"
    assert result.counts == counts(FAIR)
