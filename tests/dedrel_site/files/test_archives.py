import csv
import io
import json
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.dedrel.models import Ability, Effect, MagicItem
from characters.sheets.games import game_of
from characters.sheets.services.base import values_of
from characters.sheets.services.characters import write_note
from dedrel_site.campaigns.models import Campaign
from dedrel_site.files.archives.reading import import_campaign
from dedrel_site.files.archives.sections import SECTIONS, TRIALS
from dedrel_site.files.archives.writing import archive_of
from encounters.ddr import demo as ddr
from encounters.dedrel import demo as dedrel
from encounters.fights.loading import LoadedFight
from encounters.fights.services import turns
from encounters.plans import services as plans
from encounters.sessions.services import start_session
from encounters.table import talk
from rules import Refusal
from rules.dice import RandomDice
from tests.factories import HostFactory, client_of
from tests.files import saved
from tests.magic import make_caster
from tests.mangling import mangled_bytes, mangled_tree
from tests.pages import words


def contents(data):
    archive = ZipFile(io.BytesIO(data))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def zipped(files):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


def exported(seat):
    return b"".join(archive_of(seat.campaign))


def imported(data):
    return import_campaign(HostFactory(), "", file=io.BytesIO(data))


def in_a_fight(game):
    gm = game.build()
    plans.start(gm, "", key=gm.campaign.plans.get().key, dice=RandomDice(1))
    return gm


@pytest.mark.parametrize("game", [dedrel, ddr])
def test_export_import_export_is_equal_and_the_fight_goes_on(db, game):
    gm = in_a_fight(game)
    heir = imported(first := exported(gm))
    assert contents(exported(heir)) == contents(first)
    scenes = []
    for seat in (gm, heir):
        turns.go_on(
            seat, "", way="next", turn=LoadedFight.running(seat.campaign).turn, dice=RandomDice(2)
        )
        scenes.append(LoadedFight.running(seat.campaign).state.queue)
    assert scenes[0] == scenes[1]
    assert not heir.campaign.seats.exclude(pk=heir.pk).exclude(user=None).exists()


def test_magic_talents_and_every_ready_made_part_come_back(table):
    hero = table.character(seat=table.ann)
    spell = make_caster(table, hero)
    table.give(hero, MagicItem, "Scroll", kind="scroll", ability={"name": "Flash", "ap": 1})
    table.submit(table.gm, "sources", pyromancy="abundant")
    for kind in game_of(table.campaign).parts:
        for preset in kind.presets().values():
            table.give(None, kind.model, **values_of(preset))
    table.campaign.refresh_from_db()
    heir = imported(first := b"".join(archive_of(table.campaign)))
    assert contents(exported(heir)) == contents(first)
    assert heir.campaign.sources["pyromancy"] == "abundant"
    assert Ability.objects.get(character__campaign=heir.campaign).spell == spell.spell


def test_every_table_of_a_campaign_is_in_the_archive():
    ours = {m for m in apps.get_models() if not m.__module__.startswith("django")}
    left_out = sorted(model.__name__ for model in ours - SECTIONS.keys())
    expected = "Campaign Claim Link Mark RowChange SeatLink Site StagedRows Term User"
    assert " ".join(left_out) == expected


def test_it_holds_no_credentials(table):
    table.post(table.gm, "screen_link", open="")
    campaign, text = Campaign.objects.get(), "".join(contents(exported(table.gm)).values())
    assert campaign.screen
    for secret in (campaign.invite, campaign.screen, campaign.key, table.gm.user.password):
        assert secret not in text


def test_sending_it_twice_makes_one_campaign_whose_seats_can_be_claimed(table):
    data, client = exported(table.gm), client_of(HostFactory())
    for _ in range(2):
        client.post("/import/", {"archive": SimpleUploadedFile("a.zip", data), "action_key": "k"})
    twin = Campaign.objects.exclude(pk=table.campaign.pk).get()
    assert "Ann" in words(client_of(HostFactory()).get(f"/join/{twin.invite}/"))


