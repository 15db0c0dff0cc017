"""`shirma` with no command: everything that must be ready before the first request."""

import errno
import io
import os
import socket
import sys
import webbrowser
from threading import Thread

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections
from django.utils.translation import gettext as _

from dedrel_site import assets
from dedrel_site.hosting import banner, schema, snapshots, workers
from dedrel_site.hosting.trouble import advising


def serve(*, port: int, demo: bool, open_browser: bool, processes: int = 1) -> None:
    with advising():
        _require_sense(demo=demo, processes=processes)
        listener = _listen(port)
        port = listener.getsockname()[1]
        demo_links = _prepare(port, demo=demo)
        greeting = banner.greeting(port, in_terminal=sys.stdout.isatty())

    def on_listening() -> None:
        banner.show(greeting.text + demo_links)
        snapshots.start_daily()
        if open_browser and sys.stdout.isatty():
            # A text-mode browser would not return until it is closed.
            Thread(target=webbrowser.open, args=[greeting.owner_link], daemon=True).start()

    if processes == 1:
        workers.work(listener, on_listening)
    else:
        assets.collect()
        connections.close_all()
        workers.supervise(listener, processes, on_listening)


def _require_sense(*, demo: bool, processes: int) -> None:
    if demo and settings.PUBLIC_URL:
        raise CommandError(
            _("The demo signs in anyone who has its links, so unset SHIRMA_URL first.")
        )
    if processes > 1 and connections["default"].vendor != "postgresql":
        raise CommandError(
            _("Several workers need PostgreSQL. Set DATABASE_URL, or leave out --workers.")
        )


def _prepare(port: int, *, demo: bool) -> str:
    """Return the demo's links, if there are any."""
    # This thread's connection stays open and idle, which is how `restore` sees a running server.
    if schema.is_behind(connections["default"]):
        call_command("migrate", interactive=False, verbosity=0)
    links = io.StringIO()
    if demo:
        call_command("demo", port=port, stdout=links)
    return links.getvalue()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if settings.LAN else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)s is in use. Is Shirma already running? Or choose another: %(fix)s"
            )
            raise CommandError(message % {"port": port, "fix": f"--port {port + 1}"}) from None
        message = _("Cannot listen on port %(port)s: %(reason)s")
        details = {"port": port, "reason": os.strerror(error.errno or 0)}
        raise CommandError(message % details) from None
