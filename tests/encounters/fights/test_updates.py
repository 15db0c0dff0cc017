"""An update costs as much as what changed, and not as much as what is on the page."""

from dataclasses import replace

import pytest

from characters.sheets.access import character_of, characters_of
from characters.sheets.games import combatant_of
from dedrel_site.campaigns.models import Campaign
from dedrel_site.live.news import read_news
from encounters.fights.tracker import Tracker
from tests.fights import Fight
from tests.streams import OpenPage, OpenStream, events_of, ticket


@pytest.fixture
def rats(table):
    return [table.character(f"Rat {n}", is_npc=True) for n in range(8)]


@pytest.fixture
def hero(table):
    return table.character(seat=table.ann)


@pytest.fixture
def fight(table, rats, hero):
    return Fight(table, [*rats, hero], [9] * 8 + [2])


def places(*characters):
    return {f"place-{each.key}" for each in characters}


def test_a_turn_sends_its_few_rows_first_and_the_card_after_them(table, fight, hero):
    order = [fight.loaded.characters[place.key] for place in fight.loaded.state.queue.places]
    stream = OpenStream(table, table.ann)
    fight.go()
    first, second = stream.read()
    assert first.keys() == {"slots"}
    assert first["slots"].keys() == {"queue", "fight-top"}
    assert first["slots"]["queue"].keys() == {"pieces"}
    assert first["slots"]["queue"]["pieces"].keys() == places(*order[:3])
    assert (len(second["cards"]), second["cursor"]) == (1, table.revision())


def test_a_poll_and_a_new_stream_get_the_whole_queue_at_once(table, fight, rats, hero):
    poll = replace(ticket(table.ann, table.revision()), wait=15)
    fight.go()
    [event] = events_of(*read_news([poll]))
    assert {*event["slots"]["queue"]["order"]} == places(*rats, hero)
    assert len(event["cards"]) == 1


def test_a_turn_between_others_has_only_the_gm_fetch_anything(table, fight):
    gm, ann, bo = (OpenPage(table, seat) for seat in (table.gm, table.ann, table.bo))
    fight.go()
    assert (gm.follow(), ann.follow(), bo.follow()) == ([table.url("actors")], [], [])


def test_damage_sends_one_row_and_no_sheet_is_read_again(table, fight, rats, request):
    fight.order(rats[0], "show_health")
    stream = OpenStream(table, table.bo)
    fight.strike(rats[0], "3")
    with request.getfixturevalue("django_assert_max_num_queries")(8) as queries:
        events = stream.read()
    assert events[0]["slots"].keys() == {"queue"}
    assert events[0]["slots"]["queue"]["pieces"].keys() == places(rats[0])
    assert not [each for each in queries if "dedrel_attribute" in each["sql"]]


def test_a_hidden_npc_is_no_piece_and_its_coming_and_going_is_an_order(table, fight, rats):
    stream = OpenStream(table, table.ann)
    fight.order(rats[5], "hide")
    stream.read()
    assert rats[5].key not in str(stream.slots)
    fight.strike(rats[5], "3")
    assert stream.read() == []
    fight.order(rats[5], "reveal")
    assert stream.read()[0]["slots"]["queue"]["pieces"].keys() == places(rats[5])


def test_streams_in_two_languages_each_get_their_own(table, fight):
    cursor = table.revision()
    fight.go()
    english, russian = read_news([ticket(table.bo, cursor, each) for each in ("en", "ru")])
    assert ("Round 1" in english.data.decode(), "Раунд 1" in russian.data.decode()) == (True, True)


def test_only_the_gm_is_sent_the_coming_panel_and_only_if_no_dice_decide_it(table):
    cast = [table.character(name, seat=table.ann) for name in ("Thief", "Monk")]
    fight = Fight(table, cast)
    page = table.get(table.gm, "actors").text
    assert (f"actor-{cast[1].key}" in page, fight.now) == (True, (1, "Thief"))
    assert "coming" not in table.get(table.ann, "actors").text
    fight.go()
    assert f'data-turn="{fight.loaded.turn}"' in page
    for each in cast:
        fight.afflict(each, "poisoned")
    assert "coming" not in table.get(table.gm, "actors").text


def test_a_request_from_before_a_change_leaves_nothing_wrong_in_the_cache(table, hero):
    def loaded():
        return character_of(Campaign.objects.get(pk=table.campaign.pk), hero.key)

    slow = loaded()
    table.configure(wounds=False)
    loaded()
    assert (combatant_of(slow).takes_wounds, combatant_of(loaded()).takes_wounds) == (True, False)


def test_a_fight_that_starts_during_a_reading_shows_nobody_whom_it_hides(table, rats, hero):
    table.post(table.gm, "new_fight", party=[hero.key], npcs=[rats[0].key], later="")
    plan = table.campaign.plans.get()
    table.post(table.gm, "order", plan.key, rats[0].key, "hide")
    before = Campaign.objects.get(pk=table.campaign.pk)
    assert characters_of(before, [hero.key, rats[0].key])[rats[0].key].is_public
    table.post(table.gm, "start_fight", plan.key)
    assert {piece.id for piece in Tracker(before).queue(table.ann)} == places(hero)


def test_the_gms_page_stays_current_after_a_fight_and_for_the_coming_panel(table, fight, hero):
    gm = OpenPage(table, table.gm)
    fight.strike(fight.loaded.characters[fight.loaded.state.queue.up_next.key], "3")
    gm.assert_current()
    table.post(table.gm, "end_fight", fight.key)
    for step in (lambda: table.roll(hero, "skill-bows"), fight.undo):
        step()
        gm.assert_current()


def test_searching_who_may_rest_finds_nobody_in_the_fight(table, fight, rats):
    idle = table.character("Rat at home", is_npc=True)
    found = table.get(table.gm, "rest", find="rat").text
    assert (idle.key in found, rats[0].key in found) == (True, False)
