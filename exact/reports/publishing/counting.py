"""What a card counter wins on each bet, as a page to publish. Its figures are sampled."""

from collections.abc import Mapping
from fractions import Fraction

from exact.basics.numbers import exact_text
from exact.counting.count import BetCount, Count
from exact.reports.cells import Figure, Name, Rounding, with_decimal_in_json
from exact.reports.parts.settings import skipped_notes
from exact.reports.parts.wording import name_of
from exact.reports.publishing.answers import Findings, listed
from exact.reports.report import Column, Table
from exact.rules.cards import Detail
from exact.rules.coups import OUTCOMES, SIDES
from exact.rules.names import owners_of

_STAKE = 100  # in the opening sentences
_TOO_LITTLE = 0.01  # stakes a shoe: a hundred shoes, or weeks of play, to win a single stake


def _sampled(shown: Figure) -> Figure:
    """Every file gets just the digits shown, since the rest are noise that varies by machine."""
    number = Fraction(shown.text.removesuffix("%")) / (100 if shown.text.endswith("%") else 1)
    return with_decimal_in_json(Figure(shown.text, number))


def _winnings_table(found: Mapping[Name, BetCount], shoes: int, rounding: Rounding) -> Table:
    def stakes(heading: str, amounts: list[float]) -> Column:
        return Column(heading, [_sampled(rounding.decimal(Fraction(it), 3)) for it in amounts])

    perfect, tags = [it.perfect for it in found.values()], [it.tags for it in found.values()]
    shares = [_sampled(rounding.percent(Fraction(it.bet_frequency), 1)) for it in perfect]
    columns = [
        Column("Bet", list(found)),
        stakes("Perfect play wins", [it.units_per_shoe for it in perfect]),
        stakes("A simple count wins", [it.units_per_shoe for it in tags]),
        stakes("Standard error, perfect", [it.standard_error for it in perfect]),
        stakes("Standard error, simple", [it.standard_error for it in tags]),
        Column("Hands bet, perfect", shares),
    ]
    lead = [
        f"These figures are sampled from {shoes:,} shuffled shoes, so they are estimates. The true "
        "figure is usually within two standard errors of the one shown.",
        "Each is the average number of stakes won in a shoe. Perfect play knows every card that "
        "has gone, and bets one stake whenever the odds favour it. A simple count, given below, "
        "keeps just one number in mind.",
    ]
    return Table("What a counter wins in a shoe (sampled)", columns, lead=lead)


def _tags_text(counted: BetCount) -> str:
    tags = counted.tags_used.by_name()
    if not any(tags.values()):
        return "none"
    if counted.tags_used.detail is Detail.VALUE:
        tags["0"] = tags.pop("0")
    return ", ".join(map(str, tags.values()))


def _counts_table(found: Mapping[Name, BetCount]) -> Table:
    triggers = ["never" if it.trigger is None else exact_text(it.trigger) for it in found.values()]
    columns = [
        Column("Bet", list(found)),
        Column("Trigger", triggers),
        Column("Tags, from the ace up", [_tags_text(it) for it in found.values()]),
    ]
    lead = (
        "Add up the tags of the cards that have been dealt, and divide by the number of decks "
        "left. Bet when the result, called the true count, reaches the trigger."
    )
    notes = [
        "Ten tags are for the ace to 9, and then for any ten or picture. Thirteen are for the ace "
        "to the king.",
        "A bet on a pair gains when the ranks left are uneven, whichever ranks those are, so no "
        "tags can follow it. A trigger of never means that no trigger won anything in the sample.",
    ]
    return Table("The simple count for each bet", columns, notes, lead=[lead])


def _answer(found: Mapping[Name, BetCount]) -> list[str]:
    """`found` has the largest win first."""
    wins = {name: counted.perfect.units_per_shoe for name, counted in found.items()}
    sentences = []
    sides = [name for name in wins if name.key in SIDES]
    if sides and wins[sides[0]] < _TOO_LITTLE:
        names = listed(sorted(name.for_readers for name in sides))
        sentences.append(
            f"Counting cards wins next to nothing on {names}: a perfect counter who stakes "
            f"{_STAKE} gains about {_STAKE * wins[sides[0]]:.1f} in a whole shoe."
        )
    best = next(iter(wins))
    if wins[best] >= _TOO_LITTLE:
        kind = "bet" if best.key in OUTCOMES else "side bet"
        sentences.append(
            f"Counting can beat the {kind} {best.for_readers}, where a perfect counter who stakes "
            f"{_STAKE} "
            f"gains about {float(f'{_STAKE * wins[best]:.2g}'):,g} a shoe, the most of any bet "
            "here."
        )
    if not sentences:
        sentences.append("Counting cards wins next to nothing on any bet here.")
    return [*sentences, "These are estimates from a sample of shuffles, not exact figures."]


def counting_findings(count: Count, rounding: Rounding) -> Findings:
    named = zip(map(name_of, owners_of(count.bets)), count.bets.values(), strict=True)
    # Rounded, so that bets which are alike keep their order on every machine.
    found = dict(sorted(named, key=lambda it: -round(it[1].perfect.units_per_shoe, 9)))
    dealer = count.dealer
    method = (
        f"Before each hand, every bet is valued exactly from the cards seen. Only the shuffles are "
        f"sampled, with the seed {dealer.seed}. A hand starts only while more than {dealer.cut} "
        f"cards remain, which gives about {count.coups_per_shoe:.0f} hands a shoe. Each trigger "
        "was "
        f"chosen on {count.trial_shoes:,} other shoes."
    )
    tables = [_winnings_table(found, count.shoes, rounding), _counts_table(found)]
    return Findings(_answer(found), tables, [method, *skipped_notes(count.skipped.items())])
