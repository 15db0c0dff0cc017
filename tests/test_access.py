"""Every route, as the GM, a player, another campaign's GM and a stranger."""

from copy import copy
from datetime import timedelta

import pytest
from django.contrib import messages
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from characters.dedrel.edits import Edits
from characters.dedrel.models import Effect
from characters.models import Item, Portrait
from characters.sheets.services.characters import edit_character
from dedrel_site.accounts.models import Link
from dedrel_site.campaigns import seats
from dedrel_site.campaigns.models import Campaign, Claim, Entry, SeatLink
from dedrel_site.notebook.markup import spot
from encounters.sessions.services import start_session
from encounters.table.talk import say
from tests.factories import GuestFactory, Table, client_of
from tests.fights import Fight
from tests.magic import make_caster
from tests.notebooks import Notebook, image_file
from tests.trading import Market

# A redirect may lead on after an action, back with a refusal, or to the sign-in page.
GOES_ON, REFUSED, SIGN_IN = "goes on", "refused", "sign in"
# route: (its arguments, what is posted or None, the statuses for the four roles)
SEATED, GM_ONLY = (200, 200, 404, 404), (200, 403, 404, 404)
SEATED_ACTION, GM_ACTION = (GOES_ON, GOES_ON, 404, 404), (GOES_ON, 403, 404, 404)
ANYONE, ANYONE_ACTION, SIGNED_IN = (200,) * 4, (GOES_ON,) * 4, (200, 200, 200, SIGN_IN)
SHEET, PAGE = ["campaign", "character"], ["campaign", "page"]
KEYS = {"seat", "claim", "entry", "character", "npc", "shelved", "check", "call", "fight", "attack"}
KEYS |= {"page", "deleted", "table_roll", "handout", "picture", "unseen", "speech", "clock", "plan"}
KEYS |= {"stash", "lot"}
ROUTES = {
    "health": ([], None, ANYONE),
    "progress": ([], None, ANYONE),
    "own_seat": (["campaign"], None, (GOES_ON, 200, 404, 404)),
    "ask_for_seat": (["campaign"], {}, (404,) * 4),
    "leave": (["campaign"], {}, (REFUSED, GOES_ON, 404, 404)),
    "set_language": ([], {"language": "ru"}, ANYONE_ACTION),
    "set_theme": ([], {"theme": "dark"}, ANYONE_ACTION),
    "sign_in": ([], None, ANYONE),
    "sign_out": ([], {}, ANYONE_ACTION),
    "sign_up": ([], None, (404,) * 4),
    "use_sign_in_link": (["sign_in_link"], None, ANYONE),
    "accept_invite": (["gm_invite"], None, (GOES_ON, 200, GOES_ON, 200)),
    "account": ([], None, SIGNED_IN),
    "device_link": ([], {}, SIGNED_IN),
    "server": ([], None, (403, 403, 403, SIGN_IN)),
    "internet": ([], None, (403, 403, 403, SIGN_IN)),
    "invite_gm": ([], {}, (403, 403, 403, SIGN_IN)),
    "set_address": ([], {"address": ""}, (403, 403, 403, SIGN_IN)),
    "backup": ([], {}, (403, 403, 403, SIGN_IN)),
    "import_campaign": ([], None, (200, 403, 200, SIGN_IN)),
    "files": (["campaign"], None, SEATED),
    "export_campaign": (["campaign"], None, GM_ONLY),
    "export_log_csv": (["campaign"], None, SEATED),
    "export_log_markdown": (["campaign"], None, SEATED),
    "export_roster": (["campaign"], None, SEATED),
    "export_character": (SHEET, None, SEATED),
    "import_characters": (["campaign"], None, GM_ONLY),
    "import_library": (["campaign"], None, GM_ONLY),
    "digest": (["campaign"], None, SEATED),
    "copy": (["campaign"], None, SEATED),
    "export_copy": (["campaign"], None, SEATED),
    "service_worker": ([], None, ANYONE),
    "home": ([], None, SIGNED_IN),
    "new_campaign": ([], None, (200, 403, 200, SIGN_IN)),
    "join": (["invite"], None, (GOES_ON, GOES_ON, 200, 200)),
    "claim": (["invite"], None, (GOES_ON, GOES_ON, 200, 200)),
    "take_seat": (["seat_link"], None, ANYONE),
    "demo": (["invite"], None, (404,) * 4),
    "campaign_title": (["campaign"], None, SEATED),
    "campaign_settings": (["campaign"], None, GM_ONLY),
    "presence": (["campaign"], None, SEATED),
    "people": (["campaign"], None, SEATED),
    "edit_seat": (["campaign", "seat"], None, GM_ONLY),
    "seat_link": (["campaign", "seat"], {}, GM_ONLY),
    "remove_seat": (["campaign", "seat"], {}, GM_ACTION),
    "renew_invite": (["campaign"], {}, GM_ACTION),
    "claims": (["campaign"], None, GM_ONLY),
    "answer_claim": (["campaign", "claim"], {"answer": "approve"}, GM_ACTION),
    "log_page": (["campaign"], None, SEATED),
    "undo": (["campaign", "entry"], {}, GM_ACTION),
    "stream": (["campaign"], None, SEATED),
    "new_character": (["campaign"], None, SEATED),
    "new_npc": (["campaign"], None, GM_ONLY),
    "edit_npc": (["campaign", "npc"], None, GM_ONLY),
    "edit_profile": (SHEET, None, SEATED),
    "set_standing": ([*SHEET, "standing"], {}, (GOES_ON, REFUSED, 404, 404)),
    "duplicate": (SHEET, {}, GM_ACTION),
    "portrait": ([*SHEET, "portrait"], None, SEATED),
    "build": (SHEET, None, SEATED),
    "grow": (SHEET, None, SEATED),
    "buy": ([*SHEET, "kind", "shelved"], {"price": 1}, SEATED_ACTION),
    "overrule": ([*SHEET, "problem"], {}, GM_ACTION),
    "gauge": ([*SHEET, "gauge"], None, SEATED),
    "note": (SHEET, None, SEATED),
    "gm_note": (SHEET, None, GM_ONLY),
    "sheet_history": (SHEET, None, SEATED),
    "print": (SHEET, None, SEATED),
    "add_part": ([*SHEET, "kind"], None, GM_ONLY),
    "edit_part": ([*SHEET, "kind", "part"], None, GM_ONLY),
    "step_part": ([*SHEET, "kind", "part", "step"], {}, SEATED_ACTION),
    "learn": (SHEET, None, SEATED),
    "build_spell": (SHEET, None, SEATED),
    "rebuild_spell": ([*SHEET, "spell"], None, SEATED),
    "use": ([*SHEET, "usable"], None, SEATED_ACTION),
    "sources": (["campaign"], None, GM_ONLY),
    "purse": (SHEET, None, SEATED),
    "give": ([*SHEET, "goods_kind", "goods"], None, SEATED),
    "stashes": (["campaign"], None, SEATED),
    "new_stash": (["campaign"], None, GM_ONLY),
    "stash": (["campaign", "stash"], None, SEATED),
    "edit_stash": (["campaign", "stash"], None, GM_ONLY),
    "remove_stash": (["campaign", "stash"], {}, GM_ACTION),
    "add_lot": (["campaign", "stash"], None, GM_ONLY),
    "edit_lot": (["campaign", "stash", "lot"], None, GM_ONLY),
    "award": (["campaign"], None, GM_ONLY),
    "library": (["campaign"], None, GM_ONLY),
    "copy_elsewhere": (["campaign"], {}, GM_ACTION),
    "add_library_part": (["campaign", "kind"], None, GM_ONLY),
    "edit_library_part": (["campaign", "kind", "shelved"], None, GM_ONLY),
    "step_library_part": (["campaign", "kind", "shelved", "step"], {}, GM_ACTION),
    "skills": (["campaign"], None, GM_ONLY),
    "hide_skill": (["campaign", "skill"], {}, GM_ACTION),
    "campaign_notes": (["campaign"], None, GM_ONLY),
    "edit_campaign_notes": (["campaign"], None, GM_ONLY),
    "notebook": (["campaign"], None, SEATED),
    "new_page": (["campaign"], None, SEATED),
    "rename_folder": (["campaign"], None, SEATED),
    "completions": (["campaign"], None, SEATED),
    "handouts": (["campaign"], None, SEATED),
    "deleted_pages": (["campaign"], None, SEATED),
    "import_notebook": (["campaign"], None, GM_ONLY),
    "export_notebook": (["campaign"], None, SEATED),
    "page": (PAGE, None, SEATED),
    "edit_page": (PAGE, None, SEATED),
    "versions": (PAGE, None, SEATED),
    "version": ([*PAGE, "version"], None, SEATED),
    "rename_page": (PAGE, None, GM_ONLY),
    "share_page": (PAGE, None, GM_ONLY),
    "delete_page": (PAGE, {}, GM_ACTION),
    "restore_page": (["campaign", "deleted"], {}, (GOES_ON, 404, 404, 404)),
    "erase_page": (["campaign", "deleted"], {}, (GOES_ON, 404, 404, 404)),
    "toggle_line": ([*PAGE, "task"], {}, SEATED_ACTION),
    "roll_table": ([*PAGE, "dice_table"], {}, SEATED_ACTION),
    "show_result": (["campaign", "table_roll"], {}, GM_ACTION),
    "show_page": (PAGE, None, GM_ONLY),
    "handout": (["campaign", "handout"], None, SEATED),
    "take_back": (["campaign", "handout"], {}, GM_ACTION),
    "pictures": (["campaign"], None, GM_ONLY),
    "upload_picture": (["campaign"], {}, SEATED_ACTION),
    "show_picture": (["campaign", "picture"], None, GM_ONLY),
    "delete_picture": (["campaign", "unseen"], {}, GM_ACTION),
    "picture": (["campaign", "picture", "size"], None, SEATED),
    "screen_picture": (["screen", "picture", "size"], None, ANYONE),
    "look": (["campaign"], None, GM_ONLY),
    "invite_cover": (["invite"], None, ANYONE),
    "screen_portrait": (["screen", "character", "portrait"], None, ANYONE),
    "scene": (["campaign"], None, GM_ONLY),
    "clear_screen": (["campaign"], {}, GM_ACTION),
    "table_head": (["campaign"], None, SEATED),
    "play": (["campaign"], {"played": "/r d6"}, SEATED_ACTION),
    "talk_options": (["campaign"], None, SEATED),
    "unread": (["campaign"], None, SEATED),
    "speaker": (["campaign", "speech"], None, SEATED),
    "story": (["campaign"], None, SEATED),
    "name_session": (["campaign", "number"], None, GM_ONLY),
    "write_recap": (["campaign", "number"], {}, GM_ACTION),
    "new_clock": (["campaign"], None, GM_ONLY),
    "edit_clock": (["campaign", "clock"], None, GM_ONLY),
    "tick": (["campaign", "clock"], {}, GM_ACTION),
    "remove_clock": (["campaign", "clock"], {}, GM_ACTION),
    "repeat": (["campaign"], {}, SEATED_ACTION),
    "call": (["campaign"], None, GM_ONLY),
    "call_for": (["campaign", "subject"], None, GM_ONLY),
    "covering": (["campaign"], None, SEATED),
    "search": (["campaign"], None, SEATED),
    "read_rule": (["campaign", "topic"], None, SEATED),
    "prompts": (["campaign"], None, SEATED),
    "manage_check": (["campaign", "check"], None, GM_ONLY),
    "rule": (["campaign", "check", "ruling"], {}, GM_ACTION),
    "answer": (["campaign", "call", "waiting"], None, SEATED),
    "offer_help": (["campaign", "call", "waiting", "helper"], {}, SEATED_ACTION),
    "reroll": (["campaign", "check", "rolled", "reroll", "character"], None, SEATED),
    "recap": (["campaign", "number"], None, SEATED),
    "start_session": (["campaign", "next_number"], {}, GM_ACTION),
    "end_session": (["campaign"], {}, GM_ACTION),
    "session_menu": (["campaign"], None, GM_ONLY),
    # The table here plays Dedrel, which has neither.
    "end_chapter": (["campaign"], {}, (404, 403, 404, 404)),
    "restore_point": (["campaign"], None, (404, 403, 404, 404)),
    "fight": (["campaign"], None, SEATED),
    "actors": (["campaign"], None, SEATED),
    "plans": (["campaign"], None, GM_ONLY),
    "go_on": (["campaign", "way"], {}, SEATED_ACTION),
    "roll_for_the_rest": (["campaign"], None, GM_ONLY),
    "initiative": (SHEET, None, SEATED),
    "act": ([*SHEET, "action"], None, SEATED),
    "attack_again": (SHEET, {}, SEATED_ACTION),
    "adjust_ap": (SHEET, {}, GM_ACTION),
    "new_fight": (["campaign"], None, GM_ONLY),
    "reinforce": (["campaign", "fight"], None, GM_ONLY),
    "start_fight": (["campaign", "fight"], {}, GM_ACTION),
    "end_fight": (["campaign", "fight"], {}, GM_ACTION),
    "order": (["campaign", "fight", "character", "order"], {}, GM_ACTION),
    "describe_plan": (["campaign", "plan"], None, GM_ONLY),
    "plan_loot": (["campaign", "plan"], {}, GM_ACTION),
    "forecast": (["campaign", "plan"], None, GM_ONLY),
    "suggest_count": (["campaign", "plan", "npc"], None, GM_ONLY),
    "set_initiative": (SHEET, None, GM_ONLY),
    "shoot": (["campaign", "npc", "part"], None, (404,) * 4),
    "stock_library": (["campaign"], {}, GM_ACTION),
    "heroes": (["campaign"], None, SEATED),
    "put_aside": (SHEET, {}, GM_ACTION),
    "stakes": (["campaign", "attack"], None, SEATED),
    "strike": (["campaign"], None, GM_ONLY),
    "afflict": (["campaign"], None, GM_ONLY),
    "heal": (SHEET, None, SEATED),
    "rest": (["campaign"], None, GM_ONLY),
    "screen_link": (["campaign"], None, GM_ONLY),
    "screen": (["screen"], None, ANYONE),
    "screen_stream": (["screen"], None, ANYONE),
    "history": (["campaign"], None, SEATED),
    "entry": (["campaign", "entry"], None, SEATED),
    "statistics": (["campaign"], None, SEATED),
    "reference": (["system"], None, ANYONE),
    "odds": (["system"], None, ANYONE),
    "table": (["campaign"], None, SEATED),
    "shortcuts": (["campaign"], None, SEATED),
    "manifest": ([], None, ANYONE),
    "party": (["campaign"], None, SEATED),
    "stage": (["campaign"], None, SEATED),
    "command": (["campaign"], {"command": "hello"}, SEATED_ACTION),
    "roll": (["campaign", "character", "subject"], {}, SEATED_ACTION),
}
QUERIES = dict.fromkeys(["go_on", "attack_again"], "?turn={turn}")


