import pytest
from django.test import Client
from django.urls import reverse

from characters.dedrel.models import Effect, Weapon
from dedrel_site.campaigns import log
from dedrel_site.live.hub import Ticket
from dedrel_site.live.news import read_news
from tests.fights import Fight
from tests.pages import words
from tests.streams import events_of


def screen_url(table, route="screen"):
    table.campaign.refresh_from_db()
    return reverse(route, args=[table.campaign.screen])


def everything_public(table):
    pages = [table.get(table.ann, route).text for route in ("fight", "prompts", "history")]
    attack = table.get(table.ann, "act", table.ann.characters.get().key, "swing").text
    return "".join(
        [*table.all_sent_to(table.ann), *pages, attack, Client().get(screen_url(table)).text]
    )


def test_a_hidden_npc_and_a_secret_effect_leave_no_trace(table, cast):
    thief, _monk, ogre = cast
    table.post(table.gm, "screen_link")
    lurker = table.character("Lurker", is_npc=True, is_hidden=True)
    table.give(thief, Effect, "Hexed", value=-3, is_secret=True)
    fight = Fight(table, [thief, ogre], [9, 2])
    fight.post(table.gm, "reinforce", fight.key, npcs=[lurker.key], hidden="on")
    fight.afflict(ogre, "poisoned", is_secret="on")
    fight.afflict(thief, name="Dazzled", duration="turn_end", anchor=lurker.key)
    for _ in range(9):
        sent = everything_public(table)
        assert [
            w for w in ("Lurker", lurker.key, "Hexed", "Poisoned", fight.key) if w in sent
        ] == []
        fight.go()
    assert "Lurker" in fight.panel(table.gm)
    fight.order(lurker, "reveal")
    assert "Lurker" in fight.panel(table.ann)


def test_a_hidden_npcs_moves_send_players_nothing(table, cast):
    lurkers = [table.character(name, is_npc=True) for name in ("One", "Two")]
    fight = Fight(table, [*lurkers, cast[0]], hidden=True)
    assert "Round 1 next: Thief" in fight.panel(table.ann)
    since = table.revision()
    fight.act(lurkers[0], "move"), fight.strike(lurkers[1], "3"), fight.go()
    assert "news" not in table.get(table.ann, "stream", cursor=since).text


def test_an_unseen_attacker_has_no_name_or_weapon(table, cast, throw):
    lurker = table.character("Lurker", is_npc=True)
    table.give(lurker, Weapon, "Garrotte", skill="exotic_weapons", damage="1d4")
    fight = Fight(table, [lurker, cast[0]], hidden=True)
    throw(9), fight.act(lurker, "swing", target=cast[0].key, overrule="on")
    assert "Someone Exotic Weapons → Thief" in fight.card(table.ann)
    assert not any("Garrotte" in each or "Lurker" in each for each in table.all_sent_to(table.ann))
    assert "Choose a target" in fight.act(cast[0], "swing", target=lurker.key)


def test_a_secret_change_to_a_defence_shows_only_in_the_verdict(table, fight, cast, throw):
    table.give(cast[0], Effect, "Cursed", value=-4, target="value:defence", is_secret=True)
    fight.go(), fight.go(), throw(6)
    fight.act(cast[2], "bash", target=cast[0].key)
    assert "Hit 8 vs DC 7" in fight.card()
    assert "Hit 8 vs DC 11" in fight.card(table.ann)


def test_a_refusal_does_not_name_a_secret_condition(table, fight, cast):
    fight.afflict(cast[0], "stunned", is_secret="on"), fight.act(cast[0], "move")
    assert fight.act(cast[0], "move") == "That is not possible now. Ask the GM."


def test_npc_health_is_a_word_until_the_gm_shows_it(table, fight, cast):
    since = table.revision()
    table.post(table.gm, "gauge", cast[2].key, "hp", amount="-13")
    assert "appearance" in table.get(table.ann, "stream", cursor=since).text
    assert "Ogre badly hurt" in fight.panel(table.ann)
    fight.order(cast[2], "show_health")
    assert "Ogre HP 12/25" in fight.panel(table.ann)


@pytest.mark.parametrize("way", [{}, {"revoke": ""}])
def test_the_table_screen_shows_what_is_public_until_its_link_changes(table, fight, cast, way):
    table.post(table.gm, "screen_link")
    page, stream = screen_url(table), screen_url(table, "screen_stream")
    ticket = Ticket(
        table.campaign.pk, 0, None, False, "en", table.revision(), table.campaign.screen
    )
    table.roll(cast[0], "skill-bows"), table.roll(cast[0], "skill-stealth", visibility="private")
    shown = words(Client().get(page))
    assert ("Turn: Thief" in shown, "Bows" in shown, "Stealth" in shown) == (True, True, False)
    [news] = events_of(*read_news([ticket]))
    assert (news["cards"], "log-check" in news["signals"]) == ([], True)
    table.post(table.gm, "screen_link", **way)
    assert [Client().get(url).status_code for url in (page, stream)] == [404, 404]
    assert read_news([ticket]) == [None]


def test_a_secret_line_of_a_public_card_is_marked_for_the_gm(table, cast):
    thief, _monk, ogre = cast
    lurker = table.character("Lurker", is_npc=True, is_hidden=True)
    table.post(table.gm, "strike", formula="3", targets=[thief.key, lurker.key, ogre.key])
    gm, ann = (words(log.card(table.last_entry(), seat).html()) for seat in (table.gm, table.ann))
    assert "secret Lurker: damage 3" in gm
    assert (gm.count("secret"), ann.count("secret")) == (1, 0)
