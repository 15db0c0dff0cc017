import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from dedrel_site.accounts.models import User
from dedrel_site.campaigns import seats
from dedrel_site.campaigns.models import Campaign, Claim
from tests.factories import GuestFactory, HostFactory, Table, client_of
from tests.pages import fields, words
from tests.rules.helpers import refused


def invite(table, route="join"):
    return reverse(route, args=[table.campaign.invite])


def sits(client, table):
    return client.get(table.url("table")).status_code == 200


def test_a_host_runs_several_campaigns_and_a_double_tap_makes_one(db):
    host = client_of(HostFactory())
    for name, game in [("A", "dedrel"), ("B", "dedrel_extended"), ("C", "ddr"), ("C", "ddr")]:
        page = host.post("/new/", {"name": name, "game": game, "action_key": "k"}, follow=True)
        assert "The table is set" in words(page)
    made = Campaign.objects.order_by("name").values_list("system", "extended")
    assert list(made) == [("dedrel", False), ("dedrel", True), ("ddr", False)]


def test_a_name_is_all_it_takes_to_join(table, client):
    page = client.post(invite(table), {"name": "  Пётр \u202e Ильич "}, follow=True)
    assert "Пётр Ильич joins the table" in words(page)
    assert client.get(invite(table)).url == table.url("table")


@pytest.mark.parametrize(
    ("name", "message"),
    [("ПЕТР", "Пётр is already at the table"), ("\u200b", "required"), ("x" * 41, "at most 40")],
)
def test_a_bad_name_is_refused_and_leaves_no_account(table, client, name, message):
    table.seat("Пётр")
    users = User.objects.count()
    assert message in words(client.post(invite(table), {"name": name}))
    assert User.objects.count() == users


def test_only_the_gm_is_shown_the_invite(table):
    assert table.campaign.invite in table.get(table.gm, "people").text
    pages = [table.get(table.ann, "people").text, *table.all_sent_to(table.ann)]
    assert not any(table.campaign.invite in page for page in pages)


def test_the_invite_shows_an_address_that_phones_can_reach(table, settings):
    def shown():
        gm = table.client(table.gm)
        return gm.get(table.url("people"), SERVER_NAME="127.0.0.1", SERVER_PORT="8000").text

    assert "works only on this computer" in shown()
    settings.LAN_ADDRESSES = ["192.0.2.7"]
    assert f"http://192.0.2.7:8000{invite(table)}" in shown()
    assert "works only on this computer" not in shown()


def test_renewing_the_invite_ends_the_old_link_and_its_claims(table, client):
    client.post(invite(table, "claim"), {"seat": table.ann.key})
    table.post(table.gm, "renew_invite")
    assert client.post(invite(table), {"name": "Late"}).status_code == 404
    assert not Claim.objects.exists()
    assert sits(table.client(table.ann), table)


def test_a_lost_seat_comes_back_only_when_the_gm_approves(table, client):
    hero, impostor = table.character("Old friend", seat=table.ann), Client()
    impostor.post(invite(table, "claim"), {"seat": table.ann.key})
    waiting = client.post(invite(table, "claim"), {"seat": table.ann.key}, follow=True)
    claim = Claim.objects.latest("pk")
    assert claim.code in words(waiting)
    assert claim.code in words(table.get(table.gm, "claims"))
    assert not sits(client, table)

    table.post(table.gm, "answer_claim", claim.key, answer="approve")
    assert client.get(table.url("roll", hero.key, "skill-bows")).status_code == 200
    assert not sits(table.client(table.ann), table)
    assert "did not let you in" in words(impostor.get(invite(table, "claim")))


def test_a_declined_or_expired_claim_gives_nothing(table, client):
    client.post(invite(table, "claim"), {"seat": table.ann.key})
    table.post(table.gm, "answer_claim", Claim.objects.get().key, answer="decline")
    client.post(invite(table, "claim"), {"seat": table.ann.key})
    Claim.objects.update(expires_at=timezone.now())
    key = Claim.objects.get().key
    assert "expired" in words(
        table.post(table.gm, "answer_claim", key, answer="approve", htmx=True)
    )
    assert not sits(client, table)


def test_a_gms_seat_cannot_be_claimed(table, client):
    assert client.post(invite(table, "claim"), {"seat": table.gm.key}).status_code == 404


def test_a_seat_link_hands_over_the_seat_and_not_the_account(table, client):
    elsewhere = Table(system="ddr")
    seats.join(elsewhere.campaign, table.ann.user, name="Ann again")
    link = seats.issue_link(table.gm, seat=table.ann)
    assert client.get(link).status_code == 200
    assert not sits(client, table)
    client.post(link)
    assert (sits(client, table), sits(client, elsewhere)) == (True, False)
    old_device = table.client(table.ann)
    assert (sits(old_device, table), sits(old_device, elsewhere)) == (False, True)
    assert Client().post(link).status_code == 404


def test_a_gm_who_opens_a_players_link_keeps_their_seat_and_the_link(table, client):
    link = seats.issue_link(table.gm, seat=table.ann)
    assert "holds a GM’s seat" in words(table.client(table.gm).post(link, follow=True))
    client.post(link)
    assert sits(client, table)


