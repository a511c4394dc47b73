"""Making one call in a fresh Python, where it would hang this process or drop its locks.

`basics/forks.py` and `database_files.py` explain the two cases.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from exact.basics.errors import InputError

Answer = TypeVar("Answer")


def in_a_fresh_process(call: Callable[..., Answer], /, *arguments: Any, **keywords: Any) -> Answer:
    """What the call gives, with its warnings, InputError or OSError. All of it must pickle."""
    with tempfile.TemporaryDirectory() as folder:
        job = Path(folder, "job")
        job.write_bytes(pickle.dumps((call, arguments, keywords)))
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        # Without -P the working folder comes first, where a random.py would hide Python's own.
        command = [sys.executable, "-P", "-m", __name__, str(job)]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, check=True)
        pickled, warned = pickle.loads(job.read_bytes())
    for message in warned:
        warnings.warn(message, stacklevel=3)
    answer: Answer = pickle.loads(pickled)
    if isinstance(answer, InputError | OSError):
        raise answer
    return answer


def _work(job: Path) -> None:
    """Replace the call in that file with its answer."""
    call, arguments, keywords = pickle.loads(job.read_bytes())
    with warnings.catch_warnings(record=True) as warned:
        try:
            # A scan is worked out as it is pickled, so that too may warn or raise.
            pickled = pickle.dumps(call(*arguments, **keywords))
        except (InputError, OSError) as error:
            pickled = pickle.dumps(error)
    job.write_bytes(pickle.dumps((pickled, [each.message for each in warned])))


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
