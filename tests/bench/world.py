"""The campaigns that are measured. They are made through the services, and long logs by copying."""

import itertools

from django.db import connection, transaction

from characters.dedrel import presets
from characters.dedrel.edits import Edits
from characters.dedrel.models import Armour, Effect, Specialization, Weapon
from characters.sheets.services.base import values_of
from characters.sheets.services.health import adjust_gauge
from dedrel_site.campaigns.models import Campaign
from encounters.checks import services
from encounters.models import Check, Roll
from encounters.sessions import services as sessions
from encounters.table import commands, talk
from rules.dice import RandomDice
from tests.bench.wire import Line
from tests.factories import HostFactory, Table
from tests.server import session_of

SKILLS = {"stealth": 3, "bows": 3, "perception": 2, "athletics": 2, "insight": 2, "healing": 1}
BLOCK = 100


class Party(Table):
    """A GM and five players in an extended Dedrel campaign, with `heroes` full sheets."""

    @transaction.atomic
    def __init__(self, heroes=1):
        super().__init__(HostFactory(password=None), system="dedrel", extended=True)
        self.players = [self.ann, self.bo, *map(self.seat, ["Cy", "Di", "Ed"])]
        self.seats = [self.gm, *self.players]
        self.heroes = [self.hero(f"Hero {n}", seat) for n, seat in enumerate(self.players[:heroes])]
        self.sessions = {seat: session_of(self, seat) for seat in self.seats}

    def hero(self, name, seat):
        hero = self.character(
            name, Edits(attributes={"dex": 4, "con": 3}, skills=SKILLS), seat=seat
        )
        self.give(hero, Specialization, "rooftops", skill="stealth")
        self.give(hero, Effect, "Cloak", target="skill:stealth", value=1, duration="permanent")
        self.give(hero, Effect, **values_of(presets.effects()["fear"]) | {"duration": "rest"})
        self.give(hero, Weapon, "Bow", skill="bows", damage="2d4")
        self.give(hero, Armour, "Jerkin", dr_slashing=2)
        return hero

    def line(self, server, seat):
        return Line(server.port, self.sessions[seat])

    async def listeners(self, server):
        return [await self.line(server, seat).listen(self.url("stream")) for seat in self.seats]

    @property
    def roll_url(self):
        return self.url("roll", self.heroes[0].key, "skill-stealth")

    def play(self, count):
        """A log of `count` entries: 60% checks, 20% chat, and 10% each of dice and damage."""
        dice, start, self.size = RandomDice(1), self.revision(), count
        for n, hero in zip(range(BLOCK), itertools.cycle(self.heroes), strict=False):
            if n % 10 < 6:
                subject = f"skill-{list(SKILLS)[n % 10]}"
                services.roll_check(
                    hero.seat, "", character=hero, subject=subject, dice=dice, difficulty=9
                )
            elif n % 10 < 8:
                talk.say(hero.seat, "", text=f"The door creaks, and then it is quiet again ({n}).")
            elif n % 10 == 8:
                commands.roll_dice(hero.seat, "", expression="2d6+3", dice=dice)
            else:
                adjust_gauge(
                    self.gm, "", character=hero, gauge="hp", typed=f"={20 + n % 7}", dice=dice
                )
        self._repeat(start, count // BLOCK - 1)
        sessions.start_session(self.gm, "", number=1)
        return self

    @transaction.atomic
    def _repeat(self, start, times):
        entries = list(self.campaign.entries.filter(number__gt=start).order_by("pk"))
        made = list(Check.objects.filter(entry__in=entries).order_by("pk"))
        rolls = list(Roll.objects.filter(of__in=made).order_by("pk"))
        entry, check, roll = (_room_after(rows[0]) for rows in (entries, made, rolls))
        number = f"number + n * {BLOCK}"
        key = f"CAST({number} AS TEXT)"
        _copy(entries, times, id=entry, number=number, revision=number, key=key, action_key=key)
        _copy(made, times, id=check, entry_id=entry.replace("id", "entry_id"))
        _copy(rolls, times, id=roll, of_id=check.replace("id", "of_id"))
        Campaign.objects.filter(pk=self.campaign.pk).update(revision=start + BLOCK * (times + 1))


def _room_after(first):
    """A copy's id in terms of the original's. The originals are the last rows of their table."""
    return f"id + n * {type(first).objects.filter(pk__gte=first.pk).count()}"


def _copy(rows, times, **changed):
    options = rows[0]._meta
    names = [field.column for field in options.concrete_fields]
    values = [changed.get(name, f'"{name}"') for name in names]
    with connection.cursor() as cursor:
        cursor.execute(
            f"""WITH RECURSIVE copies(n) AS
            (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {times})
            INSERT INTO {options.db_table} ("{'", "'.join(names)}")
            SELECT {", ".join(values)} FROM copies, {options.db_table}
            WHERE n <= {times} AND id BETWEEN {rows[0].pk} AND {rows[-1].pk} ORDER BY 1"""
        )
