from pushfold import Spot, solve
from pushfold.showdown import staircases, three_way
from pushfold.solver.warming import run_larger_pots


def test_compiling_ahead_makes_the_very_kernels_that_a_solve_needs():
    kernels = staircases.deal, staircases.score, three_way._contract
    solve(Spot([3] * 5))
    needed = [set(kernel.signatures) for kernel in kernels]
    run_larger_pots()
    assert [set(kernel.signatures) for kernel in kernels] == needed
    assert all(len(signatures) == 1 for signatures in needed)
