"""Options that several commands share, so that one idea has one spelling.

Numbers arrive as text and are read by the library, exactly and with its messages.
"""

from typing import Annotated, Any

import typer

from exact.basics.signatures import showing_keywords
from exact.reports.cells import Rounding
from exact.reports.formats.documents import parse_format
from exact.rules.dealer import USUAL_CUT


def option(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False)


Game = Annotated[
    str | None,
    option("--game", "NAME|FILE", "A built-in game or a game file. Default: punto-banco."),
]
Commission = Annotated[str | None, option("--commission", "RATE", "Banker's commission, as in 4%.")]
TiePays = Annotated[str | None, option("--tie-pays", "PAY", 'What Tie pays: 9, 9:1 or "10 for 1".')]
Rebate = Annotated[str | None, option("--rebate", "RATE", "A rebate on every bet, as in 1.25%.")]
RebateOn = Annotated[
    str | None,
    option("--rebate-on", "BASIS", "stakes (the default), resolved, losses or wins-and-losses."),
]
Meter = Annotated[str | None, option("--meter", "N", "A progressive bet's jackpot, in stakes.")]
# For a command that ends with `**prices: Unpack[Prices]`.
with_prices = showing_keywords(
    {
        "commission": Commission,
        "tie_pays": TiePays,
        "rebate": Rebate,
        "rebate_on": RebateOn,
        "meter": Meter,
    }
)
MaxWin = Annotated[
    str | None, option("--max-win", "AMOUNT", "The table's cap: no wager wins more than this.")
]
RoundTo = Annotated[
    str | None, option("--round-to", "CHIP", "Round each win down to a multiple of this: 0.25.")
]
PlayerCards = Annotated[
    list[str] | None, option("--player", "CARDS", "Cards already dealt to Player.")
]
BankerCards = Annotated[
    list[str] | None, option("--banker", "CARDS", "Cards already dealt to Banker.")
]
Decks = Annotated[str | None, option("--decks", "N|inf", "Full decks. Default: the game's own.")]
Shoe = Annotated[
    str | None,
    option(
        "--shoe",
        "COUNTS|FILE",
        'By value ("0=128,A=32,..." or ten counts, tens first), by rank ("A=4,...,K=4"), by card '
        '("AS=2,KH=1,..."), or a CSV, JSON, TOML or xlsx file.',
    ),
]
Remove = Annotated[
    list[str] | None, option("--remove", "CARDS", 'Cards seen to leave the shoe: "K K 5 9h".')
]
Bets = Annotated[
    list[str] | None,
    option("--bet", "NAME", "A bet of the game or the catalogue; repeat it for more, or give all."),
]
Encoding = Annotated[
    str | None, option("--encoding", "NAME", "The file's encoding, if not UTF-8 or UTF-16: gbk.")
]
Cut = Annotated[
    str | None,
    option("--cut", "N", f"A coup starts only while more cards remain. Default: {USUAL_CUT}."),
]
Burn = Annotated[
    str | None,
    option("--burn", "N|turned", "Cards burnt after each shuffle, or as a turned card says."),
]
ExtraCoup = Annotated[
    bool, typer.Option("--extra-coup", help="Deal one more coup than --cut alone would.")
]
Seed = Annotated[
    str | None, option("--seed", "S", "The same whole number deals the same cards. Default: 0.")
]
Tags = Annotated[
    str | None,
    option(
        "--tags",
        "TAGS",
        "As in 8=2,9=2,4=-1, or ten in a row for A to 9 and tens. Default: derived.",
    ),
]
Centre = Annotated[
    bool, typer.Option("--centre", "--center", help="Shift --tags to add up to zero over a deck.")
]
Workers = Annotated[str | None, option("--workers", "N", "Threads. They never change a result.")]
OneBet = Annotated[
    str, typer.Option("--bet", metavar="NAME", help="A bet of the game or the catalogue.")
]
Row = Annotated[
    str | None, option("--row", "N", "The bet's row, from 1. Default: its only paying row.")
]
Format = Annotated[
    str,
    typer.Option("--format", metavar="FORMAT", help="table, json, csv, markdown, latex or html."),
]
Digits = Annotated[str | None, option("--digits", "N", "Decimal places, rounded half to even.")]


def cards(repeated: list[str] | None) -> str:
    """The cards of an option that may be given several times."""
    return " ".join(repeated or ())


def check_output(format: str, digits: str | None) -> None:
    """Refuse a bad format or number of digits before any long work is done."""
    parse_format(format)
    Rounding.of(digits)
