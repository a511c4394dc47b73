"""The output folder: comparing it with fresh files, and replacing them with no loss."""

import difflib
import hashlib
import re
import secrets
import shutil
import signal
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.reading.files.text import is_file
from exact.reports.report import few

# A line for each file that we wrote, as sha256sum prints it. Version 0.1 gave only the name.
MANIFEST = ".published"
_MANIFEST_LINE = re.compile(r"^(?:([0-9a-f]{64})  )?(.+)$", re.MULTILINE)
_KEPT = ".replaced"
_ASIDE = ".publishing-"
_DIFF_LINES = 12


@dataclass(frozen=True)
class Difference:
    file: str
    problem: str
    lines: tuple[str, ...] = ()
    needs_force: bool = False  # it may hold somebody's work


@contextmanager
def _explained(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot use {str(out)[:300]} ({error.strerror}); mend that, or give another ",
            Option("out"),
        ) from None


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _recorded(out: Path) -> dict[str, str]:
    """The hash of each file that we wrote and that is still there; blank where none was kept."""
    manifest = out / MANIFEST
    text = manifest.read_text("utf-8-sig", "replace") if manifest.is_file() else ""
    return {name: sha256 for sha256, name in _MANIFEST_LINE.findall(text) if is_file(out / name)}


def _is_ours(stored: bytes, fresh: bytes, recorded: str | None) -> bool:
    """Whether a file is as we wrote it, or would write it. Git may have changed its line ends."""
    found = {_sha256(stored), _sha256(stored.replace(b"\r\n", b"\n"))}
    return recorded in found or _sha256(fresh) in found


def _difference(name: str, stored: bytes, fresh: bytes, needs_force: bool) -> Difference:
    if name.endswith(".xlsx"):
        return Difference(name, "differs", (), needs_force)
    old, new = (data.decode(errors="replace").splitlines() for data in (stored, fresh))
    diff = islice(difflib.unified_diff(old, new, lineterm="", n=0), 2, 2 + _DIFF_LINES)
    problem = "differs" if old != new else "differs only in its line ends"
    return Difference(name, problem, tuple(line[:300] for line in diff), needs_force)


def differences(out: Path, files: Mapping[str, bytes]) -> list[Difference]:
    """Each file that is missing from the folder, or is not the fresh one."""
    found = []
    with _explained(out):
        recorded = _recorded(out)
        for name, fresh in files.items():
            if not (out / name).is_file():
                found.append(Difference(name, "is missing"))
            elif (stored := (out / name).read_bytes()) != fresh:
                needs_force = not _is_ours(stored, fresh, recorded.get(name))
                found.append(_difference(name, stored, fresh, needs_force))
    return found


def left_over(out: Path, names: Collection[str]) -> list[str]:
    """The files that an earlier run wrote, and that are not among these."""
    with _explained(out):
        return sorted(_recorded(out).keys() - names)


def _check_place(out: Path, name: str) -> None:
    path = out / name
    if not path.parent.resolve().is_relative_to(out.resolve()):
        raise InputError(
            f"{path.parent} is a link that leads outside ", Option("out"), "; remove the link"
        )
    is_taken = path.exists() or path.is_symlink()
    if (is_taken and not path.is_file()) or (path.parent.exists() and not path.parent.is_dir()):
        raise InputError(
            f"something is in the way of {path}; move it, or give another ", Option("out")
        )


def _refusal(out: Path, names: list[str], recorded: Mapping[str, str]) -> InputError:
    by_reason: dict[str, list[str]] = {}
    for name in names:
        if name not in recorded:
            reason = "not written by exact publish"
        elif recorded[name]:
            reason = "edited since publishing"
        else:
            reason = "written by version 0.1, which kept no record that would show an edit"
        by_reason.setdefault(reason, []).append(name)
    listed = " and ".join(f"{few(own, len(own))} ({reason})" for reason, own in by_reason.items())
    return InputError(
        f"{out}: nothing was written, since it would replace {listed}; give another ",
        Option("out"),
        ", or ",
        Option("force", True),
        f", which first copies each such file into {out / _KEPT}",
    )


def _keep_copies(out: Path, names: list[str]) -> Path:
    """Copy these files into a new numbered folder, and return it."""
    kept = next(it for number in count(1) if not (it := out / _KEPT / str(number)).exists())
    for name in names:
        (kept / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(out / name, kept / name)
    return kept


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
    """Remove what a run wrote aside, which is files named by number and nothing else."""
    if aside.is_dir() and all(file.name.isdecimal() and file.is_file() for file in aside.iterdir()):
        shutil.rmtree(aside, ignore_errors=True)


def _write(out: Path, files: Mapping[str, bytes]) -> None:
    """Write every file aside, then rename each into place."""
    for abandoned in out.glob(f"{_ASIDE}*"):
        _clear(abandoned)
    # Not tempfile's folder: on Windows, files made in that stay their owner's alone when renamed.
    aside = out / f"{_ASIDE}{secrets.token_hex(4)}"
    aside.mkdir(parents=True)
    try:
        for at, (name, fresh) in enumerate(files.items()):
            (aside / str(at)).write_bytes(fresh)
            (out / name).parent.mkdir(exist_ok=True)
        with _uninterrupted():
            for at, name in enumerate(files):
                (aside / str(at)).replace(out / name)
    finally:
        _clear(aside)


def update(out: Path, files: Mapping[str, bytes], force: bool) -> Path | None:
    """Bring the folder up to date. Return where copies were kept, if `force` replaced any file."""
    with _explained(out):
        for name in [*files, MANIFEST]:
            _check_place(out, name)
        recorded, changed = _recorded(out), differences(out, files)
        at_risk = [each.file for each in changed if each.needs_force]
        if at_risk and not force:
            raise _refusal(out, at_risk, recorded)
        kept = _keep_copies(out, at_risk) if at_risk else None
        recorded |= {name: _sha256(fresh) for name, fresh in files.items()}
        manifest = "".join(f"{recorded[name]}  {name}\n".lstrip() for name in sorted(recorded))
        # The manifest goes last, so that the next run can finish one that was killed.
        _write(out, {it.file: files[it.file] for it in changed} | {MANIFEST: manifest.encode()})
    return kept
