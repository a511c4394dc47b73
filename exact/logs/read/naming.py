"""The columns that a layout names, as the fields of one table."""

from collections.abc import Sequence
from dataclasses import replace

from exact.basics.errors import InputError, quoted, unknown
from exact.basics.messages import Option
from exact.logs import roles
from exact.logs.layout import Layout
from exact.logs.layout_values import Column, Columns, Form, RowKind, WagerColumns
from exact.logs.read.folding import folded_roles, is_folded
from exact.logs.sources.patterns import compile_pattern
from exact.logs.templates import roles_in
from exact.logs.words import folded


def implied_roles(layout: Layout) -> list[str]:
    """The roles that templates, a pattern, folding or a square give, as fields of those names."""
    implied = []
    if layout.pattern is not None:
        implied = list(compile_pattern(layout.pattern).groupindex)
    elif layout.form is Form.PRINTED:
        implied = [
            it
            for line in (layout.starts or "", *(layout.ends or ()), *(layout.lines or ()))
            for it in roles_in(line)
        ]
    if is_folded(layout):
        implied += folded_roles(layout.with_columns({role: role for role in implied}))
    if layout.row is RowKind.SQUARE:
        implied += [
            "count",
            *(role for role in roles.TOTAL_ROLES if layout.columns.get(role, (role,)) == (role,)),
        ]
    return list(dict.fromkeys(implied))


def field_named(column: Column, fields: Sequence[str]) -> str | None:
    """By its exact name, else in any case, else by the end of its path, else by its number."""
    name = folded(str(column))
    candidates = (
        [field for field in fields if field == column],
        [field for field in fields if folded(field) == name],
        [field for field in fields if folded(field).endswith(f".{name}")],
    )
    for found in candidates if isinstance(column, str) else ():
        if len(found) > 1:
            raise InputError(
                f"{quoted(column)} could be {' or '.join(map(quoted, found))}; give one"
            )
        if found:
            return found[0]
    return fields[int(name) - 1] if name.isdecimal() and 0 < int(name[:9]) <= len(fields) else None


def with_field_names(layout: Layout, fields: Sequence[str]) -> Layout:
    """With the implied roles, and each column under its field's own name where it has one yet."""

    def named(columns: Columns) -> Columns:
        return {
            role: tuple(field_named(column, fields) or column for column in names)
            for role, names in columns.items()
        }

    wagers = layout.wagers and tuple(WagerColumns(named(it.columns), it.on) for it in layout.wagers)
    layout = replace(layout, columns=named(layout.columns), wagers=wagers)
    return layout.with_columns({role: role for role in implied_roles(layout)})


def columns_read(layout: Layout) -> list[tuple[str, str]]:
    """Each role, with each of its fields."""
    tables = (layout.columns, *(wager.columns for wager in layout.wagers or ()))
    return [
        (role, str(name)) for table in tables for role, names in table.items() for name in names
    ]


def fields_read(layout: Layout) -> set[str]:
    """Folding copies a side's fields under the names of their roles, so those count too."""
    copies = layout.columns.keys() if is_folded(layout) else ()
    return {*copies, *(name for _, name in columns_read(layout))}


def check_columns_exist(layout: Layout, fields: Sequence[str]) -> None:
    for role, name in columns_read(layout):
        if name not in fields and name not in implied_roles(layout):
            remedy = f"the fields are {quoted(', '.join(fields), 200)}"
            raise unknown(
                (f"column for {role} in ", Option("column"), " or ", Option("layout"), ":"),
                name,
                fields,
                remedy,
            )


def without_implied(layout: Layout) -> Layout:
    """As a layout file should have it."""
    implied = implied_roles(layout)
    columns = {
        role: it for role, it in layout.columns.items() if role not in implied or it != (role,)
    }
    return replace(layout, columns=columns)
