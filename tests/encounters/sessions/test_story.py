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
