import re

import pytest

from characters.sheets.services.characters import edit_character
from dedrel_site.notebook import pages
from tests.pages import fields, words


def test_who_reads_and_edits_a_page(book, table):
    page = book.page("Act 1/Inn", "Warm")

    def statuses(route):
        return [table.get(seat, route, page.key).status_code for seat in (table.ann, table.bo)]

    assert statuses("page") == [404, 404]
    table.submit(table.gm, "share_page", page.key, who="chosen", players=[table.ann.key])
    assert (statuses("page"), statuses("edit_page")) == ([200, 404], [403, 404])
    table.submit(table.gm, "share_page", page.key, who="all", readers_edit="on")
    assert (statuses("edit_page"), statuses("share_page")) == ([200, 200], [403, 403])


def test_a_player_has_pages_of_their_own_and_the_party_has_one(book, table):
    table.post(table.ann, "new_page", title="Diary")
    diary = book.last_page()
    assert [table.get(s, "page", diary.key).status_code for s in (table.gm, table.bo)] == [200, 404]
    table.submit(table.ann, "edit_page", "party", text="We owe 5 gold")
    assert book.read(table.bo, book.last_page()) == "We owe 5 gold"


def test_the_campaign_notes_are_a_page_of_the_gms(book, table):
    table.submit(table.gm, "edit_campaign_notes", text="# The butler did it")
    assert "<h1>The butler did it</h1>" in table.get(table.gm, "campaign_notes").text
    assert (book.found(table.gm, "butler"), book.found(table.ann, "butler")) == (["GM’s notes"], [])


def test_two_editors_lose_nothing(book, table):
    page = book.page("Plan", "One\n\nTwo\n\nThree", readers="*", readers_edit=True)
    form = fields(table.get(table.ann, "edit_page", page.key))
    book.write(table.gm, page, "One!\n\n> [!secret]\n> Trap\n\nTwo\n\nThree")
    table.submit(table.ann, "edit_page", page.key, form=form, text="One\n\nTwo\n\nThree?")
    assert book.text(page) == "One!\n\n> [!secret]\n> Trap\n\nTwo\n\nThree?"
    clash = table.submit(table.ann, "edit_page", page.key, form=form, text="Uno\n\nTwo\n\nThree")
    assert "Keep mine Uno Take theirs One!" in words(clash)
    assert "Trap" not in clash.text


def test_an_earlier_version_is_restored_and_can_be_left_again(book, table):
    page = book.page("Plan", "First")
    book.write(table.gm, page, "Second"), book.write(table.gm, page, "Third")
    table.post(table.gm, "version", page.key, page.versions.get().key)
    assert (book.text(page), page.versions.first().text) == ("First", "Third")


def test_a_player_gets_no_version_from_before_the_page_was_theirs_to_edit(book, table):
    page = book.page("Plan", "The butler did it")
    book.write(table.gm, page, "A mystery")
    pages.share_page(table.gm, "", key=page.key, readers="*", readers_edit=True)
    assert table.get(table.ann, "version", page.key, page.versions.get().key).status_code == 404


def test_deleting_is_undone(book, table):
    page = book.page("Inn", "Warm", readers="*")
    table.post(table.gm, "delete_page", page.key)
    assert (table.get(table.ann, "page", page.key).status_code, book.found(table.gm, "warm")) == (
        404,
        [],
    )
    assert "Inn" in words(table.get(table.gm, "deleted_pages", htmx=True))
    table.post(table.gm, "restore_page", page.key)
    assert book.read(table.ann, page) == "Warm"


def test_a_text_past_the_limit_is_refused_and_given_back(book, table):
    page = book.page("Saga")
    book.write(table.gm, page, "я" * 199_999 + "\r\n")
    refused = book.write(table.gm, page, "ю" * 200_001)
    assert (len(book.text(page)), fields(refused)["text"]) == (200_000, "ю" * 200_001)
    assert "200000" in re.search(r'id="id_text_error"[^<]*', refused.text)[0]


