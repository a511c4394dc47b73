"""What was published, or how it differs."""

from typing import TYPE_CHECKING

from exact.reports.cells import Rounding
from exact.reports.report import Report, Table
from exact.reports.view import Data, Dicts, View, rows_report

if TYPE_CHECKING:
    from exact.publishing.publication import Publication


def _outcome(result: "Publication") -> str:
    differing, files = len(result.differences), len(result.files)
    if not result.checked:
        return f"wrote {files} files"
    if differing:
        how = "with --force " if any(it.needs_force for it in result.differences) else ""
        return f"{differing} of {files} files differ; publish again {how}to replace them"
    return f"all {files} files are up to date"


def _report(result: "Publication", _: Rounding) -> Report:
    rows = []
    for difference in result.differences:
        rows.append([difference.file, difference.problem])
        rows += [["", line] for line in difference.lines]
    tables = [Table.of_rows("", ["File", "Difference (- stored, + fresh)"], rows)] if rows else []
    facts = [("Folder", str(result.out)), ("Result", _outcome(result))]
    return Report("Publication", facts, tables)


def _data(result: "Publication", _: Rounding) -> Data:
    return {
        "out": str(result.out),
        "files": result.files,
        "differences": [vars(difference) for difference in result.differences],
        "notes": result.notes,
    }


def _rows(result: "Publication") -> Dicts:
    problems = {each.file: each.problem for each in result.differences}
    return ({"file": file, "problem": problems.get(file)} for file in result.files)


def _preview(result: "Publication") -> Report:
    return rows_report(f"{result.out}: {_outcome(result)}", _rows(result), Rounding())


VIEWS = {"Publication": View(_outcome, _rows, _report, _data, _preview)}
