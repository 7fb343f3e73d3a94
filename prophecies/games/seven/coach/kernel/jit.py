"""How the kernel is compiled: on first use, once, and without the GIL."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])

_HERE = Path(__file__).parent
_SOURCES = [
    *sorted(_HERE.glob("*.py")),
    *(_HERE.parents[1] / "engine" / f for f in ("cards.py", "scoring.py")),
]
_DIGEST = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]

# Helpers allocate nothing, so they can do without counting references to their arrays.
_HELPER: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}


def inlined(function: F) -> F:
    """Compile a small helper into its callers."""
    return cast(F, njit(forceinline=True, **_HELPER)(function))


def helper(function: F) -> F:
    """Compile a larger helper."""
    return cast(F, njit(**_HELPER)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls, and keep the result on disk."""
    # numba watches only the function's own file. It names the cache after the function, so a name
    # that holds a digest of every source makes it notice the others too.
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return cast(F, njit(nogil=True, error_model="numpy", cache=True)(function))
    except RuntimeError:  # there is no folder that numba may write to
        return cast(F, njit(nogil=True, error_model="numpy")(function))
