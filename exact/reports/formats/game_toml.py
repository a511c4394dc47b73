"""A game as a game file that loads again unchanged."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from exact.basics.numbers import exact_text, rate_text
from exact.rules.bet import Bet
from exact.rules.chance import Weights
from exact.rules.game import Game
from exact.rules.row import Row


def _string(text: str) -> str:
    # A JSON string is a TOML string, but for DEL. Other controls are escaped to spare terminals.
    written = json.dumps(text, ensure_ascii=False)
    return re.sub("[\x7f-\x9f]", lambda control: f"\\u{ord(control[0]):04x}", written)


def _strings(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_string, texts))}]"


def _totals(totals: Collection[int]) -> str:
    return str(sorted(totals))


def _pays(pays: Fraction) -> str:
    if pays == 0:
        return '"push"'
    if pays.denominator == 1 and pays < 2**63:
        return str(pays)
    if pays > 0 and pays.denominator <= 20:
        return f'"{pays.numerator}:{pays.denominator}"'
    return _string(exact_text(pays))


def _about(named: Game | Bet) -> Iterator[str]:
    if named.label:
        yield f"label = {_string(named.label)}"
    if named.description:
        yield f"description = {_string(named.description)}"
    if named.aliases:
        yield f"aliases = {_strings(named.aliases)}"


def _number(number: Fraction | int) -> str:
    is_plain = Fraction(number).denominator == 1 and number < 2**63
    return str(number) if is_plain else _string(exact_text(Fraction(number)))


def _weights(weights: Weights) -> str:
    return f"{{ {', '.join(f'{_number(it)} = {_number(w)}' for it, w in weights.items())} }}"


def _row(row: Row) -> str:
    fields = {"when": _string(row.when)}
    if row.meter_share is None:
        fields["pays"] = _pays(row.pays)
    else:
        fields["meter_share"] = _string(rate_text(row.meter_share))
    if row.multiplier:
        cards = row.multiplier
        fields["multiplier"] = _string(cards) if isinstance(cards, str) else _strings(cards)
    if row.less:
        fields["less"] = _number(row.less)
    if row.label:
        fields["label"] = _string(row.label)
    return f"  {{ {', '.join(f'{key} = {text}' for key, text in fields.items())} }},"


def _chance(game: Game) -> Iterator[str]:
    if game.dice:
        yield from ("", "[dice]", *(f"{name} = {_weights(it)}" for name, it in game.dice.items()))
    if game.multipliers:
        yield from ("", "[multipliers]", f"cards = {_weights(game.multipliers.cards)}")
        yield f"values = {_weights(game.multipliers.values)}"


def _bet(bet: Bet) -> Iterator[str]:
    key = bet.name if re.fullmatch("[a-z0-9_-]+", bet.name) else _string(bet.name)
    yield from ("", f"[bets.{key}]", *_about(bet))
    if bet.commission:
        yield f'commission = "{rate_text(bet.commission)}"'
    if bet.fee:
        yield f'fee = "{rate_text(bet.fee)}"'
    if bet.rebate:
        yield f'rebate = {{ rate = "{rate_text(bet.rebate.rate)}", on = "{bet.rebate.on}" }}'
    if bet.offered is not None:
        yield f"offered = {_string(bet.offered)}"
    if bet.meter is not None:
        yield f"meter = {_number(bet.meter)}"
    yield from ("rows = [", *map(_row, bet.rows), "]")


def game_toml(game: Game, default: Game) -> str:
    """Every rule written out. `default` is the game that a file extends if it names none."""
    tableau = game.tableau
    lines = ["format = 1", f"name = {_string(game.name)}", *_about(game)]
    lines.append(f"decks = {json.dumps(game.decks)}")
    if dropped := [name for name in default.bets if name not in list(game.bets)]:
        lines.append(f"exclude = {_strings(dropped)}")
    if game.printed:
        cards = ", ".join(f'{slot} = "{card}"' for slot, card in game.printed.items())
        lines.append(f"printed = {{ {cards} }}")
    lines += [
        "",
        "[tableau]",
        f"naturals = {_totals(tableau.naturals)}",
        f"player_draws = {_totals(tableau.player_draws)}",
        f"banker_draws_if_player_stood = {_totals(tableau.banker_draws_if_player_stood)}",
        "",
        "# Banker's total = the values of Player's third card that it draws against",
        "[tableau.banker_draws]",
        *(f"{total} = {_totals(row)}" for total, row in enumerate(tableau.banker_draws)),
        *_chance(game),
        *(line for bet in game.bets.values() for line in _bet(bet)),
    ]
    return "\n".join(lines) + "\n"
