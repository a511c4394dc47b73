"""Games and bets in words, so that no report leaves out what makes one differ."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from exact.basics.numbers import exact_text, rate_text
from exact.pricing.prices import FEE, METER, REBATE
from exact.reading.games import load_game
from exact.reports.cells import Name, Text, joined, worded
from exact.reports.report import few
from exact.rules.bet import Bet
from exact.rules.chance import Weights
from exact.rules.game import Game
from exact.rules.row import Row, pays_text
from exact.rules.tableau import Tableau, totals_text

_STANDARD_ROWS = {"banker": "banker.wins", "player": "player.wins", "tie": "tie"}
_MOST_PAYS_LISTED = 3
_VERBS = {"push": "pushes", "lose": "loses"}
REBATE_BASES = {
    "stakes": "every stake",
    "resolved": "every stake that does not push",
    "losses": "each loss",
    "wins-and-losses": "each win and each loss",
}


def name_of(entry: Game | Bet) -> Name:
    """Its name for programs, and its label for readers."""
    unlabelled = entry.name.title() if entry.name in _STANDARD_ROWS else entry.name
    return Name(entry.name, entry.label or unlabelled, entry.name)


def row_pays_text(row: Row) -> str:
    """What one row of a bet pays, like "8 to 1" or "10% of the meter"."""
    if row.meter_share is not None:
        return "the meter" if row.meter_share == 1 else f"{rate_text(row.meter_share)} of the meter"
    text = pays_text(row.pays)
    if row.multiplier:
        text += " times the multiplier"
    return f"{text}, less {exact_text(row.less)}" if row.less else text


def counted_cards(row: Row) -> str:
    """The cards whose multipliers a row takes: "banker", or "player_1, player_2"."""
    return row.multiplier if isinstance(row.multiplier, str) else ", ".join(row.multiplier or ())


def pays_summary(bet: Bet) -> str:
    """What its wins pay: "8 to 1", "1 to 1 less 5%" or "12 or 20 to 1"."""
    pays = sorted({row.pays - row.less for row in bet.rows if row.pays > row.less})
    if len(pays) > _MOST_PAYS_LISTED:
        text = f"up to {pays_text(pays[-1])}"
    elif len(pays) > 1:
        text = f"{', '.join(map(exact_text, pays[:-1]))} or {exact_text(pays[-1])} to 1"
    else:
        text = pays_text(pays[0]) if pays else "nothing"
    if any(row.multiplier for row in bet.rows):
        text += ", multiplied"
    if bet.meter is not None:
        text = f"{text}, or from the meter" if pays else "from the meter"
    return f"{text} less {rate_text(bet.commission)}" if bet.commission else text


def _main_price(bet: Bet) -> str:
    """A main bet's usual pay, and then each exception to it."""
    usual = next((row for row in bet.rows if row.when == _STANDARD_ROWS[bet.name]), None)
    if usual is None:
        return f"{bet.name.title()} pays {pays_summary(bet)}, by rules of its own"
    text = f"{bet.name.title()} pays {row_pays_text(usual)}"
    if bet.commission:
        text += f" less {rate_text(bet.commission)}"
    exceptions = []
    for row in bet.rows:
        is_usual_push = row.when == "tie" and not row.pays
        if row is not usual and not is_usual_push:
            pays = row_pays_text(row)
            exceptions.append(f"{_VERBS.get(pays, pays)} on '{row.label or row.when}'")
    if all(row.when != "tie" for row in bet.rows):
        exceptions.append("loses on a tie")
    if exceptions:
        text += f", but {few(exceptions, len(exceptions), ' and ')}"
    return f"{text}, for a fee of {rate_text(bet.fee)}" if bet.fee else text


def main_prices(game: Game) -> str:
    """What Banker and Tie pay, and what Player pays if that is not the usual 1 to 1."""
    prices = [_main_price(bet) for name, bet in game.bets.items() if name in _STANDARD_ROWS]
    return "; ".join(price for price in prices if price != "Player pays 1 to 1")


