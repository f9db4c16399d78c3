import numpy as np
import pytest

from pushfold import InputError, Solution, Spot, audit, solve
from pushfold.game.next_hand import spot_at, table_after
from pushfold.solver import future

THREE = Spot([15, 8, 4], ante=0.1, payouts=[65, 35], fgs=1)


def next_spot(spot, chips, cash=(0, 0, 0, 0)):
    return spot_at(spot, table_after(spot, chips, cash))


@pytest.mark.parametrize(("depth", "value"), [(0, 4.066031), (1, 4.038568)])
def test_four_against_twelve(depth, value):
    assert solve(Spot([4, 12], payouts=[16], fgs=depth)).equity_after[0] == pytest.approx(value, abs=2e-6)


@pytest.mark.parametrize("depth", [1, 2])
def test_a_walk_is_worth_the_next_hand_solved_directly(depth):
    folded = solve(THREE.replace(fgs=depth)).node("SB").value("72o", "fold")
    following = solve(THREE.replace(stacks=[7.4, 4.7, 14.9], fgs=depth - 1))
    assert folded == pytest.approx(following.equity_after[0], abs=0.01)


def test_the_big_blind_moves_to_the_next_survivor():
    spot = Spot([5, 6, 7, 8], payouts=[1])
    assert next_spot(spot, [1, 2, 3, 4]).stacks == (2, 3, 4, 1)
    assert next_spot(spot, [0, 2, 3, 4]).stacks == (3, 4, 2)
    assert next_spot(spot, [1, 0, 3, 0]).stacks == (3, 1)
    assert table_after(spot, [0, 26, 0, 0], [0] * 4) is None


def test_omitted_antes_scale_and_a_dead_small_blind_returns():
    spot = Spot([900] * 4, small_blind=0, big_blind=100, ante=10, fgs=1, next_blinds={"big_blind": 200})
    following = next_spot(spot, spot.stacks)
    assert (following.small_blind, following.big_blind, following.ante) == (100, 200, 20)
    assert next_spot(spot.replace(next_blinds="75/150/0"), spot.stacks).ante == 0


def test_a_progressive_bounty_goes_onto_the_winners_head():
    spot = Spot([5, 6, 7, 8], payouts=[100], bounties=[10, 20, 30, 40], bounty_cash=0.5)
    assert next_spot(spot, [0, 11, 7, 8], [0, 5, 0, 0]).bounties == (30, 40, 25)


@pytest.mark.parametrize("bounty_cash", [0, 0.5, 1])
def test_prizes_and_bounties_are_conserved(bounty_cash):
    solution = solve(THREE.replace(bounties=[10, 20, 5], bounty_cash=bounty_cash))
    assert solution.future[:, 2].sum(axis=1) == pytest.approx(135)


def test_a_saved_solution_keeps_its_future_and_passes_the_audit():
    solution = solve(THREE.replace(raise_to=2, next_blinds="1/2"))
    loaded = Solution.from_dict(solution.to_dict())
    assert loaded == solution
    dealt = audit(loaded, deals=2_000_000)
    assert dealt.gain.max() < 0.002
    assert dealt.equity == pytest.approx(solution.equity_after, abs=0.04)


def test_the_answer_does_not_depend_on_threads():
    assert solve(THREE, threads=1) == solve(THREE, threads=3)


def test_leaving_rare_outcomes_out_changes_little(monkeypatch):
    spot = THREE.replace(fgs=2)
    whole = solve(spot)
    monkeypatch.setattr(future, "_ALWAYS_SECONDS", 0)
    pruned = solve(spot)
    assert 0 < np.abs(pruned.equity_after - whole.equity_after).max() < 0.05


def test_hours_of_work_are_refused_unless_one_insists():
    spot = Spot([10, 11, 12, 13, 14, 15], payouts=[5, 3, 2], fgs=6)
    with pytest.raises(InputError, match=r"fgs: would take about .* hours"):
        solve(spot, threads=2)

    def cancel(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(spot, threads=2, insist=True, progress=cancel)


@pytest.mark.parametrize(
    "fields",
    [
        {"fgs": 7},
        {"fgs": 1.5},
        {"next_blinds": "400"},
        {"next_blinds": {"straddle": 2}},
        {"next_blinds": "3/2"},
    ],
)
def test_bad_fields_are_refused_by_name(fields):
    with pytest.raises(InputError, match=next(iter(fields))):
        Spot([10, 10], **fields)
