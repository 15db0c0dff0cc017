from dataclasses import replace

import pytest
from django.utils import translation

from characters.ddr import edits as ddr
from characters.dedrel.models import Armour, Weapon
from characters.library.starter import stock_library, take_hero
from characters.sheets.games import combatant_of, game_of
from characters.sheets.roster import awaiting_gm
from rules.dedrel.simulation import Game, Matchup, simulate
from rules.dice import RandomDice
from tests.factories import Table
from tests.pages import words

GAMES = [{"system": "dedrel", "extended": True}, {"system": "dedrel"}, {"system": "ddr"}]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", GAMES)
def test_the_four_heroes_are_legal(db, game, language):
    table = Table(**game)
    with translation.override(language):
        for key in game_of(table.campaign).heroes(table.campaign):
            take_hero(table.gm, "", key=key)
    flaws = {each.name: table.sheet(each).flaws for each in table.campaign.characters.all()}
    assert flaws == dict.fromkeys(flaws, [])  # noqa: RUF024 - it is only compared
    assert len(flaws) == 4


@pytest.mark.parametrize(("game", "count"), list(zip(GAMES, [12, 12, 8], strict=True)))
def test_the_library_is_stocked_once_with_armed_npcs(db, game, count):
    table = Table(**game)
    stock_library(table.gm, ""), stock_library(table.gm, "")
    npcs = [combatant_of(each) for each in table.campaign.characters.filter(in_library=True)]
    assert len(npcs) == count
    assert all(each.weapons or each.actions for each in npcs)


def test_the_gear_is_marked_as_ours(table):
    stock_library(table.gm, "")
    gear = [model.objects.filter(library=table.campaign) for model in (Weapon, Armour)]
    assert [each.filter(description__contains="Shirma’s own").count() for each in gear] == [12, 6]


def test_a_player_looks_at_the_free_heroes_and_takes_one(table):
    free = table.character("Wanderer")
    table.submit(table.gm, "gm_note", free.key, text="A spy")
    shown = words(table.get(table.ann, "heroes"))
    assert ("Wanderer" in shown, "Brana Oakhand" in shown, "A spy" in shown) == (True, True, False)
    take_hero(table.ann, "", key=free.key)
    assert table.sheet(free).character.seat == table.ann
    assert "just taken" in words(table.post(table.bo, "heroes", htmx=True, hero=free.key))
    assert "already" in words(table.post(table.ann, "heroes", htmx=True, hero="warden"))


def test_one_form_makes_a_whole_stat_block(table):
    attacks = "Sabre, bladed 5, 1d6+2\nTorch; blunt; 1d4 heat"
    table.submit(table.gm, "new_npc", name="Bandit", folder="Road", attacks=attacks, armour=2)
    bandit = table.campaign.characters.get()
    made = combatant_of(bandit)
    found = [(each.name, each.damage.formula, each.damage.kind) for each in made.weapons]
    assert found == [("Sabre", "1d6+2", "slashing"), ("Torch", "1d4", "heat")]
    assert (made.skills["bladed_weapons"], bandit.folder, len(made.armour)) == (5, "Road", 1)


def test_an_attack_that_cannot_be_read_is_quoted_with_the_cause(table):
    reply = table.submit(table.gm, "new_npc", name="Bandit", attacks="Sabre, fencing 5, 1d6")
    assert "“Sabre, fencing 5, 1d6”: There is no skill “fencing”." in words(reply)


def test_a_folder_is_the_gms_alone(table):
    table.character("Miller", is_npc=True, folder="Traitors")
    assert "Traitors" in table.get(table.gm, "party", find="trait").text
    assert "Miller" not in table.get(table.ann, "party", find="trait").text
    assert not any("Traitors" in each for each in table.all_sent_to(table.ann))


def test_the_gm_is_prompted_for_a_proposed_aspect(ddr_table):
    table = ddr_table
    hero = table.character("Hero", ddr.Edits(points={"pistols": 20}), seat=table.ann)
    table.submit(
        table.ann, "add_part", hero.key, "aspect", name="luck", skill="pistols", proposed=1
    )
    assert "Hero is waiting for your approval" in words(table.get(table.gm, "prompts"))
    assert "approval" not in words(table.get(table.bo, "prompts"))


def test_the_gm_is_prompted_for_a_draft_that_cannot_be_finished(table):
    hero = table.character(seat=table.ann, is_draft=True)
    table.submit(
        table.ann,
        "build",
        hero.key,
        attribute__str=5,
        attribute__dex=5,
        attribute__con=5,
        attribute__rea=5,
        finish="",
    )
    assert awaiting_gm(table.campaign) == [hero]
    table.post(table.gm, "put_aside", hero.key)
    assert awaiting_gm(table.campaign) == []


@pytest.mark.parametrize(
    ("name", "count", "verdict"),
    [("Rabble", 4, "easy"), ("Oathless knight", 1, "hard"), ("Marsh wyrm", 2, "deadly")],
)
def test_the_npcs_run_from_easy_to_deadly_for_the_ready_made_party(table, name, count, verdict):
    stock_library(table.gm, "")
    for key in game_of(table.campaign).heroes(table.campaign):
        take_hero(table.gm, "", key=key)
    heroes = [combatant_of(each) for each in table.campaign.characters.filter(is_npc=False)]
    npc = combatant_of(table.campaign.characters.get(name=name))
    matchup = Matchup(heroes, enemies=[[npc.fresh(f"foe{n}") for n in range(count)]])
    assert simulate(matchup, range(30)).verdict == verdict


def test_the_starter_set_is_offered_until_it_is_taken(table):
    def is_offered():
        return b'id="starter"' in table.client(table.gm).get(table.url("library")).content

    assert is_offered()
    with translation.override("ru"):
        stock_library(table.gm, "")
    assert not is_offered()


def test_nothing_that_a_combatant_caches_goes_stale_in_a_fight(db):
    table = Table(system="dedrel", extended=True)
    stock_library(table.gm, "")
    for key in game_of(table.campaign).heroes(table.campaign):
        take_hero(table.gm, "", key=key)
    everyone = table.campaign.characters.all()
    heroes = [combatant_of(each) for each in everyone if not each.is_npc]
    foes = [[combatant_of(each)] for each in everyone if each.is_npc]
    game, compared = Game(Matchup(heroes, enemies=foes[:8]), RandomDice(1)), set()
    for _command in game.commands():
        for each in [*game.state.combatants.values(), game.state.queue]:
            fresh = replace(each)
            cached = vars(each).keys() - vars(fresh).keys()
            assert {n: vars(each)[n] for n in cached} == {n: getattr(fresh, n) for n in cached}
            compared |= cached
    assert {"health", "derived", "is_down", "_indexes"} <= compared
