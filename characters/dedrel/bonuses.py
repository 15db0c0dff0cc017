"""A list of bonuses as it is stored, as the rules take it, and as people read it.

Effects, abilities, talents and gear all keep such a list.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal

import pydantic
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from characters.dedrel import labels
from characters.models.parts import is_formula
from characters.models.skills import GAME_SKILLS, skill_list
from characters.sheets.history import in_both_languages
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.text import Text, local, signed
from rules import Name, dedrel
from rules.dedrel.attacks import CREATURE_TYPES
from rules.dedrel.doctrines import PATHS

Stored = dict[str, Any]
MOST_BONUSES = 40
# These say what a weapon does to a type of creature, and are no bonus to its bearer.
OF_WEAPONS = ("slays:", "bypasses:")
# These hold or do not, and have no number.
FLAGS = (
    *("knows:", "bypasses:", "special:no_healing", "special:ignores_", "special:half_speed"),
    *("special:tail", "special:tower_shield"),
)
KEPT = pgettext_lazy("of a bonus", "stays")
PER_AP = {"spent": gettext_lazy("for each AP"), "over": gettext_lazy("for each extra AP")}
_KEYED = ("skill:", "rank:", *OF_WEAPONS)


class _Bonus(pydantic.BaseModel, extra="forbid", strict=True):
    target: Annotated[str, pydantic.Field(max_length=60)]
    value: Annotated[int, pydantic.Field(ge=-999, le=999)] = 0
    only: list[Annotated[str, pydantic.Field(max_length=130)]] = []
    is_kept: bool = False
    dice: Annotated[str, pydantic.Field(max_length=40)] = ""
    kind: str = ""
    per_ap: Literal["", "spent", "over"] = ""


def are_valid(stored: Sequence[object]) -> bool:
    try:
        found = [_Bonus.model_validate(each) for each in stored]
    except pydantic.ValidationError:
        return False
    return len(found) <= MOST_BONUSES and all(
        is_target(each.target) and is_formula(each.dice) and each.kind in ("", *dedrel.DAMAGE_TYPES)
        for each in found
    )


def is_target(target: str) -> bool:
    return target in _names() or target.startswith(_KEYED)


def rule_of(stored: Stored) -> dedrel.Bonus:
    kind, _colon, key = stored["target"].partition(":")
    more = {name: stored[name] for name in ("is_kept", "dice", "kind", "per_ap") if name in stored}
    only = tuple(stored.get("only", ()))
    return dedrel.Bonus(dedrel.Target(kind), stored.get("value", 0), key, only=only, **more)


def rules_of(stored: Iterable[Stored]) -> tuple[dedrel.Bonus, ...]:
    return tuple(rule_of(each) for each in stored if not each["target"].startswith(OF_WEAPONS))


def stored_as(bonus: dedrel.Bonus) -> Stored:
    more = {name: getattr(bonus, name) for name in ("is_kept", "dice", "kind", "per_ap")}
    stored = {"target": ":".join(filter(None, [bonus.target, bonus.key])), "value": bonus.value}
    return stored | {name: v for name, v in (more | {"only": [*bonus.only]}).items() if v}


def of_kind(stored: Iterable[Stored], kind: str) -> list[tuple[str, int]]:
    """The keys and values of those whose target is of that kind."""
    found = [(*each["target"].partition(":")[::2], each.get("value", 0)) for each in stored]
    return [(key, value) for each, key, value in found if each == kind]


def _within(frame: Text, name: Name) -> Name:
    both = in_both_languages(frame)
    return Name(both.en % name.en, both.ru % name.ru)


def _each(kind: str, names: Mapping[str, Name], frame: Text = "%s") -> dict[str, Name]:
    return {f"{kind}:{key}": _within(frame, name) for key, name in names.items()}


def _translated(texts: Mapping[str, Text]) -> dict[str, Name]:
    return {key: in_both_languages(text) for key, text in texts.items()}


@cache
def _groups() -> dict[str, dict[str, Name]]:
    return {
        "rolls": _translated(labels.ROLLS)
        | _each("saves", dedrel.ATTRIBUTES, gettext_lazy("Save: %s")),
        "next": _each("next", _translated(labels.NEXT_ATTACK)),
        "values": _each("value", _translated({**labels.CORE_VALUES, **labels.DERIVED}))
        | _each("attribute", dedrel.ATTRIBUTES)
        | _each("special", _translated(labels.SPECIALS)),
        "dr": _each("dr", dedrel.DAMAGE_TYPES, gettext_lazy("DR: %s")),
        "magic": _each("doctrine", dedrel.DOCTRINES)
        | _each("knows", dedrel.TECHNIQUES, gettext_lazy("Technique: %s"))
        | _each("knows", PATHS),
        "weapons": _each("slays", CREATURE_TYPES, gettext_lazy("Potency against: %s"))
        | _each("bypasses", CREATURE_TYPES, gettext_lazy("Bypasses the DR of: %s")),
    }


@cache
def _names() -> dict[str, Name]:
    return {target: name for group in _groups().values() for target, name in group.items()}


def _skills(campaign: Campaign | None) -> dict[str, Name]:
    skills = skill_list(campaign) if campaign else GAME_SKILLS["dedrel"]
    return {key: each.name for key, each in skills.items()}


def targets_in(
    campaign: Campaign, *, for_weapon: bool = False
) -> list[tuple[str, dict[str, Name]]]:
    """In groups, each with its heading."""
    groups, skills = _groups(), _skills(campaign)
    return [
        *([(_("Against creatures"), groups["weapons"])] if for_weapon else []),
        (_("Rolls"), groups["rolls"]),
        (_("The next attack"), groups["next"]),
        (_("Values on the sheet"), groups["values"]),
        (_("Damage resistance"), groups["dr"]),
        (_("Skills"), _each("skill", skills) | _each("rank", skills, gettext_lazy("Rank: %s"))),
        (_("Magic"), groups["magic"]),
    ]


def in_plain_words(key: str) -> Name:
    """For a key of another tool's that nothing here has a name for."""
    words = key.removeprefix("own:").removeprefix("maneuver_").replace("_", " ").capitalize()
    return Name(words, words)


