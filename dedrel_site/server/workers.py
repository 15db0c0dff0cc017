"""The process that serves requests."""

import asyncio
import gc
import multiprocessing
import multiprocessing.connection
import multiprocessing.synchronize
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn
from django.conf import settings

from dedrel_site.accounts.addresses import door, public_address
from dedrel_site.live import relay
from dedrel_site.live.hub import hub

# Longer than a proxy keeps an idle connection (Caddy: 120 s), or it may reuse one as we close it.
KEEP_ALIVE_SECONDS = 130


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port))
    # Connections inherit this, so one whose phone has left the network is closed in the end.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, on_listening: Callable[[], object]) -> None:
        config = uvicorn.Config(
            "dedrel_site.asgi:application",
            loop="dedrel_site.server.windows:Loop" if sys.platform == "win32" else "auto",
            lifespan="off",
            ws="none",
            log_level="warning",
            # Paths hold invites and sign-in links.
            access_log=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=0.5,  # type: ignore[arg-type]
        )
        super().__init__(config)
        self.on_listening, self.door, self.open_door = on_listening, door, ""
        self.parent = multiprocessing.parent_process()
        door.follow(public_address())

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # What is loaded by now stays for good, so collections need not walk it again and again.
        gc.freeze()
        gc.set_threshold(20_000)
        self.on_listening()

    async def on_tick(self, counter: int) -> bool:
        if self.parent and not self.parent.is_alive():
            self.handle_exit(signal.SIGTERM, None)
        if not self.parent and self.door.host != self.open_door and counter % 5 == 0:
            await self._move_door()
        return await super().on_tick(counter)

    async def _move_door(self) -> None:
        first: asyncio.Server = self.servers[0]
        for old in self.servers[1:]:
            old.close()
        self.servers, self.open_door, host = [first], "", self.door.host
        # It fails for a router's address, and for a VPN's until the VPN is up.
        with suppress(OSError):
            if host:
                await super().startup([listen(host, first.sockets[0].getsockname()[1])])
                self.servers, self.open_door = [first, *self.servers], host

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn waits for responses to end, and a stream never would.
        hub.shut_down()
        super().handle_exit(sig, frame)


def work(listener: socket.socket, on_listening: Callable[[], object]) -> None:
    relay.start()
    with suppress(KeyboardInterrupt):
        Server(on_listening).run([listener])
