"""A game's reference, taken apart into what can be found and read by itself.

The reference marks its parts with the tags in `templatetags/topics.py`, so there is one text.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.text import Truncator

from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.web.text import local, plain_text
from dedrel_site.web.words import Words
from encounters.checks.game import GAME_CHECKS, game_checks
from encounters.search.results import Query, Rank, Result
from rules import Name

# They say whose rule it is, and would match in half of the topics.
_MARKS = re.compile(r'<span class="tag[^>]*>.*?</span>')
_SENTENCES = re.compile(r"(?<=[.!?])\s+")
NOTE_LENGTH = 140


@dataclass
class Topic:
    """A section, or one term in the list of its `parent` section."""

    id: str
    title: str
    html: str
    is_extended: bool = False
    keywords: Name | None = None
    is_term: bool = False
    parent: "Topic | None" = None
    # A section's own words, without those of its terms.
    own_html: str = ""

    @property
    def anchor(self) -> str:
        """A sheet on the same page has a skill's own id."""
        return f"about-{self.id}" if self.is_term else self.id

    @cached_property
    def text(self) -> str:
        return plain_text(_MARKS.sub("", self.own_html or self.html).replace("><", "> <"))

    @cached_property
    def words(self) -> Words:
        return Words(f"{self.title} {self.text}")

    def passage(self, query: Query) -> str:
        """From the first sentence that has the words, or else from the start."""
        sentences = _SENTENCES.split(self.text)
        found = (n for n, each in enumerate(sentences) if Words(each).have(query.words))
        return Truncator(" ".join(sentences[next(found, 0) :])).chars(NOTE_LENGTH)


@cache
def _topics(system: str, language: str) -> Mapping[str, Topic]:
    collected: list[Topic] = []
    with translation.override(language):
        context = GAME_CHECKS[system].reference() | {"collected_topics": collected}
        render_to_string(f"encounters/{system}/reference.html#topics", context)
    return {each.id: each for each in collected}


def topics_of(campaign: Campaign) -> dict[str, Topic]:
    """In the reader's language, less the rules and skills that the campaign does without."""
    hidden = {key for key, each in game_checks(campaign).subjects(campaign).items() if each.hidden}
    topics = _topics(campaign.system, local(Name("en", "ru")))
    return {
        key: each
        for key, each in topics.items()
        if key not in hidden and (campaign.extended or not each.is_extended)
    }


def find_rules(seat: Seat, query: Query) -> Iterator[Result]:
    campaign = seat.campaign
    english, russian = _topics(campaign.system, "en"), _topics(campaign.system, "ru")
    for key, topic in topics_of(campaign).items():
        rank = query.rank(Name(english[key].title, russian[key].title), topic.keywords)
        if rank is None and any(each[key].words.have(query.words) for each in (english, russian)):
            rank = Rank.TEXT
        if rank is not None:
            is_in_text = rank is Rank.TEXT and not topic.is_term
            note = topic.passage(query) if is_in_text else Truncator(topic.text).chars(NOTE_LENGTH)
            url = reverse("read_rule", args=[campaign.key, key])
            yield Result(rank, "rule", topic.title, url, "book-open", note)
