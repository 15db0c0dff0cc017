import re
from base64 import b64decode

import pytest

from characters.models import Item
from dedrel_site.notebook.models import PictureFile
from encounters.offline import document
from tests.factories import Table
from tests.notebooks import Notebook, image_file
from tests.pages import words
from tests.test_queries import queries


def saved(table, seat):
    return table.get(seat, "export_copy").getvalue().decode()


def read(html):
    return words(html.partition("<body")[2])


def ask_again(table, seat, tag):
    return table.client(seat).get(table.url("copy"), headers={"If-None-Match": tag})


@pytest.mark.parametrize("system", ["dedrel", "ddr"])
def test_a_copy_has_what_its_seat_may_read_and_no_more(db, system):
    table = Table(system=system, extended=system == "dedrel")
    book, hero = Notebook(table), table.character("Magpie", seat=table.ann)
    table.give(hero, Item, "Lantern")
    table.give(table.character("Badger", seat=table.bo), Item, "Poison")
    table.submit(table.ann, "note", hero.key, text="Owes the smith")
    table.submit(table.gm, "gm_note", hero.key, text="Is a changeling")
    book.page("Diary", "I trust nobody", by=table.ann)
    book.page("Plans", "Rob Magpie", by=table.bo)
    book.page("Inn", "Warm beer\n\n> [!secret]\n> Mimic", readers="*")
    letter = book.page("Letter", "Come at dusk")
    table.post(table.gm, "show_page", letter.key, title="Letter", to="all")
    bribe = book.page("Bribe", "Forty crowns")
    table.post(table.gm, "show_page", bribe.key, to="chosen", players=[table.bo.key])
    for number, recap in enumerate(["They arrived", "They will die"], 1):
        table.post(table.gm, "start_session", number)
        table.post(table.gm, "write_recap", number)
        book.write(table.gm, book.last_page(), recap)
        if number == 1:
            table.post(table.gm, "share_page", book.last_page().key, who="all")
    table.post(table.gm, "award", characters=[hero.key], amount=3, reason="for courage")
    known = ["Lantern", "Owes the smith", "I trust", "Warm beer", "at dusk", "They arrived"]
    secrets = ["Poison", "Rob Magpie", "Mimic", "Forty crowns", "They will die"]
    for html in (saved(table, table.ann), table.get(table.ann, "copy").text):
        assert "This is a copy" in read(html)
        assert [read(html).count(each) for each in known] == [1] * len(known)
        assert "for courage" in read(html)
        assert [each for each in [*secrets, "changeling"] if each in html] == []
    assert all(each in saved(table, table.gm) for each in [*secrets, "It has your secrets"])


def test_a_saved_file_needs_nothing_but_itself(table):
    book, hero = Notebook(table), table.character("Magpie", seat=table.ann)
    table.submit(table.gm, "edit_profile", hero.key, portrait=image_file())
    table.character("Mayor", is_npc=True)
    picture, road = book.picture(), book.page("Road", "Long", readers="*")
    text = f"[[Road]] [[Magpie]] [[Mayor]] [[Nowhere]] [[/r 2d6]] ![[{picture.name}]]\n\n- [ ] Pay"
    book.page("Inn", text, readers="*", readers_edit=True)
    for seat in (table.ann, table.gm):
        response = table.get(seat, "export_copy")
        html = response.getvalue().decode()
        assert response["Content-Disposition"].startswith("attachment")
        assert not re.search(r"<(script|button|form)\b|stylesheet|hx-|url\(", html)
        addresses = re.findall(r'\b(?:href|src)="([^"]*)"', html.partition("<body")[2])
        anchors = {each[1:] for each in addresses if each.startswith("#")}
        assert {f"page-{road.key}", f"sheet-{hero.key}"} <= anchors
        assert anchors <= {*re.findall(r'\bid="([^"]*)"', html)}
        portrait, inlined = [each for each in addresses if not each.startswith("#")]
        assert portrait.startswith("data:image/webp")
        assert b64decode(inlined.partition(",")[2]) == bytes(picture.files.get(size="medium").data)
        assert "Road Magpie Mayor Nowhere 2d6" in read(html)


def test_what_users_typed_stays_text(table):
    book, hidden = Notebook(table), Notebook(table).picture()
    typed = f'<img src="{table.url("picture", hidden.key, "medium")}?copy"><script>'
    hero = table.character("<script>", seat=table.ann)
    table.submit(table.ann, "note", hero.key, text=typed)
    book.page("<script>", f"{typed} `{typed}` [[Magpie|<script>]]", by=table.ann)
    assert not re.search("<script|<img|data:image", saved(table, table.ann))