def route_names(resolver):
    for pattern in resolver.url_patterns:
        yield from route_names(pattern) if isinstance(pattern, URLResolver) else [pattern.name]


def test_every_route_is_listed():
    assert sorted(route_names(get_resolver())) == sorted(ROUTES)


def notebook_keys(table, npc):
    book, text = Notebook(table), "- [ ] Go\n\n| d4 | Who |\n|-|-|\n| 1-4 | Wolf |"
    page, deleted = book.page("Open", "Old", readers="*", readers_edit=True), book.page("Gone")
    book.write(table.ann, page, text)
    table.post(table.gm, "delete_page", deleted.key)
    picture, unseen = book.picture(), book.picture()
    for to in ("cover", "all"):
        table.post(table.gm, "show_picture", picture.key, to=to)
    spots = [spot(text.split("\n"), lines) for lines in (range(1), range(2, 5))]
    table.post(table.gm, "roll_table", page.key, spots[1])
    return {
        "table_roll": table.last_entry().key,
        "page": page.key,
        "version": page.versions.get().key,
        "deleted": deleted.key,
        "task": spots[0],
        "dice_table": spots[1],
        "handout": book.last_page().key,
        "picture": picture.key,
        "unseen": unseen.key,
        "size": "small",
        "speech": say(table.gm, "", text="Halt", speaker=npc.key).key,
        "clock": book.clock().key,
    }