def tableau_rows(tableau: Tableau) -> dict[str, Collection[int]]:
    """Each drawing rule by name, with the totals or third cards on which it applies."""
    return {
        "Naturals": tableau.naturals,
        "Player draws on": tableau.player_draws,
        "If Player stood, Banker draws on": tableau.banker_draws_if_player_stood,
    } | {f"Banker {total} draws against": row for total, row in enumerate(tableau.banker_draws)}


def rule_text(rule: str, applies_on: Collection[int]) -> str:
    """One of `tableau_rows` in words, as in "Banker 6 draws against a third card of 6-7"."""
    if not applies_on:
        return f"{rule} none"
    card = " a third card of" if rule.endswith("against") else ""
    return f"{rule}{card} {totals_text(applies_on)}"


def _chances(weights: Weights) -> str:
    """The faces of a die or the like, each with its chance."""
    whole = weights.whole()
    names = [exact_text(Fraction(drawn)) for drawn in whole]
    if len(set(whole.values())) == 1:
        return names[0] if len(names) == 1 else f"{', '.join(names)}, all equally likely"
    shares = (Fraction(weight, sum(whole.values())) for weight in whole.values())
    return ", ".join(
        f"{name} with chance {exact_text(it)}" for name, it in zip(names, shares, strict=True)
    )


def slot_name(slot: str) -> str:
    """ "banker_1" in words: "Banker's first card"."""
    side, place = slot.split("_")
    return f"{side.title()}'s {'first' if place == '1' else 'second'} card"


def own_rules(game: Game) -> Iterator[tuple[str, str]]:
    """A fact for each rule that the game has and punto banco has not, prices aside."""
    standard, own = tableau_rows(load_game().tableau), tableau_rows(game.tableau)
    if changed := [rule for rule in own if own[rule] != standard[rule]]:
        rules = (rule_text(rule, own[rule]) for rule in changed)
        yield "Drawing", "; ".join(rules)
    yield from felt_rules(game)


def felt_rules(game: Game) -> Iterator[tuple[str, str]]:
    """A fact for the game's printed cards, each of its dice, and its multipliers."""
    if game.printed:
        cards = (f"{slot_name(slot)} is {card}" for slot, card in game.printed.items())
        yield "Printed", f"{', '.join(cards)}, not taken from the shoe"
    for name, die in game.dice.items():
        yield "Die", f"{name} shows {_chances(die)}"
    if game.multipliers:
        yield "Cards multiplied", _chances(game.multipliers.cards)
        yield "Multipliers", _chances(game.multipliers.values)


def terms_of(bet: Bet, leaving_out: str = "") -> Iterator[str]:
    """Each term that bears on the bet's figures and that none of its rows shows, in words.

    `leaving_out` names a price that the caller is varying, and so reports itself.
    """
    if bet.fee and leaving_out != FEE:
        yield f"a fee of {rate_text(bet.fee)} is paid, and figures are per unit of stake plus fee"
    if bet.rebate and leaving_out != REBATE:
        rate, basis = rate_text(bet.rebate.rate), REBATE_BASES[bet.rebate.on]
        yield f"figures include a rebate of {rate} of {basis}"
    if bet.meter is not None and leaving_out != METER:
        yield f"the meter stands at {exact_text(bet.meter)} times the stake"
    if bet.offered is not None:
        yield f"it is offered only when {bet.offered}, and figures count only those hands"


def terms_notes(bets: Iterable[Bet], leaving_out: str = "") -> list[Text]:
    """A sentence for each term, which names the bets that have it."""
    names: dict[str, list[Text]] = defaultdict(list)
    for bet in bets:
        for term in terms_of(bet, leaving_out):
            names[term].append(name_of(bet))
    return [worded("For {}: {}.", joined(", ", own), term) for term, own in names.items()]
