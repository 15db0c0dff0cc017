import re

from tests.fights import Fight
from tests.notebooks import Notebook
from tests.pages import words


def test_a_recap_starts_as_a_draft_of_what_everyone_saw(table, throw):
    book, hero = Notebook(table), table.character("Magpie", seat=table.ann)
    view, letter = book.picture(), book.picture()
    table.post(table.gm, "start_session", 1)
    table.post(table.gm, "show_picture", view.key, title="The marsh", to="scene")
    table.post(table.gm, "show_page", book.page("Song", "La").key, title="Song", to="all")
    table.post(
        table.gm, "show_picture", letter.key, title="Bribe", to="chosen", players=[table.bo.key]
    )
    table.post(table.gm, "end_fight", Fight(table, [hero]).key)
    table.post(
        table.gm,
        "award",
        characters=[hero.key, table.character().key],
        amount=3,
        reason="for courage",
    )
    throw(10, 9), table.roll(hero, "skill-stealth", comment="past the dogs")
    table.post(table.gm, "write_recap", 1)
    text = book.last_page().text
    for part in (
        "## The marsh",
        view.name,
        "Song",
        "The fight begins: Magpie\n",
        "for courage",
        "past the dogs",
    ):
        assert part in text
    assert "Bribe" not in text
    assert letter.name not in text


def test_a_draft_links_to_its_handouts_for_as_long_as_they_are_shown(table):
    book = Notebook(table)
    table.post(table.gm, "start_session", 1)
    song = book.page("Song", "La")
    table.post(table.gm, "show_page", song.key, title="A [sad] & <old> song", to="all")
    handout = book.last_page()
    table.post(table.gm, "write_recap", 1)
    recap = book.last_page()
    table.post(table.gm, "share_page", recap.key, who="all")
    for seat in (table.gm, table.ann):
        assert f'href="{handout.get_absolute_url()}"' in book.html(seat, recap)
        assert "Handout: A sad & <old> song" in book.read(seat, recap)
    table.post(table.gm, "take_back", handout.key)
    for seat in (table.gm, table.ann):
        assert "wikilink" not in book.html(seat, recap)


def test_handouts_with_no_title_are_told_apart_by_their_first_words(table):
    book = Notebook(table)
    table.post(table.gm, "start_session", 1)
    for text in ("Keep out, says [[Villain|a stranger]].\n\n> [!secret]\n> Powder", "No dogs."):
        table.post(table.gm, "show_page", book.page(text[:2], text).key, title="", to="all")
    table.post(table.gm, "show_picture", book.picture(name="spoiler.png").key, title="", to="all")
    table.post(table.gm, "write_recap", 1)
    labels = re.findall(r"handout:\w+\|(.*)]]", book.last_page().text)
    assert labels == ["Handout: Keep out, says a stranger.", "Handout: No dogs.", "Handout"]
    log = table.get(table.ann, "table").text
    assert [each in log for each in ("No dogs.", "Villain", "Powder")] == [True, False, False]


def test_a_draft_remembers_whoever_stood_out_in_a_group(table, throw):
    book = Notebook(table)
    heroes = [table.character(name, seat=table.ann) for name in ("Anvil", "Magpie")]
    table.post(table.gm, "start_session", 1)
    check = table.call(heroes, subject="stealth", difficulty=9, comment="past the dogs")
    throw(5, 1, 1)
    for roll in check.facts["rolls"]:
        table.post(table.ann, "answer", check.key, roll["key"])
    table.post(table.gm, "write_recap", 1)
    assert "past the dogs · Magpie · Fumble" in book.last_page().text
    assert "Anvil" not in book.last_page().text


def test_players_read_the_shared_sessions_in_order(table):
    book = Notebook(table)
    for number, name in enumerate(["Arrival", "Flight", "Return"], 1):
        table.post(table.gm, "start_session", number)
        table.post(table.gm, "name_session", number, name=name)
        table.post(table.gm, "write_recap", number)
        book.write(table.gm, book.last_page(), f"Told {number}.\n\n> [!secret]\n> Untold")
        if number < 3:
            table.post(table.gm, "share_page", book.last_page().key, who="all")
    story = words(table.get(table.ann, "story", htmx=True))
    places = [story.index(part) for part in ("Arrival", "Told 1", "Flight", "Told 2", "Return")]
    assert places == sorted(places)
    assert not any(part in story for part in ("Told 3", "Untold"))
    assert "Told 2" in words(table.get(table.ann, "recap", 2))


def test_the_start_of_a_named_session_is_undone(table):
    table.post(table.gm, "start_session", 1)
    start = table.last_entry()
    table.post(table.gm, "name_session", 1, name="Arrival")
    table.post(table.gm, "undo", start.key)
    assert not table.campaign.game_sessions.exists()