def keys_at(table):
    hour, hero = (
        timedelta(hours=1),
        table.character(seat=table.ann, portrait=Portrait(image=b"image")),
    )
    seats.claim_seat(table.bo, GuestFactory())
    start_session(table.gm, "", number=1)
    table.post(table.gm, "award", characters=[hero.key], amount=1)
    archer, helper = (table.character(n, Edits(skills={"bows": 2}), seat=table.ann) for n in "AB")
    call = table.call([archer], subject="bows")
    npc = table.character(is_npc=True, portrait=Portrait(image=b"image"))
    fight = Fight(table, [hero, npc])
    fight.act(hero, "swing", target=npc.key)
    attack, check = table.last_entry(), table.roll(hero, "skill-bows")
    fight.go(), fight.go()
    table.configure(screen="on-the-wall")
    table.post(table.gm, "new_fight", later="", **{f"copies-{npc.key}": 2})
    market = Market(table, hero, helper)
    stash, spell = market.stash(), make_caster(table, hero)
    return notebook_keys(table, npc) | {
        "stash": stash.key,
        "spell": spell.key,
        "usable": spell.action_key,
        "lot": market.stock(stash).key,
        "goods_kind": "item",
        "goods": table.give(hero, Item).key,
        "plan": table.campaign.plans.get().key,
        "fight": fight.key,
        "turn": fight.loaded.turn,
        "attack": attack.key,
        "screen": "on-the-wall",
        "way": "pass_turn",
        "action": "swing",
        "order": "skip",
        "check": check.key,
        "rolled": check.facts["rolls"][0]["key"],
        "call": call.key,
        "waiting": call.facts["rolls"][0]["key"],
        "ruling": "close",
        "reroll": "luck",
        "number": 1,
        "next_number": 2,
        "helper": helper.key,
        "system": "dedrel",
        "campaign": table.campaign.key,
        "invite": table.campaign.invite,
        "seat": table.bo.key,
        "claim": Claim.objects.get(seat=table.bo).key,
        "character": hero.key,
        "npc": npc.key,
        "portrait": hero.portrait.key,
        "part": table.give(hero, Effect).key,
        "shelved": table.give(None, Effect, "For sale", price=1).key,
        "problem": table.sheet(hero).flaws[0].id,
        "kind": "effect",
        "step": "toggle",
        "standing": "absent",
        "gauge": "hp",
        "skill": "bows",
        "subject": "skill-stealth",
        "topic": "ladder",
        "entry": edit_character(table.gm, "", character=hero, profile={"name": "Renamed"}).key,
        "seat_link": SeatLink.issue(hour, seat=table.bo, issued_by=table.gm),
        "sign_in_link": Link.issue(hour, purpose="sign_in", user=table.bo.user),
        "gm_invite": Link.issue(hour, purpose="gm_invite"),
    }


