"""Starts the web server, with everything that must be ready before its first request."""

import errno
import io
import os
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from types import FrameType

import django
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.utils import translation
from django.utils.translation import gettext as _

from dedrel_site.host import system_language
from dedrel_site.live.hub import hub


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_listening: Callable[[], None]) -> None:
        super().__init__(config)
        self.on_listening = on_listening

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_listening()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn waits for responses to end, and a stream never would.
        hub.shut_down()
        super().handle_exit(sig, frame)


def serve(*, port: int, demo: bool, open_browser: bool) -> None:
    django.setup()
    from dedrel_site import banner

    with translation.override(system_language()):
        if demo and settings.PUBLIC_URL:
            sys.exit(_("The demo signs in anyone who has its links, so unset SHIRMA_URL first."))
        listener = listen(port)
        port = listener.getsockname()[1]
        # This thread's connection then stays open and idle, which spares SQLite a checkpoint
        # each time that a request closes its own.
        call_command("migrate", interactive=False, verbosity=0)
        demo_links = io.StringIO()
        if demo:
            call_command("demo", port=port, stdout=demo_links)
        greeting = banner.greeting(port, in_terminal=sys.stdout.isatty())

    def on_listening() -> None:
        banner.show(greeting.text + demo_links.getvalue())
        if open_browser and sys.stdout.isatty():
            # A text-mode browser would not return until it is closed.
            Thread(target=webbrowser.open, args=[greeting.owner_link], daemon=True).start()

    config = uvicorn.Config(
        "dedrel_site.asgi:application",
        lifespan="off",
        ws="none",
        log_level="warning",
        # Paths hold invites and sign-in links.
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=0.5,  # type: ignore[arg-type]
    )
    with suppress(KeyboardInterrupt):
        Server(config, on_listening).run([listener])


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if settings.LAN else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)s is in use. Is Shirma already running? Or choose another: %(fix)s"
            )
            sys.exit(message % {"port": port, "fix": f"--port {port + 1}"})
        message = _("Cannot listen on port %(port)s: %(reason)s")
        sys.exit(message % {"port": port, "reason": os.strerror(error.errno or 0)})
