import pytest

from characters.dedrel.edits import Edits
from dedrel_site.campaigns.undo import undo
from encounters.models import Clock, Roll
from tests.notebooks import Notebook
from tests.pages import words


def filled():
    return [clock.filled for clock in Clock.objects.all()]


@pytest.mark.parametrize(("size", "count"), [(1, 0), (2, 1), (20, 1), (21, 0)])
def test_a_clock_has_2_to_20_segments(table, size, count):
    table.post(table.gm, "new_clock", name="Doom", size=size)
    assert Clock.objects.count() == count


def test_a_tick_stops_at_the_end_and_is_undone(table):
    clock = Notebook(table).clock(size=2)
    for _ in range(3):
        table.post(table.gm, "tick", clock.key)
    assert words(table.get(table.ann, "table_head")) == "Chase 2/2"
    undo(table.gm, "", entry=table.last_entry())
    assert words(table.get(table.ann, "table_head")) == "Chase 1/2"


def test_a_secret_clock_is_the_gms_until_it_is_shown(table):
    clock = Notebook(table).clock("Doom", is_secret=True)
    table.post(table.gm, "tick", clock.key)
    assert not any("Doom" in each for each in table.all_sent_to(table.ann))
    table.submit(table.gm, "edit_clock", clock.key, is_secret=None)
    assert words(table.get(table.ann, "table_head")) == "Doom 1/4"


def test_a_chase_follows_rolls_rerolls_and_undo(table, throw):
    away, caught = Notebook(table).clock("Away"), Notebook(table).clock("Caught")
    sheet = Edits(attributes={"luck": 3}, skills={"athletics": 2})
    heroes = [table.character(name, sheet, seat=table.ann) for name in "AB"]
    call = table.call(heroes, subject="athletics", dc=9, successes=away.key, failures=caught.key)
    first, second = Roll.objects.order_by("pk")
    throw(8, 2, 9)
    for roll in (first, second):
        table.post(table.ann, "answer", call.key, roll.key)
    assert filled() == [1, 1]
    table.post(table.ann, "reroll", call.key, second.key, "luck", second.character.key)
    assert filled() == [2, 0]
    undo(table.gm, "", entry=table.last_entry())
    assert filled() == [1, 1]


def test_a_ddr_check_fills_a_clock(ddr_table, throw):
    clock, hero = Notebook(ddr_table).clock(), ddr_table.character(seat=ddr_table.ann)
    call = ddr_table.call([hero], subject="sprint", failures=clock.key)
    throw(90), ddr_table.post(ddr_table.ann, "answer", call.key, Roll.objects.get().key)
    assert filled() == [1]


def test_a_check_in_a_page_fills_the_clock_that_it_names(table, throw):
    book, hero = Notebook(table), table.character()
    book.clock("The alarm", is_secret=True)
    page = book.page("Inn", "Try [[/check stealth 9 fail: the alarm]], or [[/r 1d0]].", readers="*")
    assert book.read(table.ann, page) == "Try stealth 9, or 1d0."
    throw(2)
    table.post(table.gm, "command", command="/check stealth 9 fail: the alarm")
    table.post(table.gm, "answer", table.last_entry().key, Roll.objects.get(character=hero).key)
    assert filled() == [1]
    assert "Failures fill “The alarm”" in table.get(table.gm, "table").text
    assert not any("alarm" in each for each in table.all_sent_to(table.ann))
    slip = table.post(table.gm, "command", htmx=True, command="/check stealth 9 fail: alrm")
    assert ("alrm" in slip.text, Roll.objects.count()) == (True, 1)
