import factory
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.urls import reverse

from characters.belongings.services import add_part
from characters.models import Character
from characters.sheets.games import read
from characters.sheets.services.characters import create_character
from dedrel_site.accounts.models import User
from dedrel_site.campaigns import seats
from dedrel_site.campaigns.models import Campaign, Entry
from dedrel_site.campaigns.services import configure, found_campaign
from tests.pages import fields, words

PASSWORD = "seven green dice"


class GuestFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user-{}".format)
    name = "Guest"
    password = factory.LazyFunction(lambda: make_password(None))


class HostFactory(GuestFactory):
    name = "Gwen"
    can_host = True
    password = factory.django.Password(PASSWORD)


class ChatFactory(factory.django.DjangoModelFactory):
    """For filling a log quickly. Anything else is written through the services."""

    class Meta:
        model = Entry

    campaign = factory.SelfAttribute("seat.campaign")
    author = factory.SelfAttribute("seat.name")
    revision = factory.SelfAttribute("number")
    action_key = factory.LazyAttribute(lambda entry: f"filler-{entry.number}")
    facts = factory.LazyAttribute(lambda entry: {"text": f"line {entry.number}"})
    kind, version, visibility = "chat", 1, "public"


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


class Table:
    """A campaign that is set up through the services, as a real one is."""

    def __init__(self, host=None, **campaign):
        self.gm = found_campaign(host or HostFactory(), "", name="Test campaign", **campaign)
        self.campaign = self.gm.campaign
        self.ann, self.bo = self.seat("Ann"), self.seat("Bo")
        self._clients = {}

    def seat(self, name):
        return seats.join(self.campaign, GuestFactory(name=name), name=name)

    def character(self, name="Hero", sheet=None, **profile):
        entry = create_character(self.gm, "", profile={"name": name, **profile}, sheet=sheet)
        return self.campaign.characters.get(mentions__entry=entry)

    def give(self, character, model, name="Thing", **values):
        """Add a part to a sheet, or with no character to the library."""
        add_part(self.gm, "", character=character, model=model, values={"name": name, **values})
        return model.objects.filter(character=character).latest("pk")

    def roll(self, character, subject, **options):
        self.post(character.seat or self.gm, "roll", character.key, subject, **options)
        return self.last_entry()

    def call(self, who, **options):
        """Call for a check through the GM's form, and return its entry."""
        party, npcs = ([c.key for c in who if c.is_npc == npc] for npc in (False, True))
        response = self.post(self.gm, "call", who=party, npcs=npcs, **options)
        assert response.status_code == 302, words(response)
        return self.last_entry()

    def configure(self, **options):
        configure(self.gm, "", **options)
        self.campaign.refresh_from_db()

    def sheet(self, character):
        return read(Character.objects.get(pk=character.pk))

    def fill_log(self, count):
        first = self.revision() + 1
        numbers = range(first, first + count)
        Entry.objects.bulk_create(ChatFactory.build(seat=self.gm, number=n) for n in numbers)
        Campaign.objects.filter(pk=self.campaign.pk).update(revision=numbers[-1])

    def revision(self):
        return Campaign.objects.get(pk=self.campaign.pk).revision

    def last_entry(self):
        return self.campaign.entries.latest("number")

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.key, *args])

    def client(self, seat):
        if seat not in self._clients:
            self._clients[seat] = client_of(seat.user)
        return self._clients[seat]

    def get(self, seat, route, /, *args, htmx=False, **query):
        headers = {"HX-Request": "true"} if htmx else {}
        return self.client(seat).get(self.url(route, *args), query, headers=headers)

    def post(self, seat, route, /, *args, htmx=False, **data):
        headers = {"HX-Request": "true"} if htmx else {}
        return self.client(seat).post(self.url(route, *args), data, headers=headers)

    def submit(self, seat, route, *args, form=None, htmx=False, **changes):
        """Open a form unless one is given, change some fields ("__" is "-"), and send it."""
        form = form or fields(self.get(seat, route, *args))
        changes = {name.replace("__", "-"): value for name, value in changes.items()}
        sent = {name: value for name, value in (form | changes).items() if value is not None}
        return self.post(seat, route, *args, htmx=htmx, **sent)

    def all_sent_to(self, seat, since=0):
        """Everything that the seat's browser can get of the table: page, history and stream."""
        responses = [
            self.get(seat, "table"),
            self.get(seat, "log_page", after=since),
            self.get(seat, "stream", cursor=since),
        ]
        return [response.text for response in responses]
