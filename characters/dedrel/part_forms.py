"""The forms of a Dedrel sheet's parts."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.dedrel import bonuses
from characters.dedrel.fields import BonusesField, CopiesField, PrerequisitesField
from characters.dedrel.labels import CORE_VALUES, DERIVED, NEXT_ATTACK, ROLLS, TAGS
from characters.dedrel.models import Ability, Ammunition, Effect, Weapon
from characters.dedrel.models.abilities import EXTENDED_FIELDS, ON_TARGETS, OPENABLE
from characters.dedrel.models.gear import DR_FIELDS, WAYS
from characters.dedrel.models.traits import GRANTED, MOST_GRANTED
from characters.models import Part
from characters.models.parts import DURATIONS
from characters.sheets import part_forms
from characters.sheets.fields import skill_choices
from characters.sheets.part_forms import EFFECT_TERMS
from dedrel_site.files.records import unusual_values
from dedrel_site.web.forms import TickChips
from dedrel_site.web.text import local
from rules import Name, dedrel


def _one_of(names: Mapping[str, Name], label: Any, blank: str = "—") -> forms.Field:
    choices = {"": blank} | {key: local(name) for key, name in names.items()}
    return forms.ChoiceField(label=label, choices=choices, required=False)


def damage_type_field() -> forms.Field:
    return _one_of(dedrel.DAMAGE_TYPES, _("Damage type"), _("Untyped"))


class PartForm(part_forms.PartForm):
    extended_only: ClassVar[tuple[str, ...]] = ("weight", "bonuses", "damage_type")

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        if name == "bonuses":
            made = BonusesField(
                self.part, field.verbose_name, for_weapon=isinstance(self.part, Weapon | Ammunition)
            )
            self.initial[name] = made.text
            return made
        return damage_type_field() if name == "damage_type" else super().field_for(name, field)

    def within_reach(self, model: type[Part]) -> list[Part]:
        """What can be copied into this part: its sheet's own, and for a GM the library's."""
        found = (
            [*model._default_manager.filter(character=self.part.character)]
            if self.part.character
            else []
        )
        found += model._default_manager.filter(library=self.campaign) if self.rights.gm else []
        return sorted(
            (each for each in found if not each.hidden_from_players), key=lambda each: each.name
        )


def _copy_of(part: Part) -> dict[str, Any]:
    return unusual_values(part, omit=["key", "granted_by", "price", "charges", "is_improvised"])


class SpecializationForm(PartForm):
    shown = ("skill", "name")


class EffectForm(PartForm):
    shown = ("name", "source", "value", "target", *EFFECT_TERMS, "price")
    folded = ("bonuses", "description", "explosions", "help_bonus", "unmodifiable")

    def offers(self, name: str) -> bool:
        is_condition = bool(getattr(self.part, "condition", ""))
        free = ("duration", "rounds", "is_secret", "description")
        return super().offers(name) and (name in free or not is_condition)

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        if name != "target":
            return super().field_for(name, field)
        return _target_field(self.part, self.initial[name], field.verbose_name)


def _target_field(part: Part, now: str, label: Any) -> forms.Field:
    """What an effect can apply to."""
    extended = part.campaign.extended
    rolls = {key: str(label) for key, label in ROLLS.items() if extended or key != "saves"}
    values = {**CORE_VALUES, **DERIVED} if extended else CORE_VALUES
    sheet = {f"value:{key}": str(label) for key, label in values.items()}
    if extended:
        sheet |= {f"attribute:{key}": local(name) for key, name in dedrel.ATTRIBUTES.items()}
    waits = {f"next:{key}": str(label) for key, label in NEXT_ATTACK.items() if extended}
    if now not in rolls | sheet | waits and not now.startswith("skill:"):
        # It was chosen under the extended rules, and switching loses nothing.
        sheet[now] = local(Effect(target=now, **part.home).show_target() or now)
    choices = [(_("Rolls"), [*rolls.items()]), (_("Values on the sheet"), [*sheet.items()])]
    choices += [(_("The next attack"), [*waits.items()])] if waits else []
    skills = skill_choices(part.campaign, keep=now.partition(":")[2], prefix="skill:")
    return forms.ChoiceField(label=label, choices=[*choices, *skills])


class AbilityForm(PartForm):
    shown = (
        *("name", "is_action", "is_chain", "is_reaction", "is_free", "follows", "trigger"),
        *("ap", "max_ap", "pool", "max_charges", "recharge", "price", "description"),
    )
    folded = (
        "skill",
        "damage",
        "damage_type",
        "healing",
        "heals_percent",
        *ON_TARGETS,
        *EXTENDED_FIELDS,
    )
    extended_only = (
        "pool",
        "damage_type",
        "save_with",
        "save_dc",
        "save_avoids_damage",
        *EXTENDED_FIELDS,
    )
    fold_title = gettext_lazy("Damage, healing, saves and effects")

    def offers(self, name: str) -> bool:
        """A spell's build decides the rest."""
        if name == "opens_melee" and not getattr(self.part, name):
            return False
        of_spells = (
            "name",
            "description",
            "price",
            *(("ap", "save_with") if self.rights.gm else ()),
        )
        return super().offers(name) and (name in of_spells or not getattr(self.part, "build", None))

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        label, ticks = field.verbose_name, self._ticks(name)
        if ticks is not None:
            hint = _("With none ticked, it follows any manoeuvre.") if name == "follows" else ""
            return forms.MultipleChoiceField(
                label=label, help_text=hint, choices=ticks, required=False, widget=TickChips
            )
        if name == "effect_target":
            target = _target_field(self.part, self.initial[name], label)
            target.required = False
            return target
        if name in ("save_with", "adds_attribute", "doctrine"):
            return _one_of(dedrel.DOCTRINES if name == "doctrine" else dedrel.ATTRIBUTES, label)
        if name == "effect_duration":
            return forms.ChoiceField(label=label, choices=DURATIONS, required=False)
        return super().field_for(name, field)

    def _ticks(self, name: str) -> dict[str, Any] | None:
        now = self.initial[name]
        if name == "conditions":
            known = {
                k: c
                for k, c in dedrel.CONDITIONS.items()
                if self.campaign.extended or not c.is_extended or k in now
            }
            return {key: local(each.name) for key, each in known.items()}
        if name == "weapon_needs":
            return TAGS | {need: local(bonuses.need_name(need)) for need in now}
        if name == "opens":
            return {key: local(dedrel.MANOEUVRES[key].name) for key in OPENABLE}
        if name != "follows":
            return None
        abilities = Ability.objects.filter(**self.part.home).values_list("name", flat=True)
        choices = {key: local(each.name) for key, each in dedrel.MANOEUVRES.items()}
        return choices | {each: each for each in [*abilities, *now] if each not in choices}

    def _after(self, name: str) -> Any:
        return self.cleaned_data.get(name, getattr(self.part, name))

    def clean(self) -> dict[str, Any] | None:
        most, least = self.cleaned_data.get("max_ap"), self.cleaned_data.get("ap", 0)
        if most is not None and most < least:
            self.add_error("max_ap", _("This cannot be below the cost."))
        heals = any(map(self._after, ("healing", "heals_percent", "temp_hp", "temp_hp_percent")))
        if heals and self.cleaned_data.get("save_with"):
            self.add_error("save_with", _("Nobody saves against healing."))
        for name in self.fields.keys() & {"effect_target", "effect_duration"}:
            self.cleaned_data[name] = self.cleaned_data.get(name) or self.initial[name]
        return super().clean()


