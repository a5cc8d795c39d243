"""Serves the page to this computer alone, and carries messages between it and the session."""

import asyncio
import contextlib
import errno
import os
import re
import signal
import socket
import tempfile
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from aiohttp import WSCloseCode, WSMsgType, web

from host_tools.dictionary.build import Dictionary, build_dictionary
from host_tools.errors import UserError
from host_tools.sim.script_file import decode_script
from host_tools.web.messages import Message, View
from host_tools.web.session import Session

_T = TypeVar("_T")

ADDRESS = "127.0.0.1"
_STATIC = Path(__file__).parent / "static"
# Not left to `mimetypes`: on Windows the registry can call a module plain text, and browsers then refuse it.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_LONGEST_MESSAGE_BYTES = 1024
_LARGEST_SCRIPT_MB = 2
_LARGEST_DICTIONARY_MB = 64


def listen(port: int) -> socket.socket:
    """Return a socket on this port of the loopback address or, if that is taken, on a free one."""
    try:
        return socket.create_server((ADDRESS, port))
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        return socket.create_server((ADDRESS, 0))


def serve(session: Session, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Run until Ctrl-C or SIGTERM."""
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_Server(session, listener).run(on_ready))


def _in_thread(work: Callable[[], _T]) -> "asyncio.Future[_T]":
    """Unlike an executor's thread, this one does not keep the program from exiting."""
    future: Future[_T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(future)


def _compile(name: str, data: bytes) -> Dictionary:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, re.sub(r"[^\w. -]", "_", name)[-50:].strip(". ") or "words")
        path.write_bytes(data)
        try:
            dictionary = build_dictionary([path])
            return replace(dictionary, summary=dictionary.summary.replace(folder + os.sep, ""))
        except UserError as error:
            raise UserError(str(error).replace(folder + os.sep, "")) from None


async def _body(request: web.Request, largest_mb: int) -> bytes:
    try:
        return await request.clone(client_max_size=largest_mb << 20).read()
    except web.HTTPRequestEntityTooLarge:
        raise UserError(f"That file is larger than {largest_mb} MB.") from None


class _Server:
    def __init__(self, session: Session, listener: socket.socket) -> None:
        self._session = session
        self._listener = listener
        port = listener.getsockname()[1]
        suffixes = [f":{port}", *[""] * (port == 80)]
        self._hosts = {name + suffix for name in (ADDRESS, "localhost") for suffix in suffixes}
        self._view: View = {}
        self._pages: dict[web.WebSocketResponse, asyncio.Event] = {}

    async def run(self, on_ready: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def on_view(view: View) -> None:
            loop.call_soon_threadsafe(self._show, view)

        self._session.on_view = on_view
        with contextlib.suppress(NotImplementedError):  # on Windows, where Ctrl-C cancels this task
            for number in (signal.SIGINT, signal.SIGTERM):
                loop.add_signal_handler(number, self._session.stop)
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/socket", self._socket)
        app.router.add_post("/script", self._script)
        app.router.add_post("/replay", self._replay)
        app.router.add_post("/dictionary", self._dictionary)
        app.router.add_get(r"/{name:[a-z.]*}", self._file)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await runner.setup()
        await web.SockSite(runner, self._listener).start()
        running = _in_thread(self._session.run)
        try:
            on_ready()
            await asyncio.shield(running)
        finally:
            self._session.stop()
            await asyncio.wait([running])
            await asyncio.gather(*(page.close(code=WSCloseCode.GOING_AWAY) for page in list(self._pages)))
            await runner.cleanup()

    def _show(self, view: View) -> None:
        self._view = view
        for changed in self._pages.values():
            changed.set()

    async def _ask(self, request: Callable[[], _T]) -> _T:
        return await asyncio.wrap_future(self._session.submit(request))

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        """Any site that the user visits can aim requests at this port, or point its own name at it."""
        host = request.headers.get("Host", "").lower()
        origin = request.headers.get("Origin")
        only_reads = request.method in ("GET", "HEAD") and request.path != "/socket"
        if host not in self._hosts or not (origin == f"http://{host}" or (origin is None and only_reads)):
            raise web.HTTPForbidden(text="The virtual board answers only its own page.")
        try:
            return await handler(request)
        except UserError as error:
            # An answer like any other: a browser would log an error status as a fault of the page.
            return web.json_response({"refused": str(error)})

    async def _file(self, request: web.Request) -> web.Response:
        path = _STATIC / (request.match_info["name"] or "index.html")
        if path.suffix not in _TYPES or not path.is_file():
            raise web.HTTPNotFound
        return web.Response(text=path.read_text("utf-8"), content_type=_TYPES[path.suffix], headers=_HEADERS)

    async def _script(self, _request: web.Request) -> web.Response:
        return web.json_response({"text": await self._ask(self._session.script)})

    async def _replay(self, request: web.Request) -> web.Response:
        text = decode_script(await _body(request, _LARGEST_SCRIPT_MB))
        await self._ask(lambda: self._session.replay(text))
        return web.json_response({})

    async def _dictionary(self, request: web.Request) -> web.Response:
        data = await _body(request, _LARGEST_DICTIONARY_MB)
        dictionary = await _in_thread(lambda: _compile(request.query.get("name", ""), data))
        await self._ask(lambda: self._session.load_dictionary(dictionary.data))
        return web.json_response({"text": dictionary.summary})

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=_LONGEST_MESSAGE_BYTES, compress=False, timeout=0.5)
        await page.prepare(request)
        self._pages[page] = asyncio.Event()
        sender = asyncio.create_task(self._send_changes(page, self._pages[page]))
        self._session.submit(lambda: self._session.watch(1))
        try:
            async for message in page:
                if message.type == WSMsgType.TEXT:
                    await self._obey(page, message.data)
        finally:
            sender.cancel()
            del self._pages[page]
            self._session.submit(lambda: self._session.watch(-1))
        return page

    async def _obey(self, page: web.WebSocketResponse, text: str) -> None:
        try:
            message = Message.from_json(text)
            await self._ask(lambda: self._session.obey(message))
        except UserError as error:
            with contextlib.suppress(ConnectionError):
                await page.send_json({"refused": str(error)})

    async def _send_changes(self, page: web.WebSocketResponse, changed: asyncio.Event) -> None:
        """Send only what differs. A slow page skips pictures, so nothing piles up for it."""
        sent: View = {}
        with contextlib.suppress(ConnectionError):
            while True:
                await changed.wait()
                changed.clear()
                before, sent = sent, self._view
                changes = {
                    key: value for key, value in sent.items() if key not in before or before[key] != value
                }
                if changes:
                    await page.send_json({"view": changes})
