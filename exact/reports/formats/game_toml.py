"""A game as a game file that loads again unchanged."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from exact.basics.numbers import exact_text, rate_text
from exact.reports.formats.escaping import STEERING
from exact.reports.formats.terminal import WIDTH
from exact.rules.bet import Bet
from exact.rules.chance import Weights
from exact.rules.game import Game
from exact.rules.row import Row, reads_as_a_ratio
from exact.rules.tableau import Tableau

_PAST_TOML_INTEGERS = 2**63

Keys = dict[str, Any]


def _given(**keys: Any) -> Keys:
    return {key: value for key, value in keys.items() if value not in (None, "", (), [], {})}


def _number(number: Fraction | int) -> int | str:
    """A TOML float would round it, so all but a whole number is text."""
    is_plain = number.denominator == 1 and number < _PAST_TOML_INTEGERS
    return int(number) if is_plain else exact_text(Fraction(number))


def _pays(pays: Fraction) -> int | str:
    if pays == 0:
        return "push"
    if reads_as_a_ratio(pays):
        return f"{pays.numerator}:{pays.denominator}"
    return _number(pays)


def _weights(weights: Weights) -> Keys:
    return {str(_number(face)): _number(weight) for face, weight in weights.items()}


def _about(named: Game | Bet) -> Keys:
    return _given(label=named.label, description=named.description, aliases=named.aliases)


def _row(row: Row) -> Keys:
    return _given(
        when=row.when,
        pays=_pays(row.pays) if row.meter_share is None else None,
        meter_share=None if row.meter_share is None else rate_text(row.meter_share),
        multiplier=row.multiplier,
        less=_number(row.less) if row.less else None,
        label=row.label,
    )


def _bet(bet: Bet) -> Keys:
    terms = _given(
        commission=rate_text(bet.commission) if bet.commission else None,
        fee=rate_text(bet.fee) if bet.fee else None,
        rebate={"rate": rate_text(bet.rebate.rate), "on": bet.rebate.on} if bet.rebate else None,
        offered=bet.offered,
        meter=None if bet.meter is None else _number(bet.meter),
    )
    return _about(bet) | terms | {"rows": [_row(row) for row in bet.rows]}


def _tableau_lines(tableau: Tableau) -> Iterator[str]:
    """Laid out here, since tomli_w would give each of some seventy totals a line of its own."""
    yield "[tableau]"
    for key in ("naturals", "player_draws", "banker_draws_if_player_stood"):
        yield f"{key} = {sorted(getattr(tableau, key))}"
    yield ""
    yield "# Banker's total = the values of Player's third card that it draws against"
    yield "[tableau.banker_draws]"
    for total, third_cards in enumerate(tableau.banker_draws):
        yield f"{total} = {sorted(third_cards)}"


def game_toml(game: Game, default: Game) -> str:
    """Every rule written out. `default` is the game that a file extends if it names none."""
    import tomli_w

    head = _given(
        format=1,
        name=game.name,
        **_about(game),
        decks=game.decks,
        exclude=[name for name in default.bets if name not in list(game.bets)],
        printed={slot: str(card) for slot, card in game.printed.items()},
    )
    multipliers = game.multipliers and {
        "cards": _weights(game.multipliers.cards),
        "values": _weights(game.multipliers.values),
    }
    rest = _given(
        dice={name: _weights(faces) for name, faces in game.dice.items()},
        multipliers=multipliers,
        bets={name: _bet(bet) for name, bet in game.bets.items()},
    )
    tableau = "".join(f"{line}\n" for line in _tableau_lines(game.tableau))
    return _escaped("\n".join([tomli_w.dumps(head), tableau, tomli_w.dumps(rest, indent=2)]))


def _escaped(text: str) -> str:
    """TOML allows some characters as they are that a terminal would obey, or a page would drop."""
    return re.sub(f"[{STEERING}\u2028\u2029]", lambda char: f"\\u{ord(char[0]):04x}", text)


def _folded(line: str) -> str:
    """A line with a long string as several, each ending in a backslash that joins them."""
    key, _, value = line.partition(' = "')
    if len(line) <= WIDTH or not value:
        return line
    lines = [f'{key} = """']
    for word in re.findall(" *[^ ]+ *", value.removesuffix('"')):
        if len(lines[-1] + word + '"""') > WIDTH and not word.startswith(" "):
            lines.append("  ")
        lines[-1] += word
    return "\\\n".join(lines) + '"""'


def bet_toml(bet: Bet) -> str:
    """The bet as lines to paste into a game file, within a terminal's width."""
    import tomli_w

    keys = _bet(bet)
    text = _escaped(tomli_w.dumps({"bets": {bet.name: keys}}, indent=2))
    if max(map(len, text.split("\n"))) <= WIDTH:
        return text
    # A row on one line cannot be folded, so each becomes a table.
    rows = keys.pop("rows")
    tables = [tomli_w.dumps({"bets": {bet.name: keys}})]
    heading = tomli_w.dumps({"bets": {bet.name: {}}}).strip()[1:-1]  # with any quotes that it needs
    tables += [f"[[{heading}.rows]]\n{tomli_w.dumps(row)}" for row in rows]
    return "\n".join(map(_folded, _escaped("\n".join(tables)).split("\n")))
