"""Serves the page and carries messages, in a thread of its own, so that a slow device never delays a tap."""

import asyncio
import json
import os
import socket
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

from aiohttp import WSCloseCode, WSMsgType, web

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.paths import bundled
from flagboss.web.addresses import EVERY_ADDRESS, local_addresses
from flagboss.web.encoding import theme
from flagboss.web.passes import Role
from flagboss.web.sharing import OUTSIDE, Sharing
from flagboss.web.wire import Json, read_message

STATIC = Path(__file__).parent / "static"
# Windows takes these from its registry, where they are often wrong.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer", "Cache-Control": "no-cache"}
MOST_SOCKETS = 2 * limits.DEVICES
"""Leaves room for devices that are asking for a seat, or coming back to one."""
MOST_UNSENT = 200
HEARTBEAT_SECONDS, HELLO_SECONDS, CLOSING_SECONDS = 20, 10, 1
GOODBYE_SECONDS = 0.25
"""How long a device has to agree that its line is closed."""
TOO_FAST = f"More than {limits.MESSAGES_A_SECOND} messages a second, which is the limit."
TOO_LONG = f"A message of more than {limits.MESSAGE_BYTES // 1024} KB, which is the limit."
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Server:
    """Listens from when it is made until it is closed."""

    def __init__(self, sharing: Sharing, address: str | None = None, port: int | None = None) -> None:
        """With no address it listens on all. With no port it tries the last one, which old links name."""
        self.sharing, self._address = sharing, address or os.environ.get("FLAGBOSS_ADDRESS") or EVERY_ADDRESS
        with ExitStack() as on_failure:
            on_failure.callback(sharing.close)
            listener = on_failure.enter_context(_listen(self._address, port, sharing.passes.port))
            self.port = sharing.passes.port = listener.getsockname()[1]
            sharing.save()
            on_failure.pop_all()
        self._outboxes: set[Outbox] = set()
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = Thread(target=self._run, args=(listener,), name="server", daemon=True)
        self._thread.start()

    def addresses(self) -> list[str]:
        return local_addresses() if self._address == EVERY_ADDRESS else [self._address]

    def link(self, role: Role, address: str) -> str:
        return f"{self.home(address)}#{self.sharing.passes.links[role]}"

    def home(self, address: str) -> str:
        return f"http://[{address}]:{self.port}/" if ":" in address else f"http://{address}:{self.port}/"

    def close(self) -> None:
        if self._thread.is_alive():
            self.sharing.close()
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MESSAGE_BYTES)
        app.add_routes(web.get(route, partial(_file, path)) for route, path in _files().items())
        app.add_routes([web.get("/theme.json", _theme), web.get("/socket", self._socket)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=CLOSING_SECONDS)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        await self._stop.wait()
        for outbox in self._outboxes:
            outbox.close()
        if writers := [outbox.writer for outbox in self._outboxes]:
            await asyncio.wait(writers, timeout=CLOSING_SECONDS)
        await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keeps out other sites' pages, even one whose name has been pointed at this computer."""
        if not self._is_ours(request):
            raise web.HTTPForbidden(text="Open the address that the host shows.")
        own = f"http://{request.host}"
        if request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text="Only Flagboss’s own page may connect.")
        response = await handler(request)
        if not response.prepared:
            # Older Safari does not count a WebSocket as 'self'.
            policy = f"{POLICY}; connect-src 'self' ws://{request.url.raw_authority}"
            response.headers.update({**HEADERS, "Content-Security-Policy": policy})
        return response

    def _is_ours(self, request: web.Request) -> bool:
        try:
            name = request.url.host or ""
            return name in ("localhost", self._address.lower()) or bool(ip_address(name))
        except ValueError:
            return False

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if len(self._outboxes) >= MOST_SOCKETS:
            raise web.HTTPServiceUnavailable(text=OUTSIDE["full"])
        # A message that is somewhat too long is answered. One that is far too long is not even read.
        peer = web.WebSocketResponse(
            timeout=GOODBYE_SECONDS, heartbeat=HEARTBEAT_SECONDS, max_msg_size=4 * limits.MESSAGE_BYTES
        )
        await peer.prepare(request)
        self._outboxes.add(outbox := Outbox(peer, request))
        reader = asyncio.create_task(self._read(peer, outbox))
        try:
            await asyncio.wait([reader, outbox.writer], return_when=asyncio.FIRST_COMPLETED)
        finally:
            reader.cancel()
            self.sharing.host.post(partial(self.sharing.lost, outbox))
            outbox.close()
            await asyncio.wait([reader, outbox.writer], timeout=CLOSING_SECONDS)
            outbox.writer.cancel()
            self._outboxes.remove(outbox)
        # Only now: while anything is reading, aiohttp cuts the line at once, which can lose the last message.
        await peer.close(code=WSCloseCode.GOING_AWAY, drain=False)
        return peer

    async def _read(self, peer: web.WebSocketResponse, outbox: "Outbox") -> None:
        arrivals: deque[float] = deque(maxlen=limits.MESSAGES_A_SECOND)
        silent = self._loop.call_later(HELLO_SECONDS, outbox.close)
        async for frame in peer:
            silent.cancel()
            if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            now = time.monotonic()
            if len(arrivals) == arrivals.maxlen and now - arrivals[0] < 1:
                outbox.send({"type": "error", "message": TOO_FAST})
                return
            arrivals.append(now)
            data = frame.data.encode() if frame.type is WSMsgType.TEXT else frame.data
            try:
                if len(data) > limits.MESSAGE_BYTES:
                    raise BadInput(TOO_LONG)
                self.sharing.host.post(partial(self.sharing.hear, outbox, read_message(data)))
            except BadInput as error:
                outbox.send({"type": "error", "message": str(error)})


