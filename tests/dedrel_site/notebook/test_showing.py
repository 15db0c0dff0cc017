import io

from django.test import Client
from django.urls import reverse
from PIL import Image

from dedrel_site.campaigns.undo import undo
from dedrel_site.files.archives.reading import import_campaign
from dedrel_site.files.archives.writing import archive_of
from dedrel_site.notebook import pictures, showing
from tests.factories import HostFactory
from tests.fights import Fight
from tests.notebooks import image_file
from tests.pages import words


def test_a_picture_is_made_again_upright_and_without_metadata(book, table):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Secret camera"})
    picture = book.picture(size=(3000, 2000), name="IMG.jpg", exif=exif)
    sides = {}
    for size in ("large", "medium", "small"):
        data = table.get(table.gm, "picture", picture.key, size).content
        image = Image.open(io.BytesIO(data))
        assert (image.format, b"Secret" in data, dict(image.getexif())) == ("WEBP", False, {})
        sides[size] = image.size
    assert sides == {"large": (2000, 3000), "medium": (894, 1341), "small": (282, 424)}


def test_a_picture_is_served_only_while_a_seat_may_read_it(book, table):
    picture = book.picture()
    page = book.page("Map", f"> [!secret]\n> ![[{picture.name}]]", readers=table.ann.key)
    assert not book.sees(table.ann, picture)
    book.press(table.gm, page, "toggle")
    assert (book.sees(table.ann, picture), book.sees(table.bo, picture)) == (True, False)
    table.post(table.gm, "delete_page", page.key)
    assert not book.sees(table.ann, picture)


def test_a_player_cannot_embed_a_picture_to_see_it(book, table):
    picture, page = book.picture(), book.page("Mine", by=table.ann)
    for text in ("![[{}]]", "[[{}]]", "%%![[{}]]%%", "`![[{}]]`", "[[{}.md]]"):
        book.write(table.ann, page, text.format(picture.name))
        assert not book.sees(table.ann, picture)


def test_a_player_cannot_rename_a_character_into_a_picture(book, table):
    picture, hero = book.picture(), table.character(seat=table.ann)
    book.page("Mine", "![[Hero]]", by=table.ann)
    table.submit(table.ann, "edit_profile", hero.key, name=picture.name)
    assert not book.sees(table.ann, picture)


def test_pictures_past_the_limit_are_refused(book, table, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 1)
    book.picture()
    refused = table.post(table.gm, "upload_picture", picture=image_file(), htmx=True)
    assert "The limit of pictures is 1." in words(refused)


def test_a_picture_in_use_is_not_deleted(book, table):
    picture = book.picture()
    book.page("Map", f"![[{picture.name}]]")
    assert "“Map”" in words(table.post(table.gm, "delete_picture", picture.key, htmx=True))
    assert book.sees(table.gm, picture)


def test_a_handout_reaches_the_chosen_until_it_is_taken_back(book, table):
    picture = book.picture()
    table.post(
        table.gm, "show_picture", picture.key, title="Letter", to="chosen", players=[table.ann.key]
    )

    def has_it(seat):
        sent = [*table.all_sent_to(seat), table.get(seat, "handouts").text]
        return {book.sees(seat, picture), *("Letter" in each for each in sent)}

    assert (has_it(table.ann), has_it(table.bo)) == ({True}, {False})
    table.post(table.gm, "take_back", book.last_page().key)
    assert has_it(table.ann) == {False}


def test_a_passage_is_a_copy_without_secrets(book, table):
    page = book.page(
        "Duke did it", "# Hall\nCold.\n\n> [!secret]\n> Trap\n\n## Door\nShut.\n\n# Cellar\nWet."
    )
    book.press(table.gm, page, "show", to="all", title="Hall")
    handout = book.last_page()
    book.write(table.gm, page, "# Hall\nChanged")
    assert book.read(table.ann, handout) == "Cold. Door Shut."
    assert "Duke" not in table.get(table.ann, "page", handout.key).text


def test_the_screen_gets_only_what_is_on_it(book, table):
    table.configure(screen="wall")
    view, letter = book.picture(), book.picture()

    def on_screen():
        urls = (reverse("screen_picture", args=["wall", p.key, "large"]) for p in (view, letter))
        return [Client().get(url).status_code == 200 for url in urls]

    table.post(table.gm, "show_picture", view.key, title="Marsh", to="scene")
    scene = table.last_entry()
    assert "Marsh" in words(table.get(table.ann, "table_head"))
    assert (on_screen(), book.sees(table.ann, view)) == ([True, False], True)
    undo(table.gm, "", entry=scene)
    table.post(table.gm, "show_picture", letter.key, to="screen")
    assert (on_screen(), book.sees(table.ann, view), book.sees(table.ann, letter)) == (
        [False, True],
        False,
        False,
    )
    table.post(table.gm, "clear_screen")
    assert on_screen() == [False, False]


def test_an_archive_keeps_it_all_and_who_may_see_it(book, table):
    picture = book.picture()
    page = book.page("Map", "Old", readers=table.ann.key)
    book.write(table.gm, page, f"Marsh ![[{picture.name}]]")
    table.post(table.gm, "show_page", page.key, to="all")
    table.post(table.gm, "command", command="/w Ann Psst")
    archive = io.BytesIO(b"".join(archive_of(table.campaign)))
    twin = import_campaign(HostFactory(), "", file=archive).campaign
    ann, bo = (twin.seats.get(name=name) for name in ("Ann", "Bo"))
    page, handout = twin.pages.order_by("pk")
    assert (page.is_read_by(ann), page.is_read_by(bo), handout.is_handout) == (True, False, True)
    assert (page.versions.get().text, ann.unread.count()) == ("Old", 1)
    assert pictures.may_see(ann, twin.pictures.get())
    assert twin.pictures.get().files.count() == 3


def test_a_fight_takes_the_table_screen_from_a_handout(table, book):
    table.post(table.gm, "show_page", book.page("Map", "North").key, to="all")
    assert showing.on_screen(table.gm)
    Fight(table, [table.character()])
    table.gm.campaign.refresh_from_db()
    assert not showing.on_screen(table.gm)
