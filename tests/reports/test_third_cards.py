"""The drawing rules in words."""

import random
import re

import exact
from exact.reports.pricing.third_cards import third_card_rules

STANDARD = exact.load_game().tableau


def test_the_standard_rules_read_as_a_rule_book_has_them():
    assert third_card_rules(STANDARD) == [
        "If either side's first two cards total 8 or 9, nobody draws.",
        "Otherwise Player draws a third card on a total of 0 to 5, and stands on 6 or 7.",
        "If Player stood, Banker draws a third card on a total of 0 to 5, and stands on 6 or 7.",
        "If Player drew, Banker goes by its own total and by Player's third card:",
        "On 0 to 2, Banker always draws.",
        "On 3, Banker draws unless Player's third card is an 8.",
        "On 4, Banker draws if Player's third card is a 2, 3, 4, 5, 6 or 7.",
        "On 5, Banker draws if Player's third card is a 4, 5, 6 or 7.",
        "On 6, Banker draws if Player's third card is a 6 or 7.",
        "On 7, Banker stands.",
    ]


def numbers_in(words):
    words = words.replace("ace", "1").replace("ten or picture", "0")
    if ends := re.fullmatch(r"(\d) to (\d)", words):
        return set(range(int(ends[1]), int(ends[2]) + 1))
    return set(map(int, re.findall(r"\d", words)))


def test_a_reader_can_rebuild_any_tableau_from_the_words():
    chance, every_card = random.Random(0), set(range(10))
    for _ in range(200):
        rows = {total: chance.sample(range(10), chance.randint(0, 10)) for total in range(10)}
        naturals = chance.sample(range(10), chance.randint(0, 3))
        player_draws = chance.sample(range(10), chance.randint(4, 6))
        tableau = STANDARD.vary(banker_draws=rows, naturals=naturals, player_draws=player_draws)
        text, read = " ".join(third_card_rules(tableau)), {}
        for totals, reply in re.findall(r"On (.*?), Banker (.*?)\.", text):
            is_negated = "unless" in reply or "always" in reply
            cards = every_card - numbers_in(reply) if is_negated else numbers_in(reply)
            read |= dict.fromkeys(numbers_in(totals), cards)
        assert read == {total: set(rows[total]) for total in every_card - set(naturals)}
        drawn_on = re.search("Player draws a third card on a total of (.*?), and", text)[1]
        assert numbers_in(drawn_on) == set(player_draws) - set(naturals)


def test_rules_that_never_apply_are_left_out():
    assert third_card_rules(STANDARD.vary(naturals=[], player_draws=[])) == [
        "Player never draws a third card.",
        "If Player stood, Banker draws a third card on a total of 0 to 5, and stands on 6 to 9.",
    ]
    assert len(third_card_rules(STANDARD.vary(naturals=range(10)))) == 1
