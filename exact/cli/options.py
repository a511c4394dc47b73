"""Options that several commands share, so that one idea has one spelling."""

from exact.cli.declaring import Declared, option, switch
from exact.reports.cells import Rounding
from exact.reports.formats.documents import parse_format
from exact.rules.dealer import USUAL_CUT


def _cards(flag: str, help: str) -> Declared:
    return option(flag, "CARDS", help, repeated=True, read=" ".join)


def _checked_digits(typed: str) -> str:
    Rounding.of(typed)
    return typed


GAME = option("--game", "NAME|FILE", "A built-in game or a game file. Default: punto-banco.")
PRICES = (
    option("--commission", "RATE", "Banker's commission, as in 4%."),
    option("--tie-pays", "PAY", 'What Tie pays: 9, 9:1 or "10 for 1".'),
    option("--rebate", "RATE", "The share of every bet that the house gives back, as in 1.25%."),
    option(
        "--rebate-on",
        "BASIS",
        "What the rebate is a share of: stakes (the default), resolved, losses or wins-and-losses.",
    ),
    option("--meter", "N", "A progressive bet's jackpot, in stakes."),
)
MAX_WIN = option("--max-win", "AMOUNT", "The table's cap: no wager wins more than this.")
ROUND_TO = option("--round-to", "CHIP", "Round each win down to a multiple of this, as in 0.25.")

DECKS = option("--decks", "N|inf", "The number of full decks. Default: the game's own.")
SHOE = (
    DECKS,
    option(
        "--shoe",
        "COUNTS|FILE",
        'The cards in the shoe: by value ("0=128,A=32,..."), by rank ("A=4,...,K=4"), by card '
        '("AS=2,KH=1,..."), or in a CSV, JSON, TOML or xlsx file.',
    ),
    _cards("--remove", 'Cards seen to leave the shoe, as in "K K 5 9h".'),
)
FELT = (
    _cards("--player", "Cards already dealt to Player."),
    _cards("--banker", "Cards already dealt to Banker."),
)

BETS = option(
    "--bet",
    "NAME",
    "A bet of the game or the catalogue. Repeat it for more, or give all.",
    repeated=True,
)
ONE_BET = option("--bet", "NAME", "A bet of the game or the catalogue. Default: banker.")
ROW = option("--row", "N|LABEL", "Which row of the bet, from 1. Default: its only paying row.")

DEALING = (
    option("--cut", "N", f"Shuffle when this many cards or fewer remain. Default: {USUAL_CUT}."),
    option(
        "--burn",
        "N|turned",
        "How many cards are burnt after each shuffle. With 'turned', the first card says how many.",
    ),
    switch("--extra-coup", "Deal one more hand after the cut card comes out."),
    option("--seed", "S", "The same whole number deals the same cards. Default: 0."),
)
TAGS = option(
    "--tags", "TAGS", "As in 8=2,9=2,4=-1, or ten in a row for A to 9 and tens. Default: derived."
)
CENTRE = switch("--centre", "Shift --tags so that they add up to zero over a deck.", "--center")

ENCODING = option("--encoding", "NAME", "The file's encoding, if not UTF-8 or UTF-16, as in gbk.")
WORKERS = option("--workers", "N", "How many threads to use. They never change a result.")

# These two are checked as they are read, so that a slip is refused before any long work is done.
FORMAT = option(
    "--format", "FORMAT", "table, json, csv, markdown, latex or html.", read=parse_format
)
DIGITS = option("--digits", "N", "Decimal places, rounded half to even.", read=_checked_digits)
OUTPUT = (FORMAT, DIGITS)
UNUSED_DIGITS = option("--digits", "N", "", read=_checked_digits)  # where no figure is rounded
FORMAT_OR_TOML = option("--format", "FORMAT", "As for odds. With NAME: toml (the default) or json.")
