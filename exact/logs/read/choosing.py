"""Which of a file's tables a layout names, and the keys that hold for each."""

from collections.abc import Sequence
from dataclasses import replace

from exact.basics.errors import InputError, unknown
from exact.basics.messages import Option
from exact.logs.layout import Layout
from exact.logs.layout_values import RowKind
from exact.logs.options import ReadingOptions
from exact.logs.read.decoding import has_results, wagers_tell_winners
from exact.logs.read.naming import with_field_names
from exact.logs.read.table import has_counts
from exact.logs.sources.headed import headed_table, title_of
from exact.logs.sources.records import LogTable
from exact.logs.words import folded
from exact.reading.files.rows import Grid

AnyTable = LogTable | Grid


def is_named(path: str, names: Sequence[str] | None) -> bool:
    """By the whole path, or by the end of it."""
    return any(f".{folded(path)}".endswith(f".{folded(name)}") for name in names or ())


def name_of(source: AnyTable) -> str:
    return source.title if isinstance(source, Grid) else source.name


def _parts_for(source: AnyTable, layout: Layout) -> list[Layout]:
    name, parts = name_of(source), layout.parts or ()
    own = [part for part in parts if name in (part.table or ())]
    return own or [part for part in parts if is_named(name, part.table)]


def layout_of(source: AnyTable, shared: Layout) -> Layout:
    """The shared keys, with any part for that table laid over them."""
    layout = shared
    for part in _parts_for(source, shared):
        layout = part.over(layout)
    return replace(layout, table=shared.table, parts=None)


def is_left_out(source: AnyTable, layout: Layout, options: ReadingOptions) -> bool:
    name = name_of(source)
    is_hidden = isinstance(source, Grid) and source.is_hidden and not is_named(name, layout.table)
    return is_hidden or bool(name and options.ignoring.covers(name))


def _check_give_results(layouts: Sequence[Layout]) -> None:
    """Each table must say who won, unless it is a summary, or is joined to a table that does."""

    def says_who_won(layout: Layout) -> bool:
        if layout.row is RowKind.SHOE:
            return layout.has("winner")
        return has_results(layout) or has_counts(layout) or wagers_tell_winners(layout)

    silent = [it for it in layouts if not says_who_won(it)]
    is_joined = len(silent) < len(layouts) and any(it.joins for it in layouts)
    if not is_joined and any(it.row is not RowKind.FIGURES and it.lines != () for it in silent):
        raise InputError(
            "the ",
            Option("layout"),
            " file is complete, but names no winner, and not both sides' cards or totals; add "
            "those, or delete `complete = true`",
        )


def check_joins(chosen: Sequence[tuple[LogTable, Layout]], left_out: Sequence[AnyTable]) -> None:
    """A table joins one that is read before it. Any other name would count its hands twice."""
    earlier = list(map(name_of, left_out))
    for table, layout in chosen:
        if layout.joins is not None and folded(layout.joins) not in map(folded, earlier):
            what = ("table for `joins` in ", Option("layout"), ":")
            remedy = "name another table of this file, which itself joins none"
            raise unknown(what, layout.joins, filter(None, earlier), remedy)
        earlier.append(table.name)


def tables_named(
    sources: Sequence[AnyTable], layout: Layout, options: ReadingOptions
) -> tuple[list[tuple[LogTable, Layout]], list[AnyTable]]:
    """By a complete layout: the tables to read, in order and with their keys, and the others."""
    chosen, left_out = [], []
    for source in sources:
        name, own = name_of(source), layout_of(source, layout)
        has_a_part = bool(_parts_for(source, layout))
        is_known = has_a_part or is_named(name, layout.table) or (not name and not layout.parts)
        is_unwanted = is_left_out(source, layout, options) or not name
        if name in options.ignoring or (is_unwanted and not is_known):
            left_out.append(source)
        elif is_known or (len(sources) == 1 and not layout.parts and not layout.table):
            table = headed_table(source, own) if isinstance(source, Grid) else source
            chosen.append((table, with_field_names(own, table.first.fields.columns)))
        else:
            title = title_of(source) if isinstance(source, Grid) else source.title
            raise InputError(
                f"{title} is not in the ",
                Option("layout"),
                " file; give it a part there, or give ",
                Option("ignore", name),
            )
    _check_give_results([own for _, own in chosen])
    chosen.sort(key=lambda each: (each[1].row is RowKind.FIGURES, each[1].joins is not None))
    return chosen, left_out
