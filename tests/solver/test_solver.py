"""The kept solve: going on, other locks, a neighbour's start, and trees of another shape."""

import numpy as np
import pytest

from pushfold import InputError, Solver, Spot, solve
from pushfold.solver.search.tuning import HEAD_START

CHECKED = {"calls": True, "flop": "checked"}
HEADS_UP = Spot([14, 14], **CHECKED)


def is_exact(solution):
    exact = solve(solution.spot, method="lp")
    return abs(solution.equity_after[0] - exact.equity_after[0]) <= solution.exploitability.max() + 1e-6


def test_it_goes_on_to_a_finer_target():
    solver = Solver(HEADS_UP)
    rough, fine = solver.solve(0.05), solver.solve(2e-4)
    assert fine.rounds > rough.rounds
    assert fine.exploitability.max() <= 2e-4 < rough.exploitability.max()
    assert is_exact(fine)


def test_it_takes_other_locks_and_gives_them_up():
    solver = Solver(HEADS_UP)
    solver.solve()
    solver.lock({"BB vs SB": "AA"})
    locked = solver.solve()
    assert locked.node("BB vs SB").percent() == pytest.approx(100 * 6 / 1326)
    assert is_exact(locked)
    solver.lock(None)
    assert is_exact(solver.solve())


def test_a_neighbour_gives_a_head_start():
    spot = Spot([14.5, 14.5], **CHECKED)
    cold, warm = solve(spot, target=2e-4), solve(spot, target=2e-4, near=solve(HEADS_UP))
    assert warm.converged
    assert warm.rounds - HEAD_START < cold.rounds
    assert is_exact(warm)


def test_a_stranger_is_no_start():
    assert solve(HEADS_UP, near=solve(Spot([9, 9, 9]))) == solve(HEADS_UP)


def test_a_cancelled_solve_can_be_run_again():
    def cancel(progress):
        if progress.rounds:
            raise KeyboardInterrupt

    solver = Solver(HEADS_UP)
    with pytest.raises(KeyboardInterrupt):
        solver.solve(progress=cancel)
    assert solver.solve() == solve(HEADS_UP)


def test_an_action_can_be_left_out():
    without = Solver(HEADS_UP, without={"SB": ["call"]}).solve()
    assert without.node("SB").actions == ("fold", "raise", "allin")
    same = solve(HEADS_UP.replace(limpers="none"), method="lp")
    assert without.equity_after == pytest.approx(same.equity_after, abs=5e-4)
    with pytest.raises(InputError, match="without"):
        Solver(HEADS_UP, without={"SB": ["fold"]}).solve()


def test_one_line_alone_has_the_evs_of_the_whole_hand():
    spot = Spot([16, 20, 18, 14], bb_ante=1, line="BTN raises 2, SB folds", rivals="equilibrium", **CHECKED)
    whole, alone = solve(spot), Solver(spot, line_only=True).solve()
    assert len(alone.nodes) < len(whole.nodes) / 4
    assert np.abs(alone.now.gains("call") - whole.now.gains("call")).mean() < 0.05
