"""What was published, or how it differs."""

from typing import TYPE_CHECKING

from exact.reports.report import Report, Table

if TYPE_CHECKING:
    from exact.publishing.publication import Publication


def publication_report(result: "Publication") -> Report:
    differing, files = result.differences, len(result.files)
    if not result.checked:
        outcome = f"wrote {files} files"
    elif differing:
        outcome = f"{len(differing)} of {files} files differ; publish again to mend them"
    else:
        outcome = f"all {files} files are up to date"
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
