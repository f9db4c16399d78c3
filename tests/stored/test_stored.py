"""Every later release must open these files. Add a folder for a new format, and never edit a sample."""

import shutil
from pathlib import Path

import pytest

import pushfold
from pushfold import Spot


@pytest.fixture
def first(tmp_path):
    """A copy, since opening a database may write to it."""
    return shutil.copytree(Path(__file__).parent / "1", tmp_path / "1")


def test_a_spot_in_toml(first):
    assert pushfold.load_spot(first / "spot.toml") == Spot(
        stacks=[7400, 15200, 3100],
        small_blind=200,
        big_blind=400,
        bb_ante=400,
        payouts=[500, 300, 200],
        players_left=5,
        average_stack=8000,
        bounties=[10, 25, 10],
        other_bounty=15,
        bounty_cash=0.5,
        raise_to=800,
        fgs=1,
        next_blinds="300/600/0/600",
        locks={"BB vs SB": "22+,A2s+", "BTN": {"allin": "55-22", "raise": "66+"}},
        names=["Zoë", "b", "c"],
        calls=False,
    )


def test_a_spot_in_json(first):
    cash = Spot(stacks=[30, 12.5], ante=0.1, cap=20, rake=0.05, rake_cap=1)
    assert pushfold.load_spot(first / "spot.json") == cash


def test_a_solution(first):
    solution = pushfold.Solution.load(first / "solution.json")
    assert solution.spot == Spot(stacks=[12, 8], payouts=[65, 35], raise_to=2, fgs=1, calls=False)
    assert pushfold.load_spot(first / "solution.json") == solution.spot
    assert [node.name for node in solution.nodes] == ["SB", "BB vs SB", "BB vs SB:raise", "SB:raise vs BB"]
    call = solution.node("BB vs SB")
    assert (call.frequency("AA"), call.frequency("32o")) == pytest.approx((1, 0), abs=0.01)
    assert call.gain("AA") > 0 > call.gain("32o")
    assert solution.equity_after.sum() == pytest.approx(100)
    assert solution.future.shape[1:] == (3, 2)


def test_a_table_of_charts_and_its_settings(first):
    table = pushfold.ChartTable(first / "charts.sqlite")
    assert [key[:3] for key in table.spots()] == [(2, 4, 0.1), (2, 5, 0.1), (3, 6, 0.1)]
    chart = pushfold.chart(2, 5, ante=0.1, table=table)
    assert (chart.source, chart.options.max_allin) == ("table", 2)
    assert chart.node("SB").percent() == pytest.approx(pushfold.solve(chart.spot).node("SB").percent(), abs=1)
    steps = []
    pushfold.build_table(table.path, first / "charts.toml", workers=1, progress=steps.append)
    assert [(step.done, step.total) for step in steps] == [(3, 3)]


@pytest.mark.parametrize("version", ["1", "2"])
def test_drill_records(version, tmp_path):
    log = pushfold.DrillLog(shutil.copy(Path(__file__).parent / version / "drill.sqlite", tmp_path))
    assert [(mistake.leak, mistake.is_due) for mistake in log.mistakes()] == [("HU SB first in", True)]
    assert [(score.group, score.answers, score.misses) for score in log.weakest()] == [("SB", 2, 1)]
    drill = pushfold.Drill("mistakes", log, seed=0, leak="SB first")
    question = drill.deal()
    assert (question.solution.spot.stacks, question.decision.name) == ((1000, 1000), "SB")
    drill.answer(question, "allin")
    assert sum(score.answers for score in log.trend()) == 3


def test_tournament_structures(first, played):
    hands = [played([1000, 1000], 0, "AhAd", "f", number=number, tournament=number) for number in (700, 701)]
    review = pushfold.review_hands(pushfold.parse_hands("".join(hands)), structures=first / "structures.toml")
    spots = {graded.id: graded.spot for graded in review.decisions}
    assert (spots["700"].payouts, spots["700"].bounties) == ((1500, 900, 600, *[300] * 6), (20, 20))
    assert spots["701"].payouts == (65, 35)


def test_remembered_prizes(first, played):
    hands = pushfold.parse_hands(played([1000, 1000], 0, "AhAd", "f"))
    (graded,) = pushfold.review_hands(hands, memory=pushfold.ReviewMemory(first)).decisions
    assert (graded.spot.payouts, graded.spot.players_left, graded.currency) == ((50, 30, 20), 9, "EUR")


def test_a_batch(first):
    rows = pushfold.solve_many(first / "batch.csv", workers=1)
    assert [(row["id"], row["stacks"], row["unit"]) for row in rows] == [
        ("first", "10,10", "chips"),
        ("second", "1500,800", "money"),
    ]


def test_a_matrix_game(first):
    game = pushfold.load_game(first / "game.txt")
    assert (game.rows, game.row_payoffs) == (("swerve", "straight"), ((6, 2), (7, 0)))


def test_a_solved_tournament(first):
    from pushfold.ahead.end import cache, terms

    kept = cache.load_tournament(
        terms.terms_of(Spot([2, 3], payouts=[70, 30]), True, None), first / "tournament.npz"
    )
    assert kept.stages[2].layers.shape == (3, 121, 2)


