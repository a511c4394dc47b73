"""The sentences of a report on counting: its answer, each bet's strategy, and its terms."""

from fractions import Fraction

from exact.basics.numbers import exact_text
from exact.basics.words import listed
from exact.counting.count import BetCount, Count
from exact.counting.estimates import Earnings
from exact.counting.tags import Tags
from exact.reports.cells import BLANK, Figure, Rounding
from exact.reports.counting.alike_cards import alike_cards
from exact.rules.cards import Detail

_MOST_NAMED = 3  # bets, in the opening sentence
_CLEAR_OF_ZERO = 2  # standard errors, for about 95% confidence


def chance_of_ruin(won: Earnings, rounding: Rounding) -> Figure:
    """As a percentage. A small chance is shown like "<0.1%", and never as none at all."""
    if won.ruin is None:
        return BLANK
    shown = rounding.percent(Fraction(won.ruin), 1)
    if won.sd_per_shoe and not shown.text.strip("0.%"):
        return Figure(f"<{shown.text.removesuffix('0%')}1%", won.ruin)
    return shown


def _wins(won: Earnings, rounding: Rounding) -> str:
    """Like "wins about 0.59 units a shoe"."""
    mean = won.units_per_shoe
    if not mean:
        return "wins nothing"
    units = rounding.decimal(Fraction(abs(mean)), 2 if abs(mean) >= 0.1 else 4)
    return f"{'wins' if mean > 0 else 'loses'} about {units} units a shoe"


def _when(counted: BetCount, is_running: bool) -> str:
    assert counted.trigger is not None
    kind = "running" if is_running else "true"
    return f"at a {kind} count of {exact_text(counted.trigger)} or more"


def _who(result: Count) -> str:
    if len(result.bets) > 1:
        number = len(result.bets)
        names = listed(list(result.bets)) if number <= _MOST_NAMED else f"these {number} bets"
        return f"A team that counts {names}, with one unit on each bet,"
    [(name, counted)] = result.bets.items()
    if counted.trigger is None:
        return f"No trigger wins on {name}, so a counter who uses tags never bets it, and"
    return f"A counter who stakes one unit on {name} {_when(counted, result.running)}"


def answer(result: Count, rounding: Rounding) -> list[str]:
    """What the counter, or the team, wins and risks."""
    first = next(iter(result.bets.values()))
    won, perfect = result.team or first.tags, result.perfect_team or first.perfect
    spread = rounding.decimal(Fraction(won.sd_per_shoe), 1)
    risk = f", with a standard deviation of {spread}" if won.sd_per_shoe else ""
    sentences = [f"{_who(result)} {_wins(won, rounding)}{risk}."]
    if result.main_bets:
        stakes = [f"{exact_text(it.stake)} on {it.bet.name}" for it in result.main_bets]
        sentences.append(f"That includes {listed(stakes)} on every hand.")
    if abs(won.units_per_shoe) < _CLEAR_OF_ZERO * won.standard_error:
        sentences.append("That is too near zero for this many shoes to tell a win from a loss.")
    if result.bankroll is not None and won.ruin is not None and won.sd_per_shoe:
        bankroll = f"a bankroll of {exact_text(result.bankroll)} units"
        shown = chance_of_ruin(won, rounding).text
        chance = f"under {shown[1:]}" if shown.startswith("<") else f"roughly {shown}"
        sentences.append(
            f"The chance of ever losing {bankroll} is {chance}."
            if won.ruin < 1
            else f"At that rate, {bankroll} is lost in the end."
        )
    return [" ".join([*sentences, f"Perfect play {_wins(perfect, rounding)}."])]


def _tags_text(tags: Tags) -> str:
    """As --tags takes them, but 52 tags are shown with alike cards merged."""
    if tags.detail is not Detail.CARD:
        return str(tags)
    by_card = tags.by_name()
    return "; ".join(f"{by_card[card]} for {name}" for name, card in alike_cards(by_card).items())


def strategy_text(name: str, result: Count) -> str:
    """One bet's tags and trigger."""
    counted = result.bets[name]
    if not any(counted.tags_used.weights) and counted.trigger is None:
        return f"{name}: every card has the same effect of removal, so no tags can follow this bet."
    tags = f"{name}: the tags are {_tags_text(counted.tags_used)}."
    if counted.trigger is None:
        return f"{tags} They won nothing at any trigger, so they never bet."
    chosen = f", which won most on {result.trial_shoes:,} other shoes"
    when = _when(counted, result.running)
    return f"{tags} They bet {when}{'' if counted.trigger_was_given else chosen}."


def terms(result: Count) -> list[str]:
    """What the tables' words mean."""
    count = "The running count is the sum of the tags of the cards seen"
    count += "." if result.running else ", and the true count is that for each deck unseen."
    notes = [
        f"{count} Perfect play knows every card seen, and bets whenever it has the edge.",
        "SD is the standard deviation. Desirability is 1,000 times the mean over the SD, for one "
        "hand dealt. N0 is the number of hands after which the mean win equals one SD.",
    ]
    if result.team and result.main_bets:
        notes.append("Each bet's row pays for the main bet, and the team pays for it only once.")
    if result.bankroll is not None:
        notes.append(
            "Ruin is the chance of ever losing the bankroll, playing for ever at the same stakes. "
            "It is approximate: it is worked out from the mean and the SD alone."
        )
    return notes
