"""The output folder: comparing it with fresh files, and replacing them with no loss."""

import difflib
import hashlib
import io
import os
import re
import secrets
import shutil
import signal
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.reports.publishing.publications import LEFT_OVER, Difference
from exact.reports.report import few

# A line for each file that we wrote, as sha256sum prints it. Version 0.1 gave only the name.
MANIFEST = ".published"
_MANIFEST_LINE = re.compile(r"^(?:([0-9a-f]{64})  )?(.+)$", re.MULTILINE)
_KEPT = ".replaced"
_ASIDE = ".publishing-"
_DIFF_LINES = 12


class Fresh(NamedTuple):
    """What a folder should hold.

    Attributes:
        files: Each file's bytes, by its name.
        has_dropped: Whether a file that an earlier run wrote, and that is not in `files`, ought to
            be gone. One in a format that was not made this time may stay, for instance.
    """

    files: Mapping[str, bytes]
    has_dropped: Callable[[str], bool]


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
    return {
        name: sha256
        for sha256, name in _MANIFEST_LINE.findall(text)
        if os.path.isfile(out / name) and _is_inside(out, name)  # noqa: PTH113 (it never raises)
    }


def _is_inside(out: Path, name: str) -> bool:
    return (out / name).parent.resolve().is_relative_to(out.resolve())


def _is_same(name: str, stored: bytes, fresh: bytes) -> bool:
    """A workbook is a zip file, whose bytes vary with the machine. So its members are compared."""
    if stored == fresh or not name.endswith(".xlsx"):
        return stored == fresh
    try:
        with zipfile.ZipFile(io.BytesIO(stored)) as old, zipfile.ZipFile(io.BytesIO(fresh)) as new:
            sizes = [[(it.filename, it.file_size) for it in own.infolist()] for own in (old, new)]
            return sizes[0] == sizes[1] and all(old.read(it) == new.read(it) for it, _ in sizes[0])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):  # it is damaged
        return False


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


def _outdated(out: Path, files: Mapping[str, bytes]) -> list[Difference]:
    """Each file that is missing from the folder, or is not the fresh one."""
    recorded, found = _recorded(out), []
    for name, fresh in files.items():
        if not (out / name).is_file():
            found.append(Difference(name, "is missing"))
        elif not _is_same(name, stored := (out / name).read_bytes(), fresh):
            needs_force = not _is_ours(stored, fresh, recorded.get(name))
            found.append(_difference(name, stored, fresh, needs_force))
    return found


def left_over(out: Path, fresh: Fresh) -> list[str]:
    """The files of an earlier run that ought to be gone, as after a table is renamed.

    An old name may still be a current file, through a link or a disk that ignores letter case.
    """
    with _explained(out):
        current = [out / name for name in fresh.files if (out / name).is_file()]
        dropped = filter(fresh.has_dropped, _recorded(out).keys() - fresh.files.keys())
        return sorted(name for name in dropped if not any(map((out / name).samefile, current)))


def differences(out: Path, fresh: Fresh) -> list[Difference]:
    """Each file that is missing, is not the fresh one, or is left over."""
    with _explained(out):
        stale = [Difference(name, LEFT_OVER, needs_force=True) for name in left_over(out, fresh)]
        return _outdated(out, fresh.files) + stale


def _check_links(out: Path, names: list[str]) -> None:
    """A link is written through. Refuse one where that would overwrite what nobody has checked."""
    if (out / MANIFEST).is_symlink():
        raise InputError(f"{out / MANIFEST} is a link; put a copy of the file in its place")
    by_target: dict[str, str] = {}
    for name in names:
        if (first := by_target.setdefault(os.path.realpath(out / name), name)) != name:
            raise InputError(
                f"a link makes {out / first} and {out / name} the same file, but each has its own "
                "content; remove the link"
            )


def _check_place(out: Path, name: str) -> None:
    path = out / name
    if not _is_inside(out, name):
        raise InputError(
            f"{path.parent} is a link that leads outside ", Option("out"), "; remove the link"
        )
    if path.is_symlink() and not path.exists():
        raise InputError(f"{path} is a link to a file that does not exist; remove the link")
    if (path.exists() and not path.is_file()) or path.parent.is_file():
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


def _survives_renaming(old: Path, new: Path) -> bool:
    """Whether the new file could take the old one's place with no link broken or owner changed."""
    was, now = old.stat(), new.stat()
    has_its_owner = (was.st_uid, was.st_gid) == (now.st_uid, now.st_gid)
    return has_its_owner and was.st_nlink == 1 and not old.is_symlink()


def _put_in_place(new: Path, path: Path) -> None:
    """Give `path` the new file's bytes, and keep its mode, its owner and its links."""
    if not path.exists():
        new.replace(path)
    elif _survives_renaming(path, new):
        shutil.copystat(path, new)
        os.utime(new)  # copystat gave it the old file's time too
        new.replace(path)
    else:
        shutil.copyfile(new, path)


def _write(out: Path, files: Mapping[str, bytes]) -> None:
    """Write every file aside first, so that a run that fails there has changed nothing."""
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
                _put_in_place(aside / str(at), out / name)
    finally:
        _clear(aside)


def _manifest(hashes: Mapping[str, str]) -> bytes:
    return "".join(f"{hashes[name]}  {name}\n".lstrip() for name in sorted(hashes)).encode()


def update(out: Path, fresh: Fresh, force: bool) -> Path | None:
    """Bring the folder up to date.

    `force` also replaces edited files and takes out those that are left over. The folder that then
    holds their copies is returned.
    """
    with _explained(out):
        for name in [*fresh.files, MANIFEST]:
            _check_place(out, name)
        _check_links(out, [*fresh.files, MANIFEST])
        recorded, outdated = _recorded(out), _outdated(out, fresh.files)
        at_risk = [each.file for each in outdated if each.needs_force]
        if at_risk and not force:
            raise _refusal(out, at_risk, recorded)
        stale = left_over(out, fresh) if force else []
        kept = _keep_copies(out, at_risk + stale) if at_risk or stale else None
        for name in stale:
            (out / name).unlink()
            del recorded[name]

        changed = {each.file: fresh.files[each.file] for each in outdated}
        for name in fresh.files:
            # A workbook that is up to date may still have other bytes than the fresh one.
            content = changed[name] if name in changed else (out / name).read_bytes()
            recorded[name] = _sha256(content)
        # The manifest goes last, so that the next run can finish one that was killed.
        _write(out, changed | {MANIFEST: _manifest(recorded)})
    return kept