def test_a_copy_is_sent_again_only_when_what_it_shows_has_changed(
    table, django_assert_max_num_queries
):
    book, hero = Notebook(table), table.character("Magpie", seat=table.ann)
    inn = book.page("Inn", "Warm beer", readers="*")
    tag = table.get(table.ann, "copy")["ETag"]
    with django_assert_max_num_queries(4):
        assert ask_again(table, table.ann, tag).status_code == 304
    table.post(table.bo, "command", command="/r 2d6")
    book.write(table.gm, inn, "Warm beer\n\n> [!secret]\n> Mimic")
    assert ask_again(table, table.ann, tag).status_code == 304
    for change in (
        lambda: table.give(hero, Item, "Lantern"),
        lambda: book.write(table.gm, inn, "Cold beer"),
        lambda: table.client(table.ann).post("/language/", {"language": "ru"}),
    ):
        change()
        response = ask_again(table, table.ann, tag)
        assert response.status_code == 200
        tag = response["ETag"]
    assert ask_again(table, table.bo, tag).status_code == 200


def test_a_handout_that_is_taken_back_leaves_the_copy(table):
    book = Notebook(table)
    picture = book.picture()
    table.post(table.gm, "show_picture", picture.key, title="The map", to="all")
    before = table.get(table.ann, "copy")
    [address] = re.findall(r'<img src="([^"]+\?copy)"', before.text)
    assert table.client(table.ann).get(address)["Content-Type"] == "image/webp"
    table.post(table.gm, "take_back", book.last_page().key)
    after = ask_again(table, table.ann, before["ETag"]).text
    assert "This is a copy" in after
    assert "The map" not in after
    assert picture.key not in after


def test_a_seat_that_is_gone_gets_shirmas_own_404(table):
    tag = table.get(table.ann, "copy")["ETag"]
    table.post(table.gm, "remove_seat", table.ann.key)
    response = ask_again(table, table.ann, tag)
    assert (response.status_code, response["X-Shirma"]) == (404, "1")


@pytest.mark.parametrize("limit", [("MOST_PAGES", 2), ("TEXT_MEGABYTES", 150 / 2**20)])
def test_past_its_limit_a_copy_keeps_own_notes_first_and_says_what_is_missing(
    table, monkeypatch, limit
):
    book = Notebook(table)
    lore = [book.page(name, f"About {name}" + "." * 100, readers="*") for name in "ABC"]
    book.page("Zed", "Mine, see [[C]]", by=table.ann)
    monkeypatch.setattr(document, *limit)
    html = saved(table, table.ann)
    assert all(each in read(html) for each in ("Mine", "About A", "2 pages did not fit."))
    assert "About C" not in html
    assert re.search(rf'id="page-{lore[2].key}"[^>]*>“C” is among them', html)


def test_pictures_count_each_time_that_they_are_shown(table, monkeypatch):
    book = Notebook(table)
    picture = book.picture()
    book.page("Maps", f"![[{picture.name}]] " * 5, readers="*")
    size = len(PictureFile.objects.get(size="medium").data)
    monkeypatch.setattr(document, "PICTURE_MEGABYTES", 2.5 * size / 2**20)
    html = saved(table, table.ann)
    assert (html.count("data:image/webp"), html.count("the picture did not fit")) == (2, 3)
    assert "1 picture did not fit." in html


def test_the_end_of_a_game_session_offers_the_file_until_it_is_answered(table):
    def is_offered():
        return table.url("export_copy") in table.get(table.ann, "prompts").text

    assert not is_offered()
    for number in (1, 2):
        table.post(table.gm, "start_session", number)
        assert not is_offered()
        table.post(table.gm, "end_session")
        assert is_offered()
        table.client(table.ann).cookies["shirma_copy_offered"] = str(number)
        assert not is_offered()
    table.post(table.gm, "write_recap", 2)
    assert not is_offered()
    table.post(table.gm, "share_page", table.campaign.pages.get().key, who="all")
    assert is_offered()


def test_what_links_lead_to_is_read_once_for_the_whole_copy(table):
    book, counts = Notebook(table), []
    table.character("Mayor", is_npc=True)
    for names in ("AB", "CDEFGH"):
        for name in names:
            book.page(name, "Ask [[Mayor]]")
        saved(table, table.gm)
        counts.append(len(queries(lambda: saved(table, table.gm))))
    assert counts[1] == counts[0]


def test_a_handout_with_no_title_is_named_when_it_does_not_fit(table, monkeypatch):
    book = Notebook(table)
    table.post(table.gm, "show_picture", book.picture().key, to="all")
    book.page("Diary", f"[[handout:{book.last_page().key}|The map]]", by=table.ann)
    monkeypatch.setattr(document, "MOST_PAGES", 1)
    assert "“Handout” is among them" in saved(table, table.ann)