def test_promotion_ends_the_links_and_claims_of_a_players_seat(table, client):
    link = seats.issue_link(table.gm, seat=table.ann)
    seats.claim_seat(table.ann, GuestFactory())
    table.post(table.gm, "edit_seat", table.ann.key, name="Ann", is_gm="on")
    assert client.post(link).status_code == 404
    assert not Claim.objects.exists()
    assert table.get(table.ann, "campaign_settings").status_code == 200


def test_a_co_gm_cannot_touch_the_founder(table):
    seats.edit_seat(table.gm, "", seat=table.ann, name="Ann", is_gm=True)
    with refused("founder_stays"):
        seats.remove_seat(table.ann, "", seat=table.gm)
    with refused("founder_stays"):
        seats.edit_seat(table.ann, "", seat=table.gm, name="Gwen", is_gm=False)
    with refused("founder_stays"):
        seats.issue_link(table.ann, seat=table.gm)


def test_a_removed_seat_is_shut_out_and_its_entries_stay(table):
    table.character("Orphan", seat=table.ann)
    table.post(table.ann, "command", command="my last words")
    table.post(table.gm, "remove_seat", table.ann.key)
    assert not sits(table.client(table.ann), table)
    page = words(table.get(table.bo, "table"))
    assert "Ann my last words" in page
    assert "Orphan no player yet" in page


def test_a_removed_co_gm_cannot_return_by_a_link_that_they_issued(table, client):
    seats.edit_seat(table.gm, "", seat=table.ann, name="Ann", is_gm=True)
    link = seats.issue_link(table.ann, seat=table.bo)
    seats.remove_seat(table.gm, "", seat=table.ann)
    assert client.post(link).status_code == 404


def test_a_seat_has_few_claimants_at_once(table):
    for _ in range(seats.MAX_CLAIMS):
        seats.claim_seat(table.ann, GuestFactory())
    with refused("too_many_claims"):
        seats.claim_seat(table.ann, GuestFactory())


def test_an_old_tab_brings_back_neither_a_co_gm_nor_old_settings(table):
    seats.edit_seat(table.gm, "", seat=table.bo, is_gm=True)
    seat_form = fields(table.get(table.gm, "edit_seat", table.bo.key))
    settings_form = fields(table.get(table.gm, "campaign_settings"))
    seats.edit_seat(table.gm, "", seat=table.bo, is_gm=False)
    table.configure(editing="view")
    table.submit(table.gm, "edit_seat", table.bo.key, form=seat_form, name="Bob")
    table.submit(table.gm, "campaign_settings", form=settings_form, name="Renamed")
    table.bo.refresh_from_db(), table.campaign.refresh_from_db()
    assert (table.bo.name, table.bo.is_gm) == ("Bob", False)
    assert (table.campaign.name, table.campaign.editing) == ("Renamed", "view")


def approve(table):
    table.post(table.gm, "answer_claim", Claim.objects.get().key, answer="approve")


def test_someone_who_was_removed_comes_back_only_if_the_gm_says_so(table):
    ann, invite = table.client(table.ann), f"/join/{table.campaign.invite}/"
    table.post(table.gm, "remove_seat", table.ann.key)
    assert "only the GM can let you back in" in words(ann.post(invite, {"name": "Anna"}))
    ann.post(f"{invite}back/", {"seat": table.ann.key})
    assert table.get(table.ann, "table").status_code == 404
    assert "That seat was removed" in words(table.get(table.gm, "claims"))
    approve(table)
    assert table.get(table.ann, "table").context["seat"] == table.ann


def test_removing_a_seat_can_renew_the_invite(table, client):
    table.post(table.gm, "remove_seat", table.ann.key, renew="on", action_key="once")
    assert client.get(f"/join/{table.campaign.invite}/").status_code == 404
    assert table.get(table.ann, "table").status_code == 404


def test_a_player_under_a_wrong_name_can_change_it_or_ask_for_their_seat(table):
    assert "already at the table" in words(table.post(table.bo, "own_seat", name="ann"))
    table.post(table.bo, "own_seat", name="Ann 2")
    table.post(table.bo, "ask_for_seat", seat=table.ann.key)
    assert Claim.objects.get().code in words(table.get(table.bo, "own_seat"))
    approve(table)
    assert table.get(table.bo, "table").context["seat"] == table.ann
    assert [seat.name for seat in table.campaign.seats.filter(is_active=True)] == ["Gwen", "Ann"]


def test_a_player_can_leave_and_join_again_but_the_founder_stays(table):
    table.post(table.ann, "leave"), table.post(table.gm, "leave")
    assert [table.get(seat, "table").status_code for seat in (table.ann, table.gm)] == [404, 200]
    table.client(table.ann).post(f"/join/{table.campaign.invite}/", {"name": "Ann"})
    assert table.get(table.ann, "table").status_code == 200


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u200d", "\xad", "An\xadn", "Ann\u3164"])
def test_a_name_cannot_be_invisible_or_pass_for_another(table, client, name):
    assert client.post(f"/join/{table.campaign.invite}/", {"name": name}).status_code == 200


def test_a_nul_is_refused_wherever_a_key_is_sent(table, client):
    assert client.post(f"/join/{table.campaign.invite}/back/", {"seat": "\0"}).status_code == 404
    assert client.post("/sign-in/", {"username": "\0", "password": "x"}).status_code == 200
    client.cookies["shirma_session"] = "abcdefghi\0"
    assert client.get(table.url("table")).status_code in (400, 404)
