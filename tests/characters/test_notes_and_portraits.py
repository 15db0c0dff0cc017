import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from dedrel_site.campaigns.undo import undo
from tests.pages import fields, words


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
        (lambda: b"0" * 50 * 2**20, "over 10 MB"),
        (lambda: b"<svg onload='alert(1)'/>", "not a JPEG"),
        (lambda: picture()[:200], "not a JPEG"),
        (lambda: picture((8000, 8000), "1"), "over 50 megapixels"),
    ],
)
def test_a_bad_portrait_is_refused_beside_its_field_and_the_name_is_kept(table, make, message):
    page = upload(table, table.character(seat=table.ann), make(), name="Typed")
    assert re.search(f'id="id_portrait_error"[^<]*{message}', page.text)
    assert fields(page)["name"] == "Typed"


def test_notes_are_markdown_and_html_stays_text(table):
    hero = table.character(seat=table.ann)
    text = "**bold** <script>x</script> [a](javascript:alert(1)) ![i](http://example.com/i.png)"
    table.submit(table.ann, "note", hero.key, text=text)
    page = table.get(table.ann, "stage").text
    assert "<strong>bold</strong> &lt;script&gt;" in page
    assert not any(bad in page for bad in ('href="javascript', 'src="http'))
    assert "bold" not in table.get(table.bo, "stage", sheet=hero.key).text


def test_two_people_writing_one_note_lose_neither_text(table):
    hero = table.character(seat=table.ann)
    table.submit(table.ann, "note", hero.key, text="first line\r\nsecond line")
    opened_earlier = fields(table.get(table.ann, "note", hero.key))
    table.submit(table.gm, "note", hero.key, text="the GM's version")
    page = table.submit(table.ann, "note", hero.key, form=opened_earlier, text="Ann's version")
    assert "changed this meanwhile, to “the GM's version”" in words(page)
    assert fields(page)["text"] == "Ann's version"


def test_the_campaign_notes_are_the_gms_alone(table):
    cursor = table.revision()
    table.submit(table.gm, "edit_campaign_notes", text="# The butler did it")
    assert "<h1>The butler did it</h1>" in table.get(table.gm, "campaign_notes").text
    assert "event: news" not in table.get(table.ann, "stream", cursor=cursor).text
