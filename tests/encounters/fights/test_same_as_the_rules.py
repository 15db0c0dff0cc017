"""Random fights, played through the services and through `apply` alone, come out the same."""

import random
from dataclasses import replace
from functools import partial

import pytest

from characters.ddr import edits as ddr_edits
from characters.ddr import models as ddr
from characters.dedrel.edits import Edits
from characters.dedrel.models import Ability, Armour, Effect, Weapon
from characters.models import Item
from characters.sheets.games import combatants_of
from dedrel_site.campaigns.models import Campaign
from encounters.checks.services import reroll
from encounters.dedrel import services
from encounters.dedrel.facts import Attack
from encounters.fights.loading import LoadedFight
from encounters.fights.services import actions, lineup, turns, vitals
from encounters.fights.services.pending import settle_pending
from rules import Duration, Refusal, dedrel, fight
from rules.dice import RandomDice
from tests.factories import Table


def dedrel_cast(table):
    for name in "ABCD":
        numbers = {"max_hp": 30, "ap_universal": 6}
        sheet = Edits({"is_peon": name == "D"}, {"luck": 3}, {"bladed_weapons": 3}, numbers)
        who = table.character(name, sheet, is_npc=name in "CD")
        table.give(who, Weapon, skill="bladed_weapons", damage="1d6+2", damage_type="slashing")
        table.give(who, Armour, dr_slashing=3, dr_heat=-2)
        table.give(who, Ability, skill="magical_attacks", damage="2d4", max_charges=2)
        table.give(who, Ability, heals_percent=10, max_charges=3)
        yield who


def ddr_cast(table):
    for n, name in enumerate("ABCD"):
        yield table.character(name, ddr_edits.Edits({"VIO": 20, "PRC": 40 + n}), is_npc=n > 1)


