"""Line templates, such as "Game {coup}: {winner} wins{}", as regular expressions.

Polars runs them. Its engine never backtracks without bound, so no template can be slow.
"""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted, unknown
from exact.logs import roles
from exact.logs.cells import results
from exact.logs.cells.amounts import AMOUNT
from exact.logs.cells.cards import RANK, SUITED_FORMS
from exact.logs.cells.notations import USUAL
from exact.logs.words import TERMINAL_CODE, escaped
from exact.rules.coups import SLOTS

MAX_TEMPLATE_LENGTH = 500
MAX_FIELDS = 30  # in one template
MAX_TEMPLATES = 100  # in one list
NO_MATCH = -1
TO_LABEL = "{?}"  # in a draft, a value that the user must give a role
NUMBER = "number"  # matches any number, and reads nothing

_PIECE = re.compile(r"\{\{|\}\}|\{[^{}]*\}|\s+|[^\s{}]+|[{}]")
_OPEN, _CLOSE, _BETWEEN_CARDS = (
    r"""[\[(<'"]*""",
    r"""[\])>'"]* *""",  # a hand of two cards may be padded to the width of three
    r"""(?:[\s,;|/+&'"\[\]()<>-]|and)""",
)
# With only spaces between two hands, the first ends at a bracket or a wider gap: "5C 2S  8C 5H".
_HANDS_SIDE_BY_SIDE = re.compile(r"cards\}\s+\{\w*cards")
_CLOSE_SET = "|".join(rf"""{it}(?:['"]?,? ?['"]?{it})+""" for it in SUITED_FORMS)
_CLOSE_SET_HAND = f"{_OPEN}(?:{_CLOSE_SET}){_CLOSE}"


def _fields_in(template: str) -> list[str]:
    return [piece[1:-1].strip() for piece in _PIECE.findall(template) if _is_field(piece)]


def roles_in(template: str) -> list[str]:
    """The roles that a template reads, in order."""
    return [name for name in _fields_in(template) if name not in ("", NUMBER)]


def _is_field(piece: str) -> bool:
    return piece.startswith("{") and piece.endswith("}")


def literal(text: str) -> str:
    """The template that matches just that text."""
    return text.replace("{", "{{").replace("}", "}}")


def check_template(template: str) -> None:
    pieces, names = _PIECE.findall(template), roles_in(template)
    if len(template) > MAX_TEMPLATE_LENGTH or sum(map(_is_field, pieces)) > MAX_FIELDS:
        raise InputError(
            f"a template is past the limit of {MAX_TEMPLATE_LENGTH} characters or {MAX_FIELDS} "
            "fields; put {} for the parts that are not needed"
        )
    if "{" in pieces or "}" in pieces:
        raise InputError(
            f"{quoted(template)} has a brace with no partner; write {{{{ or }}}} for a brace itself"
        )
    for name in names:
        if name == TO_LABEL.strip("{}"):
            raise InputError(
                f"{quoted(template)} is not yet labelled; put a role in place of each {TO_LABEL}, "
                "or {} if that value does not matter"
            )
        if name not in roles.ROLES:
            raise unknown("role", name, roles.ROLES)
        if names.count(name) > 1 and name not in (*roles.ADDED_CARD_ROLES, "card"):
            raise InputError(f"{quoted(template)} gives {name} twice; put {{}} for one of them")


def tidied(lines: pl.Series) -> pl.Series:
    """Lines as templates see them: without colours, no-break spaces, or the spaces round them."""
    if lines.str.contains("[\x00\x07\x1b\xa0\ufeff]").any():
        lines = lines.str.replace_all(f"{TERMINAL_CODE}|[\x00\x07\ufeff]", "")
        lines = lines.str.replace_all("\xa0", " ", literal=True)
    return lines.str.strip_chars()


def _literals_in(template: str) -> list[str]:
    """A regular expression for the text before each field, and one for the text after the last."""
    literals = ["^"]
    for piece in _PIECE.findall(template.strip()):
        if _is_field(piece):
            literals.append("")
        elif piece.isspace():
            literals[-1] += r"\s+"
        else:
            literals[-1] += escaped(piece[0] if piece in ("{{", "}}") else piece)
    literals[-1] += "$"
    return literals


