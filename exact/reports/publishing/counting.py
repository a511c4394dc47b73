"""What a card counter wins on each bet, as a page to publish. Its figures are sampled."""

from collections.abc import Mapping
from fractions import Fraction

from exact.basics.words import listed
from exact.counting.count import BetCount, Count
from exact.counting.tags import Tags, kind_name
from exact.pricing.odds import value_of
from exact.reports.cells import Figure, Name, Phrase, Rounding, figure, with_decimal_in_json
from exact.reports.counting.alike_cards import alike_cards
from exact.reports.parts.settings import skipped_notes
from exact.reports.parts.wording import name_of
from exact.reports.publishing.answers import PageContent, rough_amount
from exact.reports.report import Column, Table
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.coups import OUTCOMES, SIDES
from exact.rules.names import owners_of

_STAKE = 100  # in the opening sentences
_TOO_LITTLE = 0.01  # stakes a shoe: a hundred shoes, or weeks of play, to win a single stake
_PERFECT = (
    "A perfect counter remembers every card that has been dealt, and bets only when the cards "
    "that are left favour the bet."
)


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
        "Each is the average number of stakes won in a shoe. Perfect play is the most that any "
        "counter can win. A simple count, given below, keeps just one number in mind.",
    ]
    return Table("What a counter wins in a shoe (sampled)", columns, lead=lead)


def _tags_text(tags: Tags) -> Phrase:
    """For programs as --tags takes them, and for readers like "+1 for 4-6; -3 for 9"."""
    detail = max(tags.detail, Detail.RANK)
    by_card = {kind_name(card, detail): int(tags.of(card)) for card in CARD_KINDS[detail]}
    groups = {cards: by_card[card] for cards, card in alike_cards(by_card).items() if by_card[card]}
    words = "; ".join(f"{tag:+} for {cards}" for cards, tag in groups.items())
    return Phrase(str(tags), words or "none")


def _counts_table(found: Mapping[Name, BetCount]) -> Table:
    columns = [
        Column("Bet", list(found)),
        Column("Trigger", [figure(it.trigger) for it in found.values()]),
        Column("Tags", [_tags_text(it.tags_used) for it in found.values()]),
    ]
    lead = (
        "Add up the tags of the cards that have been dealt, and divide by the number of decks "
        "left. Bet when the result, called the true count, reaches the trigger."
    )
    notes = ["T is a ten, and T-K is any card from the ten to the king. Other cards count 0."]
    if any(it.trigger is None for it in found.values()):
        notes.append(
            "A blank means that no trigger won anything in the sample. That is usual for a bet on "
            "a pair, which gains when the ranks left are uneven, whichever ranks those are."
        )
    return Table("The simple count for each bet", columns, notes, lead=[lead])


def _answer(found: Mapping[Name, BetCount], edge_of_best: Fraction) -> list[str]:
    """`found` has the largest win first. `edge_of_best` is that bet's, in a full shoe."""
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
        bet = f"the {'bet on' if best.key in OUTCOMES else 'side bet'} {best.for_readers}"
        start = "Counting can" if edge_of_best >= 0 else "No counting is needed to"
        most = ", the most of any bet here" if len(wins) > 1 else ""
        sentences.append(
            f"{start} beat {bet}, where a perfect counter who stakes {_STAKE} gains about "
            f"{rough_amount(_STAKE * wins[best])} a shoe{most}."
        )
    if not sentences:
        sentences.append("Counting cards wins next to nothing on any bet here.")
    return [*sentences, "These are estimates from a sample of shuffles, not exact figures."]


def counting_findings(count: Count, rounding: Rounding) -> PageContent:
    bets = {name_of(bet): bet for bet in owners_of(count.bets)}
    named = zip(bets, count.bets.values(), strict=True)
    # Rounded, so that bets which are alike keep their order on every machine.
    found = dict(sorted(named, key=lambda it: -round(it[1].perfect.units_per_shoe, 9)))
    dealer = count.dealer
    method = (
        f"Before each hand, every bet is valued exactly from the cards seen. Only the shuffles are "
        f"sampled, with the seed {dealer.seed}. A hand starts only while more than {dealer.cut} "
        f"cards remain, which gives about {count.coups_per_shoe:.0f} hands a shoe. Each trigger "
        f"was chosen on {count.trial_shoes:,} other shoes."
    )
    tables = [_winnings_table(found, count.shoes, rounding), _counts_table(found)]
    answer = _answer(found, value_of(dealer.game, dealer.shoe, bets[next(iter(found))]).house_edge)
    notes = [method, *skipped_notes(count.skipped.items())]
    return PageContent(answer, tables, notes, terms=[_PERFECT])
