"""How the result of a showdown is numbered.

Take the players in a fixed order. Each one after the first loses to (0), ties with (1) or beats (2) the
best hand before them, and these are the digits of a base-3 number, lowest first. With the largest bet
first, that number says who wins every side pot and nothing else: k players have 3^(k-1) results.
"""

from pushfold.arrays import Integers
from pushfold.kernels.compiled import subkernel

LOSES, TIES, BEATS = range(3)


def result_of(strengths: Integers) -> int:
    """The result when the players, in order, show hands of these strengths."""
    result, digit, best = 0, 1, strengths[0]
    for own in strengths[1:]:
        result += digit * (int(own > best) + int(own >= best))
        digit, best = 3 * digit, max(best, own)
    return result


compiled_result_of = subkernel(result_of)
