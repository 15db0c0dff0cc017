from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Character
from encounters.demo import links
from rules.dice import parse

register = template.Library()
register.simple_tag(links.issued, name="demo_links")


@register.simple_tag
def roll_link(character: Character, *subject: str) -> SafeString:
    """The attributes that make a link on a sheet open the options of a roll."""
    url = reverse("roll", args=[character.campaign.key, character.key, "-".join(subject)])
    return format_html('href="{0}" hx-get="{0}" hx-target="#dialog"', url)


@register.simple_tag
def formula_command(character: Character, formula: str, name: str) -> str:
    """What a button on a sheet types into the command box to roll damage or healing."""
    comment = f"{character.name}: {name}"[:60]
    return f"/{'r' if character.is_public else 'gr'} {parse(formula)} # {comment}"
