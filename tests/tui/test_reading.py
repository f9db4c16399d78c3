import re
from dataclasses import replace

import numpy as np
from textual.app import App

import pushfold
from pushfold import Decision, Range, Spot
from pushfold_tui.widgets.chart import DecisionChart

LARGE = (160, 48)


def listed(user):
    return re.findall(r"^│[ ▸▾]*(\S.*?) +(\d+\.\d)% ?│", user.sees, flags=re.M)


async def test_the_list_follows_the_hand(launch):
    async with launch(Spot([6, 8, 10])) as user:
        names = ["BTN push", "SB vs BTN", "BB vs BTN", "SB push", "BB vs SB"]
        widths = [f"{user.solving.solution.node(name.removesuffix(' push')).percent():.1f}" for name in names]
        assert listed(user) == list(zip(names, widths, strict=True))
        await user.press("d", "down", "right", "down")
        assert listed(user)[2][0] == "BB vs BTN+SB"
        assert "% · BB vs BTN+SB" in user.sees
        await user.do("e", "7", "escape")
        assert "% · BB vs BTN+SB" in user.sees
        await user.press("d", "left", "escape", "n", "n", "p")
        assert [name for name, _ in listed(user)] == names
        assert "% · BB vs BTN " in user.sees


async def test_the_chosen_decision_comes_back_after_a_half_typed_stack_removes_it(launch):
    async with launch(Spot([600, 800, 1000], small_blind=50, big_blind=100)) as user:
        await user.do("n", "n", "e", "enter", "enter", "9")
        assert user.solver.decisions.decision.name == "BTN"
        await user.do(*"00")
        assert user.solver.decisions.decision.name == "BB vs BTN"


async def test_a_crowded_decision_is_sharpened(launch, monkeypatch):
    made, sharpen = {}, pushfold.Solution.sharpen

    def recorded(solution, name, progress):
        return made.setdefault(name, sharpen(solution, name, progress=progress))

    monkeypatch.setattr(pushfold.Solution, "sharpen", recorded)
    async with launch(Spot([10, 10, 10, 10])) as user:
        await user.do("d", "down", "right", "down", "right")
        assert not made
        await user.do("down")
        assert list(made) == ["BB vs CO+BTN+SB"]
        assert user.solver.panel.chart.decision is made["BB vs CO+BTN+SB"].node("BB vs CO+BTN+SB")


async def test_the_three_views_and_a_picked_hand(launch):
    async with launch(Spot([1000, 1000], small_blind=50, big_blind=100)) as user:
        call = user.solving.solution.node("BB vs SB")
        await user.press("n", "down", "down", *["right"] * 8)
        assert f"Q6s call {call.frequency('Q6s'):.0%}, fold" in user.sees
        assert "fold 9.000  in bb" in user.sees
        await user.press("u")
        assert "fold 900.0  in chips" in user.sees
        await user.press("u", "left")
        assert f"call gains {call.gain('Q7s') / 100:.3f}" in user.sees
        assert "fold 9.000  in bb" in user.sees
        blue, *_, grey = user.backgrounds("Q6s*")
        assert blue.blue - blue.red > 100 > grey.blue - grey.red
        await user.press("v")
        assert f"100 100 {100 * call.frequency('Q6s'):.0f}   · " in user.sees
        await user.press("v")
        assert f"A  {call.gain('AA') / 100:.1f} " in user.sees
        assert "bb over fold" in user.sees
        loss = user.backgrounds(f"{call.gain('32o') / 100:.1f}")[0]
        assert loss.red > loss.blue
        await user.press("u")
        assert f"A  {call.gain('AA'):.0f} " in user.sees
        assert "chips over fold" in user.sees
        await user.press("v")
        assert "Q6s*" in user.sees


async def test_one_key_copies_the_range(launch):
    async with launch() as user:
        assert "22+, A2s+, K2s+" in user.sees
        await user.press("c")
        assert round(Range(user.app.clipboard).percent, 1) == 58.3