@pytest.fixture(scope="module")
def stage(django_db_setup, django_db_blocker):
    """Set once, in a transaction that each test's own is inside."""
    with django_db_blocker.unblock(), transaction.atomic():
        table = Table(system="dedrel", extended=True)
        keys = keys_at(table)
        with django_db_blocker.block():
            yield table, keys
        transaction.set_rollback(True)


@pytest.fixture
def table(stage, db):
    fresh = copy(stage[0])
    fresh.campaign, fresh._clients = Campaign.objects.get(pk=fresh.campaign.pk), {}
    return fresh


@pytest.fixture
def keys(stage):
    return stage[1]


def outcome(response):
    if response.status_code != 302:
        return response.status_code
    if any(each.level == messages.ERROR for each in messages.get_messages(response.wsgi_request)):
        return REFUSED
    return SIGN_IN if response.url.startswith(f"{reverse('sign_in')}?next=") else GOES_ON


class EveryTime:
    """An upload that can be sent again."""

    name = "map.png"

    def __init__(self, file):
        self.read = file.getvalue


def ready_for(route, table, keys):
    """Do what an action needs done first, and return the keys and data that follow from that."""
    if route == "build":
        table.configure(editing="free")
    if route == "upload_picture":
        return {}, {"picture": EveryTime(image_file())}
    if route == "start_fight":
        table.post(table.gm, "end_fight", keys["fight"])
        table.post(table.gm, "new_fight", party=[keys["character"]], later="")
        return {"fight": table.campaign.plans.last().key}, {}
    if route == "copy_elsewhere":
        elsewhere = Table(table.gm.user, system="dedrel")
        return {}, {"to": elsewhere.campaign.key, "thing": keys["shelved"]}
    return {}, {}


