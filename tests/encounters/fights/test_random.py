"""Random fights through the services, with every step undone again."""

from contextlib import suppress

import pytest
from django.apps import apps
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from characters.dedrel.edits import Edits
from characters.dedrel.models import Effect
from characters.sheets.games import combatants_of, read
from characters.sheets.services.characters import edit_character
from dedrel_site.campaigns import writing
from dedrel_site.campaigns.models import Entry, GameRow
from encounters.dedrel import services
from encounters.dedrel.facts import Attack
from encounters.fights.services import lineup, turns, vitals
from encounters.fights.services.pending import settle_pending
from rules import Refusal, dedrel
from rules.dice import RandomDice
from tests.factories import Table
from tests.fights import Fight
from tests.streams import OpenPage

pytestmark = pytest.mark.slow

WHO = st.integers(0, 2)


def all_rows():
    models = [m for m in apps.get_models() if issubclass(m, GameRow) and m is not Entry]
    rows = {(m, row.pk): writing.stored_values(row) for m in models for row in m.objects.all()}
    return {key: values | {"revision": 0, "sheets_mark": ""} for key, values in rows.items()}


class RandomFight(RuleBasedStateMachine):
    @initialize(style=st.sampled_from(["laps", "single"]), seed=st.integers(0, 99))
    def begin(self, style, seed):
        self.savepoint, self.dice = transaction.savepoint(), RandomDice(seed)
        table = Table(system="dedrel", extended=True, round_style=style)
        frail = Edits(overrides={"max_hp": 8, "ap_universal": 4})
        self.cast = [table.character(name, frail, is_npc=name != "A") for name in "ABC"]
        edit_character(table.gm, "", character=self.cast[0], profile={"seat": table.ann})
        self.fight, self.gm, self.history = Fight(table, self.cast), table.gm, []
        self.pages = [OpenPage(table, seat) for seat in (table.gm, table.ann)]

    def attempt(self, service, **options):
        before = all_rows()
        with suppress(Refusal):
            self.history.append((service(self.gm, "", **options), before))
            return
        assert all_rows() == before

    @rule(way=st.sampled_from(list(turns.WAYS_ON)))
    def go_on(self, way):
        self.attempt(turns.go_on, way=way, turn=self.fight.loaded.turn, dice=self.dice)

    @rule(who=WHO, order=st.sampled_from(list(turns.ORDERS)))
    def order(self, who, order):
        key = self.cast[who].key
        self.attempt(
            turns.give_order, fight=self.fight.key, character=key, order=order, dice=self.dice
        )

    @rule(who=WHO)
    def reinforce(self, who):
        copies = lineup.Line(key=self.cast[2].key, copies=who + 1, together=True)
        lines = [lineup.Line(key=self.cast[who].key), copies]
        self.attempt(lineup.reinforce, fight=self.fight.key, lines=lines, dice=self.dice)

    @rule(
        who=WHO,
        victim=WHO,
        move=st.sampled_from(["swing", "block", "riposte"]),
        overrule=st.booleans(),
    )
    def act(self, who, victim, move, overrule):
        aim = Attack(target=self.cast[victim].key, damage="2d6") if move == "swing" else None
        how = {"turn": self.fight.loaded.turn, "dice": self.dice, "overrule": overrule}
        self.attempt(services.act, character=self.cast[who], action_key=move, attack=aim, **how)
        if self.history and self.history[-1][0].kind == "check":
            self.attempt(
                settle_pending,
                entry_key=self.history[-1][0].key,
                dice=self.dice,
                apply=True,
            )

    @rule(who=st.sets(WHO, min_size=1), condition=st.sampled_from(list(dedrel.CONDITIONS)))
    def afflict(self, who, condition):
        targets, values = [self.cast[n] for n in who], Effect.of_condition(condition)
        self.attempt(vitals.afflict, targets=targets, values=values)

    @rule(who=st.sets(WHO, min_size=1), heals=st.booleans())
    def strike(self, who, heals):
        targets = [self.cast[n] for n in who]
        self.attempt(vitals.strike, targets=targets, formula="3d4", heals=heals, dice=self.dice)

    @invariant()
    def play_rests_on_one_actor_or_on_the_gm(self):
        queue = self.fight.loaded.state.queue
        assert queue.is_at_rest
        assert all(each.ap.in_pool(pool) >= 0 for each in queue.places for pool in dedrel.Pool)
        assert self.fight.panel(self.gm).count("Has the turn") == (queue.active is not None)

    @invariant()
    def open_pages_and_the_cache_are_current(self):
        for page in self.pages:
            page.assert_current()
        loaded = self.fight.loaded
        fresh = {key: read(each).combatant() for key, each in loaded.characters.items()}
        assert combatants_of([*loaded.characters.values()]) == fresh

    def teardown(self):
        if not hasattr(self, "history"):
            return
        try:
            self.attempt(lineup.end, fight=self.fight.key)
            for entry, before in reversed(self.history):
                self.fight.undo(entry)
                assert all_rows() == before
                self.open_pages_and_the_cache_are_current()
        finally:
            transaction.savepoint_rollback(self.savepoint)


@pytest.mark.django_db
def test_random_fights():
    # Shrinking a failure would take many minutes, and 16 steps can be read as they are.
    chosen = settings(max_examples=8, stateful_step_count=16, phases=[Phase.generate])
    run_state_machine_as_test(RandomFight, settings=chosen)
