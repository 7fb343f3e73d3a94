"""How numba compiles the kernel: on first use, once, and without the GIL."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import caching, event
from numba.core.runtime import nrt

from prophecies.games.seven.bots import easy
from prophecies.games.seven.coach.compiling import COMPILING
from prophecies.games.seven.engine.cards import CUBES, HIGHEST_NUMBER, PLAYER_COUNTS, TRICKS, Suit
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK, SECOND_PLACE_POINTS

F = TypeVar("F", bound=Callable[..., Any])

_events: Any = event
_runtime: Any = nrt.rtsys

# All that the kernel is built from. Of the engine, that is only what it imports.
_RULES = (CUBES, TRICKS, HIGHEST_NUMBER, PLAYER_COUNTS, POINTS_BY_TRICK, SECOND_PLACE_POINTS)
_FILES = [*sorted(Path(__file__).parent.glob("*.py")), Path(easy.__file__)]
SOURCE = "".join([repr(_RULES), *Suit, *(path.read_text("utf-8") for path in _FILES)])
_DIGEST = sha256(SOURCE.encode()).hexdigest()[:12]

# Helpers allocate nothing, so they can do without counting references to their arrays.
_HELPER: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}
build: Any = partial(njit, nogil=True, error_model="numpy")  # for an entry


class _Watcher(_events.Listener):  # type: ignore[misc]
    """numba tells it of each compile, but not of a load from the cache."""

    def on_start(self, compile: Any) -> None:
        COMPILING.add(compile.data["dispatcher"])

    def on_end(self, compile: Any) -> None:
        COMPILING.discard(compile.data["dispatcher"])


_events.register("numba:compile", _Watcher())


class _Cache(caching.FunctionCache):
    """numba's own first imports its whole compiler, which takes longer than all the loading."""

    def load_overload(self: Any, signature: Any, context: Any) -> Any:
        _runtime.initialize(context)
        return self._load_overload(signature, context)


def inlined(function: F) -> F:
    """Compile a small helper into its callers."""
    return cast(F, njit(forceinline=True, **_HELPER)(function))


def helper(function: F) -> F:
    """Compile a larger helper."""
    return cast(F, njit(**_HELPER)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls, and keep the result on disk.

    A cache that cannot be read or written costs a new compile, and nothing else.
    """
    # numba watches only the function's own file. It names the cache after the function, so a name
    # that holds a digest of every source makes it notice the others too.
    function.__qualname__ += f"_{_DIGEST}"
    compiled = uncached = build(function)
    with suppress(RuntimeError):  # there is no folder that numba may write to
        compiled = build(function, cache=True)
        compiled._cache = cast(Any, _Cache)(function)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        with suppress(Exception):  # unpickling a damaged file can raise nearly anything
            return compiled(*arguments)
        with suppress(OSError, RuntimeError):
            build(function, cache=True).recompile()  # with nothing compiled, it empties the cache
        with suppress(Exception):
            return compiled(*arguments)
        compiled = uncached  # which raises any error that is the function's own
        return compiled(*arguments)

    return cast(F, call)
