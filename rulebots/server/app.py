"""A server's addresses."""

import asyncio
from contextlib import suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulebots.server import limits
from rulebots.server.guest import Guest
from rulebots.server.hall import Hall
from rulebots.server.intentions import Refusal, read_intention
from rulebots.server.origins import as_seen_from, is_ours
from rulebots.web.plain import CLIENT

PLAY = Path(__file__).parent / "client"
_FRESH = {"Cache-Control": "no-cache"}
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; connect-src * ws: wss:; img-src 'self' data:"
_LONGEST_REASON = 120  # bytes


class _Modules(StaticFiles):
    """Or after an upgrade, a browser would mix old ones with new."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_FRESH)
        return response


def make_app(hall: Hall) -> Starlette:
    config = hall.game.land.config

    async def page(request: Request) -> Response:
        return FileResponse(PLAY / "index.html", headers={**_FRESH, "Content-Security-Policy": _POLICY})

    async def world(request: Request) -> Response:
        return JSONResponse(as_seen_from(request.url.hostname, config).model_dump(exclude_none=True), headers=_FRESH)

    async def status(request: Request) -> Response:
        origin = request.headers.get("origin")
        is_shared = origin and is_ours(origin, request.headers.get("host", ""), config)  # for the world map
        shared = {"Access-Control-Allow-Origin": origin} if origin and is_shared else {}
        return JSONResponse(await hall.fresh_status(), headers=_FRESH | shared)

    async def play(socket: WebSocket) -> None:
        if not is_ours(socket.headers.get("origin"), socket.headers.get("host", ""), config):
            await socket.close()
            return
        await socket.accept()
        try:
            await _converse(socket, hall)
        except Refusal as refusal:
            reason = refusal.reason.encode()[:_LONGEST_REASON].decode(errors="ignore")
            with suppress(TimeoutError, RuntimeError, WebSocketDisconnect):  # it is not listening, or has gone
                await asyncio.wait_for(socket.close(refusal.code, reason), 1)

    return Starlette(
        routes=[
            Route("/", page),
            Route("/config", world),
            Route("/status", status),
            WebSocketRoute("/ws", play),
            Mount("/server/client", _Modules(directory=PLAY)),
            Mount("/web/client", _Modules(directory=CLIENT)),
        ]
    )


async def _converse(socket: WebSocket, hall: Hall) -> None:
    guest = hall.admit()
    tasks = [asyncio.create_task(_listen(socket, guest)), asyncio.create_task(_speak(socket, guest))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        hall.dismiss(guest)
        for task in tasks:
            task.cancel()


async def _listen(socket: WebSocket, guest: Guest) -> None:
    try:
        message = await asyncio.wait_for(socket.receive(), limits.PATIENCE)
    except TimeoutError:
        raise Refusal('say "join" or "watch" first') from None
    while message["type"] == "websocket.receive":
        guest.hear(read_intention(message.get("text")))
        message = await socket.receive()


async def _speak(socket: WebSocket, guest: Guest) -> None:
    """Sending waits while the client's buffers are full. One that never reads also fails to answer a ping."""
    with suppress(WebSocketDisconnect, RuntimeError):  # the second, if uvicorn has closed it
        while await guest.has_mail.wait():
            while guest.outbox:
                message = guest.outbox[0]
                await (socket.send_text(message) if isinstance(message, str) else socket.send_bytes(message))
                guest.outbox.popleft()
            guest.has_mail.clear()
