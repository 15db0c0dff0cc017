"""Running a fight as its pages do."""

from urllib.parse import urlencode

from characters.dedrel.models import Effect
from dedrel_site.campaigns import log
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.undo import undo
from encounters.fights.loading import LoadedFight
from encounters.fights.services import lineup
from encounters.fights.services.lineup import Line
from rules.dice import ScriptedDice
from tests.pages import words


class Fight:
    """Unless `faces` say otherwise, each rolls less for initiative than the one before."""

    def __init__(self, table, characters, faces=None, **options):
        self.table, self.gm = table, table.gm
        faces = faces or [max(9 - 3 * n, 2) for n in range(len(characters))]
        lurks = options.pop("hidden", False)
        lines = [c if isinstance(c, Line) else Line(key=c.key, lurks=lurks) for c in characters]
        lineup.start(self.gm, "", lines=lines, dice=ScriptedDice(faces), **options)
        self.key = table.campaign.fights.latest("pk").key

    @property
    def loaded(self):
        campaign = Campaign.objects.get(pk=self.table.campaign.pk)
        return LoadedFight(campaign, campaign.fights.get(key=self.key))

    @property
    def now(self):
        """The round, and whose turn it is."""
        loaded = self.loaded
        return loaded.state.queue.round, loaded.state.queue.active and loaded.character(
            loaded.state.queue.at
        ).name

    def post(self, seat, route, *args, query=None, **data):
        """What the reply says: nothing, unless it is a refusal or a form."""
        url = f"{self.table.url(route, *args)}?{urlencode(query or {})}"
        response = self.table.client(seat).post(url, data, headers={"HX-Request": "true"})
        assert response.status_code in (200, 204), response
        return words(response)

    def go(self, way="next", seat=None, turn=None):
        return self.post(seat or self.gm, "go_on", way, query={"turn": turn or self.loaded.turn})

    def order(self, character, order):
        return self.post(self.gm, "order", self.key, character.key, order)

    def act(self, character, action, seat=None, query=None, **data):
        loaded = self.loaded
        query = {
            "turn": loaded.turn if loaded.state.queue.at == character.key else "",
            **(query or {}),
        }
        return self.post(
            seat or character.seat or self.gm, "act", character.key, action, query=query, **data
        )

    def afflict(self, character, pick="", **data):
        assert self.post(self.gm, "afflict", targets=[character.key], pick=pick, **data) == ""

    def strike(self, character, formula, **data):
        assert self.post(self.gm, "strike", targets=[character.key], formula=formula, **data) == ""

    def undo(self, entry=None):
        standing = self.table.campaign.entries.filter(struck=False).exclude(kind="undo")
        undo(self.gm, "", entry=entry or standing.latest("number"))

    def ap(self, character):
        return self.loaded.state.queue[character.key].ap.total

    def hp(self, character):
        return self.table.sheet(character).gauges[0].value

    def effects(self, character):
        return [each.condition or each.name for each in Effect.objects.filter(character=character)]

    def panel(self, seat):
        return words(self.table.get(seat, "fight"))

    def card(self, seat=None, entry=None):
        entry = entry or self.table.campaign.entries.filter(listed=True).latest("number")
        entry.refresh_from_db()
        return words(log.card(entry, seat or self.gm).html())
