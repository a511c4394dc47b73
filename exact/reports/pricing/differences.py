"""How one game differs from another, in words."""

from collections.abc import Iterator, Mapping

from exact.basics.numbers import exact_text, rate_text
from exact.reports.parts.wording import (
    REBATE_BASES,
    counted_cards,
    felt_rules,
    pays_summary,
    row_pays_text,
    rule_text,
    tableau_rows,
)
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.row import Row
from exact.rules.tableau import totals_text

_VERBS = {"push": "pushes", "lose": "loses"}


def _rule_differences(first: Game, other: Game) -> Iterator[str]:
    before, after = tableau_rows(first.tableau), tableau_rows(other.tableau)
    for rule in before:
        if before[rule] != after[rule]:
            old = totals_text(before[rule]) or "none"
            yield f"{rule_text(rule, after[rule])}, in place of {old}"
    old_rules, new_rules = list(felt_rules(first)), list(felt_rules(other))
    yield from (f"{name}: {text}" for name, text in new_rules if (name, text) not in old_rules)
    for name, text in old_rules:
        if (name, text) not in new_rules:
            yield f"It drops this rule. {name}: {text}"


def _terms(bet: Bet) -> dict[str, str | None]:
    """Each term that holds for the whole bet, in words. None for one that it does not have."""
    rebate = bet.rebate
    return {
        "commission": rate_text(bet.commission) if bet.commission else None,
        "fee": rate_text(bet.fee) if bet.fee else None,
        "rebate": f"{rate_text(rebate.rate)} of {REBATE_BASES[rebate.on]}" if rebate else None,
        "meter": None if bet.meter is None else f"{exact_text(bet.meter)} stakes",
        "condition for being offered": bet.offered,
    }


def _pay(row: Row) -> str:
    """What a row pays, with the cards that multiply it."""
    if not row.multiplier:
        return row_pays_text(row)
    return f"{row_pays_text(row)} (cards: {counted_cards(row)})"


def _does(row: Row) -> str:
    """What a row does to a wager, like "pays 8 to 1" or "pushes"."""
    return _VERBS.get(_pay(row), f"pays {_pay(row)}")


def _by_condition(bet: Bet) -> dict[str, Row]:
    """Its rows in order. Of two with one condition, only the first can ever decide."""
    rows: dict[str, Row] = {}
    for row in bet.rows:
        rows.setdefault(" ".join(row.when.split()), row)
    return rows


def _bet_differences(first: Bet, other: Bet) -> Iterator[str]:
    """Clauses that follow the bet's name."""
    before, after = _by_condition(first), _by_condition(other)
    labels = [row.label for row in (*before.values(), *after.values())]

    def event(when: str, row: Row) -> str:
        """By its label, unless another row has that label too: then the conditions tell."""
        return f"on '{row.label}'" if row.label and labels.count(row.label) == 1 else f"when {when}"

    for when, row in after.items():
        if when not in before:
            yield f"{_does(row)} {event(when, row)}"
        elif _pay(row) != _pay(before[when]):
            where = f" on '{row.label or when}'" if len(after) > 1 else ""
            yield f"{_does(row)}{where}, in place of {_pay(before[when])}"
    for when, row in before.items():
        if when not in after:
            yield f"drops the row that {_does(row)} {event(when, row)}"
    if [it for it in before if it in after] != [it for it in after if it in before]:
        yield "takes its rows in another order"
    for (term, old), new in zip(_terms(first).items(), _terms(other).values(), strict=True):
        if old != new:
            has = f"has a {term} of {new}" if new else f"has no {term}"
            yield f"{has}, in place of {old}" if old else has


def differences(
    first: Game, other: Game, firsts: Mapping[str, Bet], others: Mapping[str, Bet]
) -> list[str]:
    """A sentence for each way in which `other` and its bets differ from `first` and its bets."""
    sentences = list(_rule_differences(first, other))
    for name, bet in others.items():
        if name in firsts and (clauses := list(_bet_differences(firsts[name], bet))):
            sentences.append(f"Its {name} bet {'; '.join(clauses)}")
    added = [f"{name} ({pays_summary(bet)})" for name, bet in others.items() if name not in firsts]
    if added:
        sentences.append(f"It adds {', '.join(added)}")
    if lacking := [name for name in firsts if name not in others]:
        sentences.append(f"It lacks {', '.join(lacking)}")
    return [f"{sentence}." for sentence in sentences]
