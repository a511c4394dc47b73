"""A message names an option as a flag after a command, and as a keyword in Python."""

import ast
import pickle
import re
from pathlib import Path

import pytest

import exact
from exact.basics.errors import located, with_flags
from exact.basics.messages import Option, joined, spelled

SPELLINGS = [
    (Option("tie_pays"), "--tie-pays", "tie_pays="),
    (Option("no_ties", True), "--no-ties", "no_ties=True"),
    (Option("hands", 1), "--hands 1", "hands=1"),
    (Option("hands", "N"), "--hands N", "hands=N"),
    (Option("symbol", "pays"), "--symbol pays", "symbol='pays'"),
    (Option("ignore", "net win"), "--ignore 'net win'", "ignore='net win'"),
    (
        Option("code", ["banker=0", "tie=2"]),
        "--code banker=0 --code tie=2",
        "code=['banker=0', 'tie=2']",
    ),
]


@pytest.mark.parametrize(("option", "flag", "keyword"), SPELLINGS)
def test_each_spelling_of_an_option(option, flag, keyword):
    assert option.as_flag() == flag
    assert option.as_keyword() == keyword


def test_joined_options():
    message = ("give ", joined(" or ", [Option("shoe"), Option("decks", 8)]))
    assert spelled(message, as_flags=True) == "give --shoe or --decks 8"


def test_an_error_keeps_its_options_through_a_place_and_a_pickle():
    with pytest.raises(exact.InputError) as raised, located(Option("remove")):
        raise exact.InputError("give ", Option("decks", 8))
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error) == "remove: give decks=8"
    assert with_flags(error) == "--remove: give --decks 8"


def test_no_error_writes_a_flag_as_text():
    """A Python caller would be told to give a flag. Only the commands may do that."""
    makers = ("InputError", "located", "unknown", "question", "parse_amount")
    root = Path(exact.__file__).parent
    flagged = [
        f"{file.relative_to(root)}:{call.lineno}"
        for file in root.rglob("*.py")
        if file.parent.name != "cli"
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) in makers
        if re.search("--[a-z]", ast.unparse(call))
    ]
    assert flagged == []


def test_a_flag_in_the_users_own_text_stays():
    with pytest.raises(exact.InputError, match=r"my --game file\.toml: there is no such file"):
        exact.load_game("my --game file.toml")
