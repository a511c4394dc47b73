"""When the compiled kernel is worth its start-up. Either kernel gives the same integers."""

import threading
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from exact.basics.arrays import Array
from exact.engine.polynomial import Polynomial

if TYPE_CHECKING:
    from exact.engine.compiled.machine import Machine

# NumPy takes as long over this many coefficients times shoes as llvmlite takes to load and compile,
_WORK_TO_START = 10**9
# and as long over this many shoes as it takes to list a polynomial's steps.
_SHOES_TO_LIST = 4000

Kernel = Callable[[Array], Array]


def _machine(dtype: type[Any]) -> "Machine | None":
    """Compile the kernel. None where llvmlite is broken, or too old, as numba may leave it."""
    try:
        from exact.engine.compiled.machine import Machine

        return Machine(dtype)
    except Exception:  # it may fail to import, to load LLVM or to parse, each with its own error
        return None


class Chooser:
    """Compiles once the work done and the work in sight would have paid for it."""

    def __init__(self) -> None:
        self._lock, self._work = threading.Lock(), 0
        self._machines: dict[type[Any], Machine | None] = {}
        self._shoes = WeakKeyDictionary[Polynomial, int]()
        self._kernels = WeakKeyDictionary[Polynomial, dict[type[Any], Kernel | None]]()

    def _compiled(self, polynomial: Polynomial, dtype: type[Any]) -> Kernel | None:
        from exact.engine.compiled.program import program_of

        if dtype not in self._machines:
            self._machines[dtype] = _machine(dtype)
        machine = self._machines[dtype]
        return machine.loaded(program_of(polynomial)) if machine else None

    def kernel(
        self, polynomial: Polynomial, dtype: type[Any], shoes: int, expected: int
    ) -> Kernel | None:
        """The compiled kernel for `shoes` now, in a job of about `expected`.

        None leaves them to NumPy.
        """
        if dtype is object or not polynomial.degree:
            return None
        with self._lock:
            kernels, size = self._kernels.setdefault(polynomial, {}), polynomial.coefficients.size
            if dtype not in kernels:
                self._shoes[polynomial] = self._shoes.get(polynomial, 0) + shoes
                is_repaid = max(self._shoes[polynomial], expected) >= _SHOES_TO_LIST
                self._work += size * shoes
                if is_repaid and self._work + size * expected >= _WORK_TO_START and is_installed():
                    kernels[dtype] = self._compiled(polynomial, dtype)
            return kernels.get(dtype)


@cache
def is_installed() -> bool:
    return find_spec("llvmlite") is not None


CHOOSER = Chooser()
