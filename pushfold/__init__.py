"""A poker push/fold Nash and ICM calculator."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pushfold.cards.ranges import Range as Range
    from pushfold.errors import InputError as InputError

# Names load on first use, so that `import pushfold` costs neither numpy nor numba.
_HOMES = {
    "Range": "cards.ranges",
    "InputError": "errors",
}
__all__ = list(_HOMES)


def __dir__() -> list[str]:
    return list(_HOMES)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'pushfold' has no attribute {name!r}")
        return getattr(import_module(f"pushfold.{_HOMES[name]}"), name)
