"""Long lists are cut short and searched on the server, and all of them can still be reached."""

import re

import pytest

from characters.library.copies import numbered_copies
from characters.models import Item
from characters.sheets.services.base import log_preparation
from characters.sheets.services.characters import edit_character
from dedrel_site.campaigns import writing
from dedrel_site.web.paging import PAGE_SIZE
from tests.pages import words

MANY = 2 * PAGE_SIZE + 10


@pytest.fixture
def hedgehog(table):
    """The last NPC by name. The ones before it are hidden."""
    goblin = table.character("Goblin", is_npc=True, is_hidden=True)
    with writing.change(table.campaign.pk) as change:
        change.act_as(table.gm)
        for kept in numbered_copies(change, goblin, MANY):
            change.update(kept, is_copy=False)
        change.create_all([Item(library=change.campaign, name=f"Key {n}") for n in range(MANY)])
        log_preparation(change, "library")
    return table.character("Ёжик", is_npc=True, concept="Night watchman")


def goblins(response):
    return len({*re.findall(r"Goblin(?: \d+)?", words(response))})


@pytest.mark.parametrize("route", ["party", "call", "new_fight", "strike", "afflict", "rest"])
def test_a_list_of_npcs_has_one_page_until_more_is_asked_for(table, hedgehog, route):
    first = table.get(table.gm, route)
    assert 0 < goblins(first) <= PAGE_SIZE
    assert ("Show more" in first.text, "Ёжик" in first.text) == (True, False)
    whole = table.get(table.gm, route, shown=1000)
    assert (goblins(whole), "Show more" in whole.text) == (MANY + 1, False)
    for typed in ("ЕЖ", "watchman"):
        found = table.get(table.gm, route, find=typed)
        assert (goblins(found), "Ёжик" in found.text) == (0, True)


def test_what_is_ticked_stays_whatever_is_searched_for(table, hedgehog):
    searched = table.get(table.gm, "strike", find="goblin 33", targets=hedgehog.key)
    assert goblins(searched) == 1
    assert f'value="{hedgehog.key}" checked' in searched.text


def test_one_beyond_the_page_can_be_chosen_and_an_unknown_one_cannot(table, hedgehog):
    table.call([hedgehog], subject="stealth")
    assert "Ёжик" in table.get(table.gm, "log_page").text
    refused = table.post(table.gm, "strike", formula="1", targets=[hedgehog.key, "nobody"])
    assert f'value="{hedgehog.key}" checked' in refused.text


def test_a_player_can_neither_find_nor_count_the_hidden(table, hedgehog):
    for query in ({}, {"find": "goblin"}, {"shown": 1000}):
        page = table.get(table.ann, "party", **query)
        assert (goblins(page), "Show more" in page.text) == (0, False)


def test_a_search_finds_a_new_name_at_once(table, hedgehog):
    assert "Nothing by that name" in table.get(table.gm, "party", find="badger").text
    edit_character(table.gm, "", character=hedgehog, profile={"name": "Badger"})
    assert hedgehog.key in table.get(table.gm, "party", find="badger").text


def test_the_library_is_paged_and_searched_too(table, hedgehog):
    def keys(**query):
        return {*re.findall(r"Key \d+", words(table.get(table.gm, "library", **query)))}

    assert (len(keys()), len(keys(shown=1000))) == (PAGE_SIZE, MANY)
    assert keys(find="KEY 59") == {"Key 59"}
    table.give(None, Item, "Key 590")
    assert keys(find="key 59") == {"Key 59", "Key 590"}


@pytest.mark.parametrize("shown", ["", "-1", "x", "٣", "9" * 5000])
def test_a_size_that_makes_no_sense_is_one_page(table, hedgehog, shown):
    assert goblins(table.get(table.gm, "party", shown=shown)) == PAGE_SIZE