class Matcher:
    """Applies templates to lines. The arguments say how the log writes winners and cards."""

    def __init__(
        self, codes: results.Codes, notation: str | None = None, has_many_winners: bool = False
    ) -> None:
        self._has_many_winners = has_many_winners
        winner = results.winner_pattern(codes)
        between = f"(?:{results.BETWEEN_WINNERS}|none|null)*"
        rank = RANK if notation in (None, USUAL) else f"(?:[0-9atjqk]{{1,4}}|{RANK})"
        card = f"(?:{'|'.join(SUITED_FORMS)}|{rank})"
        hands = [
            *(f"{form}(?:{_BETWEEN_CARDS}*{form})*" for form in SUITED_FORMS),
            f"{card}(?:{_BETWEEN_CARDS}+{card})+"
            if rank == RANK
            else f"{rank}(?:{_BETWEEN_CARDS}+{rank})*",
        ]
        grammars = {
            ("winner",): f"{between}(?:{winner}{between})+" if has_many_winners else winner,
            ("side",): winner,
            (*roles.HAND_ROLES, "cards", "stack"): f"{_OPEN}(?:{'|'.join(hands)}){_CLOSE}",
            (*SLOTS, *roles.ADDED_CARD_ROLES, "card"): f"{_OPEN}{card}{_CLOSE}",
            (*roles.TOTAL_ROLES, *roles.SCORE_ROLES, "total"): results.TOTAL,
            roles.FLAG_ROLES: results.FLAG,
            (*roles.COUNT_ROLES, "count"): "[0-9](?:[0-9,]*[0-9])?",
            ("stake", "payout", "loss", "bankroll", "transfer"): AMOUNT,
            ("run", "shoe", "coup"): r"#?[a-z0-9_-]*[0-9](?:[a-z0-9_,-]*[a-z0-9])?",
            ("bet",): rf"(?:{winner}|\pL[\pL0-9_ -]*?)",
            ("result",): results.RESULT,
        }
        self._grammars = {role: pattern for names, pattern in grammars.items() for role in names}

    def _pattern(self, template: str) -> str:
        """With a group for each role."""
        are_side_by_side = _HANDS_SIDE_BY_SIDE.search(template)

        def field(name: str) -> str:
            if name in ("", NUMBER):
                return f"(?:{AMOUNT})" if name else ".*?"
            preferred = f"{_CLOSE_SET_HAND}|" if are_side_by_side and "cards" in name else ""
            return f"((?i:{preferred}{self._grammars[name]}))"

        first, *later = _literals_in(template)
        pairs = zip(_fields_in(template), later, strict=True)
        return first + "".join(field(name) + literal for name, literal in pairs)

    def first_match(self, lines: pl.Series, templates: Sequence[str]) -> Array:
        """For each line, the place of the first template that matches it, or NO_MATCH."""
        places = np.full(len(lines), NO_MATCH)
        for place, template in enumerate(templates):
            rest = np.flatnonzero(places == NO_MATCH)
            matches = lines.gather(rest).str.contains(self._pattern(template)).fill_null(False)
            places[rest[matches.to_numpy()]] = place
        return places

    def misfit(self, line: str, templates: Sequence[str]) -> tuple[str, str] | None:
        """For a line that has a template's words but does not match it: the role and its text."""
        for template in sorted(filter(roles_in, templates), key=len, reverse=True):
            literals = _literals_in(template)
            found = pl.Series([line]).str.extract_groups("(.*?)".join(literals)).struct.unnest()
            has_words = re.search(r"\w", re.sub(r"\{[^{}]*\}", "", template))
            for role, cells in zip(_fields_in(template), found, strict=True):
                is_a_role = role not in ("", NUMBER) and cells[0] is not None
                if (
                    has_words
                    and is_a_role
                    and self.first_match(cells, [f"{{{role}}}"])[0] == NO_MATCH
                ):
                    return role, cells[0]
        return None

    def _groups(self, lines: pl.Series, template: str) -> list[pl.Series]:
        """The text of each role, in lines that match the template.

        Groups of "any text" are found several times as fast as those of a role's grammar. They
        are the same groups, unless some text between two fields could stand in a second place.
        """
        literals = _literals_in(template)
        found = lines.str.extract_groups("(.*?)".join(literals)).struct.unnest()
        pairs = zip(_fields_in(template), found, strict=True)
        groups = [cells for name, cells in pairs if name not in ("", NUMBER)]
        # The commas of "1,P,B,T" recur, but all that follows the first of them is the winners.
        ends_in_a_shoe = self._has_many_winners and template.endswith("{winner}")
        if ends_in_a_shoe and NO_MATCH not in self.first_match(groups[-1], ["{winner}"]):
            return groups
        doubled = [
            ".*".join(literals[: at + 1] + literals[at:]) for at in range(1, len(found.columns))
        ]
        if doubled and len(rows := lines.str.contains("|".join(doubled)).arg_true()):
            sure = lines.gather(rows).str.extract_groups(self._pattern(template)).struct.unnest()
            groups = [cells.scatter(rows, it) for cells, it in zip(groups, sure, strict=True)]
        return groups

    def fields(self, lines: pl.Series, template: str) -> dict[str, pl.Series]:
        """What lines that match the template give for each of its roles."""
        fields: dict[str, pl.Series] = {}
        if names := roles_in(template):
            for role, cells in zip(names, self._groups(lines, template), strict=True):
                fields[role] = fields[role] + ", " + cells if role in fields else cells
        return fields
