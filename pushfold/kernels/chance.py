"""Random numbers for kernels. They depend on a counter alone, so no order of threads can change them."""

from numbers import Integral

import numpy as np

from pushfold.errors import InputError
from pushfold.kernels.compiled import subkernel


def checked_seed(seed: object) -> int:
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise InputError("seed", f"must be a whole number, 0 or more, not {seed!r}")
    return int(seed)


@subkernel
def random_bits(counter: int) -> int:
    """63 random bits for each value of a counter: Steele, Lea and Flood's SplitMix64."""
    z = np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((z ^ z >> np.uint64(31)) >> np.uint64(1)))


@subkernel
def below(bits: int, limit: int) -> int:
    """A number under `limit`, from the low 31 random bits."""
    return (bits & 0x7FFFFFFF) * limit >> 31
