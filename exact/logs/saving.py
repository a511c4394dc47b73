"""--save-layout: the layout that was used, with a comment on each doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from exact.basics.errors import InputError, located, with_flags
from exact.basics.messages import Option
from exact.logs.layout import Layout, names_in_common
from exact.logs.log_file import LogFile
from exact.reading.files.text import PathLike


def _comments(logs: Sequence[LogFile], refusal: InputError | None) -> Iterator[str]:
    yield "How `exact verify --layout` reads this log. A key that is left out is guessed."
    if refusal:
        yield f"Refused: {with_flags(refusal)}"
    for doubt in (doubt for log in logs for doubt in log.doubts):
        yield f"Doubt: {doubt.text}"
        yield from (f"  line {example.line}: {example.text}" for example in doubt.examples)
    if any(log.layout.proposal for log in logs):
        yield "Mend the templates until no doubt is left, or delete `proposal` if they are right."
    if offers := [template for log in logs for template in log.offers]:
        yield "Templates for lines that were not read. Put each under `lines` or `skip`:"
        yield from (f"  {template!r}," for template in offers)


def _short_path(file: str, files: Sequence[str]) -> str:
    """The file's name, with as many folders as tell it from the others."""
    path = Path(file).absolute()
    others = [it for it in files if Path(it).absolute() != path]
    shared = max((names_in_common(str(path), it) for it in others), default=0)
    return PurePath(*path.parts[-shared - 1 :]).as_posix()


def save_layout(path: PathLike, logs: Sequence[LogFile], refusal: InputError | None = None) -> None:
    """Files that are read in different ways get a part each. No other file is overwritten."""
    files = [log.file for log in logs]
    layouts = {_short_path(log.file, files): log.layout for log in logs}
    layout = logs[0].layout
    if any(each != layout for each in layouts.values()):
        layout = Layout(parts=tuple(replace(each, file=name) for name, each in layouts.items()))
    data, target = layout.to_toml(_comments(logs, refusal)).encode(), Path(path)
    with located(Option("save_layout")), located(str(path)[:300]):
        try:
            with target.open("xb") as file:
                file.write(data)
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != data:
                raise InputError(
                    "it exists, and was left as it is; delete it, or give another name"
                ) from None
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot write it ({getattr(error, 'strerror', error)}); give another place"
            ) from None
