import pytest

from characters.belongings.services import remove_part
from characters.dedrel.edits import Edits
from characters.dedrel.models import Attribute, Basics, Skill, Specialization
from characters.models import Character
from characters.sheets.services.characters import edit_character
from characters.sheets.services.health import adjust_gauge
from dedrel_site.campaigns.undo import undo
from encounters.table.talk import say
from tests.pages import words
from tests.rules.helpers import faces, refused


@pytest.fixture
def hero(table):
    hero = table.character(sheet=Edits(skills={"stealth": 3}), seat=table.ann)
    table.give(hero, Specialization, "rooftops", skill="stealth")
    return hero


@pytest.fixture
def edit(table, hero):
    def save(profile=None, **sheet):
        return edit_character(table.gm, "", character=hero, profile=profile, sheet=Edits(**sheet))

    return save


def rows():
    models = (Character, Basics, Attribute, Skill, Specialization)
    return [list(model.objects.order_by("pk").values()) for model in models]


def test_undo_restores_changed_created_and_deleted_rows_exactly(table, hero, edit):
    before = rows()
    entries = [
        edit({"name": "Villain", "seat": table.bo}, attributes={"con": 0}, skills={"bows": 2}),
        remove_part(table.gm, "", part=Specialization.objects.get()),
        adjust_gauge(table.gm, "", character=hero, gauge="hp", typed="-4.9", dice=faces()),
    ]
    assert rows() != before
    for entry in reversed(entries):
        undo(table.gm, "", entry=entry)
    assert rows() == before


def test_the_entry_is_struck_out_for_everyone_who_saw_it(table, edit):
    entry = edit(attributes={"con": 4})
    cursor = table.revision()
    assert table.url("undo", entry.key) in table.get(table.gm, "log_page").text
    table.post(table.gm, "undo", entry.key)
    page, history, stream = table.all_sent_to(table.ann, since=cursor)
    assert "Gwen undoes: Hero — Constitution: 1 → 4" in words(history)
    assert " struck" in page
    assert " struck" in stream
    assert '"characters"' in stream
    assert table.url("undo", entry.key) not in table.get(table.gm, "log_page").text
    assert not any("Constitution" in text for text in table.all_sent_to(table.bo))


def test_later_changes_to_other_values_stay(table, hero, edit):
    first = edit({"name": "Villain"})
    edit({"concept": "kept"})
    undo(table.gm, "", entry=first)
    hero.refresh_from_db()
    assert (hero.name, hero.concept) == ("Hero", "kept")


def test_undo_names_the_changes_in_its_way_and_does_nothing(table, edit):
    first = edit(attributes={"con": 4}, skills={"stealth": 4})
    edit(skills={"bows": 1})
    second = edit(attributes={"con": 5})
    before = rows()
    answer = words(table.post(table.gm, "undo", first.key, htmx=True))
    assert "later changes stand: Hero — Constitution: 4 → 5" in answer
    assert "Bows" not in answer
    assert rows() == before
    undo(table.gm, "", entry=second)
    undo(table.gm, "", entry=first)
    assert Attribute.objects.get(key="con").rank == 1


def test_a_deleted_row_cannot_come_back_over_its_replacement(table, hero, edit):
    removal = remove_part(table.gm, "", part=Specialization.objects.get())
    table.give(hero, Specialization, "rooftops", skill="stealth")
    again = table.last_entry()
    table.give(hero, Specialization, "unrelated", skill="bows")
    with refused("undo_blocked") as caught:
        undo(table.gm, "", entry=removal)
    assert [card.key for card in caught.value.details["cards"]] == [again.key]


def test_what_cannot_be_undone(table, edit):
    entry = edit({"name": "Villain"})
    with refused("gm_only"):
        undo(table.ann, "", entry=entry)
    undo(table.gm, "", entry=entry)
    with refused("already_undone"):
        undo(table.gm, "", entry=entry)
    with refused("not_undoable"):
        undo(table.gm, "", entry=say(table.ann, "", text="said is said"))
