"""Verifying in a forked worker, where polars would wait for threads that were not copied."""

import os
import pickle
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from exact.basics.errors import InputError
from exact.logs.sources.plain_data import records_of, wholly_plain

_HANDS_A_PICKLE = 10_000


def _written_out(hands: Any, file: BinaryIO) -> None:
    """As plain data, since the user's own classes and generators cannot leave the process."""
    records = iter(records_of(hands))
    while part := list(islice(records, _HANDS_A_PICKLE)):
        pickle.dump(list(map(wholly_plain, part)), file)


def _read_back(file: BinaryIO) -> Iterator[Any]:
    while file.peek(1):  # type: ignore[attr-defined]
        yield from pickle.load(file)


def in_a_fresh_process(verify: Callable[..., Any], hands: Any, keywords: dict[str, Any]) -> Any:
    """What `verify` gives for these keywords, with `hands` as its source unless that is None."""
    with tempfile.TemporaryDirectory() as folder:
        job = Path(folder, "job")
        with job.open("wb") as file:
            pickle.dump((verify, hands is not None, keywords), file)
            _written_out(() if hands is None else hands, file)
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        command = [sys.executable, "-m", __name__, str(job)]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, check=True)
        result, warned = pickle.loads(job.read_bytes())
    for message in warned:
        warnings.warn(message, stacklevel=3)
    if isinstance(result, InputError):
        raise result
    return result


def _work(job: Path) -> None:
    result: object
    with job.open("rb") as file, warnings.catch_warnings(record=True) as warned:
        verify, has_hands, keywords = pickle.load(file)
        try:
            result = verify(**keywords | ({"source": _read_back(file)} if has_hands else {}))
        except InputError as error:
            result = error
    job.write_bytes(pickle.dumps((result, [each.message for each in warned])))


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
