"""A backup is one SQLite file, whichever database it is of, with the secret key in one more table.

Without the key, a restore on another computer would sign every player out.
"""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, connections
from django.utils import timezone
from django.utils.translation import gettext as _

from dedrel_site.backups import copying
from dedrel_site.host import environment
from dedrel_site.host.storage import one_moment
from dedrel_site.live.relay import APPLICATION_NAME
from rules import Refusal

KEY_TABLE = "shirma_backup"


def snapshot_path(reason: str) -> Path:
    folder: Path = settings.DATA_DIR / "snapshots"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def back_up(path: Path) -> None:
    """The file appears whole or not at all."""
    with TemporaryDirectory(dir=path.parent, prefix=".shirma-") as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(live_file(), timeout=20)) as source:
                source.execute("VACUUM INTO ?", [str(draft)])
        else:
            with copying.opened(draft) as target:
                copying.bring_up_to_date(target)
                with one_moment():
                    copying.copy(connections["default"], target)
        with closing(sqlite3.connect(draft)) as database, database:
            database.execute("PRAGMA fullfsync=ON")
            database.execute(f"CREATE TABLE {KEY_TABLE} (secret_key TEXT)")
            database.execute(f"INSERT INTO {KEY_TABLE} VALUES (?)", [settings.SECRET_KEY])
        if path.exists() and path.stat().st_size:
            # "backup" may have been typed for "restore".
            path.replace(f"{path}.previous")
        _put(draft, path)


def _put(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def restore(path: Path) -> Path | None:
    """Return where the data that was replaced now is, if there was any."""
    with path.open("rb") as file:
        if file.read(2) == b"PK":
            raise Refusal("is_an_archive")
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        draft = Path(folder, "restored")
        draft.touch(mode=0o600)
        shutil.copyfile(path, draft)
        if (journal := Path(f"{path}-wal")).exists():
            # It is a database that was copied by hand, and its last writes are in here.
            shutil.copyfile(journal, f"{draft}-wal")
        key = _check(draft)
        kept = _replace_file(draft) if connection.vendor == "sqlite" else _replace_tables(draft)
    if key:
        environment.save_secret_key(settings.DATA_DIR, key)
    return kept


def _check(draft: Path) -> str:
    """Make sure that a backup is whole, bring it up to date, and take its secret key out."""
    key = ""
    try:
        with copying.opened(draft) as database, database.cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=DELETE")
            cursor.execute("PRAGMA integrity_check")
            is_whole = cursor.fetchall() == [("ok",)]
            if not is_whole or ("campaigns", "0001_initial") not in copying.applied(database):
                raise DatabaseError
            if copying.is_behind(database):
                copying.bring_up_to_date(database)
            database.check_constraints()
            for model in apps.get_models(include_auto_created=True):
                model._base_manager.using(database.alias).first()
            if KEY_TABLE in database.introspection.table_names():
                cursor.execute(f"SELECT max(secret_key) FROM {KEY_TABLE}")
                key = cursor.fetchone()[0]
                cursor.execute(f"DROP TABLE {KEY_TABLE}")
    except (DatabaseError, sqlite3.Error):
        message = _("This is not a Shirma backup, or it is damaged. Nothing was changed.")
        raise CommandError(message) from None
    return key


def _still_running() -> CommandError:
    return CommandError(_("Shirma is running. Stop it first; nothing was changed."))


def _replace_file(draft: Path) -> Path | None:
    live, kept = live_file(), None
    connection.close()
    if live.exists():
        kept = snapshot_path("replaced")
        try:
            with closing(sqlite3.connect(live, timeout=1)) as database:
                # SQLite refuses this while any other program has the file open.
                database.execute("PRAGMA journal_mode=DELETE")
            back_up(kept)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise _still_running() from None
            # It is damaged, which may be the reason for the restore.
            shutil.copyfile(live, kept)
    for suffix in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{live}{suffix}").replace(f"{kept or snapshot_path('replaced')}{suffix}")
    _put(draft, live)
    return kept


def _replace_tables(draft: Path) -> Path | None:
    database, kept = connections["default"], None
    with database.cursor() as cursor:
        sql = "SELECT 1 FROM pg_stat_activity WHERE application_name = %s AND datname = %s"
        cursor.execute(sql, [APPLICATION_NAME, database.settings_dict["NAME"]])
        if cursor.fetchone():
            raise _still_running()
    had_data = bool(copying.applied(database))
    if copying.is_behind(database):
        copying.bring_up_to_date(database)
    if had_data:
        back_up(kept := snapshot_path("replaced"))
    with copying.opened(draft) as source:
        copying.copy(source, database)
    return kept