def test_a_table_with_calls_and_a_short_seat(tmp_path):
    second = shutil.copytree(Path(__file__).parent / "2", tmp_path / "2")
    table = pushfold.ChartTable(second / "charts.sqlite")
    assert [chart.spot for chart in table] == [
        Spot([12, 12]),
        Spot([3, 20, 20], calls=False),
        Spot([12, 12], calls=True),
    ]
    limped = pushfold.chart(2, 12, calls=True, table=table).node("BB vs SB:limp")
    assert (limped.to, limped.frequency("AA", "call") < 0.5) == ({"call": 1, "raise": 3, "allin": 12}, True)
    assert pushfold.Drill(table=table, calls=True, nodes="SB").deal().decision.gain("AA", "call") > 0
    assert len(pushfold.build_table(table.path, second / "charts.toml", workers=1)) == 3


def test_spots_with_calls_and_to_the_end():
    second = Path(__file__).parent / "2"
    assert pushfold.load_spot(second / "spot.json") == Spot([6, 4], payouts=[70, 30], fgs="end")
    assert pushfold.load_spot(second / "spot.toml") == Spot(
        stacks=[2500, 1400, 2000],
        small_blind=50,
        big_blind=100,
        bounties=[10, 5, 5],
        bounty_cash=0.5,
        starting_stack=5000,
        starting_bounty=5,
        rivals="equilibrium",
        raise_to=[200, 250, 0],
        iso_to=300,
        reraise_by=2.5,
        limpers="BTN,SB",
        flop="checked",
        line="BTN limps",
        locks={"BTN": {"limp": "40%"}},
    )


def test_a_solution_with_calls():
    solution = pushfold.Solution.load(Path(__file__).parent / "2" / "solution.json")
    assert solution.spot == Spot(stacks=[7, 9], line="SB limps", iso_to=2.5, raise_to=0, rivals="equilibrium")
    assert (solution.now.name, solution.now.to) == ("BB vs SB:limp", {"call": 1, "raise": 2.5, "allin": 9})
    assert solution.now.value("AA", "call") > 9 > solution.now.value("32o", "call")
    assert solution.now.on_flop["equity"][0] > 0.8
    assert {flop.history: tuple(flop.ev) for flop in solution.flops}["CC"] == ("SB", "BB")
    assert solution.flop_loss > 0


@pytest.fixture
def third(tmp_path):
    return shutil.copytree(Path(__file__).parent / "3", tmp_path / "3")


def test_spots_that_follow_their_stacks_or_have_several_sizes(third):
    assert pushfold.load_spot(third / "deep.toml") == Spot([18, 22], calls=True)
    locks = {"SB vs BTN:raise": {"raise2": "QQ+"}}
    sized = Spot([45, 60, 30], ante=0.1, reraise_by="3/4", fourbet_by=2.2, locks=locks)
    assert pushfold.load_spot(third / "sizes.toml") == sized


@pytest.mark.parametrize("name", ["solution.json", "solution.pfz"])
def test_a_solution_with_several_sizes(third, name):
    solution = pushfold.Solution.load(third / name)
    assert (solution.now.name, solution.story(solution.now)) == ("BB vs SB:raise2", "SB raises to 3")
    assert solution.node("SB").to == {"raise": 2, "raise2": 3, "allin": 11}
    assert solution.now.gain("AA") > 5


def test_a_pool_of_players(third):
    play = pushfold.typical_play(Spot([20, 20], line="SB jams"), pool=third / "players.json")
    calls = dict(zip(pushfold.HANDS, play["allin"], strict=True))
    assert [calls[hand] for hand in ("AKs", "K9o", "72o")] == pytest.approx([0.999, 0.295, 0.005], abs=0.005)


def test_a_table_with_sizes_and_games_by_depth(third):
    table = pushfold.ChartTable(third / "charts.sqlite")
    assert [(key.stack, key.calls, key.raise_to) for key in table.spots()] == [
        (14, False, None),
        (16, True, None),
        (11, True, "2/3"),
    ]
    chart = pushfold.chart(2, 11, raise_to="3 / 2", reraise_by=0, table=table)
    assert (chart.source, chart.node("SB").to["raise2"]) == ("table", 3)
    assert len(pushfold.build_table(table.path, third / "charts.toml", workers=1)) == 3


def test_what_was_solved_keeps_its_own_sizes_whatever_is_usual_now(tmp_path, monkeypatch):
    second = shutil.copytree(Path(__file__).parent / "2", tmp_path / "2")
    monkeypatch.setattr("pushfold.game.rules.usual_size", lambda betting: 11.5)
    chart = pushfold.chart(2, 12, calls=True, table=second / "charts.sqlite")
    assert chart.story("sb:raise v bb:jam") == "SB raises to 2, BB jams"
    assert chart.after("SB", "raise").to["call"] == 2
    assert pushfold.Solution.load(second / "solution.json").now.to["raise"] == 2.5


def test_an_older_table_answers_in_its_own_game_and_grows_in_it(tmp_path):
    second = shutil.copytree(Path(__file__).parent / "2", tmp_path / "2")
    chart = pushfold.chart(3, 3, table_stack=20, table=second / "charts.sqlite")
    assert (chart.source, chart.spot.game) == ("table", "push/fold")
    before = list(pushfold.ChartTable(second / "charts.sqlite"))
    grown = pushfold.build_table(
        second / "charts.sqlite", {"format": 2, "players": 2, "stacks": 17}, workers=1
    )
    assert [chart for chart in grown if chart.key.stack != 17] == before
    assert grown.spots(stacks=17) == [pushfold.ChartKey(2, 17, calls=False)]
