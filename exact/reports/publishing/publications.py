"""What was published or how it differs, and the report of that."""

from dataclasses import dataclass
from pathlib import Path

from exact.basics.results import Result
from exact.basics.words import counted
from exact.reports.cells import Rounding
from exact.reports.report import Report, Table
from exact.reports.view import Data, Dicts, View, rows_report

LEFT_OVER = "is left over from an earlier run"


@dataclass(frozen=True)
class Difference:
    """A file that is not as publishing would leave it."""

    file: str
    problem: str
    lines: tuple[str, ...] = ()  # the first few of a diff
    needs_force: bool = False  # publishing again leaves it alone unless forced


@dataclass(frozen=True, repr=False)
class Publication(Result):
    """What `publish` gives.

    Attributes:
        out: The folder.
        files: The files that were written, or compared.
        differences: After a check, each file that is missing, differs, or is left over.
        notes: What else there is to know, such as where copies of replaced files are.

    >>> plan = {"formats": "markdown", "tables": [{"name": "edges"}]}
    >>> exact.publish(plan, "edges").files
    ['edges.md', 'README.md']
    """

    out: Path
    files: list[str]
    checked: bool
    differences: list[Difference]
    notes: list[str]


def _outcome(result: Publication) -> str:
    files = len(result.files)
    if not result.checked:
        return f"wrote {counted(files, 'file')}"
    if not result.differences:
        return f"all {files} files are up to date"
    left_over = sum(it.problem == LEFT_OVER for it in result.differences)
    problems, remedies = [], []
    if differing := len(result.differences) - left_over:
        problems.append(f"{differing} of {files} files differ")
        remedies.append("replace them")
    if left_over:
        problems.append(f"an earlier run left {counted(left_over, 'old file')}")
        remedies.append("move old files into .replaced")
    how = "with --force " if any(it.needs_force for it in result.differences) else ""
    return f"{', and '.join(problems)}; publish again {how}to {' and '.join(remedies)}"


def _report(result: Publication, _: Rounding) -> Report:
    rows = []
    for difference in result.differences:
        rows.append([difference.file, difference.problem])
        rows += [["", line] for line in difference.lines]
    tables = [Table.of_rows("", ["File", "Difference (- stored, + fresh)"], rows)] if rows else []
    facts = [("Folder", str(result.out)), ("Result", _outcome(result))]
    return Report("Publication", facts, tables)


def _data(result: Publication, _: Rounding) -> Data:
    return {
        "out": str(result.out),
        "files": result.files,
        "differences": [vars(difference) for difference in result.differences],
        "notes": result.notes,
    }


def _rows(result: Publication) -> Dicts:
    problems = dict.fromkeys(result.files) | {it.file: it.problem for it in result.differences}
    return ({"file": file, "problem": problem} for file, problem in problems.items())


def _preview(result: Publication) -> Report:
    return rows_report(f"{result.out}: {_outcome(result)}", _rows(result), Rounding())


VIEWS = {"Publication": View(_outcome, _rows, _report, _data, _preview)}