class Outbox:
    """What waits to go to one device. `send` and `close` may be called from any thread."""

    def __init__(self, peer: web.WebSocketResponse, request: web.Request) -> None:
        self._peer, self._transport = peer, request.transport
        self._loop = asyncio.get_running_loop()
        self._queue: asyncio.Queue[str | None] = asyncio.Queue()
        self.writer = asyncio.create_task(self._write())

    def send(self, message: Json) -> None:
        self._hand_over(json.dumps(message, separators=(",", ":")))

    def close(self) -> None:
        self._hand_over(None)

    def _hand_over(self, text: str | None) -> None:
        # The server may have stopped.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._put, text)

    def _put(self, text: str | None) -> None:
        if self._queue.qsize() < MOST_UNSENT:
            self._queue.put_nowait(text)
        elif self._transport:
            # It is not reading. When it comes back it is sent whole pages.
            self._transport.abort()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while (text := await self._queue.get()) is not None:
                await self._peer.send_str(text)


def _listen(address: str, port: int | None, last: int) -> socket.socket:
    listen = partial(socket.create_server, family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    if port is None and last:
        with suppress(OSError):
            return listen((address, last))
    try:
        return listen((address, port or 0))
    except (OSError, TypeError, UnicodeError) as error:
        # `os.strerror` has no words for Windows' socket errors.
        cause = getattr(error, "strerror", "no such address").partition(" (while attempting")[0]
        raise BadInput(f"Could not listen on {address}, port {port or 0}: {cause}") from error


def _files() -> dict[str, Path]:
    """Every file that is served, by its route. No path is ever made from a request."""
    folders = {"static": STATIC, "fonts": bundled() / "resources" / "fonts"}
    files = {
        f"/{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders.items()
        for path in folder.rglob("*")
        if path.suffix in TYPES
    }
    return files | {"/": STATIC / "index.html", "/icon.svg": bundled() / "resources" / "icon.svg"}


async def _file(path: Path, request: web.Request) -> web.StreamResponse:
    return web.FileResponse(path, headers={"Content-Type": TYPES[path.suffix]})


async def _theme(request: web.Request) -> web.StreamResponse:
    return web.json_response(theme())