@pytest.mark.parametrize("typed", ["ЁЛКА", "елк", "дуба елка", "Лес"])
def test_search_takes_any_case_and_either_e(book, table, typed):
    book.page("Лес", "Ёлка у *дуба*"), book.page("Поле", "Метёлка")
    assert book.found(table.gm, typed) == ["Лес"]


def test_links_lead_to_pages_and_characters_and_back(book, table):
    inn, hero = book.page("Places/Inn", readers="*"), table.character("Мёд", seat=table.ann)
    page = book.page("Road", "[[inn#Cellar|the inn]], [[МЕД]], [[Nowhere]], `[[Inn]]`", readers="*")
    html = book.html(table.ann, page)
    assert re.findall(r'href="([^"]+)"', html) == [
        f"{inn.get_absolute_url()}#Cellar",
        hero.get_absolute_url(),
    ]
    assert book.backlinks(table.ann, inn) == "Road"
    assert "Mentioned in Road" in words(table.get(table.ann, "stage", sheet=hero.key))
    assert "path=Nowhere" in book.html(table.gm, page)


def test_renames_are_followed(book, table):
    inn, hero = book.page("Places/Inn"), table.character("Tom")
    page = book.page("Road", "[[Inn]] [[Places/Inn#Bar|there]] [[Tom]] `[[Inn]]`")
    table.submit(table.gm, "rename_page", inn.key, title="Tavern")
    table.client(table.gm).post(
        table.url("rename_folder") + "?path=Places", {"folder": "Act 1/Town"}
    )
    edit_character(table.gm, "", character=hero, profile={"name": "Tim"})
    assert book.text(page) == "[[Tavern]] [[Act 1/Town/Tavern#Bar|there]] [[Tim]] `[[Inn]]`"


def test_a_hidden_rename_is_not_read_by_players(book, table):
    spy = table.character("Stranger", is_npc=True, is_hidden=True)
    page = book.page("Inn", "A [[Stranger]] sits here.", readers="*")
    edit_character(table.gm, "", character=spy, profile={"name": "The Duke"})
    assert book.read(table.ann, page) == "A Stranger sits here."
    assert spy.key in book.html(table.gm, page)


def test_completion_offers_what_the_seat_knows(book, table):
    book.page("Tower", readers="*"), book.page("Tomb"), table.character("Tom")
    offered = [words(table.get(s, "completions", typed="to")) for s in (table.gm, table.ann)]
    assert offered == ["TombTowerTom", "TowerTom"]


def test_a_long_list_starts_with_its_folders_closed(book, table):
    for number in range(41):
        book.page(f"Act {number % 2}/Scene {number}")
    assert "Scene" not in words(table.get(table.gm, "notebook", htmx=True))
    opened = words(table.get(table.gm, "notebook", htmx=True, toggled="Act 1"))
    assert "Act 0 Act 1 Scene 1 Scene 3 Scene 5 Scene 7 Scene 9 Scene 11" in opened


def test_a_players_rename_does_not_reword_the_gms_page(book, table):
    plot, own = book.page("Plot", "The [[Dragon]] waits"), book.page("Dragon", by=table.ann)
    table.submit(table.ann, "rename_page", own.key, title="Shopping")
    assert book.read(table.gm, plot) == "The Dragon waits"


def test_typing_together_keeps_the_history_and_pasting_over_keeps_a_version(book, table):
    page = book.page("Plan", "a" * 300, readers="*", readers_edit=True)
    for count, seat in enumerate([table.ann, table.bo] * 3, 1):
        book.write(seat, page, "a" * 300 + "!" * count)
    book.write(table.bo, page, "b" * 310)
    assert [len(each.text) for each in page.versions.all()] == [306, 301, 300]


def test_a_new_page_keeps_the_title_and_folder_that_it_was_offered(book, table):
    form = fields(table.client(table.gm).get(table.url("new_page"), {"path": "Act 1/Inn"}))
    table.submit(table.gm, "new_page", form=form)
    assert (book.last_page().folder, book.last_page().title) == ("Act 1", "Inn")
