"""How a page's text is read: its Markdown, its secrets, and what can be played from it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.dedrel.edits import Edits
from dedrel_site.campaigns.models import Campaign
from dedrel_site.notebook import markup
from encounters.models import running_fight
from tests.pages import words


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("==loud== ~~no~~", "<mark>loud</mark> <s>no</s>"),
        ("| a |\n|--:|\n| b<br>c |", '<td class="to-right">b<br />\nc</td>'),
        ("> [!warning]- Mind\n> the gap", '<details class="aside wary">'),
        ("<script>alert(1)</script>", "&lt;script&gt;"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        ("![cat](https://example.com/c.png)", '<a href="https://example.com/c.png"'),
        ('[[<b>|"><i>]]', "&quot;&gt;&lt;i&gt;"),
        ("---\ntags: a\n---\nb %%c%% ^d", "<p>b </p>"),
    ],
)
def test_markdown(book, table, text, html):
    assert html in book.html(table.ann, book.page("Page", text, readers="*"))


@pytest.mark.parametrize(
    "text",
    [
        "> [!secret]\n> Trap",
        ">[!SECRET]- Trap\n>\n> Trap",
        "> [!secret]\nTrap, on a lazy line",
        "> [!note]\n> > [!secret]\n> > Trap",
        "- item\n  > [!secret]\n  > Trap",
        "> [!тайна]\n> Trap",
        "```\n> [!secret]\n> Trap",
    ],
)
def test_a_secret_stays_on_the_server(book, table, text):
    page = book.page("Page", f"Before\n\n{text}\n\nAfter", readers="*", readers_edit=True)
    for route in ("page", "edit_page", "handout"):
        html = table.get(table.ann, route, page.key).text
        assert ("Trap" in html, "After" in html) == (False, True)
    assert (book.found(table.ann, "trap"), book.found(table.gm, "trap")) == ([], ["Page"])


def test_the_gm_reveals_a_secret_and_hides_it_again(book, table):
    page = book.page("Page", "> [!secret] Cellar\n> Trap", readers="*")
    book.press(table.gm, page, "toggle")
    assert (book.read(table.ann, page), book.found(table.ann, "trap")) == ("CellarTrap", ["Page"])
    book.press(table.gm, page, "toggle")
    assert "Trap" not in book.read(table.ann, page)


LINES = st.lists(st.sampled_from(["", "a", "b", "> q", "- [ ] t", "```", ">"]), max_size=8)


@given(LINES, LINES, LINES)
def test_no_edit_by_a_player_loses_or_opens_a_secret(before, after, edited):
    old = "\n".join([*before, "> [!secret]", "> Trap", "", *after])
    new = markup.with_secrets_of(old, "\n".join(edited))
    assert "> [!secret]\n> Trap" in new
    assert markup.without_secrets(new).split() == "\n".join(edited).split()


def test_a_task_is_ticked_unless_the_page_has_moved_on(book, table):
    page = book.page("Page", "- [ ] One\n- [ ] Two")
    stale = re.findall(r'hx-post="([^"]*)"', book.html(table.gm, page))[1]
    book.press(table.gm, page, "toggle", 1)
    assert book.text(page) == "- [ ] One\n- [x] Two"
    book.write(table.gm, page, "- [ ] Zero\n- [ ] One\n- [ ] Two")
    table.client(table.gm).post(stale)
    assert "[x]" not in book.text(page)


def test_dice_and_checks_are_played(book, table, throw):
    table.character("Cat", Edits(skills={"stealth": 3}), seat=table.ann)
    page = book.page("Page", "[[/r 2d6]] [[/check stealth 9]] [[/r 2d]]", readers="*")
    assert "Stealth 9 Cat 50%" in book.read(table.gm, page)
    assert "%" not in book.read(table.ann, page).partition("/r 2d")[0]
    dice, check = re.findall(r'name="played" value="([^"]*)"', book.html(table.gm, page))
    throw(3, 4), table.post(table.ann, "play", played=dice)
    assert table.last_entry().facts["total"] == 7
    table.post(table.gm, "play", played=check)
    assert "Stealth" in words(table.get(table.ann, "prompts"))


@pytest.mark.parametrize(
    ("dice", "faces", "result"),
    [
        ("d20", [2, 3], "3 wolves"),
        ("2к6", [2, 2], "Fog"),
        ("d100", [100], "Dragon"),
        ("d20", [15], "Rain"),
    ],
)
def test_a_tables_result_is_the_gms_until_shown(book, table, throw, dice, faces, result):
    rows = "| 1–3 | [[/r d4]] wolves |\n| 4 | Fog |\n| 5-90 | Rain |\n| 91—00 | Dragon |"
    page = book.page("Road", f"| {dice} | Met |\n|-|-|\n{rows}")
    throw(*faces), book.press(table.gm, page, "roll")
    entry = table.last_entry()
    assert entry.facts["text"] == result
    assert not any(result in each for each in table.all_sent_to(table.ann))
    table.post(table.gm, "show_result", entry.key)
    assert all(result in each and "Road" not in each for each in table.all_sent_to(table.ann))


def test_an_encounters_link_starts_it(book, table):
    table.post(table.gm, "new_fight", name="Ambush", party=[table.character().key], later="")
    page = book.page("Road", "[[ambush]]", readers="*")
    assert "<a" not in book.html(table.ann, page)
    book.press(table.gm, page, "start")
    assert running_fight(Campaign.objects.get()).name == "Ambush"


@pytest.mark.parametrize(
    "piece", ["[", "[[a]] ", "> ", "| a ", "==", "%%", "`", "> [!secret]\n\n", "- [ ] a\n"]
)
def test_a_full_page_of_one_mark_still_opens(book, table, piece):
    page = book.page("Page", (piece * 200_000)[:200_000], readers="*")
    assert len(book.html(table.gm, page)) < 12_000_000


def test_a_short_footnote_and_a_missing_picture_stay_in_sight(table, book):
    page = book.page("Inn", "A ghost[^1] ![[ghost.png]]\n\n[^1]: allegedly")
    assert "[^1]: allegedly" in book.read(table.gm, page)
    assert "unwritten" not in book.html(table.gm, page)