async def test_the_table_gives_equities_and_accuracy(launch):
    async with launch(Spot([50, 30, 20], small_blind=2, big_blind=4, payouts=[70, 30])) as user:
        await user.press("t")
        assert re.search(rf"BTN +50 +12.5 +45.179 +{user.solving.solution.equity_after[0]:.3f}", user.sees)
        assert "Converged: no seat can gain more than" in user.sees
        await user.press("t")
        assert "AKs" in user.sees
        assert "in ≈bb" in user.sees


async def test_an_answer_that_has_not_converged_says_so_beside_every_chart(launch, monkeypatch):
    solve = pushfold.solve
    monkeypatch.setitem(vars(pushfold), "solve", lambda spot, **_: replace(solve(spot), converged=False))
    async with launch() as user:
        assert "Solved" not in user.sees
        assert all(text in user.sees for text in ("! Not converged", "can still gain", "not converged ·"))
        await user.do("f4", "2")
        await user.do("f")
        assert "not converged ·" in user.sees


async def test_a_spot_without_decisions_says_so(launch):
    async with launch() as user:
        await user.do("e", *"0.2", "escape", "n", "v", "right")
        assert "Nobody has a decision" in user.sees
        await user.press("d", "right", "enter", "c", "l", "w")
        assert "There is no chart" in user.sees


async def test_a_large_terminal_shows_everything_and_all_of_it_takes_the_mouse(launch):
    async with launch(size=LARGE) as user:
        assert all(text in user.sees for text in ("Blinds", "Decisions", "32o", "Converged"))
        await user.click("BB vs SB")
        await user.click("K9o")
        assert "K9o call 100%" in user.sees
        await user.click("Frequency")
        assert "% of the time" in user.sees
        await user.click("Copy the range")
        assert round(Range(user.app.clipboard).percent, 1) == 37.4
        await user.click("+ Seat")
        assert user.solving.solution.seats == ("BTN", "SB", "BB")
        await user.pilot.resize_terminal(80, 24)
        await user.until(lambda: user.app.screen.size == (80, 24))
        await user.click("Table")
        assert "Before" in user.sees
        await user.click("Chart")
        assert "32o" not in user.sees
        await user.click("Action")
        assert "32o" in user.sees


async def test_help_the_palette_the_light_theme_and_quitting(launch):
    async with launch() as user:
        await user.press("question_mark")
        assert "Edit the spot, which solves" in user.sees
        dark = user.solver.panel.chart.paint("fold")[0]
        await user.do("escape", "ctrl+p", *"light")
        assert "switch between the two" in user.sees
        await user.press("enter")
        await user.until(lambda: not user.app.current_theme.dark)
        assert dark.brightness < 0.2 < 0.8 < user.solver.panel.chart.paint("fold")[0].brightness
        await user.do("ctrl+p", *"add a")
        await user.press("enter")
        await user.until(lambda: len(user.solving.spot.stacks) == 3)
        await user.quit("e")
    assert user.app.return_code == 0


async def test_the_chart_reads_without_colour(launch, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with launch() as user:
        await user.press("n")
        assert "AQo KQo QQ  QJs QTs Q9s Q8s Q7s Q6s* ·   ·   ·   ·" in user.sees


async def test_the_chart_stands_alone_and_goes_by_the_actions_of_its_decision():
    shares = {"fold": np.full(169, 0.25), "allin": np.full(169, 0.25), "raise": np.full(169, 0.5)}
    app, chart = App(), DecisionChart()
    async with app.run_test() as pilot:
        await app.mount(chart)
        while not chart.size.width:
            await pilot.pause()
        chart.show(Decision("", "BTN", "BTN", 1, shares, ev={}, line=(), turn=0, to={}))
        assert chart.cell(0).shares == (("allin", 0.25), ("raise", 0.5), ("fold", 0.25))
        assert chart.legend().plain.split() == ["!allin", "+raise"]
        assert chart.render_line(1).text.split()[:3] == ["A", "AA+*", "AKs+*"]
