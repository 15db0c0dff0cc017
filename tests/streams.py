"""A table page that stays open, as its scripts keep it."""

import json
import re
from dataclasses import replace
from html import unescape

from dedrel_site.live.hub import Ticket
from dedrel_site.live.news import LONGEST_CATCH_UP, read_news

_PANEL = re.compile(r'hx-get="([^"]*)" hx-trigger="refresh" hx-swap="\w+" data-signals="([^"]*)"')
_TOKENS = re.compile(r'name="(?:action_key|csrfmiddlewaretoken)" value="[^"]*"')


def ticket(seat, cursor, language="en"):
    return Ticket(seat.campaign_id, seat.pk, seat.user_id, seat.is_gm, language, cursor)


def events_of(delivery):
    data = delivery.data + (delivery.rest() if delivery.rest else b"")
    return [json.loads(each) for each in re.findall(rb"^data: (.*)$", data, re.M)]


class OpenStream:
    """`slots` has the pieces of each slot, by id and in order."""

    def __init__(self, table, seat):
        self.table, self.seat, self.slots = table, seat, {}
        # So far behind, it is sent all the slots.
        self.ticket = ticket(seat, -LONGEST_CATCH_UP - 1)
        self.read()

    def read(self):
        [delivery] = read_news([self.ticket])
        self.ticket = replace(self.ticket, cursor=delivery.cursor, shown=delivery.shown)
        events = events_of(delivery)
        for name, patch in (slot for event in events for slot in event.get("slots", {}).items()):
            pieces = self.slots.get(name, {}) | patch.get("pieces", {})
            self.slots[name] = {key: pieces[key] for key in patch.get("order", pieces)}
        return events

    def contents(self):
        return {name: [*pieces.values()] for name, pieces in self.slots.items()}


class OpenPage:
    """All its panels are in view."""

    def __init__(self, table, seat, **query):
        self.table, self.seat, self.stream = table, seat, OpenStream(table, seat)
        found = _PANEL.findall(table.get(seat, "table", **query).text)
        self.signals = {unescape(url): names for url, names in found}
        self.panels = {url: self.fetch(url) for url in self.signals}

    def fetch(self, url):
        response = self.table.client(self.seat).get(url, headers={"HX-Request": "true"})
        assert response.status_code == 200
        return _TOKENS.sub("", response.text)

    def follow(self):
        """Take in the news. Return the addresses that were fetched for it."""
        sent = {name for event in self.stream.read() for name in event.get("signals", ())}
        fetched = []
        for url, html in self.panels.items():
            names = " ".join([self.signals[url], *re.findall(r'data-signals="([^"]*)"', html)])
            if sent & {*names.split()}:
                self.panels[url] = self.fetch(url)
                fetched.append(url)
        return fetched

    def assert_current(self):
        self.follow()
        assert self.stream.contents() == OpenStream(self.table, self.seat).contents()
        for url, html in self.panels.items():
            assert html.split() == self.fetch(url).split(), url
