import pytest

from characters.models import Character
from dedrel_site.campaigns import kinds, seats
from dedrel_site.campaigns.facts import Facts
from dedrel_site.campaigns.writing import action
from dedrel_site.live.hub import hub
from encounters.table.talk import say
from rules import Refusal
from tests.rules.helpers import refused


@action
def add_character(change, *, then):
    change.create(Character(campaign=change.campaign, name="Half done"))
    return then(change)


def test_a_retry_returns_the_first_result(table):
    revision = table.revision()
    first = say(table.ann, "key", text="once")
    assert say(table.ann, "key", text="once") == first
    assert table.revision() == revision + 1 == first.number


def test_a_key_is_one_seats_own(table):
    assert say(table.ann, "key", text="mine") != say(table.bo, "key", text="mine")


def test_a_form_sent_again_with_other_contents_is_no_retry(table):
    revision = table.revision()
    for text in ["first", "first", "second"]:
        table.post(table.ann, "command", command=text, action_key="same")
    assert table.revision() == revision + 2


def test_a_refusal_leaves_nothing_behind_and_wakes_nobody(
    table, django_capture_on_commit_callbacks
):
    def refuse(change):
        raise Refusal("gm_only")

    revision = table.revision()
    with django_capture_on_commit_callbacks() as wakes, refused("gm_only"):
        add_character(table.gm, "", then=refuse)
    assert (Character.objects.count(), table.revision(), wakes) == (0, revision, [])


def test_a_write_without_an_entry_is_an_error(table):
    with pytest.raises(AssertionError, match="no entry records"):
        add_character(table.gm, "", then=lambda change: None)
    assert not Character.objects.exists()


def test_streams_are_woken_after_the_commit(table, monkeypatch, django_capture_on_commit_callbacks):
    woken = []
    monkeypatch.setattr(hub, "wake", woken.append)
    with django_capture_on_commit_callbacks(execute=True):
        entry = add_character(table.gm, "", then=lambda change: change.log(kinds.CAMPAIGN, Facts()))
        assert woken == []
    assert woken == [table.campaign.pk]
    record = entry.row_changes.get()
    assert (record.before, record.after["name"]) == (None, "Half done")


def test_a_seat_is_judged_as_it_is_under_the_lock(table):
    seats.remove_seat(table.gm, "", seat=table.ann)
    with refused("seat_gone"):
        say(table.ann, "", text="too late")
