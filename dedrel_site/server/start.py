"""`shirma` with no command: everything that must be ready before the first request."""

import errno
import io
import os
import socket
import sys
import webbrowser
from datetime import datetime, timedelta
from pathlib import Path
from threading import Thread

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout

from dedrel_site.backups import schema, snapshots
from dedrel_site.files import staging
from dedrel_site.host.terminal import advising, show
from dedrel_site.jobs.lane import Job, lane
from dedrel_site.server import assets, banner, workers
from dedrel_site.server.supervisor import supervise

# A server that has just been stopped may take a moment to let go.
CLAIM_SECONDS = 1


def serve(*, port: int, demo: bool, open_browser: bool, processes: int = 1) -> None:
    with advising():
        _require_sense(demo=demo, processes=processes)
        claim = _claim_data_folder()
        listener = _listen(port)
        port = listener.getsockname()[1]
        _address_file().write_text(settings.PUBLIC_URL or f"http://127.0.0.1:{port}")
        alone_since = timezone.now() - (timedelta() if claim else staging.ABANDONED_AFTER)
        demo_links = _prepare(port, demo=demo)
        greeting = banner.greeting(port, in_terminal=sys.stdout.isatty())

    def on_listening() -> None:
        show(greeting.text + demo_links)
        snapshots.start_daily()
        Thread(target=_clear_up, args=[alone_since], daemon=True).start()
        if open_browser and sys.stdout.isatty():
            # A text-mode browser would not return until it is closed.
            Thread(target=webbrowser.open, args=[greeting.owner_link], daemon=True).start()

    if processes == 1:
        workers.work(listener, on_listening)
    else:
        assets.collect()
        connections.close_all()
        supervise(listener, processes, on_listening)


def _require_sense(*, demo: bool, processes: int) -> None:
    if demo and settings.PUBLIC_URL:
        raise CommandError(
            _("The demo signs in anyone who has its links, so unset SHIRMA_URL first.")
        )
    if processes > 1 and connections["default"].vendor != "postgresql":
        raise CommandError(
            _("Several workers need PostgreSQL. Set DATABASE_URL, or leave out --workers.")
        )


def _address_file() -> Path:
    return Path(settings.DATA_DIR, "running.txt")


def _claim_data_folder() -> BaseFileLock | None:
    """Two servers on one SQLite file would not hear each other's rolls. On PostgreSQL they do."""
    if connections["default"].vendor != "sqlite":
        return None
    claim = FileLock(settings.DATA_DIR / "running.lock")
    try:
        claim.acquire(timeout=CLAIM_SECONDS)
    except Timeout:
        message = _("Shirma is already running with this data folder, at %(address)s")
        raise CommandError(message % {"address": f"{_address_file().read_text()}/"}) from None
    return claim


def _clear_up(before: datetime) -> None:
    """Delete what an import left when the server stopped in the middle of it."""
    try:
        with lane.running(Job(owner=0)):
            staging.discard_abandoned(before)
    finally:
        connections.close_all()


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
        return workers.listen("0.0.0.0" if settings.LAN else "127.0.0.1", port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)s is in use. Is Shirma already running? Or choose another: %(fix)s"
            )
            raise CommandError(message % {"port": port, "fix": f"--port {port + 1}"}) from None
        message = _("Cannot listen on port %(port)s: %(reason)s")
        details = {"port": port, "reason": os.strerror(error.errno or 0)}
        raise CommandError(message % details) from None
