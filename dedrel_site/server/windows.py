"""The event loop for Windows.

Python's own closes the listening socket for good when a client resets its connection before it is
accepted, as a phone that drops off does (CPython's bug 93821). Its other loop has room for only
512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from typing import Any

# An error such as running out of handles must not make the loop spin.
RETRY_SECONDS = 0.002


class Acceptor:
    """Accepts connections until it is closed, whatever becomes of any one of them."""

    def __init__(self, protocol: Callable[[], asyncio.Protocol], listener: socket.socket) -> None:
        self.protocol, self.sockets = protocol, [listener]
        self.task = asyncio.create_task(self._accept(listener))

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _address = await loop.sock_accept(listener)
                await loop.connect_accepted_socket(self.protocol, connection)
            except OSError:
                await asyncio.sleep(RETRY_SECONDS)

    def close(self) -> None:
        self.task.cancel()
        self.sockets[0].close()

    async def wait_closed(self) -> None:
        await asyncio.wait([self.task])


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A lost connection is no news, but on Windows asyncio prints a traceback for each."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


if sys.platform == "win32":

    class Loop(asyncio.ProactorEventLoop):
        async def create_server(
            self, protocol: Any, *, sock: Any, backlog: int, **options: Any
        ) -> Any:
            self.set_exception_handler(_report)
            sock.setblocking(False)
            sock.listen(backlog)
            return Acceptor(protocol, sock)
