"""Compiling kernels with numba, and keeping the machine code between runs."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic

from pushfold import __version__

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered and fused so that loops vectorise; NaN and infinity keep their meaning.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz", "arcp"}}


@cache
def _cache_folder() -> str | None:
    """A folder named for all kernel sources, because numba misses an edit to a callee in another file."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.parent.glob("*/**/*.py")))
    digest = hashlib.sha256(b"".join(source for source in sources if b"pushfold.kernels" in source))
    digest.update(__version__.encode())  # Kernels also freeze constants from other files.
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("pushfold")
    folder = Path(root, f"kernels-{digest.hexdigest()[:16]}")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return str(folder) if os.access(folder, os.W_OK) else None


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Loads machine code without first setting up the whole compiler, which is half of a short run's time."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except (OSError, EOFError, UnpicklingError):  # A power cut can leave a damaged file.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # A full disk costs only the next run's time.
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is serial and releases the GIL."""
    return _cached(function, allocates=True)


def lean_kernel(function: Function) -> Function:
    """A kernel that only fills the arrays that it is given. Counting no references, it compiles sooner."""
    return _cached(function, allocates=False)


def _cached(function: Function, allocates: bool) -> Function:
    compiled = numba.njit(no_cfunc_wrapper=True, _nrt=allocates, **_OPTIONS)(function)
    if folder := _cache_folder():
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
        try:
            compiled._cache = _QuickCache(function)
        finally:
            numba.config.CACHE_DIR = users_folder
    return cast(Function, compiled)


def subkernel(function: Function) -> Function:
    """Compile a function that only kernels call. It may not allocate."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False, "forceinline": True}
    compiled = numba.njit(**options, **_OPTIONS)(function)
    # Numba would compile it anew for each constant that it is called with.
    by_types = compiled.get_call_template
    compiled.get_call_template = lambda given, named: by_types(
        tuple(map(numba.types.unliteral, given)), named
    )
    return cast(Function, compiled)


def _bit_count(typing_context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


# Counts the set bits of an integer in one instruction. For kernels only.
bit_count: Callable[[int], int] = intrinsic(_bit_count)


@contextmanager
def on_first_compile(announce: Callable[[], object]) -> Iterator[None]:
    """Call `announce` once if a kernel must be compiled inside this block."""
    pending = [announce]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if pending:
                pending.pop()()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
