import gc
import json
import os
import shlex
import sys
from dataclasses import dataclass

import pytest

from exact.cli.main import main

# As in the command itself. The workers already fill the cores, and hold little garbage.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("POLARS_MAX_THREADS", "1")
gc.set_threshold(200_000)
# The README installs with no bytecode, so compile each module once, and not in every subprocess.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        status = main([*shlex.split(line), *map(str, more)])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def refused(run):
    """Run a command line that must end in one message, and return the message."""

    def refused(line, *more):
        result = run(line, *more)
        assert result.status == 2
        assert result.out == ""
        first, *draft_layout = result.err.splitlines()
        assert first.startswith("exact: ")
        assert not draft_layout or "--layout" in result.err
        assert not any(line.startswith("exact: ") for line in draft_layout)
        return result.err

    return refused


@pytest.fixture
def save(tmp_path):
    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save
