"""A spell's build, where Foundry has kept one."""

from dataclasses import replace

from django.utils.translation import gettext as _

from characters.dedrel import builds
from characters.dedrel.foundry import keys
from characters.dedrel.foundry.conversion import Conversion
from characters.dedrel.foundry.effects import condition_bonuses
from characters.dedrel.foundry.formulas import dice_of
from characters.dedrel.foundry.shapes.items import Details, Modifier
from characters.dedrel.foundry.wording import plainly
from characters.models.limits import NAME_LENGTH
from characters.models.parts import Values
from rules import dedrel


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


def built_values(it: Conversion, spell: dedrel.Spell) -> Values:
    details, values = it.details, Values()
    if (adapt := spell.parts.get("adapt")) and adapt.detail:
        condition = it.setting.catalogue.find(adapt.detail, "condition", "mutilation")
        name = condition.name if condition else plainly(adapt.detail.partition("_")[2])
        if condition:
            inner = Conversion(condition, replace(it.setting, stats=None))
            values["bonuses"] = condition_bonuses(inner)
            it.left_over += inner.left_over
        else:
            it.leave(_("Not in the file"), name)
        # The Foundry system's spell builder writes the key into the description.
        details.description = details.description.replace(adapt.detail, name)
        named = replace(adapt, detail=name[:NAME_LENGTH])
        spell = replace(spell, modifiers=[named if p is adapt else p for p in spell.modifiers])
    if spell.ap != details.ap_cost:
        it.setting.report.remark(
            "spell_cost_differs", name=it.item.name, stored=details.ap_cost, built=spell.ap
        )
    # Foundry keeps a penalty and an imbuement as effects too, and here the build gives them.
    for effect in [] if spell.parts.keys() & {"power", "imbuement"} else it.item.used_effects:
        it.leave_effect(effect)
    save = details.save_attribute if details.save_attribute in dedrel.ATTRIBUTES else ""
    return values | {"build": builds.stored_as(spell), "save_with": save}
