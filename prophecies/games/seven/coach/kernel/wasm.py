"""Calling kernel.wasm from Pyodide. scripts/build_wasm.py makes it from the modules beside it.

It has a memory of its own, of one fixed size. A call's arrays are copied in and back out, and what
the kernel allocates comes after them. The next call starts afresh.
"""

import struct
from collections.abc import Callable, Iterator
from functools import cache, wraps
from itertools import combinations
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

BINARY = Path(__file__).with_name("kernel.wasm")
MEMORY = 64 << 20  # the last stage of a race between all 120 bids would take 41 MB
ALIGNMENT = 64
OUT_OF_MEMORY = -100  # as a call's status. numba's own are 0 for success, and from -3 up.


def export_name(name: str, arguments: tuple[Any, ...]) -> str:
    """An entry is exported under its arguments' types, so that no others can reach it."""

    def kind(value: Any) -> str:
        if isinstance(value, tuple):
            return f"({', '.join(map(kind, value))})"
        if isinstance(value, np.ndarray):
            return (
                f"{value.dtype.str}[{value.ndim}]{'' if value.flags.c_contiguous else ' strided'}"
            )
        return type(value.item() if isinstance(value, np.generic) else value).__name__

    return name + kind(arguments)


def compiled_in(function: F) -> F:
    """Stand for what only the kernel calls."""
    return function


def entry(function: F) -> F:
    """Call a function's compiled form. It returns a float, or nothing."""

    @wraps(function)
    def call(*arguments: Any) -> float | None:
        result = _call(export_name(function.__name__, arguments), list(_flat(arguments)))
        return result if function.__annotations__["return"] else None

    return cast(F, call)


def _flat(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple):
        for each in value:
            yield from _flat(each)
    else:
        yield value


@cache
def _exports() -> Any:
    from js import Uint8Array, WebAssembly

    code = BINARY.read_bytes()
    copy = Uint8Array.new(len(code))
    copy.assign(code)
    return WebAssembly.Instance.new(WebAssembly.Module.new(copy)).exports


def _call(name: str, values: list[Any]) -> float:
    from js import Uint8Array

    exports = _exports()
    if not (run := getattr(exports, name, None)):
        raise TypeError(f"kernel.wasm has no {name}.")
    arrays = [value for value in values if isinstance(value, np.ndarray)]
    if any(np.may_share_memory(*pair) for pair in combinations(arrays, 2)):
        raise ValueError(f"Two arrays for {name} overlap, so one copy would overwrite the other.")
    places: list[tuple[int, Any]] = []
    free: int = exports.__heap_base.value

    def place(array: Any) -> int:
        nonlocal free
        start = free + -free % ALIGNMENT
        free = start + array.nbytes
        places.append((start, array.reshape(-1).view(np.uint8)))
        return start

    # Every value takes 8 bytes. The first is for the result, and the second for numba's error.
    slots = bytearray(16)
    for value in values:
        if isinstance(value, np.ndarray):  # as numba's arrays are, with no owner and no parent
            fields = (0, 0, value.size, value.itemsize, place(value), *value.shape, *value.strides)
            slots += struct.pack(f"<{len(fields)}q", *fields)
        else:
            slots += struct.pack("<d" if isinstance(value, float) else "<q", value)
    start, status = place(np.frombuffer(slots, np.uint8)), OUT_OF_MEMORY
    if free <= MEMORY:
        copies = [(Uint8Array.new(exports.memory.buffer, at, len(own)), own) for at, own in places]
        for copy, own in copies:
            copy.assign(own)
        try:
            status = run(start, free)
        except Exception as trap:
            _exports.cache_clear()  # its stack has not been unwound
            raise RuntimeError(f"{name} was stopped: {trap}") from None
    if status == OUT_OF_MEMORY:
        raise MemoryError(f"The coach has {MEMORY >> 20} MB in a browser, and {name} needs more.")
    if status:
        raise RuntimeError(f"{name} raised an error in kernel.wasm.")
    for copy, own in copies:
        copy.assign_to(own)
    return float(struct.unpack_from("<d", slots)[0])
