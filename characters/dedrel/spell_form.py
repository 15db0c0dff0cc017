"""The spell builder's form. It offers only what the chosen doctrine and path can have."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.dedrel import builds
from characters.dedrel.labels import DERIVED
from characters.dedrel.outcomes import Outcome
from characters.dedrel.sheet import DedrelSheet
from characters.models.limits import NAME_LENGTH
from dedrel_site.web.forms import Chips, LineField, TickChips
from dedrel_site.web.text import local, signed
from rules import Refusal, dedrel
from rules.dedrel.casting import DEFENCES, scene_source
from rules.dedrel.doctrines import AREAS, School
from rules.dedrel.tactics import roller_for

SOURCES = {
    dedrel.Source.NONE.value: gettext_lazy("No source"),
    dedrel.Source.ANY.value: gettext_lazy("Some"),
    dedrel.Source.ABUNDANT.value: gettext_lazy("Abundant"),
}
WORDS = {
    "concentration": gettext_lazy("concentration"),
    "day": gettext_lazy("a day"),
    "chain": gettext_lazy("chain"),
    "reaction": gettext_lazy("reaction"),
    "penalty": gettext_lazy("A penalty to all rolls"),
    "skill": gettext_lazy("A skill or a defence"),
    "weapon": gettext_lazy("A weapon’s damage"),
    "dr": gettext_lazy("Damage resistance"),
    "step": gettext_lazy("A step of a weapon’s dice"),
    "adaptation": gettext_lazy("An adaptation, on the willing"),
    "mutilation": gettext_lazy("A mutilation, on an enemy"),
    **DERIVED,
}
# The rest are folded away.
USUAL = ("range", "targets", *AREAS, "damage")
SOME_DEFENCES = (9, 12, 15)


def _word(key: object) -> str:
    names = {k: each.name for k, each in dedrel.CONDITIONS.items()} | dict(dedrel.DAMAGE_TYPES)
    return local(names[key]) if key in names else str(WORDS.get(str(key), key))


def as_typed(spell: dedrel.Spell, name: str) -> QueryDict:
    """What the form would send for a spell that is stored."""
    data = QueryDict(mutable=True)
    data.update(
        {"name": name, "doctrine": spell.doctrine, "path": spell.path, "source": spell.source.value}
    )
    data.setlist("techniques", [*spell.techniques])
    for key, part in spell.parts.items():
        data.update(
            {
                f"rank-{key}": str(part.rank),
                f"option-{key}": part.option,
                f"detail-{key}": part.detail,
            }
        )
    return data


class SpellForm(forms.Form):
    """It is always bound. A choice that another has made impossible is dropped, and is no error."""

    name = LineField(
        label=gettext_lazy("A name, to keep it by"), max_length=NAME_LENGTH, required=False
    )

    def __init__(self, data: QueryDict, sheet: DedrelSheet, *, by_gm: bool) -> None:
        super().__init__(data.copy(), auto_id="spell-%s")
        self.sheet, caster = sheet, sheet.caster
        schools = {
            k: s
            for k, s in dedrel.SCHOOLS.items()
            if k in caster.doctrines
            or (by_gm and not sheet.builds_spells)
            or k == data.get("doctrine")
        } or dict(dedrel.SCHOOLS)
        ranked = {
            key: f"{local(each.name)} {caster.doctrines.get(key, 0)}"
            for key, each in schools.items()
        }
        doctrine = self._pick("doctrine", _("Doctrine"), ranked, widget=Chips)
        paths = {k: local(p.name) for k, p in schools[doctrine].paths.items() if k in caster.knows}
        path = (
            self._pick("path", _("Path"), {"": _("No path")} | paths, widget=Chips) if paths else ""
        )
        self.at_hand = scene_source(doctrine, sheet.campaign.sources.get(doctrine))
        source = (
            self._pick("source", _("Built for a source"), SOURCES, self.at_hand, widget=Chips)
            if self.at_hand
            else "none"
        )
        bare = dedrel.Spell(doctrine=doctrine, path=path, source=dedrel.Source(source))
        parts = [self._modifier(bare, key) for key in self._modifiers_of(bare.school)]
        self.spell = replace(
            bare, techniques=self._techniques(bare), modifiers=tuple(filter(None, parts))
        )

    def _pick(
        self,
        name: str,
        label: str,
        choices: Mapping[str, Any],
        usual: str | None = None,
        **options: Any,
    ) -> str:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=dict(choices), required=False, **options
        )
        sent = self.data.get(name)
        chosen = sent if sent in choices else usual or next(iter(choices))
        cast(QueryDict, self.data)[name] = str(chosen)
        return str(chosen)

    def _techniques(self, spell: dedrel.Spell) -> tuple[str, ...]:
        data, knows = cast(QueryDict, self.data), self.sheet.caster.knows
        usable = [key for key in dedrel.TECHNIQUES if key not in spell.school.bans]
        known = [
            key for key in usable if key in knows or key in data.getlist("techniques")
        ] or usable
        choices = {key: f"{local(dedrel.TECHNIQUES[key])} · {spell.price(key)}" for key in known}
        self.fields["techniques"] = forms.MultipleChoiceField(
            label=_("Techniques"), choices=choices, required=False, widget=TickChips
        )
        is_fresh = "name" not in data and len(known) == 1
        data.setlist(
            "techniques", [key for key in known if is_fresh or key in data.getlist("techniques")]
        )
        return tuple(data.getlist("techniques"))

    @staticmethod
    def _modifiers_of(school: School) -> list[str]:
        return [
            key
            for key, each in dedrel.SPELL_MODIFIERS.items()
            if (key in school.owns or not each.is_owned) and key not in school.bans
            if key != "form" or school.forms
        ]

    def _modifier(self, spell: dedrel.Spell, key: str) -> dedrel.SpellPart | None:
        modifier, cap = dedrel.SPELL_MODIFIERS[key], spell.school.caps.get(key, 5)
        ranks = {str(n): self._rank_in_words(spell, key, n) for n in modifier.ranks if n <= cap}
        if not (
            rank := int(self._pick(f"rank-{key}", local(modifier.name), {"": "—"} | ranks) or 0)
        ):
            return None
        options = {each: _word(each) for each in spell.options(key, rank)}
        option = self._pick(f"option-{key}", _("What it does"), options) if len(options) > 1 else ""
        return dedrel.SpellPart(key, rank, option, self._detail(key, option))

    def _detail(self, key: str, option: str) -> str:
        name = f"detail-{key}"
        if key == "adapt":
            self.fields[name] = field = LineField(
                label=_("Which one"), max_length=NAME_LENGTH, required=False
            )
            return str(field.to_python(self.data.get(name, "")))[:NAME_LENGTH]
        if option == "dr":
            return self._pick(
                name, _("Against"), {each: _word(each) for each in dedrel.DAMAGE_TYPES}
            )
        if option == "skill":
            skills = {each.key: local(each.name) for each in self.sheet.skills.values()}
            return self._pick(
                name, _("Applies to"), {each: _word(each) for each in DEFENCES} | skills
            )
        return ""

    @staticmethod
    def _rank_in_words(bare: dedrel.Spell, key: str, rank: int) -> str:
        spell = replace(bare, modifiers=[dedrel.SpellPart(key, rank)])
        gives: object = spell.damage or _word(spell.value(key))
        if key == "range" or key in AREAS:
            gives = _("%(metres)s m") % {"metres": gives}
        elif key == "accuracy":
            gives = signed(rank)
        elif key == "duration" and isinstance(spell.value(key), int):
            gives = _("%(rounds)s rounds") % {"rounds": gives}
        elif key not in ("damage", "heal", "targets", "duration", "durability", "actionType"):
            gives = _("rank %(rank)s") % {"rank": rank}
        return f"{gives} · {bare.price(key, rank)} {_('AP')}"

    def _of(self, is_usual: bool) -> list[forms.BoundField]:
        usual = (*USUAL, *self.spell.school.owns)
        return [
            f for f in self if "-" in f.name and (f.name.partition("-")[2] in usual) == is_usual
        ]

    def usual_fields(self) -> list[forms.BoundField]:
        return self._of(True)

    def other_fields(self) -> list[forms.BoundField]:
        return self._of(False)

    def has_others(self) -> bool:
        return any(field.value() for field in self.other_fields())

    @cached_property
    def action(self) -> dedrel.Action:
        source = self.at_hand or ""
        return dedrel.spell_action(
            self.spell, self.sheet.caster, key="spell", name=self.title(), source=source
        )

    def outcome(self) -> Outcome:
        return Outcome(self.action, self.sheet.character)

    def most_ap(self) -> int:
        """What its caster has for it at the start of a round."""
        return self.sheet.numbers.place().ap.usable(dedrel.Pool.MAGIC)

    def lacks_focus(self) -> bool:
        return not any(each.meets(self.action.needs) for each in self.sheet.numbers.weapons)

    def problems(self) -> list[Refusal]:
        names = {key: each.name for key, each in dedrel.SPELL_MODIFIERS.items()} | dict(
            dedrel.TECHNIQUES
        )
        found = dedrel.spell_problems(self.spell, self.sheet.caster)
        return [
            Refusal(each.code, name=names.get(each.stat, ""), limit=each.amount) for each in found
        ]

    def chances(self) -> list[tuple[int, Fraction]]:
        """To hit some usual defences. Its caster does not know an NPC's."""
        if not self.action.roll:
            return []
        roller = roller_for(self.sheet.numbers, self.action)
        return [(each, dedrel.odds_against(roller, target=each).success) for each in SOME_DEFENCES]

    def title(self) -> str:
        """The typed name, or else one that is made of its parts."""
        typed = self.fields["name"].to_python(self.data.get("name", ""))
        names = builds.names_in(self.spell)
        made = ", ".join(
            local(each) for each in names[-len(self.spell.parts) :] if each != names[0]
        )
        return str(typed or f"{local(names[0])}: {made}".rstrip(": "))[:NAME_LENGTH]


class SourcesForm(forms.Form):
    def __init__(self, data: QueryDict | None, sources: Mapping[str, str]) -> None:
        super().__init__(data, auto_id="source-%s")
        for key, school in dedrel.SCHOOLS.items():
            if now := scene_source(key, sources.get(key)):
                self.fields[key] = forms.ChoiceField(
                    label=local(school.name), choices=SOURCES, initial=now.value, widget=Chips
                )
