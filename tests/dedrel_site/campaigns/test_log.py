import pytest
from django.template.loader import get_template

from dedrel_site.campaigns import kinds, log
from tests.fights import Fight


def test_paging_either_way_gives_each_entry_once(table):
    table.fill_log(95)
    everything = list(
        table.campaign.entries.filter(listed=True)
        .order_by("number")
        .values_list("number", flat=True)
    )
    page = log.page(table.ann)
    seen = [card.number for card in page.cards]
    while page.more:
        page = log.page(table.ann, before=seen[0])
        seen = [card.number for card in page.cards] + seen
    assert seen == everything

    page, seen = log.Page([], more=True), [0]
    while page.more:
        page = log.page(table.ann, after=seen[-1])
        seen += [card.number for card in page.cards]
    assert seen[1:] == everything


@pytest.mark.parametrize("position", ["x", "-1", "9" * 30])
def test_a_position_that_is_no_number_is_a_bad_request(table, position):
    assert table.get(table.ann, "log_page", before=position).status_code == 400


@pytest.mark.parametrize("kind", kinds._kinds.values(), ids=lambda kind: kind.name)
def test_each_kind_has_a_text_template_with_a_summary_for_its_undo(kind):
    get_template(kind.template.replace(".html", ".txt#summary" if kind.undoable else ".txt"))


def last_text(seat):
    return log.page(seat).cards[-1].text()


def test_text_has_the_dice_and_what_was_typed_but_no_secret(table, throw):
    name = """<b>O'Neil</b> &amp; "Co\""""
    hero = table.character(name, seat=table.ann)
    throw(7)
    table.post(table.gm, "roll", hero.key, "skill-stealth", dc=6, is_hidden="on", comment=name)
    assert last_text(table.ann) == (
        f"{name} — Stealth\n{name}\nSuccess 7\n[d10: 7] +0 rank\n"
        "The difficulty is hidden from players."
    )
    assert "Success 7 vs DC 6" in last_text(table.gm)


def test_text_of_a_fight_and_of_an_undo(table, throw):
    hero = table.character("<i>Ann", seat=table.ann)
    fight = Fight(table, [hero], faces=[4])
    assert "\n<i>Ann [d10: 4] +1 5\n" in last_text(table.ann)
    throw(3)
    fight.strike(hero, "d4+1")
    assert last_text(table.ann).startswith("1d4+1 [d4: 3] + 1 = 4\n<i>Ann: damage 4")
    fight.undo()
    assert last_text(table.ann).startswith("Gwen undoes: 1d4+1 · <i>Ann: damage 4")