@pytest.mark.parametrize("route", ROUTES)
def test_who_may(route, table, keys):
    arguments, data, expected = ROUTES[route]
    more_keys, more_data = ready_for(route, table, keys)
    keys, data = keys | more_keys, more_data or data
    url = reverse(route, args=[keys[name] for name in arguments]) + QUERIES.get(route, "").format(
        **keys
    )
    other_gm, outcomes = client_of(Table(system="ddr").gm.user), []
    for client in [table.client(table.gm), table.client(table.ann), other_gm, Client()]:
        # Each finds the action still there to be done.
        with transaction.atomic():
            entries = Entry.objects.count()
            outcomes.append(outcome(client.get(url) if data is None else client.post(url, data)))
            if outcomes[-1] in (403, 404):
                assert client.post(url, data or {}).status_code in (outcomes[-1], 405)
            if outcomes[-1] not in (200, GOES_ON):
                assert Entry.objects.count() == entries
            transaction.set_rollback(True)
    assert tuple(outcomes) == expected


@pytest.mark.parametrize(
    "route", [r for r, (a, *_) in ROUTES.items() if KEYS & {*a} and "campaign" in a]
)
def test_a_key_works_only_in_its_own_campaign(route, table, keys):
    arguments, data, _statuses = ROUTES[route]
    other = Table(system="dedrel", extended=True)
    keys = keys | {"campaign": other.campaign.key}
    url, revision = reverse(route, args=[keys[name] for name in arguments]), table.revision()
    response = other.client(other.gm).post(url, data or {}, follow=True)
    response = other.client(other.gm).get(url) if response.status_code == 405 else response
    assert response.status_code == 404 or 'class="notice error"' in response.text.split("<templ")[0]
    assert table.revision() == revision


@pytest.mark.parametrize("route", [r for r, (_, data, _) in ROUTES.items() if data is not None])
def test_an_action_needs_a_post_with_a_csrf_token(route, table, keys):
    arguments, data, _statuses = ROUTES[route]
    url, revision = reverse(route, args=[keys[name] for name in arguments]), table.revision()
    client = Client(enforce_csrf_checks=True)
    client.force_login(table.gm.user)
    assert client.post(url, data).status_code == 403
    client.get(url, data)
    assert table.revision() == revision


@pytest.mark.parametrize(
    "route", [r for r, (a, *_) in ROUTES.items() if {"character", "waiting"} & {*a}]
)
def test_another_player_gets_only_the_portrait(route, table, keys):
    arguments, data, _statuses = ROUTES[route]
    url, bo = reverse(route, args=[keys[name] for name in arguments]), table.client(table.bo)
    response = bo.get(url) if data is None else bo.post(url, data)
    assert response.status_code == (200 if route.endswith("portrait") else 403)