class WeaponForm(PartForm):
    shown = ("name", "skill", "damage", "damage_type", "piercing", "is_focus", "description")
    folded = (
        *("used_for", "grip", "tempo", "reach", "is_thrown", "is_auxiliary", *WAYS),
        *("reload_ap", "ammunition", "per_shot", "rarity", "cost", "weight", "bonuses"),
    )

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        if name != "ammunition":
            return super().field_for(name, field)
        names = [
            *Ammunition.objects.filter(**self.part.home).values_list("name", flat=True),
            self.initial[name],
        ]
        return _one_of(
            {each: Name(each, each) for each in names if each},
            field.verbose_name,
            _("It needs none"),
        )


class AmmunitionForm(PartForm):
    shown = ("name", "quantity", "piercing", "damage", "damage_type", "description")
    folded = ("recovery_chance", "cost", "weight", "bonuses")


class ArmourForm(PartForm):
    shown = ("name", "kind", "is_worn", "is_rigid", "is_loud", "deflection", *DR_FIELDS[:3])
    folded = (*DR_FIELDS[3:], "slot", "allows", "cost", "weight", "bonuses", "description")


class MagicItemForm(PartForm):
    shown = ("name", "kind", "quantity", "ability", "slot", "bonuses", "is_quick", "description")
    folded = ("rarity", "max_charges", "recharge", "cost", "weight")

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        if name != "ability":
            return super().field_for(name, field)
        own, abilities = self.initial[name], self.within_reach(Ability)
        self.held = {"own": own} | {each.key: _copy_of(each) for each in abilities}
        self.initial[name] = "own" if own else ""
        names = {key: Name(each["name"], each["name"]) for key, each in self.held.items() if each}
        made = _one_of(names, field.verbose_name)
        made.help_text = _("A spell or an ability from this sheet or the library. It gets a copy.")
        return made

    def clean_ability(self) -> dict[str, Any]:
        return dict(self.held.get(self.cleaned_data["ability"], {}))


class TraitForm(PartForm):
    shown = ("name", "kind", "bonuses", "price", "description")
    folded = ("prerequisites", "granted")

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        if name == "prerequisites":
            needs = PrerequisitesField(self.initial[name], field.verbose_name)
            self.initial[name] = needs.text
            return needs
        if name != "granted":
            return super().field_for(name, field)
        own = {each["values"]["name"]: each for each in self.initial[name]}
        others = [
            (part, {"kind": kind, "values": _copy_of(part)})
            for kind, model in GRANTED.items()
            for part in self.within_reach(model)
        ]
        copies = CopiesField(own, others, label=field.verbose_name, widget=TickChips)
        self.initial[name] = copies.own
        return copies

    def clean_granted(self) -> list[Any]:
        return [*self.cleaned_data["granted"]][:MOST_GRANTED]
