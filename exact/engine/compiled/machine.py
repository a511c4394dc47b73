"""kernel.ll, compiled in memory for this processor by llvmlite."""

import ctypes
from collections.abc import Callable
from importlib.resources import files
from string import Template
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from exact.basics.arrays import Array
from exact.engine.compiled.program import Program

# "contract" lets a multiplication and an addition fuse. Neither would round, so nothing changes.
_OPERATIONS = {
    np.float64: {
        "number": "double",
        "add": "fadd contract",
        "sub": "fsub",
        "mul": "fmul contract",
        "from_whole": "sitofp",
        "to_whole": "fptosi",
    },
    np.int64: {
        "number": "i64",
        "add": "add",
        "sub": "sub",
        "mul": "mul",
        "from_whole": "bitcast",
        "to_whole": "bitcast",
    },
}
_OLDEST_LLVM = (20,)  # that of llvmlite 0.45
_BYTES, _ALIGNMENT = 8, 64
_POINTER, _WHOLE = ctypes.c_void_p, ctypes.c_int64
_SIGNATURE = ctypes.CFUNCTYPE(
    None, *[_POINTER, _WHOLE] * 3, _WHOLE, _WHOLE, *[_POINTER, _WHOLE] * 2, _POINTER, _POINTER
)


class Machine:
    """Any number of threads may use it at once. `lanes`, if given, is a power of two from 8."""

    def __init__(self, dtype: type[Any], lanes: int = 0, for_any_processor: bool = False) -> None:
        if llvm.llvm_version_info < _OLDEST_LLVM:
            raise RuntimeError("this LLVM cannot read kernel.ll, and would say so on stderr")
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        features = llvm.get_host_cpu_features()
        host = {"cpu": llvm.get_host_cpu_name(), "features": features.flatten()}
        # Two rows' sums then fill eight vector registers, which hides each addition's delay.
        lanes = lanes or (32 if features.get("avx512f") else 16)
        target = llvm.Target.from_triple(llvm.get_process_triple())
        processor = target.create_target_machine(jit=True, **({} if for_any_processor else host))
        source = Template(files(__package__).joinpath("kernel.ll").read_text(encoding="utf-8"))
        module = llvm.parse_assembly(source.substitute(_OPERATIONS[dtype], lanes=lanes))
        module.verify()
        self._dtype, self._lanes = dtype, lanes
        self._engine = llvm.create_mcjit_compiler(module, processor)  # which owns the code
        self._engine.finalize_object()
        self._evaluate = _SIGNATURE(self._engine.get_function_address("evaluate"))

    def _slots(self, count: int) -> Array:
        room = np.zeros(count * self._lanes + _ALIGNMENT // _BYTES, self._dtype)
        slots = room[-room.ctypes.data % _ALIGNMENT // _BYTES :]
        slots[: self._lanes] = 1
        return slots

    def loaded(self, program: Program) -> Callable[[Array], Array]:
        """A function from rows of counts to each event's count, with a row a shoe."""
        slot = self._lanes * _BYTES
        products, pairs = program.products * slot, program.pairs * [slot, slot, slot, slot, 1]
        offsets, coefficients = program.term_slots * slot, program.coefficients.astype(self._dtype)

        def evaluate(shoes: Array) -> Array:
            assert len(shoes) and program.events and shoes.shape[1] == program.kinds
            stride = len(shoes) + -len(shoes) % self._lanes
            out = np.empty((program.events, stride), np.int64)
            given, slots = np.ascontiguousarray(shoes, np.int64), self._slots(program.slots)
            self._evaluate(
                *(given.ctypes.data, len(given), out.ctypes.data, stride, slots.ctypes.data),
                *(program.kinds, program.degree, program.events),
                *(products.ctypes.data, len(products), pairs.ctypes.data, len(pairs)),
                *(offsets.ctypes.data, coefficients.ctypes.data),
            )
            return out[:, : len(shoes)].T

        return evaluate
