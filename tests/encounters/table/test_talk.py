import pytest

from characters.models import Portrait
from encounters.models import Roll
from tests.pages import words


def hears(table, seat, text):
    return {text in each for each in table.all_sent_to(seat)}


@pytest.mark.parametrize("start", ["/w Ann", "/ш ann:", ".ц Ann", "/w Пёс", "/w пес барбос"])
def test_a_whisper_reaches_its_player_alone(table, start):
    table.character("Пёс Барбос", seat=table.ann)
    table.post(table.gm, "command", command=f"{start} Psst")
    assert table.last_entry().facts["text"] == "Psst"
    assert (hears(table, table.ann, "Psst"), hears(table, table.bo, "Psst")) == ({True}, {False})


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("/w Nobody Psst", "nobody here"),
        ("/w gm", "no message"),
        ("/w Bo Psst", "only to the GM"),
        ("Hi /w gm Psst", "must start"),
    ],
)
def test_a_whisper_that_cannot_go_is_not_said_aloud(table, command, message):
    revision = table.revision()
    assert message in words(table.post(table.ann, "command", command=command, htmx=True))
    assert table.revision() == revision


def test_a_whisper_is_marked_until_it_is_read(table):
    table.post(table.ann, "command", command="Psst", to="gm")
    marks = [words(table.get(seat, "table_head")) for seat in (table.gm, table.ann, table.bo)]
    assert marks == ["1 unread whisper", "", ""]
    table.submit(table.gm, "unread")
    assert words(table.get(table.gm, "table_head")) == ""


def test_the_gm_speaks_as_an_npc_with_its_face(table):
    npc = table.character("Old Crow", is_npc=True, is_hidden=True, portrait=Portrait(image=b"face"))
    table.post(table.gm, "command", command="/as old crow *Caw*")
    entry = table.last_entry()
    assert hears(table, table.ann, "<em>Caw</em>") == hears(table, table.ann, "Old Crow") == {True}
    assert table.get(table.ann, "speaker", entry.key).content == b"face"
    table.post(table.ann, "command", command="Caw", speaker=npc.key)
    assert table.last_entry() == entry


def test_chat_that_was_written_as_plain_text_stays_so(table):
    table.fill_log(1)
    table.campaign.entries.filter(kind="chat").update(facts={"text": "2*3*4"})
    assert "2*3*4" in table.get(table.ann, "table").text


@pytest.mark.parametrize("typed", ["Cat, Old Dog stealth 12", "stealth 12 @cat @Old"])
def test_a_check_names_who_rolls(table, typed):
    for name in ("Cat", "Old Dog", "Hen"):
        table.character(name, seat=table.ann)
    table.post(table.gm, "command", command=f"/check {typed}")
    assert sorted((r.name, r.of.difficulty) for r in Roll.objects.all()) == [
        ("Cat", 12),
        ("Old Dog", 12),
    ]


@pytest.mark.parametrize(
    ("typed", "to", "text"),
    [("Ann, Bo is lying", ["Ann"], "Bo is lying"), ("Ann, Bo: run", ["Ann", "Bo"], "run")],
)
def test_only_a_colon_makes_a_list_of_recipients(table, typed, to, text):
    table.post(table.gm, "command", command=f"/w {typed}")
    assert table.last_entry().facts == {"text": text, "to": to}


def test_dice_under_a_whisper_reach_its_recipient_alone(table):
    table.post(table.gm, "command", command="/r 1d6 poison", to=[table.ann.key])
    table.post(table.gm, "command", command="/gr 1d6 ambush", to=[table.ann.key])
    ann, bo = (" ".join(table.all_sent_to(seat)) for seat in (table.ann, table.bo))
    assert ("poison" in ann, "ambush" in ann, "poison" in bo) == (True, False, False)


def test_a_whisper_to_a_hero_with_no_player_says_so(table):
    table.character("Magpie Grey")
    table.character("Badger", seat=table.bo)
    table.post(table.gm, "remove_seat", table.bo.key)
    revision = table.revision()
    for typed, name in (
        ("magpie", "Magpie Grey"),
        ("Badger", "Badger"),
        ("Ann, Badger:", "Badger"),
    ):
        reply = table.post(table.gm, "command", htmx=True, command=f"/w {typed} Duck")
        assert f"“{name}” has no player" in reply.text
    assert table.revision() == revision
    table.character("Ann")
    table.post(table.gm, "command", command="/w Ann Duck")
    assert table.ann.unread.count() == 1
