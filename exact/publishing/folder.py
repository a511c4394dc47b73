"""The output folder: comparing it with fresh files, and replacing them without risk."""

import difflib
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from exact.basics.errors import InputError

# Lists the files that we wrote, which are the only ones that we replace.
MANIFEST = ".published"
_DIFF_LINES = 12
_ASIDE = ".publishing-"


@dataclass(frozen=True)
class Difference:
    file: str
    problem: str
    lines: tuple[str, ...] = ()


@contextmanager
def _explained(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot use {str(out)[:300]} ({error.strerror}); mend that, or give another --out"
        ) from None


def differences(out: Path, files: Mapping[str, bytes]) -> list[Difference]:
    found = []
    for name, fresh in files.items():
        with _explained(out):
            stored = (out / name).read_bytes() if (out / name).is_file() else None
        if stored is None:
            found.append(Difference(name, "is missing"))
        elif stored != fresh and name.endswith(".xlsx"):
            found.append(Difference(name, "differs"))
        elif stored != fresh:
            old, new = (data.decode(errors="replace").splitlines() for data in (stored, fresh))
            diff = islice(difflib.unified_diff(old, new, lineterm="", n=0), 2, 2 + _DIFF_LINES)
            problem = "differs" if old != new else "differs only in its line ends"
            found.append(Difference(name, problem, tuple(line[:300] for line in diff)))
    return found


def _written_before(out: Path) -> set[str]:
    manifest = out / MANIFEST
    listed = manifest.read_text("utf-8", "replace").splitlines() if manifest.is_file() else []
    return {name for name in listed if os.path.isfile(out / name)}  # noqa: PTH113


def _check_target(out: Path, name: str, fresh: bytes, ours: set[str]) -> None:
    path = out / name
    if not path.parent.resolve().is_relative_to(out.resolve()):
        raise InputError(f"{path.parent} is a link that leads outside --out; remove the link")
    if path.is_dir() or (path.parent.exists() and not path.parent.is_dir()):
        raise InputError(f"something is in the way of {path}; move it, or give another --out")
    if path.exists() and name not in ours and path.read_bytes() != fresh:
        raise InputError(f"{path} was not written by exact publish; move it, or give another --out")


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    earlier = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
    if held:
        signal.raise_signal(signal.SIGINT)


def _clear(aside: Path) -> None:
    """Remove what a killed run wrote aside, which is files named by number and nothing else."""
    if aside.is_dir() and all(file.name.isdecimal() and file.is_file() for file in aside.iterdir()):
        shutil.rmtree(aside, ignore_errors=True)


def replace_files(out: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write every file aside, then rename each into place. Return those left from earlier plans."""
    with _explained(out):
        ours = _written_before(out)
        for name, fresh in files.items():
            _check_target(out, name, fresh, ours)
        manifest = "".join(f"{name}\n" for name in sorted(ours | set(files))).encode()
        every = {MANIFEST: manifest, **files}
        out.mkdir(parents=True, exist_ok=True)
        for abandoned in out.glob(f"{_ASIDE}*"):
            _clear(abandoned)
        with tempfile.TemporaryDirectory(prefix=_ASIDE, dir=out) as aside:
            for at, (name, fresh) in enumerate(every.items()):
                Path(aside, str(at)).write_bytes(fresh)
                (out / name).parent.mkdir(exist_ok=True)
            with _uninterrupted():
                for at, name in enumerate(every):
                    Path(aside, str(at)).replace(out / name)
    return sorted(ours - set(files))
