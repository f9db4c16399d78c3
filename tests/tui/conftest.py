"""Drives the app as a user would, and reads what is on the screen."""

import asyncio
import gc
import inspect
import threading
from contextlib import asynccontextmanager

import platformdirs
import pytest
from textual import events

import pushfold
from pushfold_tui import PushfoldApp, background

HEADS_UP = pushfold.Spot(stacks=[10, 10])
CHARACTERS = {"space": " ", "plus": "+", "minus": "-", "question_mark": "?"}


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True


class User:
    def __init__(self, pilot):
        self.pilot, self.app, self.solver = pilot, pilot.app, pilot.app.solver

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        """Press keys without waiting for the answer."""
        # The pilot's own press waits for an idle processor after each key, which would take minutes.
        for key in keys:
            character = key if len(key) == 1 else CHARACTERS.get(key)
            self.app.post_message(events.Key(key, character))
            # These can move the focus only once the screen is redrawn, which no typist outruns.
            await self.settle(quick=key not in ("enter", "escape"))
        await self.settle()

    async def settle(self, quick=False):
        """Wait until no message is queued and, unless `quick`, the screen is drawn."""
        for _ in range(1 if quick else 2):
            calm = 0
            while calm < 3:
                await asyncio.sleep(0.001)
                nodes = [
                    self.app,
                    *(node for top in self.app.screen_stack for node in top.walk_children(with_self=True)),
                ]
                calm = 0 if any(node.message_queue_size for node in nodes) else calm + 1
            if not quick and self.app.is_running and not self.app._exit:
                self.app.screen._on_timer_update()

    async def do(self, *keys):
        await self.press(*keys)
        await self.wait()

    async def wait(self):
        await self.settle()
        jobs = [screen.background for screen in self.app.screen_stack if hasattr(screen, "background")]
        await self.until(lambda: not any(job.busy for job in jobs))
        if self.solver.has_class("-wide") and self.solver.answer:
            await self.until(lambda: self.solver.form._built)

    async def until(self, condition):
        async with asyncio.timeout(300):
            while not condition():
                await asyncio.sleep(0.01)
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()
        await self.wait()

    async def click(self, text):
        """Click the first place where the screen shows a text."""
        assert text in self.sees
        y, line = next((y, line) for y, line in enumerate(self.sees.splitlines()) if text in line)
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, line.index(text), y, 0, 0, 1, False, False, False))
            await self.settle()
        await self.wait()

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
    monkeypatch.setattr("pushfold_tui.screens.solve.TYPING_PAUSE", 0.02)
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "none")
    monkeypatch.setattr(PushfoldApp, "NOTIFICATION_TIMEOUT", 600)  # A slow machine must not miss a notice.
    for variable in ("NO_COLOR", "TEXTUAL_THEME"):
        monkeypatch.delenv(variable, raising=False)
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)  # as the command line does
    yield tmp_path / ".state"
    gc.set_threshold(*thresholds)
    assert background.wait_for_all(seconds=300)


@pytest.fixture
def launch():
    @asynccontextmanager
    async def launched(spot=HEADS_UP, size=(80, 24), wait=True):
        async with PushfoldApp(spot).run_test(size=size, notifications=True) as pilot:
            user = User(pilot)
            await (user.wait() if wait else pilot.pause())
            yield user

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
