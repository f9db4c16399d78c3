"""Keys, pastes and clicks that come faster than the app can act on them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.dom import DOMNode

_PATIENCE_SECONDS = 15


class TypeAhead:
    """Hands the app one input at a time, each once the one before it has had its effect.

    Textual routes a key as it arrives. Those typed right after a key that opens a dialog or moves the focus
    would go to the wrong place, and could leave a range or a stack that the user never typed.
    """

    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self.waiting: asyncio.Queue[events.Event] = asyncio.Queue()
        self._app, self._deliver = app, deliver

    async def run(self) -> None:
        while True:
            event = await self.waiting.get()
            self._app.call_later(self._deliver, event)
            if not isinstance(event, events.MouseMove):
                # A widget that never answers must not take the keyboard with it.
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._effects(), _PATIENCE_SECONDS)
            self.waiting.task_done()

    async def _effects(self) -> None:
        app, before = self._app, None
        await catch_up([app])
        while True:
            # A key and its messages bubble up from the focus, which they may move.
            route = (app.focused or app.screen).ancestors_with_self
            behind = [node for node in app.screen.walk_children() if node.message_queue_size]
            if route == before and not behind and not any(node.message_queue_size for node in route):
                return
            await catch_up([*behind, *route])
            before = route


async def catch_up(nodes: Iterable[DOMNode]) -> None:
    """Wait until each node in turn has handled the messages that it has now."""
    for node in nodes:
        reached = asyncio.Event()
        if node.call_later(reached.set):
            await reached.wait()