@pytest.mark.parametrize(
    ("file", "old", "new", "code"),
    [
        ("manifest.json", '"version": 2', '"version": 3', "newer_file"),
        ("manifest.json", '"seats"', '"maps": 0, "seats"', "newer_file"),
        ("manifest.json", "shirma-campaign", "other", "not_an_archive"),
        ("entries.jsonl", '"seat",1', '"seat",2', "newer_file"),
        ("entries.jsonl", ",1,1,", ",2,2,", "archive_damaged"),
        ("manifest.json", '"notes": 0', '"notes": 1', "archive_damaged"),
        ("seats.jsonl", "[0,", "[5,", "archive_damaged"),
        ("items.jsonl", '["', " " * 200 * 2**20, "archive_too_large"),
    ],
    ids=lambda value: value[:16],
)
def test_a_refused_archive_leaves_nothing(table, file, old, new, code):
    files = contents(exported(table.gm))
    assert old in files[file]
    with pytest.raises(Refusal, match=code):
        imported(zipped(files | {file: files[file].replace(old, new, 1)}))
    assert Campaign.objects.count() == 1


@pytest.mark.slow
def test_damaged_archives(db):
    whole, random, refused = exported(in_a_fight(dedrel)), Random(1), 0
    files = {name: text for name, text in contents(whole).items() if text.count("\n") > 1}
    for _ in range(60):
        name = random.choice(sorted(files))
        lines = [files[name]] if name == "manifest.json" else files[name].splitlines()
        at = random.randrange(len(lines))
        lines[at] = json.dumps(mangled_tree(json.loads(lines[at]), random))
        for data in (
            zipped(contents(whole) | {name: "\n".join(lines)}),
            mangled_bytes(whole, random),
        ):
            try:
                imported(data)
            except Refusal:
                refused += 1
    assert 60 < refused == 121 - Campaign.objects.count()


def test_the_log_as_files_has_what_the_seat_sees_and_text_stays_text(table, throw):
    throw(4, 5)
    talk.say(table.ann, "", text="# <b>hi</b> [a](b)")
    table.post(table.gm, "command", command="/gr d6 ambush")
    table.post(table.seat("=SUM(A1)"), "command", command="/r d6+1")
    rows = list(csv.reader(io.StringIO(saved(table.get(table.bo, "export_log_csv")).decode())))
    assert [rows[-1][2], rows[-1][6]] == ["'=SUM(A1)", "'=SUM(A1) — 1d6+1\n[d6: 5] + 1 = 6"]
    text = saved(table.get(table.bo, "export_log_markdown")).decode()
    assert r"\# \<b\>hi\</b\> \[a\](b)" in text
    assert "ambush" not in f"{rows} {text}"
    assert "ambush" in saved(table.get(table.gm, "export_log_markdown")).decode()


def test_the_page_for_the_chat_stands_alone_and_has_no_secrets(table, throw):
    hero, spy = (
        table.character("Magpie", seat=table.ann),
        table.character("Spy", is_npc=True, is_hidden=True),
    )
    table.give(hero, Effect, "Curse", is_secret=True), table.give(hero, Effect, "Keen eyes")
    write_note(table.ann, "", character=hero, text="My plan", secret=False)
    start_session(table.gm, "", number=1), throw(10, 3, 10, 3)
    table.roll(hero, "skill-bows", comment="at the bell")
    table.roll(spy, "skill-bows", visibility="secret", comment="from the dark")
    page = saved(table.get(table.gm, "digest")).decode()
    assert all(text in page for text in ("Keen eyes", "at the bell", "--accent"))
    for text in ("Curse", "My plan", "Spy", "from the dark", 'href="/', "src=", "<script"):
        assert text not in page


def test_the_importer_gets_a_seat_that_a_trial_has_already_read(table):
    TRIALS.append(lambda seat: seat.campaign.active_seats())
    try:
        founder = imported(exported(table.gm))
    finally:
        TRIALS.pop()
    assert client_of(founder.user).get(founder.campaign.get_absolute_url()).status_code == 200
