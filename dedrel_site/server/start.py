"""`shirma` with no command: everything that must be ready before the first request."""

import errno
import io
import os
import socket
import sys
import webbrowser
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from threading import Thread

import segno
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout

from dedrel_site.accounts import services
from dedrel_site.accounts.models import Site, User
from dedrel_site.backups import copying, snapshots
from dedrel_site.files import staging
from dedrel_site.host.terminal import advising, show
from dedrel_site.jobs.lane import Job, lane
from dedrel_site.server import assets, workers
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
        banner = greeting(port, in_terminal=sys.stdout.isatty())

    def on_listening() -> None:
        show(banner.text + demo_links)
        snapshots.start_daily()
        Thread(target=_clear_up, args=[alone_since], daemon=True).start()
        if open_browser and sys.stdout.isatty():
            # A text-mode browser would not return until it is closed.
            Thread(target=webbrowser.open, args=[banner.owner_link], daemon=True).start()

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
    if copying.is_behind(connections["default"]):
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


@dataclass(frozen=True)
class Greeting:
    text: str
    owner_link: str


def greeting(port: int, *, in_terminal: bool) -> Greeting:
    address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
    lines = [_("Shirma is running at %(address)s (Ctrl-C stops it)") % {"address": f"{address}/"}]
    lines.append(_("Your data is in %(folder)s") % {"folder": settings.DATA_DIR})
    owner = User.objects.filter(is_owner=True).order_by("pk").first()
    if owner is None:
        link = address + services.issue_setup_link()
        lines.append(_("Create the owner's account: %(link)s") % {"link": link})
    else:
        # Nobody would open it otherwise, and it is never printed: output may go to a log.
        link = address + services.issue_sign_in_link(owner, recovers=True) if in_terminal else ""
    if not settings.PUBLIC_URL and (chosen := Site.load().address):
        lines.append(_("The address for players is %(address)s") % {"address": f"{chosen}/"})
    if settings.LAN:
        lines += _lan_lines(port)
    return Greeting("\n".join(lines) + "\n", link)


def _lan_lines(port: int) -> list[str]:
    addresses = [f"http://{host}:{port}/" for host in settings.LAN_ADDRESSES]
    if not addresses:
        return [_("This computer is on no local network, so phones cannot reach it.")]
    code = io.StringIO()
    segno.make_qr(addresses[0]).terminal(code, compact=True)
    where = _("On the local network: %(addresses)s") % {"addresses": "  ".join(addresses)}
    return [where, code.getvalue()]
