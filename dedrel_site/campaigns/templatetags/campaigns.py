from dataclasses import replace

from django import template

from dedrel_site.campaigns import kinds
from dedrel_site.campaigns.forms import mood_of
from dedrel_site.campaigns.log import Card
from dedrel_site.campaigns.seats import open_claims

register = template.Library()
register.simple_tag(open_claims)
register.filter("mood", mood_of)


@register.filter
def undone(card: Card) -> Card:
    """The card that an undo's card is about."""
    facts = card.facts
    return replace(
        card, kind=kinds.named(facts["kind"]), version=facts["version"], facts=facts["facts"]
    )
