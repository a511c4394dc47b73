"""Verifying in a forked worker, where polars would wait for threads that were not copied."""

import pickle
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from exact.logs.sources.plain_data import records_of, wholly_plain
from exact.reading.files.fresh_process import in_a_fresh_process

_HANDS_A_PICKLE = 10_000


def _written_out(hands: Any, file: BinaryIO) -> None:
    """As plain data, since the user's own classes and generators cannot leave the process."""
    records = iter(records_of(hands))
    while part := list(islice(records, _HANDS_A_PICKLE)):
        pickle.dump(list(map(wholly_plain, part)), file)


def _read_back(file: BinaryIO) -> Iterator[Any]:
    while file.peek(1):  # type: ignore[attr-defined]
        yield from pickle.load(file)


def _verify_written(verify: Callable[..., Any], path: Path, keywords: dict[str, Any]) -> Any:
    with path.open("rb") as file:
        return verify(**keywords | {"source": _read_back(file)})


def verify_elsewhere(verify: Callable[..., Any], hands: Any, keywords: dict[str, Any]) -> Any:
    """What `verify` gives for these keywords, with `hands` as its source unless that is None."""
    if hands is None:
        return in_a_fresh_process(verify, **keywords)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands")
        with path.open("wb") as file:
            _written_out(hands, file)
        return in_a_fresh_process(_verify_written, verify, path, keywords)
