"""The wagers and the reported results of a verification, as tables."""

from collections.abc import Iterator
from fractions import Fraction

from exact.reports.cells import Cell, Figure, Rounding
from exact.reports.report import Table
from exact.verification.judgement import Verification

_WAGERS_NOTE = (
    "'Won' is the net win if each wager is paid by the rules. In a fair game it lies between "
    "'Lowest' and 'Highest', whatever the betting system. 'Expected' allows for the cards already "
    "seen, where the log shows them. These three columns are approximate."
)


def money_tables(result: Verification, rounding: Rounding) -> Iterator[Table]:
    wagers: list[list[Cell]] = [
        [
            f"{each.what}, with every stake as 1" if each.is_per_wager else each.what,
            Figure(f"{each.wagers:,}"),
            *(
                rounding.decimal(Fraction(amount), 2)
                for amount in (each.staked, each.won, each.expected, each.low, each.high)
            ),
            "fails" if each.failed else "in doubt" if each.is_outside else "passes",
        ]
        for each in result.wagers
    ]
    columns = ["Wagers", "Number", "Staked", "Won", "Expected", "Lowest", "Highest", "Result"]
    yield Table.of_rows("The wagers placed", columns, wagers, [_WAGERS_NOTE])
    claims: list[list[Cell]] = [
        [
            claim.text,
            claim.bet,
            *(rounding.percent(Fraction(edge)) for edge in (claim.reported, claim.low, claim.high)),
            claim.against,
            ": ".join(filter(None, [claim.result, claim.remark])),
        ]
        for claim in result.claims
    ]
    columns = ["Reported", "Bet", "House edge", "Lowest", "Highest", "Checked against", "Result"]
    yield Table.of_rows("Reported results", columns, claims)
