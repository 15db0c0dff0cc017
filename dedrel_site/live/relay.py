"""Tells the hub of every process what one of them has done.

On PostgreSQL that goes by NOTIFY, and each process has one thread that listens. With SQLite there
is only one process.
"""

import json
import logging
import secrets
import threading
import time
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.dispatch import receiver

from dedrel_site.accounts.access import sessions_ended
from dedrel_site.campaigns.writing import campaign_changed
from dedrel_site.live.hub import hub

logger = logging.getLogger(__name__)

CHANNEL = "shirma"
# `shirma restore` looks for this, to see whether a server is running.
APPLICATION_NAME = "shirma relay"
TICK_SECONDS, REPEAT_SECONDS, FORGET_SECONDS = 0.3, 15.0, 40.0

_PROCESS = secrets.token_hex(8)
# By campaign and process: the seats that are present there, and when it last said so.
_elsewhere: dict[int, dict[str, tuple[frozenset[int], float]]] = {}


@receiver(campaign_changed)
def wake(campaign_id: int, **signal: object) -> None:
    """Have a campaign's streams read what is new, once the transaction has committed."""
    transaction.on_commit(partial(hub.wake, campaign_id))
    _notify("wake", campaign_id)


@receiver(sessions_ended)
def end_streams_of(user_id: int, **signal: object) -> None:
    hub.end_streams_of(user_id)
    _notify("end", user_id)


def present(campaign_id: int) -> frozenset[int]:
    others = _elsewhere.get(campaign_id, {}).copy().values()
    return hub.present(campaign_id).union(*(seats for seats, _heard_at in others))


def _message(*words: Any) -> tuple[str, list[str]]:
    return "SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps([_PROCESS, *words])]


def _notify(*words: Any) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(*_message(*words))


def start() -> None:
    if connection.vendor == "postgresql":
        listener = _Listener(connection.get_connection_params())
        threading.Thread(target=listener.run, name="relay", daemon=True).start()


class _Listener:
    def __init__(self, parameters: dict[str, Any]) -> None:
        self.parameters: dict[str, Any] = {**parameters, "application_name": APPLICATION_NAME}
        self.told: dict[int, frozenset[int]] = {}
        self.repeat_at = 0.0

    def run(self) -> None:
        import psycopg

        while True:
            try:
                with psycopg.connect(**self.parameters, autocommit=True) as database:
                    self._listen(database)
            except psycopg.Error as error:
                logger.warning("Lost the database, and will try again: %s", error)
                time.sleep(TICK_SECONDS)

    def _listen(self, database: Any) -> None:
        database.execute(f"LISTEN {CHANNEL}")
        database.execute(*_message("hello"))
        self.repeat_at = 0
        # Whatever happened while nobody listened is in the database.
        for campaign_id in hub.everyone():
            hub.wake(campaign_id)
        while True:
            for notice in database.notifies(timeout=TICK_SECONDS):
                process, *words = json.loads(notice.payload)
                if process != _PROCESS:
                    self._hear(process, words)
            self._tell_who_is_here(database)

    def _hear(self, process: str, words: list[Any]) -> None:
        match words:
            case ["wake", campaign_id]:
                hub.wake(campaign_id)
            case ["end", user_id]:
                hub.end_streams_of(user_id)
            case ["here", campaign_id, seats]:
                _note_presence(campaign_id, process, frozenset(seats))
            case ["hello"]:
                self.repeat_at = 0

    def _tell_who_is_here(self, database: Any) -> None:
        here, now = hub.everyone(), time.monotonic()
        repeats = now >= self.repeat_at
        for campaign_id in here.keys() | self.told.keys():
            if repeats or here.get(campaign_id) != self.told.get(campaign_id):
                database.execute(*_message("here", campaign_id, [*here.get(campaign_id, ())]))
        self.told = here
        if repeats:
            self.repeat_at = now + REPEAT_SECONDS
            # It also shows whether the connection has died without a word.
            database.execute("SELECT 1")
            _forget_before(now - FORGET_SECONDS)


def _note_presence(campaign_id: int, process: str, seats: frozenset[int]) -> None:
    before, heard = present(campaign_id), _elsewhere.setdefault(campaign_id, {})
    heard[process] = seats, time.monotonic()
    if not seats:
        del heard[process]
    if not heard:
        del _elsewhere[campaign_id]
    if present(campaign_id) != before:
        hub.tell_of_presence(campaign_id)


def _forget_before(moment: float) -> None:
    """A process that was killed never says that its people have left."""
    for campaign_id, heard in list(_elsewhere.items()):
        for process, (_seats, heard_at) in list(heard.items()):
            if heard_at < moment:
                _note_presence(campaign_id, process, frozenset())
