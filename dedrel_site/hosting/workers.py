"""The process that serves requests, and the one that keeps several of those running."""

import asyncio
import gc
import multiprocessing
import multiprocessing.connection
import multiprocessing.synchronize
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import django
import uvicorn
from django.conf import settings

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
        from dedrel_site.hosting.addresses import door, public_address

        config = uvicorn.Config(
            "dedrel_site.asgi:application",
            loop="dedrel_site.hosting.windows:Loop" if sys.platform == "win32" else "auto",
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


def _worker(listener: socket.socket, ready: multiprocessing.synchronize.Semaphore) -> None:
    django.setup()
    work(listener, ready.release)


def supervise(listener: socket.socket, count: int, on_listening: Callable[[], None]) -> None:
    context = multiprocessing.get_context("spawn")
    ready = context.Semaphore(0)

    def started() -> multiprocessing.process.BaseProcess:
        process = context.Process(target=_worker, args=[listener, ready])
        process.start()
        return process

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    processes = [started() for _ in range(count)]
    try:
        for _ in processes:
            while not ready.acquire(timeout=0.2):
                if not all(process.is_alive() for process in processes):
                    sys.exit(1)
        on_listening()
        while True:
            multiprocessing.connection.wait([process.sentinel for process in processes])
            # One that cannot start, as while the database is down, must not spin.
            time.sleep(1)
            processes = [process if process.is_alive() else started() for process in processes]
    except KeyboardInterrupt:
        pass
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.join()
