"""The backups that Shirma takes of an SQLite database by itself."""

import logging
import sqlite3
import threading
import time
from itertools import accumulate
from pathlib import Path

from django.db import connection

from dedrel_site.backups import services

logger = logging.getLogger(__name__)

KEPT = {"daily": 7, "upgrade": 5}
# Each snapshot holds every picture, so beyond the latest two a kind keeps only what fits in this.
ALWAYS_KEPT, ROOM = 2, 2**30
DAY, LOOK_EVERY = 24 * 60 * 60, 10 * 60


def take(reason: str, version: str = "") -> None:
    """One is kept for each `version`, so that an upgrade that keeps failing crowds none out."""
    path = services.snapshot_path(reason)
    same = list(path.parent.glob(f"{reason}-*-{version}.sqlite3")) if version else []
    services.back_up(path.with_stem(f"{path.stem}-{version}".rstrip("-")))
    for old in same:
        old.unlink()
    thin_out(path.parent, reason)


def thin_out(folder: Path, reason: str) -> None:
    newest_first = sorted(folder.glob(f"{reason}-*.sqlite3"), reverse=True)
    taken = accumulate([each.stat().st_size for each in newest_first])
    for place, (each, size) in enumerate(zip(newest_first, taken, strict=True)):
        if place >= (KEPT[reason] if size <= ROOM else ALWAYS_KEPT):
            each.unlink()


def take_if_due() -> None:
    taken = services.snapshot_path("daily").parent.glob("daily-*.sqlite3")
    if all(abs(time.time() - path.stat().st_mtime) >= DAY for path in taken):
        take("daily")


def start_daily() -> None:
    def keep_taking() -> None:
        while True:
            try:
                take_if_due()
            except (OSError, sqlite3.Error):
                logger.exception("Could not take the daily snapshot")
            time.sleep(LOOK_EVERY)

    if connection.vendor == "sqlite":
        threading.Thread(target=keep_taking, name="snapshots", daemon=True).start()
