"""What was published, or how it differs."""

from typing import TYPE_CHECKING

from exact.reports.cells import Rounding
from exact.reports.report import Dicts, Report, Table, rows_report
from exact.reports.view import View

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


def publication_report(result: "Publication", _: Rounding | None = None) -> Report:
    differing, outcome = result.differences, _outcome(result)
    rows = [
        [each.file if not at else "", text]
        for each in differing
        for at, text in enumerate((each.problem, *each.lines))
    ]
    tables = [Table("", ["File", "Difference (- stored, + fresh)"], rows)] if rows else []
    data = {
        "out": str(result.out),
        "files": result.files,
        "differences": [*map(vars, differing)],
        "notes": result.notes,
    }
    return Report("Publication", [("Folder", str(result.out)), ("Result", outcome)], tables, data)


def _rows(result: "Publication") -> Dicts:
    problems = {each.file: each.problem for each in result.differences}
    return ({"file": file, "problem": problems.get(file)} for file in result.files)


def _preview(result: "Publication") -> Report:
    return rows_report(f"{result.out}: {_outcome(result)}", _rows(result), Rounding())


VIEWS = {"Publication": View(_outcome, _rows, publication_report, _preview)}
