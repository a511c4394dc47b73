"""`exact solve`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import command, option, switch


@command(
    options.ONE_BET,
    option(
        "--for",
        "PRICE",
        "commission, pays, meter, rebate or fee. Default: the meter or the commission, if any.",
        keyword="price",
    ),
    options.ROW,
    option("--edge", "RATE", "The house edge wanted, or a range such as 4%..6%. Default: 0."),
    option(
        "--fix",
        "ROW=PAY",
        "Hold a row, by number or label, at that pay. Repeat it for more.",
        repeated=True,
    ),
    option("--tables", "N", "The most pay tables to list. Default: 8, or 20 for a range."),
    switch("--detail", "Give every pay table as lines for a game file."),
    option("--step", "STEP", "The spacing of the prices that a table can offer."),
    option("--stake", "AMOUNT", "With --max-win: the stake that every edge is for."),
    options.MAX_WIN,
    options.GAME,
    *options.SHOE,
    *options.FELT,
    *options.PRICES,
    *options.OUTPUT,
)
def solve(**given: Any) -> None:
    """The price that gives a chosen house edge.

    For a bet with several paying rows and no --row, it searches whole pay tables.

    \b
    Examples:
      exact solve --bet banker --for commission --edge 0
      exact solve --bet lucky-6 --for pays --row 2 --edge 5%
      exact solve --bet lucky-6 --edge 5%
      exact solve --bet dragon-bonus-player --fix 3=30 --edge 4%..6%
      exact solve --bet lucky-6 --edge 15% --stake 100 --max-win 1800
      exact solve --bet banker --for rebate --rebate-on losses
      exact solve --bet dragon-dragon --for meter
    """
    printing.answer(exact.solve, given)
