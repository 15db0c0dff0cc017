import pytest

from characters.models import Character
from dedrel_site.campaigns import kinds, seats
from dedrel_site.campaigns.facts import Facts
from dedrel_site.campaigns.models import Campaign, Entry
from dedrel_site.campaigns.writing import action, stored_values
from dedrel_site.live.hub import hub
from dedrel_site.web import frozen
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


@action
def rename(change, *, name, is_refused=False):
    change.update(change.campaign, name=name)
    if is_refused:
        frozen.keep(("campaign", change.campaign.pk), "crowded out", None)
        Campaign.current("id = %s", change.campaign.pk)
        raise Refusal("gm_only")
    return change.log(kinds.CAMPAIGN, kinds.CampaignFacts(event="changed"))


def test_the_current_campaign_has_what_was_committed_and_nothing_else(table):
    def current():
        campaign = Campaign.current("key = %s", table.campaign.key)
        return campaign.name, campaign.revision

    name, revision = current()
    own = Campaign.current("id = %s", table.campaign.pk)
    own.name = own.sources["pyromancy"] = "A reader's own"
    assert Campaign.current("id = %s", table.campaign.pk).sources == {}
    with pytest.raises(Refusal):
        rename(table.gm, "", name="Never", is_refused=True)
    assert current() == (name, revision)
    say(table.ann, "", text="hello")
    assert current() == (name, revision + 1)
    rename(table.gm, "", name="Renamed")
    assert current() == ("Renamed", revision + 2)
    assert Campaign.current("key = %s", "nobodys") is None


def test_a_plain_insert_reads_back_as_it_was_written(table):
    entry = say(table.ann, "", text="«Привет» 100%s")
    assert stored_values(Entry.objects.get(pk=entry.pk)) == stored_values(entry)
