import pytest

from characters.dedrel.edits import Edits
from characters.dedrel.models import Attribute, Skill, Specialization
from characters.edits import PerkEdit
from characters.models import Character
from characters.services import edit_character
from dedrel_site.campaigns.undo import undo
from encounters.services import say
from tests.pages import words
from tests.rules.helpers import refused


@pytest.fixture
def hero(table):
    sheet = Edits(skills={"stealth": 3}, specializations=[PerkEdit("stealth", "rooftops")])
    return table.character(sheet=sheet, seat=table.ann)


@pytest.fixture
def edit(table, hero):
    def save(profile=None, **sheet):
        return edit_character(table.gm, "", character=hero, profile=profile, sheet=Edits(**sheet))

    return save


def rows():
    models = (Character, Attribute, Skill, Specialization)
    return [list(model.objects.order_by("pk").values()) for model in models]


def test_undo_restores_changed_created_and_deleted_rows_exactly(table, hero, edit):
    before = rows()
    entry = edit(
        {"name": "Villain", "seat": table.bo},
        attributes={"con": 4},
        skills={"stealth": 1, "bows": 2},
        specializations=[
            PerkEdit(key=hero.specializations.get().key, remove=True),
            PerkEdit("stealth", "rooftops"),
        ],
    )
    assert rows() != before
    undo(table.gm, "", entry=entry)
    assert rows() == before


def test_the_entry_is_struck_out_for_everyone_who_saw_it(table, edit):
    entry = edit(attributes={"con": 4})
    cursor = table.revision()
    assert "Undo" in words(table.get(table.gm, "log_page"))
    table.post(table.gm, "undo", entry.key)
    page, history, stream = table.all_sent_to(table.ann, since=cursor)
    assert "Gwen undoes: Hero — Constitution: 1 → 4" in words(history)
    assert " struck" in page
    assert " struck" in stream
    assert '"characters"' in stream
    assert "Undo" not in words(table.get(table.gm, "log_page"))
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
    removal = edit(specializations=[PerkEdit(key=hero.specializations.get().key, remove=True)])
    again = edit(specializations=[PerkEdit("stealth", "rooftops")])
    edit(specializations=[PerkEdit("bows", "unrelated")])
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
