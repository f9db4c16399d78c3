"""Drives the app as a user would, and reads what is on the screen."""

import asyncio
import inspect
import threading
from contextlib import asynccontextmanager
from functools import cached_property, partial
from xml.etree import ElementTree

import platformdirs
import pytest
from rich.cells import set_cell_size
from textual import events

import pushfold
from pushfold_tui import PushfoldApp, background
from pushfold_tui.type_ahead import catch_up

HEADS_UP = pushfold.Spot(stacks=[10, 10])
PATIENCE = 600  # seconds, after which a test has hung
CELL = 12.2  # the width of a letter in a screenshot
CHARACTERS = {"slash": "/", "space": " ", "plus": "+", "minus": "-", "question_mark": "?"}


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    test = pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names})
    asyncio.run(asyncio.wait_for(test, PATIENCE))
    return True


class User:
    def __init__(self, pilot):
        self.pilot, self.app, self.solver = pilot, pilot.app, pilot.app.solver
        self.solving = self.solver.solving

    @cached_property
    def sees(self):
        """The text on the screen, read from a screenshot. It holds until the app runs again."""
        asyncio.get_running_loop().call_soon(vars(self).pop, "sees", None)
        svg, (width, height) = ElementTree.fromstring(self.app.export_screenshot()), self.app.size
        lines = [""] * height
        for text in svg.iterfind(".//{*}text[@clip-path]"):
            row, column = (
                int(text.get("clip-path").rpartition("-")[2][:-1]),
                round(float(text.get("x")) / CELL),
            )
            lines[row] = set_cell_size(lines[row], column) + text.text.replace("\xa0", " ").rstrip("\n")
        return "\n".join(set_cell_size(line, width) for line in lines)

    async def press(self, *keys):
        """Press keys all at once, as no typist could, and don't wait for the answer."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else CHARACTERS.get(key)))
        await self.settle()

    async def settle(self):
        """Wait until every input has had its effect and the screen is drawn.

        A pause without a delay would watch for an idle processor, which says nothing on a busy machine.
        """
        app, calm = self.app, 0
        await catch_up([app])
        await app.type_ahead.waiting.join()
        while calm < 2:
            await catch_up(self._nodes)
            calm = 0 if any(node.message_queue_size for node in self._nodes) else calm + 1
            await self.pilot.pause(0)
        await app.screen.wait_for_refresh()

    @property
    def _nodes(self):
        shown = [node for top in self.app.screen_stack for node in top.walk_children(with_self=True)]
        return [*reversed(shown), self.app]

    async def do(self, *keys):
        await self.press(*keys)
        await self.wait()

    async def wait(self):
        """Wait for every job on show, and for the form, which is built after the first one."""

        def is_idle():
            owners = [getattr(screen, "solving", screen) for screen in self.app.screen_stack]
            jobs = [owner.background for owner in owners if hasattr(owner, "background")]
            is_searching = any(worker.group != "input" for worker in self.app.workers)  # in the palette
            return bool(self.solver.form.children) and not is_searching and not any(job.busy for job in jobs)

        await self.until(is_idle)

    async def until(self, condition):
        """Return at a moment when the app has settled and `condition` holds."""
        while True:
            while not condition():
                await asyncio.sleep(0.01)
            await self.settle()
            if condition():
                return

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.do()

    async def quit(self, *keys):
        for key in (*keys, "ctrl+q"):
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        while self.app.return_code is None:
            await asyncio.sleep(0.01)

    async def click(self, text):
        """Click the first place where the screen shows a text."""
        assert text in self.sees
        y, line = next((y, line) for y, line in enumerate(self.sees.splitlines()) if text in line)
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, line.index(text), y, 0, 0, 1, False, False, False))
        await self.do()

    async def fill(self, **texts):
        """Go to each field, as Tab would, and paste over its text."""
        for field, text in texts.items():
            self.app.screen.query_one(f"#{field}").focus()
            await self.settle()
            await self.paste(text)

    def backgrounds(self, text):
        """The background colour behind each character of a text on the screen."""
        y, line = next((y, line) for y, line in enumerate(self.sees.splitlines()) if text in line)
        start = line.index(text)
        return [self.app.screen.get_style_at(x, y).bgcolor.triplet for x in range(start, start + len(text))]


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    """The folder of the last spot. The current folder is an empty one too."""
    monkeypatch.setattr(platformdirs, "user_state_path", lambda _: tmp_path / ".state")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pushfold_tui.solving.TYPING_PAUSE", 0.02)
    monkeypatch.setattr("pushfold_tui.screens.solve._FORM_DELAY", 0.001)
    monkeypatch.setattr("pushfold.files.clipboard.COPIERS", [])  # No test touches the real clipboard.
    # A slow machine must not miss a notice, nor the drill ask another question at each run.
    monkeypatch.setattr("textual.notifications.Notification.time_left", PATIENCE)
    monkeypatch.setattr("pushfold_tui.screens.drill.Drill", partial(pushfold.Drill, seed=1))
    for variable in ("NO_COLOR", "TEXTUAL_THEME"):
        monkeypatch.delenv(variable, raising=False)
    yield tmp_path / ".state"
    assert background.wait_for_all(seconds=PATIENCE)


@pytest.fixture
def launch():
    @asynccontextmanager
    async def launched(spot=HEADS_UP, size=(80, 24), wait=True, **options):
        async with PushfoldApp(spot, **options).run_test(size=size, notifications=True) as pilot:
            user = User(pilot)
            await (user.wait() if wait else user.settle())
            yield user
            if user.app.return_code is None:
                await user.quit()

    return launched


@pytest.fixture
def gate(monkeypatch):
    """While `gate.open` is clear, a solve stays at 40% and can only be cancelled."""

    class Gate:
        def __init__(self):
            self.open, self.started, self.finished = threading.Event(), [], []

    gate, solve = Gate(), pushfold.solve
    gate.open.set()

    def held(spot, progress, **options):
        gate.started.append(spot.stacks)
        while not gate.open.wait(0.01):
            progress(pushfold.Progress(0.4, 0, 1))
        gate.finished.append(spot.stacks)
        return solve(spot, progress=progress, **options)

    monkeypatch.setitem(vars(pushfold), "solve", held)
    return gate
