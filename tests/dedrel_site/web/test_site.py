import re
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.template.loader import get_template, render_to_string
from django.utils import translation

from dedrel_site.host import environment
from dedrel_site.server import start
from dedrel_site.web.http import explain
from dedrel_site.web.tags import icon, percent
from rules import Refusal
from tests.factories import HostFactory
from tests.pages import words
from tests.server import ROOT


def test_the_policy_allows_no_inline_script_and_no_other_host(table):
    policy = table.get(table.ann, "table")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_language_follows_the_browser_until_it_is_switched(db, client):
    assert "Войти" in client.get("/sign-in/", headers={"Accept-Language": "ru-RU"}).text
    client.post("/language/", {"language": "en"})
    assert "Войти" not in client.get("/sign-in/", headers={"Accept-Language": "ru-RU"}).text


def test_the_theme_switch_stays_on_this_site(db, client):
    response = client.post("/theme/", {"theme": "dark"}, headers={"Referer": "https://x.example/"})
    assert response.url == "/"
    assert 'data-theme="dark"' in client.get("/sign-in/").text


@pytest.mark.parametrize("page", ["400.html", "500.html"])
def test_error_pages_need_no_request(page):
    assert "To your campaigns" in words(render_to_string(page))


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1", "100%"), ("2/5", "40%"), ("1/8", "12,5%"), ("1/9999", "0,1%")],
)
def test_a_chance_is_never_rounded_to_impossible(chance, shown):
    with translation.override("ru"):
        assert percent(chance) == shown
    assert percent(Fraction(99999, 100000)) == "99.9%"


def test_every_template_compiles_and_names_real_icons():
    for path in Path(ROOT, "templates").rglob("*.*"):
        get_template(path.relative_to(ROOT / "templates").as_posix())
        for name in re.findall(r'{% icon "([^"]+)"', path.read_text("utf-8")):
            assert icon(name).startswith("<svg")


def raised_codes(*folders):
    sources = [path for folder in folders for path in Path(ROOT, folder).rglob("*.py")]
    pattern = r'Refusal\(\s*"(\w+)"'
    return {code for path in sources for code in re.findall(pattern, path.read_text("utf-8"))}


def test_every_refusal_of_the_site_and_the_dice_has_its_own_sentence():
    codes = raised_codes("dedrel_site", "characters", "encounters", "rules/dice")
    fallback = explain(Refusal("anything_else"))
    unworded = {code for code in codes if explain(Refusal(code)) == fallback}
    assert unworded == set()


def test_a_refusal_keeps_a_users_text_as_text():
    assert "&lt;b&gt;" in explain(Refusal("name_taken", name="<b>"))


@pytest.mark.parametrize(
    ("routed", "first"), [("10.8.0.2", "10.8.0.2"), ("172.17.0.1",) * 2, ("", "192.168.1.5")]
)
def test_the_default_routes_address_comes_first(monkeypatch, routed, first):
    monkeypatch.setattr(environment, "default_address", lambda: routed)
    ips = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.1.1", "192.168.1.5", "10.8.0.2"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr(environment.ifaddr, "get_adapters", lambda: [adapter])
    assert environment.lan_addresses()[0] == first
    assert sorted(environment.lan_addresses()) == ["10.8.0.2", "172.17.0.1", "192.168.1.5"]


def test_the_invite_offers_the_other_addresses(table, settings):
    settings.LAN_ADDRESSES = ["10.8.0.2", "192.168.1.5"]
    page = table.client(table.gm).get(table.url("people"), headers={"Host": "127.0.0.1"}).text
    links = re.findall(r'value="http://([0-9.]+):80/join/', page)
    assert (links, page.count('class="qr"')) == (settings.LAN_ADDRESSES, 2)


def test_the_banner_shows_the_lan_address_and_never_an_owners_link(db, settings, client):
    settings.LAN, settings.LAN_ADDRESSES = True, ["192.0.2.7"]
    HostFactory(is_owner=True)
    greeting = start.greeting(8000, in_terminal=True)
    assert "http://192.0.2.7:8000/" in greeting.text
    assert "█" in greeting.text
    assert greeting.owner_link not in greeting.text
    assert "Sign in as Gwen" in words(client.get(greeting.owner_link))
