import os
import re

import pytest

from characters.library.starter import stock_library, take_hero
from characters.sheets.roster import Roster
from dedrel_site import jobs
from dedrel_site.campaigns.models import Campaign
from encounters.dedrel import forecasts, services
from encounters.dedrel.facts import Attack
from encounters.fights.loading import LoadedFight
from encounters.fights.services import actions, turns
from encounters.fights.services.lineup import Line
from encounters.fights.services.pending import settle_pending
from encounters.plans import services as plans
from encounters.plans.outline import Outline
from rules.dedrel.simulation import Game, Tactic
from rules.dice import RandomDice
from rules.fight import Act, EndTurn, Resolve
from tests.factories import Table
from tests.pages import words


@pytest.fixture
def few_fights(monkeypatch):
    monkeypatch.setattr(forecasts, "FIGHTS", 40)
    monkeypatch.setattr(forecasts, "FEW_FIGHTS", 10)


def settled(table, route, *args, **query):
    """Ask again for as long as a page would."""
    while "data-stale" in (reply := table.get(table.gm, route, *args, htmx=True, **query)).text:
        pass
    return words(reply)


def wins(shown):
    return int(re.search(r"wins: (\d+)%", shown)[1])


def test_it_is_played_in_another_process():
    assert jobs.compute(os.getpid) != os.getpid()


def test_early_figures_are_refined_only_while_they_are_asked_for(table, plan, monkeypatch):
    monkeypatch.setattr(forecasts, "BATCH_SECONDS", 0)
    replies = [table.get(table.gm, "forecast", plan.key) for _ in range(2)]
    assert "1 fight played" in words(replies[0])
    assert "2 fights played" in words(replies[1])
    assert "data-stale" in replies[1].text


def test_it_follows_the_count_and_says_what_it_could_not_use(table, plan, bandit, few_fights):
    shown = []
    for count in (1, 12):
        plans.change_line(table.gm, "", key=plan.key, character=bandit.key, copies=count)
        shown.append(settled(table, "forecast", plan.key))
    assert [each.split()[0] for each in shown] == ["Easy", "Deadly"]
    assert "Bandit: It has no attack that it can always make, so 1d4 stands in." in shown[0]


def test_the_party_is_taken_as_it_is_or_rested(table, plan, hero, few_fights):
    table.post(table.gm, "strike", targets=[hero.key], formula="34")
    now, rested = (settled(table, "forecast", plan.key, rested=each) for each in ("", "on"))
    assert wins(now) + 30 < wins(rested)


def test_a_suggested_count_is_the_first_with_that_verdict(table, plan, bandit, few_fights):
    shown = settled(table, "suggest_count", plan.key, bandit.key, forecast="", wanted="deadly")
    count, verdicts = int(shown.rpartition("×")[2]), []
    for each in (count - 1, count):
        plans.change_line(table.gm, "", key=plan.key, character=bandit.key, copies=each)
        verdicts.append(settled(table, "forecast", plan.key).startswith("Deadly"))
    assert verdicts == [False, True]


def test_it_says_why_it_cannot_play(table, plan, bandit):
    plans.change_line(table.gm, "", key=plan.key, character=bandit.key, copies=40)
    assert "at most 40 combatants" in settled(table, "forecast", plan.key)
    plans.change_line(table.gm, "", key=plan.key, character=bandit.key, copies=1, is_ally=True)
    assert "needs a hero and an enemy" in settled(table, "forecast", plan.key)


class Replay:
    """Makes each of a simulated fight's commands through the site, with the same dice."""

    def __init__(self, table, forecast, plan, seed):
        self.table, self.gm, self.dice = table, table.gm, RandomDice(seed)
        plans.start(self.gm, "", key=plan.key, dice=self.dice)
        named = {each.name: each for each in self.fight().characters.values()}
        self.cast = {part.line.key: part.character for part in forecast.parts}
        for part in forecast.parts:
            for n in range(part.line.copies):
                self.cast[f"{part.line.key}.{n}"] = named[f"{part.character.name} {n + 1}"]

    def fight(self):
        return LoadedFight.running(Campaign.objects.get(pk=self.table.campaign.pk))

    def make(self, command):
        how = {"dice": self.dice}
        if isinstance(command, EndTurn):
            turns.go_on(self.gm, "", way=command.way, turn=self.fight().turn, **how)
        elif isinstance(command, Resolve) and self.has_hit():
            settle_pending(self.gm, "", entry_key=self.card.key, apply=True, **how)
        elif isinstance(command, Act):
            self.card = self.act(command, how | {"turn": self.fight().turn})

    def has_hit(self):
        return self.card.facts["stakes"]["is_due"]

    def act(self, command, how):
        who, action = self.cast[command.who], command.action
        targets = [self.cast[key] for key in command.targets]
        if action.healing:
            return actions.treat(
                self.gm, "", healer=who, remedy_id=action.key, targets=targets, **how
            )
        held = [w.key for w in self.fight().state[who.key].weapons if w.name == action.weapon]
        first, *others = (each.key for each in targets)
        attack = Attack(target=first, others=others, weapon="".join(held), skill=action.skill)
        return services.act(self.gm, "", character=who, action_key=action.key, attack=attack, **how)


@pytest.mark.parametrize(
    ("extended", "style", "heroes"),
    [(True, "laps", ["warden", "surgeon"]), (False, "single", ["mage", "scout"])],
)
def test_a_simulated_fight_replayed_through_the_site_ends_the_same(db, extended, style, heroes):
    table = Table(system="dedrel", extended=extended, round_style=style)
    stock_library(table.gm, "")
    for key in heroes:
        take_hero(table.gm, "", key=key)
    keys = dict(table.campaign.characters.values_list("name", "key"))
    lines = [Line(key=each.key) for each in table.campaign.characters.filter(is_npc=False)]
    lines += [
        Line(key=keys["Wolf"], copies=3, together=True),
        Line(key=keys["Sellsword"], copies=1),
    ]
    plans.prepare(table.gm, "", lines=lines)
    table.gm.campaign.refresh_from_db()
    plan = table.campaign.plans.get()
    forecast = forecasts.Forecast(
        table.gm.campaign, Outline(plan, Roster(table.gm)).parts, Tactic.SPREAD
    )
    game, replay = Game(forecast.matchup, RandomDice(3)), Replay(table, forecast, plan, 3)
    for command in game.commands():
        replay.make(command)
    site = replay.fight().state
    assert site.queue.round == game.state.queue.round > 1
    assert not all(game.standing)
    for key, simulated in game.state.combatants.items():
        played = site[replay.cast[key].key]
        assert (played.gauges, played.charges) == (simulated.gauges, simulated.charges)
