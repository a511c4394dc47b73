"""--save-layout, and the draft that a question shows and saves."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePath

from exact.basics.errors import InputError, located, with_flags
from exact.basics.messages import Message, Option, joined
from exact.logs.guess.draft import Draft
from exact.logs.layout import Layout, names_in_common
from exact.logs.ledger import Question
from exact.logs.log_file import LogFile
from exact.reading.files.database_files import check_is_no_part_of_a_database, is_database
from exact.reading.files.text import PathLike

_MOST_DRAFT_LINES = 50  # that a message shows
_NEEDS_NO_LAYOUT = (
    "If you can change the simulator, a CSV file like this needs no layout:",
    "  shoe,player_cards,banker_cards,winner",
    "  1,5C 2S,8C 5H 3S,player",
)


@dataclass(frozen=True)
class _Command(Option):
    """The whole command or call that verifies a file with this option."""

    file: str = ""

    def as_flag(self) -> str:
        return f"exact verify {shlex.quote(self.file)} {super().as_flag()}"

    def as_keyword(self) -> str:
        return f"exact.verify({self.file!r}, {super().as_keyword()})"


def _short_path(file: str, files: Sequence[str]) -> str:
    """The file's name, with as many folders as tell it from the others."""
    path = Path(file).absolute()
    others = [it for it in files if Path(it).absolute() != path]
    shared = max((names_in_common(str(path), it) for it in others), default=0)
    return PurePath(*path.parts[-shared - 1 :]).as_posix()


def _comments(logs: Sequence[LogFile]) -> Iterator[str]:
    yield "How `exact verify --layout` reads this log. docs/layouts.md explains each key."
    for doubt in (doubt for log in logs for doubt in log.doubts):
        yield f"Doubt: {doubt.text}"
        yield from (f"  line {example.line}: {example.text}" for example in doubt.examples)


def _write(path: PathLike, text: str) -> None:
    """No other file is overwritten."""
    data, target = text.encode(), Path(path)
    with located(Option("save_layout")), located(str(path)[:300]):
        check_is_no_part_of_a_database(target)
        try:
            with target.open("xb") as file:
                file.write(data)
        except FileExistsError:
            if not target.is_file() or is_database(target) or target.read_bytes() != data:
                raise InputError(
                    "it exists, and was left as it is; delete it, or give another name"
                ) from None
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot write it ({getattr(error, 'strerror', error)}); give another place"
            ) from None


def save_layout(path: PathLike, logs: Sequence[LogFile]) -> None:
    """Files that are read in different ways get a part each."""
    files = [log.file for log in logs]
    layouts = {_short_path(log.file, files): log.layout for log in logs}
    layout = logs[0].layout
    if any(each != layout for each in layouts.values()):
        layout = Layout(parts=tuple(replace(each, file=name) for name, each in layouts.items()))
    _write(path, layout.to_toml(_comments(logs)))


def _unused_name(file: str) -> str:
    stem = "log" if file == "-" else PurePath(file).stem or "log"
    names = (f"{stem}.layout{number if number > 1 else ''}.toml" for number in count(1))
    return next(name for name in names if not Path(name).exists())


def _shown(draft: Draft) -> Iterator[str]:
    if len(draft.shown):
        yield "The log has these lines:"
        yield from (f"  {line:>4}  {text.rstrip()[:150]}" for line, text in draft.shown)
        yield ""
    lines = draft.to_toml().strip().split("\n")
    yield "This is a draft layout for it:"
    yield from (f"  {line}".rstrip() for line in lines[:_MOST_DRAFT_LINES])
    yield from ["  ...", ""] if len(lines) > _MOST_DRAFT_LINES else [""]


def with_draft(question: Question, log: LogFile, file: str, path: PathLike | None) -> InputError:
    """The refusal, with a draft and the next steps. The draft is saved, if there is a `path`.

    `file` is the log as the user would type it, and is empty for hands that were given in Python.
    """
    if not log.guess or log.stated.has_templates:  # the user's own layout is what is in question
        remedy = "; if its templates are right, delete `proposal = true`" * bool(
            log.stated.proposal
        )
        return InputError(*question.args, "; mend the ", Option("layout"), " file", remedy)

    def step(option: str) -> Message:
        return "  ", _Command(option, name, file=file) if file else Option(option, name)

    draft = log.guess.draft(question)
    name = _unused_name(file) if path is None else str(path)
    steps: list[Message] = ["Save the draft, keeping any other options:", step("save_layout")]
    if path is not None:
        _write(path, draft.to_toml(f"A draft, since {with_flags(question)}"))
        steps = [f"The draft is saved as {name}."]
    steps += ["Check and mend it (see docs/layouts.md), delete its `proposal` line, and run:"]
    lines = joined("\n", ["", *_shown(draft), *steps, step("layout"), "", *_NEEDS_NO_LAYOUT])
    return InputError(*question.args, "\n", lines)
