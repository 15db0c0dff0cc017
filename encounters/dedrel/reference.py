"""The tables of the rules reference, worded from those that the rules play by."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from characters.dedrel.labels import RARITIES
from characters.dedrel.spell_form import SOURCES, WORDS
from dedrel_site.web.text import local, signed
from rules import dedrel
from rules.dedrel.doctrines import AREAS, MAX_DOCTRINE, POWER_OPTIONS, School
from rules.dedrel.manoeuvres import EXTENDED_MANOEUVRES
from rules.dedrel.spells import usual_price
from rules.dedrel.talents import FAVOURS
from rules.dedrel.weapons import MISFIRES

_NAMES = {
    **dedrel.DAMAGE_TYPES,
    **dedrel.TECHNIQUES,
    **{key: each.name for key, each in dedrel.CONDITIONS.items()},
    **{key: each.name for key, each in dedrel.SPELL_MODIFIERS.items()},
}


def _listed(keys: Iterable[str]) -> str:
    return ", ".join(local(_NAMES[key]) for key in keys)


def _gives(key: str, rank: int) -> str:
    value = dedrel.SPELL_MODIFIERS[key].ranks[rank]
    metres = _("%(metres)s m") % {"metres": value}
    match key, value:
        case "power", int(penalty):
            conditions = _listed(each for each in POWER_OPTIONS[rank] if each != "penalty")
            return ", ".join(filter(None, [signed(penalty) if penalty else "", conditions]))
        case "knockdown", int():
            return _listed(["prone"]) + (f", {metres}" if value else "")
        case "constrain", "":
            return _("Half speed")
        case "duration", int(rounds):
            return _("%(rounds)s rounds") % {"rounds": rounds}
        case "imbuement", int() if rank == 4:
            return str(WORDS["step"])
        case "accuracy" | "imbuement" | "dust_veil", int(bonus):
            return signed(bonus)
        case "adapt", int():
            return ""
        case _, str(word):
            return _listed([word]) if word in _NAMES else str(WORDS.get(word, word))
    return metres if key in ("range", *AREAS) else str(value)


def _terms(school: School) -> Iterator[tuple[str, str]]:
    caps = ", ".join(f"{_listed([key])} {rank}" for key, rank in school.caps.items())
    damage = _listed([school.damage_type]) if school.damage_type else ""
    terms = {
        _("1 AP cheaper"): _listed(school.cheaper),
        _("1 AP dearer"): _listed(school.dearer),
        _("Damage type"): damage,
        _("Steps up its dice"): str(school.damage_steps or ""),
        _("Its forms"): _listed(school.forms),
        _("Its own modifiers"): _listed(school.owns),
        _("It cannot use"): _listed(school.bans),
        _("Highest ranks"): caps,
    }
    return ((label, text) for label, text in terms.items() if text)


def tables() -> dict[str, Any]:
    misfires = {"jam": _("a jam"), "lost": _("a lost shot"), "": "—"}
    return {
        "manoeuvres": [
            (
                key,
                each,
                ", ".join(local(dedrel.MANOEUVRES[other].name) for other in each.follows),
                key in EXTENDED_MANOEUVRES,
            )
            for key, each in {**dedrel.MANOEUVRES, **EXTENDED_MANOEUVRES}.items()
        ],
        "techniques": [(name, usual_price(key)) for key, name in dedrel.TECHNIQUES.items()],
        "modifiers": [
            (each, [(rank, _gives(key, rank), usual_price(key, rank)) for rank in each.ranks])
            for key, each in dedrel.SPELL_MODIFIERS.items()
        ],
        "schools": [
            {
                "name": each.name,
                "terms": [*_terms(each)],
                "source": each.source and SOURCES[each.source],
                "paths": [(path.name, [*_terms(path)]) for path in each.paths.values()],
            }
            for each in dedrel.SCHOOLS.values()
        ],
        "other_doctrines": [n for key, n in dedrel.DOCTRINES.items() if key not in dedrel.SCHOOLS],
        "doctrine_prices": [dedrel.doctrine_price(n + 1) for n in range(MAX_DOCTRINE)],
        "bloodlines": [
            (dedrel.BLOODLINES[line], dedrel.ATTRIBUTES[a]) for a, line in FAVOURS.items()
        ],
        "damage_ladder": dedrel.DAMAGE_LADDER,
        "misfires": [
            (name, [misfires[each] for each in MISFIRES.get(key, ("", ""))])
            for key, name in RARITIES.items()
        ],
    }