def target_name(target: str, campaign: Campaign | None) -> Name:
    if name := _names().get(target):
        return name
    kind, _colon, key = target.partition(":")
    frame = {"rank": gettext_lazy("Rank: %s"), "slays": gettext_lazy("Potency against: %s")}
    frame["bypasses"] = gettext_lazy("Bypasses the DR of: %s")
    return _within(frame.get(kind, "%s"), _skills(campaign).get(key) or in_plain_words(key))


@cache
def tag_names() -> dict[str, Name]:
    return (
        _translated(labels.TAGS)
        | _each("skill", _skills(None))
        | _each("dtype", dedrel.DAMAGE_TYPES)
        | _each("doctrine", dedrel.DOCTRINES)
        | _each("tech", dedrel.TECHNIQUES)
        | _each("mod", {key: each.name for key, each in dedrel.SPELL_MODIFIERS.items()})
        | _each("key", {key: each.name for key, each in dedrel.MANOEUVRES.items()})
    )


def tag_name(tag: str) -> Name:
    return tag_names().get(tag) or in_plain_words(tag.partition(":")[2] or tag)


def need_name(need: str) -> Name:
    """Of what an action asks of a weapon: one tag, or several between bars."""
    names = [
        _weapon_word(way[4:]) if way[:4] == "key:" else tag_name(way) for way in need.split("|")
    ]
    return Name(" / ".join(each.en for each in names), " / ".join(each.ru for each in names))


def _weapon_word(word: str) -> Name:
    known = labels.WEAPON_WORDS.get(word.replace("_", ""))
    return known or _within(gettext_lazy("with “%s” in its name"), in_plain_words(word))


def worded(stored: Stored, campaign: Campaign | None) -> str:
    """Such as "Next attack: to hit +2; melee". `BonusesField` reads it back."""
    target, value = stored["target"], stored.get("value", 0)
    is_total = target in ("next:ap_set", "special:darkvision")
    amount = stored.get("dice") or (str(value) if is_total else signed(value))
    kind = local(dedrel.DAMAGE_TYPES[stored["kind"]]).lower() if stored.get("kind") else ""
    head = [local(target_name(target, campaign)), "" if target.startswith(FLAGS) else amount, kind]
    terms = [local(tag_name(tag)) for tag in stored.get("only", ())]
    terms += [str(KEPT)] if stored.get("is_kept") else []
    terms += [str(PER_AP[stored["per_ap"]])] if stored.get("per_ap") else []
    return "; ".join(filter(None, [" ".join(filter(None, head)), ", ".join(terms)]))
