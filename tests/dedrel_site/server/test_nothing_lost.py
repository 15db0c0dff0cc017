"""A real server under load, on whichever database the tests run on."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx
import pytest
from django.db.models import Count

from characters.dedrel.edits import Edits
from encounters.models import Check, Roll
from tests.factories import Table

pytestmark = pytest.mark.slow


@pytest.fixture
def table(transactional_db):
    return Table(system="dedrel")


def test_twenty_writers_lose_no_update(own_server, table):
    hero, start = table.character(sheet=Edits({"max_hp": 500})), table.revision()
    with own_server.client(table, table.gm) as gm, ThreadPoolExecutor(20) as pool:
        url = table.url("gauge", hero.key, "hp")
        replies = list(pool.map(lambda _: gm.post(url, data={"amount": "-1"}), range(200)))
    assert {reply.status_code for reply in replies} == {204}
    assert (table.sheet(hero).numbers.health.current, table.revision()) == (300, start + 200)


def test_twenty_kills_lose_no_roll_and_leave_nothing_half_done(own_server, table):
    hero = table.character(sheet=Edits({"max_hp": 9999}))
    roll, hurt = table.url("roll", hero.key, "skill-bows"), table.url("gauge", hero.key, "hp")
    random, numbers, acknowledged = Random(9), itertools.count(), []

    def act(client, answered):
        try:
            while True:
                comment = str(next(numbers))
                assert client.post(roll, data={"comment": comment}).status_code == 204
                acknowledged.append(comment)
                answered.release()
                assert client.post(hurt, data={"amount": "-1"}).status_code == 204
        except httpx.TransportError:
            return

    for _ in range(20):
        with own_server.client(table, table.gm) as gm, ThreadPoolExecutor(4) as pool:
            answered = threading.Semaphore(0)
            writers = [pool.submit(act, gm, answered) for _ in range(4)]
            for _ in range(random.randint(2, 9)):
                answered.acquire(timeout=30)
            own_server.kill()
            for writer in writers:
                writer.result()
        own_server.start()

    entries = table.campaign.entries
    counts = dict(entries.values_list("kind").annotate(Count("pk")))
    assert len(acknowledged) >= 40
    assert set(acknowledged) <= set(Check.objects.values_list("comment", flat=True))
    assert counts["check"] == Check.objects.count() == Roll.objects.count()
    assert table.sheet(hero).numbers.health.current == 9999 - counts["sheet"]
    assert entries.count() == table.revision()
