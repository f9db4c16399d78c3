import numpy as np
import pytest

from pushfold import InputError, Range, Solution, Spot, audit, equity, ev_by_width, lock_effect, solve

TIGHT = Spot(stacks=[10, 10], locks={"BB vs SB": "AA"})


def test_the_rest_is_solved_around_a_lock():
    solution = solve(TIGHT)
    assert (solution.node("BB vs SB").range(), solution.node("SB").percent()) == (Range("AA"), 100)
    called = 6 / 1326
    showdown = 20 * equity(["random", "AA"]).equity[0]
    assert solution.equity_after[0] == pytest.approx(11 * (1 - called) + showdown * called, abs=1e-4)
    assert (solution.converged, solution.exploitability[1]) == (True, pytest.approx(0, abs=1e-9))
    assert Solution.from_dict(solution.to_dict()) == solution


def test_the_audit_leaves_locked_decisions_out():
    checked = audit(solve(TIGHT), deals=100_000)
    assert (checked.gain[1], checked.gain_at_most[1]) == (0, 0)


def test_locks_take_weights_folds_and_empty_ranges():
    locks = {"BTN": "AA:0.25", "SB": {"fold": "72o"}, "BB vs SB": ""}
    solution = solve(Spot(stacks=[8, 8, 8], locks=locks))
    assert [solution.node(name).percent() * 13.26 for name in locks] == pytest.approx([1.5, 1314, 0])


def test_max_allin_cannot_remove_a_locked_decision():
    with pytest.raises(InputError, match="max_allin removes"):
        solve(Spot(stacks=[8, 8, 8], locks={"BB vs BTN+SB": "AA"}), max_allin=2)


def test_the_locked_player_loses_what_the_other_gains():
    solution = solve(TIGHT)
    effect = lock_effect(solution)
    # 9.9546 is the small blind's equity in the equilibrium.
    assert effect.change == pytest.approx(np.array([1, -1]) * (solution.equity_after[0] - 9.9546), abs=1e-4)
    with pytest.raises(InputError, match="with locks"):
        lock_effect(effect.unlocked)


def test_the_ends_of_a_curve_are_plain_equity():
    curve = ev_by_width(solve(Spot(stacks=[10, 10])), "bb vs sb", "Kh7d")
    assert (curve.hand, curve.opponent, curve.widths[-1]) == ("K7o", "SB", 100)
    assert curve.gains[-1] == pytest.approx(20 * equity(["K7o", "random"]).equity[0] - 9, abs=1e-3)
    (flip,) = curve.flips
    assert ((curve.gains > 0) == (curve.widths > flip)).all()
    assert np.interp(flip, curve.widths, curve.gains) == pytest.approx(0, abs=0.03)


@pytest.mark.parametrize(("decision", "opponent"), [("SB vs CO", None), ("BTN", None), ("CO", "SB vs CO")])
def test_a_curve_passes_through_the_solution(decision, opponent):
    solution = solve(Spot(stacks=[12, 8, 15, 10], payouts=[50, 30, 20]))
    curve = ev_by_width(solution, decision, "A7o", opponent)
    assert curve.width == solution.node(curve.opponent).percent()
    gain = np.interp(curve.width, curve.widths, curve.gains)
    assert gain == pytest.approx(solution.node(decision).gain("A7o"), abs=0.01)


def test_an_empty_range_marks_no_flip():
    curve = ev_by_width(solve(Spot(stacks=[10, 10], locks={"SB": ""})), "BB vs SB", "KK")
    (flip,) = curve.flips
    assert (curve.width, flip > 0.5) == (0, True)


def test_an_opponent_must_bear_on_the_decision():
    with pytest.raises(InputError, match="try 'SB'"):
        ev_by_width(solve(Spot(stacks=[8, 8, 8])), "BB vs SB", "AA", "BB vs BTN")
    with pytest.raises(InputError, match="no other player"):
        ev_by_width(solve(Spot(stacks=[10, 0.6])), "SB", "AA")
