from fractions import Fraction as F
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.optimize import linprog

from pushfold import solve_game
from pushfold.matrix import polytope


def mixes(solved):
    return [(found.row, found.column) for found in solved.equilibria]


def test_a_zero_sum_game():
    solved = solve_game("30 -10 20\n-10 20 -20")
    assert solved.value == F(20, 7)
    assert mixes(solved) == [((F(4, 7), F(3, 7)), (0, F(4, 7), F(3, 7)))]
    assert solved.dominated == (("column", 0, (0, 0, 1), True),)


def test_a_game_with_only_a_mixed_equilibrium():
    solved = solve_game("(1,2) (0,4)\n(0,5) (3,2)")
    assert mixes(solved) == [((F(3, 5), F(2, 5)), (F(3, 4), F(1, 4)))]
    assert solved.equilibria[0].payoffs == (F(3, 4), F(16, 5))
    assert solved.value is None


def test_a_game_with_two_pure_equilibria():
    solved = solve_game([[(3, 9), (1, 8)], [(0, 0), (2, 1)]])
    assert mixes(solved) == [((1, 0), (1, 0)), ((0, 1), (0, 1)), ((F(1, 2), F(1, 2)), (F(1, 4), F(3, 4)))]
    assert [found.pure for found in solved.equilibria] == [True, True, False]


def test_correlation_beats_every_equilibrium_of_chicken():
    solved = solve_game("(6,6) (2,7)\n(7,2) (0,0)")
    assert solved.correlated == (((F(1, 2), F(1, 4)), (F(1, 4), 0)), (F(21, 4), F(21, 4)))


def test_a_mix_can_dominate_where_no_single_strategy_does():
    assert solve_game("3 0\n0 3\n1 1").dominated == (("row", 2, (F(1, 2), F(1, 2), 0), True),)
    assert ("row", 2, (F(1, 2), F(1, 2), 0), False) in solve_game("2 0 1\n0 2 1\n1 1 0").dominated


def solved_system(equations):
    """Gauss-Jordan elimination of a square system, or None if it is singular."""
    rows = np.array([[F(entry) for entry in row] for row in equations], object)
    for column in range(len(rows)):
        pivot = next((row for row in range(column, len(rows)) if rows[row, column]), None)
        if pivot is None:
            return None
        rows[[column, pivot]] = rows[[pivot, column]]
        unit = rows[column] / rows[column, column]
        rows -= np.outer(rows[:, column], unit)
        rows[column] = unit
    return rows[:, -1]


def corner_mixes(rival):
    """Mixes pinned down by unused strategies and tied best replies. `rival` is [reply][own strategy]."""
    count = rival.shape[1]
    planes = [[*row, -1, 0] for row in rival.tolist()] + [
        [*row, 0, 0] for row in np.eye(count, dtype=int).tolist()
    ]
    points = (solved_system([[1] * count + [0, 1], *chosen]) for chosen in combinations(planes, count))
    return {
        tuple(p[:-1]) for p in points if p is not None and min(p[:-1]) >= 0 and max(rival @ p[:-1]) == p[-1]
    }


def random_game(seed, largest=4):
    """So few payoffs that most of these games are degenerate."""
    random = np.random.default_rng(seed)
    game = random.integers(0, random.choice([2, 3, 4, 20]), (*random.integers(1, largest + 1, 2), 2))
    if seed % 5 == 0:
        game[..., 1] = -game[..., 0]
    return game, game[..., 0].astype(object), game[..., 1].astype(object)


@pytest.mark.parametrize("seed", range(60))
def test_extreme_equilibria_match_brute_force(seed):
    game, a, b = random_game(seed)
    columns = corner_mixes(a)
    expected = [
        (x, y, (x @ a @ y, x @ b @ y))
        for x in corner_mixes(b.T)
        for y in columns
        if x @ a @ y == max(a @ y) and x @ b @ y == max(x @ b)
    ]
    assert sorted(solve_game(game).equilibria) == sorted(expected)


@pytest.mark.parametrize("seed", range(25))
def test_dominance_matches_which_strategies_can_be_best_replies(seed):
    """Pearce's lemmas: undominated means best against some mix, or weakly, some mix of everything."""
    game, a, b = random_game(seed)
    expected = set()
    for player, own in (("row", a.astype(float)), ("column", b.T.astype(float))):
        for strategy, payoffs in enumerate(own):
            ones = np.ones((1, len(payoffs)))
            some, all_ = (
                linprog(ones[0], own - payoffs, np.zeros(len(own)), ones, [1], (least, 1)).success
                for least in (0, 1e-4)
            )
            expected |= set() if all_ else {(player, strategy, not some)}
    found = solve_game(game).dominated
    assert {(one.player, one.strategy, one.strictly) for one in found} == expected
    assert all(sum(one.by) == 1 for one in found)


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 6, 7, 8, 9, 12, 13])
def test_the_correlated_equilibrium_is_obeyed_and_best(seed):
    game, a, b = random_game(seed, largest=7)
    chances, payoffs = solve_game(game).correlated
    temptations = []
    for axis, own in enumerate((a, b.T)):
        for told, played in permutations(range(len(own)), 2):
            gain = np.zeros_like(own)
            gain[told] = own[played] - own[told]
            temptations.append((gain.T if axis else gain).ravel())
    assert max(np.array(temptations) @ np.ravel(chances)) <= 0
    assert np.sum(chances) == 1
    best = linprog(-(a + b).ravel(), temptations, [0] * len(temptations), [[1] * a.size], [1])
    assert float(sum(payoffs)) == pytest.approx(-best.fun)


@pytest.mark.parametrize("scale", [1, 10**20])
def test_a_large_zero_sum_game_is_exact_even_beyond_floating_point(scale):
    random = np.random.default_rng(0)
    game = random.integers(-1, 2, (25, 30)).astype(object) * scale + random.integers(0, 2, (25, 30))
    solved = solve_game(game)
    ((row, column, _),) = solved.equilibria
    assert min(row @ game) == solved.value == max(game @ column)
    assert sum(row) == sum(column) == 1
    assert min(row + column) >= 0
    assert not solved.complete


def test_every_vertex_of_a_cube_is_found_once():
    cube = np.eye(5, dtype=int).astype(object)
    assert len(list(polytope.vertices(cube + 1))) == 31