class Both:
    """`state` is read from the site once, and from then on only the rules change it."""

    def __init__(self, system, seed):
        self.chance, self.is_dedrel, self.made = random.Random(seed), system == "dedrel", 0
        style = "laps" if seed % 2 else "single"
        self.table = Table(system=system, extended=self.is_dedrel, round_style=style)
        self.cast = list((dedrel_cast if self.is_dedrel else ddr_cast)(self.table))
        for who in self.cast:
            self.table.give(who, Item, healing="1d6", quantity=2)
        combatants = combatants_of([*self.campaign().characters.order_by("pk")]).values()
        self.state = fight.State.of(*combatants, style=style if self.is_dedrel else "single")
        lines = [lineup.Line(key=each.key) for each in self.cast]
        self.play(partial(lineup.start, lines=lines), fight.Start())

    @property
    def key(self):
        return self.table.campaign.fights.get().key

    def campaign(self):
        return Campaign.objects.get(pk=self.table.campaign.pk)

    def loaded(self):
        campaign = self.campaign()
        return LoadedFight(campaign, campaign.fights.get()).add([*campaign.characters.all()])

    def play(self, service, *commands, throws=True):
        """Return the site's entry, or None if both refuse."""
        seed, entry, codes = self.chance.random(), None, [None, None]
        try:
            entry = service(self.table.gm, "", **({"dice": RandomDice(seed)} if throws else {}))
        except Refusal as refusal:
            codes[0] = refusal.code
        try:
            state, dice = self.state, RandomDice(seed)
            for command in commands:
                state, _events = fight.apply(state, command, dice)
            self.state = state
        except Refusal as refusal:
            codes[1] = refusal.code
        assert codes[0] == codes[1]
        assert comparable(self.loaded().state) == comparable(self.state)
        self.made += entry is not None
        return entry

    def someone(self):
        return self.chance.choice(self.cast)

    def acting(self):
        """Whoever has the turn, and the turn's name."""
        who = next((c for c in self.cast if c.key == self.state.queue.at), self.cast[0])
        return who, self.loaded().turn

    def end_turn(self):
        way = self.chance.choice(["next", "next", *turns.WAYS_ON])
        self.play(partial(turns.go_on, way=way, turn=self.acting()[1]), fight.EndTurn(way))

    def order(self):
        order, key = self.chance.choice(["earlier", "later", "skip", "unskip"]), self.someone().key
        service = partial(turns.give_order, fight=self.key, character=key, order=order)
        self.play(service, turns.COMMANDS[order](key))

    def strike(self):
        targets, heals = self.chance.sample(self.cast, 2), self.chance.random() < 0.5
        kind = self.chance.choice(["heat", "slashing", "sanity"])
        result = (
            {"healing": fight.Healing("2d4", kind=kind)}
            if heals
            else {"damage": fight.Damage("2d4", kind)}
        )
        service = partial(vitals.strike, targets=targets, formula="2d4", heals=heals, kind=kind)
        self.play(service, fight.Inflict(fight.Action(**result), [each.key for each in targets]))

    def afflict(self):
        target, anchor, model = (
            self.someone(),
            self.someone().key,
            Effect if self.is_dedrel else ddr.Effect,
        )
        condition = self.chance.choice(list(dedrel.CONDITIONS)[:8])
        values = (
            Effect.of_condition(condition) if self.is_dedrel else {"name": "Dazed", "value": -10}
        )
        lasts = {"duration": self.chance.choice(list(Duration)[1:]), "rounds": 2}
        effect = replace(model(**values | lasts).rule(), anchor=anchor)
        service = partial(vitals.afflict, targets=[target], values=values | lasts, anchor=anchor)
        self.play(
            service, fight.Inflict(fight.Action(effects=(effect,)), [target.key]), throws=False
        )

    def heal(self):
        who = self.acting()[0]
        remedy = self.chance.choice([r for r in self.state[who.key].remedies if not r.skill])
        service = partial(actions.treat, healer=who, remedy_id=remedy.key, targets=[who])
        self.play(service, fight.Act(who.key, remedy, [who.key]))

    def manoeuvre(self):
        (who, turn), key = (
            self.acting(),
            self.chance.choice(["block", "dodge", "take_aim", "riposte"]),
        )
        service = partial(services.act, character=who, action_key=key, turn=turn)
        self.play(service, fight.Act(who.key, self.state[who.key].repertoire[key]))

    def attack(self):
        (who, turn), target = self.acting(), self.someone()
        attacker = self.state[who.key]
        action = attacker.repertoire[
            self.chance.choice(["swing", "thrust", attacker.actions[0].key])
        ]
        weapon = "" if action.damage else attacker.weapons[0].key
        choices = Attack(target=target.key, weapon=weapon)
        service = partial(
            services.act, character=who, action_key=action.key, turn=turn, attack=choices
        )
        entry = self.play(service, fight.Act(who.key, attacker.armed(action, weapon), [target.key]))
        if entry is None:
            return
        for lucky in [
            each for each in (who, target) if not each.is_npc and self.chance.random() < 0.5
        ]:
            roll = {"entry_key": entry.key, "roll_key": entry.facts["rolls"][0]["key"]}
            self.play(partial(reroll, **roll, kind="luck", by=lucky), dedrel.SpendLuck(lucky.key))
        entry.refresh_from_db()
        assert entry.facts["stakes"]["is_due"] == bool(self.state.pending.hits)
        if self.state.pending.hits:
            self.play(partial(settle_pending, entry_key=entry.key, apply=True), fight.Resolve())

    def finish(self):
        self.play(partial(lineup.end, fight=self.key), fight.End(), throws=False)
        keys, rest = [each.key for each in self.cast], "short" if self.is_dedrel else "rest"
        service = partial(vitals.take_rest, characters=self.cast, rest=rest, regenerating=keys)
        self.play(service, fight.TakeRest(keys, rest, keys), throws=False)


def comparable(state):
    """An effect's key is random on the site."""
    combatants = {
        key: replace(each, effects=tuple(replace(effect, key="") for effect in each.effects))
        for key, each in state.combatants.items()
    }
    return replace(state, combatants=combatants, pending=None)


@pytest.mark.parametrize("system", ["dedrel", "ddr"])
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 10))]
)
def test_a_random_fight(db, system, seed):
    both = Both(system, seed)
    moves = [both.end_turn] * 4 + [both.order, both.strike, both.afflict, both.afflict, both.heal]
    moves += [both.manoeuvre, *[both.attack] * 4] if both.is_dedrel else []
    for _ in range(40):
        both.chance.choice(moves)()
    both.finish()
    assert both.made > 20
