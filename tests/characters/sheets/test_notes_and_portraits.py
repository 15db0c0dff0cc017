import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pillow_heif import register_heif_opener

from characters.sheets import portraits
from dedrel_site.campaigns.undo import undo
from dedrel_site.web.markdown import markdown
from tests.pages import fields


def picture(size=(1200, 800), mode="RGB", kind="PNG"):
    data = io.BytesIO()
    Image.new(mode, size).save(data, kind)
    return data.getvalue()


def upload(table, hero, data, **more):
    portrait = SimpleUploadedFile("face.png", data)
    return table.submit(table.ann, "edit_profile", hero.key, portrait=portrait, **more)


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGB", "JPEG"), ("CMYK", "JPEG"), ("P", "GIF"), ("LA", "PNG")]
)
def test_a_portrait_is_resized_shown_to_the_table_and_can_be_undone(table, mode, kind):
    hero = table.character(seat=table.ann)
    upload(table, hero, picture(mode=mode, kind=kind))
    url = re.search(r'<img class="avatar " src="([^"]+)"', table.get(table.bo, "party").text)[1]
    stored = Image.open(io.BytesIO(table.client(table.bo).get(url).content))
    assert (stored.format, stored.size) == ("WEBP", (320, 320))
    table.submit(table.ann, "edit_profile", hero.key, no_portrait="on")
    assert table.client(table.bo).get(url).status_code == 404
    undo(table.gm, "", entry=table.last_entry())
    assert table.client(table.bo).get(url).status_code == 200


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"0" * 50 * 2**20, "over 25 MB"),
        (lambda: b"<svg onload='alert(1)'/>", "not a JPEG"),
        (lambda: picture()[:200], "not a JPEG"),
        (lambda: picture((8100, 8100), "1"), "over 64 megapixels"),
        (lambda: picture((6000, 4400), "L", "WEBP"), "over 25 megapixels"),
    ],
)
def test_a_bad_portrait_is_refused_beside_its_field_and_the_name_is_kept(table, make, message):
    page = upload(table, table.character(seat=table.ann), make(), name="Typed")
    assert re.search(f'id="id_portrait_error"[^<]*{message}', page.text)
    assert fields(page)["name"] == "Typed"


def stored(image, kind, **options):
    register_heif_opener()
    data = io.BytesIO()
    image.save(data, kind, **options)
    return Image.open(io.BytesIO(portraits.portrait_of(data, data.tell()).image)).convert("RGB")


@pytest.mark.parametrize(
    ("mode", "grey", "size", "kind"),
    [
        ("I;16", 128 * 257, (700, 700), "PNG"),
        ("L", 128, (400, 400), "AVIF"),
        ("L", 128, (400, 400), "HEIF"),
        ("L", 128, (8160, 6144), "JPEG"),
        ("L", 128, (30_000, 3), "PNG"),
    ],
)
def test_a_grey_picture_of_any_usual_kind_stays_grey(mode, grey, size, kind):
    portrait = stored(Image.new(mode, size, grey), kind)
    assert portrait.getpixel((160, 160)) == pytest.approx((128, 128, 128), abs=4)


def test_a_photo_that_was_taken_sideways_is_set_upright():
    photo, exif = Image.new("L", (2000, 2000)), Image.Exif()
    photo.paste(255, (0, 0, 1000, 2000))
    exif[0x0112] = 6
    portrait = stored(photo, "JPEG", exif=exif)
    assert [portrait.getpixel((300, y))[0] > 128 for y in (20, 300)] == [True, False]


def test_notes_are_markdown_and_html_stays_text(table):
    hero = table.character(seat=table.ann)
    text = "**bold** <script>x</script> [a](javascript:alert(1)) ![i](http://example.com/i.png)"
    table.submit(table.ann, "note", hero.key, text=text)
    page = table.get(table.ann, "stage").text
    assert "<strong>bold</strong> &lt;script&gt;" in page
    assert not any(bad in page for bad in ('href="javascript', 'src="http'))
    assert "bold" not in table.get(table.bo, "stage", sheet=hero.key).text


@pytest.mark.parametrize(
    "text", [f"[a]: http://x/{'y' * 9000}\n\n" + "[a] " * 1000, "[" * 20_000], ids=["link", "marks"]
)
def test_a_note_that_would_be_costly_is_shown_as_typed(text):
    assert markdown(text) == f"<pre>{text}</pre>"


def test_a_long_checklist_keeps_its_formatting():
    assert markdown("- [ ] **Guard**: *owes* money\n" * 600).count("<strong>") == 600


def test_a_usual_link_definition_works():
    assert markdown("[map]\n\n[map]: /m") == '<p><a href="/m">map</a></p>\n'
