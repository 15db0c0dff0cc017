import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from dedrel_site.accounts import services
from dedrel_site.accounts.models import Link, User
from dedrel_site.live.hub import hub
from tests.factories import PASSWORD, HostFactory, client_of
from tests.pages import words
from tests.rules.helpers import refused

pytestmark = pytest.mark.django_db
CREDENTIALS = {"username": "Фёдор", "password": PASSWORD}


def signed_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def shared_path(response):
    return re.search(r'id="share-url" value="http://testserver([^"]+)"', response.text)[1]


def test_the_first_run_link_creates_the_one_owner(client):
    link, spare = services.issue_setup_link(), services.issue_setup_link()
    assert client.post(link, CREDENTIALS).url == "/new/"
    assert signed_in(client).is_owner
    for used in (link, spare):
        assert Client().post(used, {**CREDENTIALS, "username": "Eve"}).status_code == 404


def test_a_weak_password_does_not_spend_the_link(client):
    link = services.issue_setup_link()
    page = client.post(link, {"username": "Фёдор", "password": "1234"})
    assert "too short" in words(page)
    assert 'value="Фёдор"' in page.text
    assert client.post(link, CREDENTIALS).status_code == 302


def test_a_taken_username_does_not_spend_the_link(client):
    HostFactory(username="федор")
    link = services.issue_gm_invite()
    assert "That username is taken" in words(client.post(link, CREDENTIALS))
    assert client.get(link).status_code == 200


def test_signing_in_ignores_case_and_lasts_a_year(client):
    Client().post(services.issue_setup_link(), CREDENTIALS)
    assert "do not match" in words(client.post("/sign-in/", {**CREDENTIALS, "password": "wrong"}))
    response = client.post("/sign-in/", {**CREDENTIALS, "username": "ФЕДОР"})
    assert response.cookies["shirma_session"]["max-age"] == 365 * 24 * 3600
    assert signed_in(client).name == "Фёдор"
    client.post("/sign-out/")
    assert signed_in(client) is None


def test_a_sign_in_link_survives_a_preview_and_works_once(client):
    user = HostFactory()
    link = services.issue_sign_in_link(user)
    assert client.get(link).status_code == 200
    assert signed_in(client) is None
    client.post(link)
    assert signed_in(client) == user
    assert Client().post(link).status_code == 404


def test_links_expire_and_keep_to_their_purpose(client):
    invite, sign_in = services.issue_gm_invite(), services.issue_sign_in_link(HostFactory())
    assert client.post(invite.replace("welcome", "sign-in")).status_code == 404
    assert client.get(sign_in.replace("sign-in", "welcome")).status_code == 404
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(sign_in).status_code == 404


def test_the_owner_invites_a_player_who_keeps_their_seat(table):
    invite = shared_path(client_of(HostFactory(is_owner=True)).post("/server/invite/"))
    ann = table.client(table.ann)
    ann.post(invite, CREDENTIALS)
    assert (signed_in(ann), signed_in(ann).can_host) == (table.ann.user, True)
    assert not signed_in(ann).is_owner
    assert table.get(table.ann, "table").status_code == 200


def test_open_sign_up_is_the_owners_setting(client):
    owner = client_of(HostFactory(is_owner=True))
    owner.post("/server/", {"open_sign_up": "on"})
    client.post("/sign-up/", CREDENTIALS)
    assert (signed_in(client).can_host, signed_in(client).is_owner) == (True, False)
    owner.post("/server/", {})
    assert Client().get("/sign-up/").status_code == 404


def test_a_player_may_set_a_password_and_use_it_elsewhere(table, client):
    table.client(table.ann).post("/account/", CREDENTIALS)
    client.post("/sign-in/", CREDENTIALS)
    assert client.get(table.url("table")).status_code == 200
    assert table.get(table.ann, "table").status_code == 200


def test_a_player_links_a_second_device_and_keeps_the_first(table, client):
    client.post(shared_path(table.client(table.ann).post("/account/link/")))
    assert client.get(table.url("table")).status_code == 200
    assert table.get(table.ann, "table").status_code == 200


def test_a_new_password_needs_the_old_one_or_a_fresh_link(client):
    user = HostFactory()
    change = {"username": "Gwen", "password": "a different phrase"}
    wrong = client_of(user).post("/account/", {**change, "current_password": "guess"})
    assert "not your current password" in words(wrong)
    output = StringIO()
    call_command("signin_link", user.username.upper(), stdout=output)
    client.post(output.getvalue().strip())
    client.post("/account/", change)
    assert signed_in(client).check_password("a different phrase")


def test_signin_link_names_the_users_that_there_are():
    HostFactory()
    with pytest.raises(CommandError, match="Gwen"):
        call_command("signin_link", "nobody")


def test_a_device_link_neither_replaces_nor_outlives_the_password(client, monkeypatch):
    user, ended = HostFactory(), []
    monkeypatch.setattr(hub, "end_streams_of", ended.append)
    client.post(shared_path(client_of(user).post("/account/link/")))
    change = {"username": "Gwen", "password": "a different phrase"}
    assert client.post("/account/", change).status_code == 200
    spare = shared_path(client.post("/account/link/"))
    client.post("/account/", change | {"current_password": PASSWORD})
    assert Client().post(spare).status_code == 404
    client.post("/sign-out/")
    assert ended == [user.pk, user.pk]


def test_of_two_who_hold_one_link_only_one_spends_it():
    services.issue_gm_invite()
    first, second = Link.objects.get(), Link.objects.get()
    first.spend()
    with refused("link_spent"):
        second.spend()
