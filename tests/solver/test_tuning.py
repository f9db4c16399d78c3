"""Each rule of the search has a spot that is solved worse without it."""

from dataclasses import replace

import numpy as np
import pytest

from pushfold import Solver, Spot, solve
from pushfold.game.tree import build_tree
from pushfold.solver.endings.values import Precision
from pushfold.solver.search import hedge, tuning
from pushfold.solver.search.schedule import Reading, next_stage
from pushfold.solver.search.tuning import PUSH_FOLD

CHECKED = {"calls": True, "flop": "checked"}
RULES = {
    "recent rounds weigh more": (Spot([10, 10]), "HEADS_UP", {"recency": 1.0}),
    "common large pots shorten the stages": (
        Spot([3, 4, 2, 5, 3, 6], ante=0.125),
        "PUSH_FOLD",
        {"multiway_share": 1},
    ),
}


def effort(spot):
    solution = solve(spot, threads=1)
    return solution.exploitability.max() * solution.rounds


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_pays_its_way(rule, monkeypatch):
    spot, name, without = RULES[rule]
    usual = effort(spot)
    monkeypatch.setattr(tuning, name, replace(getattr(tuning, name), **without))
    assert usual < effort(spot) / 1.5


@pytest.mark.parametrize(
    "change", [{"recency": 1}, {"step": 5}, {"longest_step": 0.5}, {"longest_rise": 0.02}], ids=str
)
def test_hedge_is_worse_with_other_numbers(change, monkeypatch):
    spot = Spot([20, 20], **CHECKED)
    monkeypatch.setattr(tuning, "WITH_RAISES", replace(tuning.WITH_RAISES, most_rounds=600))
    usual = effort(spot)
    changed = {name: np.float32(value) for name, value in change.items()}
    monkeypatch.setattr(hedge, "HEDGING", tuning.HEDGING._replace(**changed))
    assert usual < effort(spot) / 1.5


def test_deep_stacks_need_their_rare_replies_awake(monkeypatch):
    spot = Spot([100] * 5, bb_ante=1)
    monkeypatch.setattr(tuning, "WITH_RAISES", replace(tuning.WITH_RAISES, most_rounds=100))
    usual = effort(spot)
    monkeypatch.setattr(hedge, "USUAL_STAKE", 1000)
    assert usual < effort(spot) / 1.5


def test_a_loose_target_is_met_in_few_rounds():
    rough = Solver(Spot([30] * 5, bb_ante=1), line_only=True).solve(0.1)
    assert rough.converged
    assert rough.rounds <= 128


def reading(gain, model_error=0.0, precision=PUSH_FOLD.careful, rounds=400):
    return Reading(precision, rounds, 0, gain, model_error, gain + model_error)


@pytest.mark.parametrize(
    ("readings", "goes_on"),
    [
        ([reading(2e-3)], True),
        ([reading(1e-4)], False),
        ([reading(2e-3), reading(9e-4)], True),
        ([reading(1e-3), reading(9e-4)], False),
        ([reading(2e-3, rounds=10**6)], False),
        ([reading(1e-5, 2e-3), reading(1e-5, 2e-3, Precision(80, 0.02, 6e6))], False),
    ],
    ids=["short", "there", "still gaining", "slowing", "spent", "the tables' floor"],
)
def test_when_play_goes_on(readings, goes_on):
    assert (next_stage(PUSH_FOLD, readings, 1e-3, 3e-4, 100) is not None) == goes_on


@pytest.mark.parametrize(("work", "lost", "goes_on"), [(0, 0.1, True), (1e6, 0.1, False), (1e6, 2, True)])
def test_a_common_decision_that_loses_much_keeps_play_going(work, lost, goes_on):
    last = Reading(tuning.WITH_RAISES.careful, 200, work, 5e-4, 1e-4, 6e-4, lost)
    assert (next_stage(tuning.WITH_RAISES, [last], 2e-3, 7e-4, 1000) is not None) == goes_on


@pytest.mark.parametrize(("gain", "deals"), [(1e-3, 6e6), (1e-1, 3e6)])
def test_more_is_dealt_only_once_the_odds_are_the_larger_error(gain, deals):
    assert next_stage(PUSH_FOLD, [reading(gain, 2e-3)], 1e-3, 3e-4, 100).precision.most_deals == deals


@pytest.mark.parametrize(("earlier", "deals"), [(4.5e-4, 6e6), (2e-3, 3e6)])
def test_more_is_dealt_when_play_has_stalled_just_short_of_the_target(earlier, deals):
    readings = [reading(earlier, 7e-4), reading(4e-4, 7e-4)]
    assert next_stage(PUSH_FOLD, readings, 1e-3, 3e-4, 100).precision.most_deals == deals


@pytest.mark.parametrize("stacks", [[95, 105, 80, 115], [120, 80, 95, 70], [60, 75, 90, 100]])
def test_a_jam_at_a_decision_that_comes_up_has_its_replies_solved(stacks):
    solution = solve(Spot(stacks, bb_ante=1, **CHECKED))
    common = [node for node in solution.nodes if node.reach > 1e-4 and "allin" in node.actions]
    jams = [node for node in common if solution.verbs(node)["allin"] == "jam"]
    assert len(jams) > 30
    assert [node.name for node in jams if solution.after(node, "allin") is None] == []


def test_the_tree_grows_where_play_goes():
    spot = Spot([40] * 5, **CHECKED)
    grown, first = solve(spot, target=0.01), {turn.history for turn in build_tree(spot).turns}
    assert sum(node.reach for node in grown.nodes if node.history not in first) > 0.003
    assert not grown.warnings
