"""A spell's build, where Foundry has kept one."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from characters.dedrel import builds
from characters.dedrel.bonuses import MOST_BONUSES, Stored, rule_of, stored_as, worded
from characters.dedrel.foundry import keys
from characters.dedrel.foundry.conversion import Conversion
from characters.dedrel.foundry.effects import condition_bonuses
from characters.dedrel.foundry.formulas import dice_of
from characters.dedrel.foundry.shapes.items import Details, Modifier
from characters.dedrel.models import Effect
from characters.dedrel.models.effects import NO_BONUS
from characters.models.limits import NAME_LENGTH
from characters.models.parts import Values
from rules import dedrel
from rules.dedrel.casting import DEFENCES, imbued

_SUMMARY = re.compile(
    r" · |^(?:Source Scale|Масштаб Источника|Duration|Длительность):", re.IGNORECASE
)
_WITH_NUMBERS = {"damage", "heal", "power", "constrain", "knockdown", "choke", "imbuement"}


def spell_in(details: Details) -> dedrel.Spell | None:
    if details.is_fixed or not details.chosen_techniques:
        return None
    source = details.source_scale if details.source_scale in [*dedrel.Source] else "none"
    spell = dedrel.Spell(
        doctrine=details.doctrine,
        path=details.doctrine_path,
        source=dedrel.Source(source),
        techniques=tuple(details.chosen_techniques),
        modifiers=tuple(map(_part, details.chosen_modifiers)),
    )
    return spell if builds.is_valid(builds.stored_as(spell)) else None


def _part(modifier: Modifier) -> dedrel.SpellPart:
    option, detail = modifier.option, ""
    if modifier.key == "adapt":
        option, detail = "mutilation" if option.startswith("mut_") else "adaptation", option
    elif modifier.key == "power":
        option = keys.condition_of(option) or option
    return dedrel.SpellPart(modifier.key, modifier.rank, option, detail)


def is_as_built(spell: dedrel.Spell, details: Details) -> bool:
    """Foundry rolls the stored formulas, which a GM may have typed over."""
    stored = [details.formula_damage, details.formula_heal, details.formula_temp_hp]
    built = [spell.damage, spell.value("heal"), ""]
    return all(
        not a or dice_of(a, {}).formula == b != "" for a, b in zip(stored, built, strict=True)
    )


def leave_the_tables_part(it: Conversion) -> None:
    details = it.details
    if details.doctrine == "pyromancy" and details.formula_damage:
        it.leave(_("Put Burning on a target that can burn"))
    if details.is_fixed and details.doctrine and not details.ap_cost:
        it.prose.append(
            _("A ritual takes an hour out of combat, and only one fits between long rests")
        )


def built_values(it: Conversion, spell: dedrel.Spell) -> Values:
    details, values = it.details, Values()
    _drop_the_builders_text(details)
    if (adapt := spell.parts.get("adapt")) and adapt.detail:
        name, values["bonuses"] = _adaptation(it, adapt.detail)
        details.description = details.description.replace(adapt.detail, name or it.item.name)
        spell = _with_detail(spell, adapt, name[:NAME_LENGTH])
    if spell.option("imbuement") in ("dr", "skill"):
        spell = _imbuing(it, spell)
    if spell.ap != details.ap_cost:
        it.setting.report.remark(
            "spell_cost_differs", name=it.item.name, stored=details.ap_cost, built=spell.ap
        )
    # Foundry keeps a penalty and an imbuement as effects too, and here the build gives them.
    for effect in [] if spell.parts.keys() & {"power", "imbuement"} else it.item.used_effects:
        it.leave_effect(effect)
    save = details.save_attribute if details.save_attribute in dedrel.ATTRIBUTES else ""
    return values | {"build": builds.stored_as(spell), "save_with": save}


def _drop_the_builders_text(details: Details) -> None:
    """It repeats the build, which a sheet words in its reader's language."""
    first, *rest = details.description.split("\n")
    if first == details.total_cost_breakdown:
        details.description = "\n".join(rest[1:] if rest and _SUMMARY.search(rest[0]) else rest)


def _with_detail(spell: dedrel.Spell, part: dedrel.SpellPart, detail: str) -> dedrel.Spell:
    named = replace(part, detail=detail)
    return replace(spell, modifiers=[named if each is part else each for each in spell.modifiers])


def _adaptation(it: Conversion, key: str) -> tuple[str, list[Stored]]:
    """Its name and its bonuses. A spell has only its key, and the rest is in the compendium."""
    types = ("condition", "mutilation")
    if condition := it.setting.catalogue.find(key, *types):
        inner = Conversion(condition, replace(it.setting, stats=None))
        bonuses = condition_bonuses(inner)
        it.left_over += inner.left_over
        return condition.name, bonuses
    if (effect := it.setting.in_library(Effect, *(f"{each}:{key}" for each in types))) is None:
        it.leave_missing(_("what its adaptation does"))
        return "", []
    if not (bonuses := [stored_as(each) for each in effect.rule().bonuses if each != NO_BONUS]):
        it.leave(_("Its rules are in the library"), effect.name)
    return effect.name, bonuses[:MOST_BONUSES]


def _imbuing(it: Conversion, spell: dedrel.Spell) -> dedrel.Spell:
    """Foundry's builder leaves the skill or the type of damage for the GM to put in its effect."""
    changes = [change for each in it.item.used_effects for change in each.all_changes]
    is_dr = spell.option("imbuement") == "dr"
    for bonus in map(rule_of, it.setting.bonuses.resolve(changes).bonuses):
        is_roll = bonus.target is dedrel.Target.SKILL or bonus.key in DEFENCES
        if bonus.target is dedrel.Target.DR if is_dr else is_roll:
            return _with_detail(spell, spell.parts["imbuement"], bonus.key)
    assumed = worded(stored_as(imbued(spell)), None)
    it.setting.report.remark("imbuement_assumed", name=it.item.name, bonus=assumed)
    return spell


def changes_a_number(spell: dedrel.Spell) -> bool:
    """By its build alone, which knows no adaptation's numbers."""
    return bool(spell.parts.keys() & _WITH_NUMBERS)
