from dataclasses import replace

from django import template

from dedrel_site.campaigns import kinds
from dedrel_site.campaigns.log import Card

register = template.Library()


@register.filter
def undone(card: Card) -> Card:
    """The card that an undo's card is about."""
    facts = card.facts
    return replace(
        card, kind=kinds.named(facts["kind"]), version=facts["version"], facts=facts["facts"]
    )
