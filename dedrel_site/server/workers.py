"""The process that serves requests."""

import asyncio
import gc
import multiprocessing
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from django.conf import settings

from dedrel_site.accounts.addresses import door, public_address
from dedrel_site.live import relay
from dedrel_site.live.hub import hub

if sys.platform == "win32":
    from dedrel_site.server.windows import Loop
else:
    from uvloop import Loop

# Longer than a proxy keeps an idle connection (Caddy: 120 s), or it may reuse one as we close it.
KEEP_ALIVE_SECONDS = 130
TICK_SECONDS = 0.1


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port))
    # Connections inherit this, so one whose phone has left the network is closed in the end.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return listener


def work(listener: socket.socket, on_listening: Callable[[], object]) -> None:
    config = uvicorn.Config(
        "dedrel_site.asgi:application",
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
    relay.start()
    door.follow(public_address())
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=Loop) as runner:
        runner.run(_serve(config, listener, on_listening))


async def _serve(
    config: uvicorn.Config, listener: socket.socket, on_listening: Callable[[], object]
) -> None:
    server, parent = uvicorn.Server(config), multiprocessing.parent_process()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(server.serve([listener]))
        while not server.started:
            await asyncio.sleep(0.001)
        # What is loaded by now stays for good, so collections need not walk it again and again.
        gc.freeze()
        gc.set_threshold(20_000)
        on_listening()
        while not server.should_exit:
            if parent and not parent.is_alive():
                server.should_exit = True
            if door.host and not parent:
                # It fails for a router's address, and for a VPN's until the VPN is up.
                with suppress(OSError):
                    await _serve_door(config, door.host, listener.getsockname()[1])
            await asyncio.sleep(TICK_SECONDS)
        # uvicorn waits for responses to end before it tells the lifespan, and a stream never would.
        hub.shut_down()


async def _serve_door(config: uvicorn.Config, host: str, port: int) -> None:
    """A running server takes no new socket. This second one passes signals on to the first."""
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve([listen(host, port)]))
    while door.host == host and not server.should_exit:
        await asyncio.sleep(TICK_SECONDS)
    # Forced, it leaves open responses to finish by themselves.
    server.should_exit = server.force_exit = True
    await serving
