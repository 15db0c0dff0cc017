from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.library.copies import stem_and_number
from characters.models import Character
from characters.models.skills import skill_list
from characters.sheets.roster import awaiting_gm
from dedrel_site.campaigns.facts import Json, redact
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.live.slots import Piece
from dedrel_site.web.emblems import Face, face_of
from dedrel_site.web.http import explain
from dedrel_site.web.text import local
from encounters.checks.game import game_checks
from encounters.checks.prompts import prompts_for, reroll_funds
from encounters.clocks.services import clocks_for
from encounters.demo import links
from encounters.fights.actors import cast_for, coming_actor
from encounters.fights.tracker import Tracker
from encounters.models import running_fight
from encounters.offline.offer import edition_on_offer
from encounters.plans.outline import shelf
from encounters.sessions.recaps import should_start_session
from rules import Refusal
from rules.dice import parse

register = template.Library()
register.filter(edition_on_offer)
register.simple_tag(links.issued, name="demo_links")
register.simple_tag(awaiting_gm)
register.simple_tag(prompts_for)
register.simple_tag(reroll_funds)
register.simple_tag(cast_for)
register.simple_tag(clocks_for)
register.simple_tag(coming_actor)
register.simple_tag(shelf)
register.simple_tag(running_fight)
register.filter(should_start_session)
register.filter(explain)
register.filter("as_seen_by", redact)


@register.simple_tag
def fight_slots(seat: Seat) -> dict[str, list[Piece]]:
    tracker = Tracker(seat.campaign)
    return {"top": tracker.top(seat), "queue": tracker.queue(seat)}


@register.filter
def cues(seat: Seat) -> list[Piece]:
    return Tracker(seat.campaign).cues(seat)


@register.filter
def explain_stored(refusal: Json) -> SafeString:
    return explain(Refusal(refusal["code"], **refusal["details"]))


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


@register.simple_tag
def subject_names(campaign: Campaign) -> list[str]:
    """For completion: the reader's language first, then the other."""
    names = [s.name for s in game_checks(campaign).subjects(campaign).values() if not s.hidden]
    own = sorted(map(local, names))
    return list(
        dict.fromkeys([*own, *sorted(name for both in names for name in (both.en, both.ru))])
    )


@register.filter
def hint_in(subject_id: str, campaign: Campaign) -> str:
    return game_checks(campaign).hint(subject_id)


@register.simple_tag
def usual_skills(campaign: Campaign) -> list[str]:
    skills = [skill_list(campaign)[key] for key in game_checks(campaign).usual]
    return [local(skill.name) for skill in skills if not skill.is_hidden]


@register.simple_tag
def rule_link(system: str, anchor: str) -> SafeString:
    url = f"{reverse('reference', args=[system])}#{anchor}"
    return format_html('<a class="rule-link" href="{}" target="_blank">{}</a>', url, _("Rule"))


@register.simple_tag
def pips(left: int, full: int) -> list[bool]:
    return [n < left for n in range(max(left, full))]


@register.inclusion_tag("encounters/clocks/dial.html")
def dial(size: int, filled: int) -> dict[str, object]:
    """Each segment is a stretch of a circle that is `size` long."""
    return {"size": size, "segments": [(-n, n < filled) for n in range(size)]}


@register.filter
def number_in_group(name: str) -> str:
    """A member that has been given a name of its own keeps all of it."""
    stem, number = stem_and_number(name)
    return _("#%(number)s") % {"number": number} if name == f"{stem} {number}" else name


@register.filter
def face_of_speaker(speaker: Json) -> Face:
    return face_of(speaker["name"], "", speaker.get("emblem", ""))
