"""An item of any type as parts, on a sheet or for the library."""

from dataclasses import replace

from django.utils.translation import gettext as _

from characters.dedrel.bonuses import worded
from characters.dedrel.foundry import abilities, effects, gear, keys, spells, traits
from characters.dedrel.foundry.conversion import Conversion, Setting
from characters.dedrel.foundry.shapes.items import Item
from characters.dedrel.foundry.wording import plainly, prose_in_words
from characters.dedrel.models import Ability, Armour, Effect, MagicItem, Trait, Weapon
from characters.dedrel.models.effects import Source
from characters.dedrel.models.traits import GRANTED, MOST_GRANTED, needs_in_words
from characters.exchange.imported import Imported
from characters.models import Part
from dedrel_site.files.records import load, unusual_values
from dedrel_site.web.text import local
from rules import Duration

TRAITS = ("talent", "mutation", "creature_type", "countryoforigin")
EFFECTS = ("condition", "injury", "mutilation")
CARRIED = (
    *("loot", "potion", "scroll", "magic_item", "consumable"),
    *("trade_good", "craft_material", "quest_item", "service"),
)
# Dropped on an actor, these add to its numbers and leave no item.
CREDITS = ("currency", "exp")
GRANTABLE = (*keys.ACTIONS, "weapon", *EFFECTS)
TYPES = (*TRAITS, *GRANTABLE, *CARRIED, *CREDITS, "armor", "ammunition")


def read_item(item: Item, setting: Setting) -> list[Part]:
    """The first part is the item itself."""
    it = Conversion(item, setting)
    parts = _parts(it)
    for effect in [] if item.is_template else item.effects:
        effects.leave_tick(it, effect.flags.dedrel.tick)
        if effect.is_aura:
            it.leave_effect(effect, _("aura"))
        elif effect.is_passive and effect.disabled:
            it.leave_effect(effect, _("switched off"))
    if item.system.on_use_macro or item.system.on_add_macro:
        it.leave(_("In Foundry it also runs a macro"))
    _keep_prerequisites(it)
    _keep_recipe(it)
    return finished(it, parts)


def _keep_prerequisites(it: Conversion) -> None:
    """A trait has a place for those that are not prose, and its prose only repeats them."""
    needs = traits.prerequisites(it)
    if it.item.type in TRAITS and needs:
        return
    # The talent that a manoeuvre asks for is the one that grants it.
    ranks = needs_in_words([each for each in needs if each.startswith(("attribute:", "skill:"))])
    lines = [prose_in_words(it.details.prerequisites_text).rstrip("."), local(ranks or "")]
    if text := ", ".join(dict.fromkeys(filter(None, lines))):
        it.prose.append(f"{_('Prerequisites')}: {text}")


def _keep_recipe(it: Conversion) -> None:
    recipe = it.details.crafting
    if lines := [f"{each.name} ×{each.amount:g}" for each in recipe.ingredients if each.name]:
        made = f" → ×{recipe.output_quantity:g}" if recipe.output_quantity > 1 else ""
        it.recipe = _("Recipe: %s") % f"{', '.join(lines)}{made}"
        it.setting.with_recipes.append(it.item.name)


def finished(it: Conversion, parts: list[Part]) -> list[Part]:
    """Describe them, check them as any file's rows are checked, and report what stays text."""
    for part in parts[:1]:
        part.description = it.description()  # type: ignore[attr-defined]
    for part in parts:
        load(type(part), unusual_values(part, omit=["key"]), omit=["key"])
    if it.left_over:
        works = any(map(_has_rules, parts))
        (it.setting.partly_text if works else it.setting.report.text_only).append(it.item.name)
    elif it.prose:
        it.setting.with_prose.append(it.item.name)
    return parts


def report_text(setting: Setting, *, item_name: str = "") -> None:
    """The remarks of an item that is read by itself stand under its name, and do not repeat it."""
    report = setting.report
    report.text_only = [*dict.fromkeys(report.text_only)]
    for code, names in (
        ("only_text", report.text_only),
        ("rules_kept_as_text", setting.partly_text),
        ("prose_kept", setting.with_prose),
    ):
        if {*names} == {item_name}:
            report.remark(f"item_{code}")
        elif names:
            report.remark(code, names=[*dict.fromkeys(names)])
    # Most of a compendium's gear has one, which would bury the remarks that matter.
    if setting.with_recipes and not item_name:
        report.remark("recipes_kept", names=[*dict.fromkeys(setting.with_recipes)])


def _has_rules(part: Part) -> bool:
    """Whether it changes any number, or what may be done in a turn."""
    if isinstance(part, MagicItem) and part.ability and _has_rules(Ability(**part.ability)):
        return True
    if isinstance(part, Ability) and (spell := part.spell):
        return bool(part.bonuses) or spells.changes_a_number(spell)
    names = (*abilities.DEEDS, "granted", "value", "condition", "explosions", "piercing")
    return isinstance(part, Armour | Weapon) or any(getattr(part, name, None) for name in names)


def _parts(it: Conversion) -> list[Part]:
    item = it.item
    if item.type in TRAITS or item.is_flaw:
        return _trait(it)
    if item.is_template:
        return [effects.read_template(it)]
    if item.type in keys.ACTIONS:
        return [abilities.read_ability(it), *_while_carried(it)]
    if item.type not in (*EFFECTS, "weapon", "armor", "ammunition"):
        if item.type not in CARRIED:
            it.setting.report.remark("item_type_unknown", name=item.name, type=item.type[:40])
        return [gear.read_carried(it)]
    abilities.leave_uses(it)
    if item.system.uses_max.strip("0"):
        it.leave(_("Charges"), item.system.uses_max)
    if item.type == "ammunition":
        return [gear.read_ammunition(it), *_while_carried(it)]
    if item.type == "weapon":
        return gear.read_weapon(it)
    return [gear.read_armour(it) if item.type == "armor" else effects.read_condition(it)]


def _while_carried(it: Conversion) -> list[Part]:
    """The passive bonuses of a part that has no place for them."""
    if not (bonuses := it.passive_bonuses()):
        return []
    if it.setting.stats is None:
        it.leave(_("Always"), ", ".join(worded(each, None) for each in bonuses))
        return []
    lasts = {"duration": Duration.PERMANENT.value, "source": Source.TALENT.value}
    return [it.make(Effect, **effects.giving(bonuses), **lasts)]


def _trait(it: Conversion) -> list[Part]:
    trait: Trait = traits.read_trait(it)
    own: list[Ability] = [*filter(None, [traits.own_ability(it)])]
    # What it grants is read as if for the library, so that each new bearer gets it unspent.
    apart = replace(it.setting, report=Imported(), stats=None, credit="")
    apart.partly_text, apart.with_prose, apart.with_recipes = [], [], []
    parts = [*own, *(part for item in granted_items(it) for part in read_item(item, apart))]
    kinds = {model: kind for kind, model in GRANTED.items()}
    for part in [each for each in parts if type(each) in kinds][:MOST_GRANTED]:
        values = unusual_values(part, omit=["key", "charges"])
        trait.granted.append({"kind": kinds[type(part)], "values": values})
    for each in own:
        each.granted_by = trait.name
        if each.bonuses and it.item.type == "creature_type":
            it.setting.report.remark("bonuses_not_passive", name=trait.name)
    if it.setting.stats:
        return [trait, *own]
    it.setting.partly_text += [*apart.report.text_only, *apart.partly_text]
    return [trait]


def granted_items(it: Conversion) -> list[Item]:
    catalogue, found = it.setting.catalogue, []
    references = [key.strip() for each in it.details.adds_items for key in each.split(";")]
    if it.setting.stats:
        # An actor has its own copies, and may have lost some.
        named = [each for key in references for each in catalogue.own(key)]
        children = [i for i in catalogue.items if it.item.id == i.flags.dedrel.parent != ""]
        found = [each for each in children or named if each.type in GRANTABLE]
        references = []
    for key in filter(None, references):
        if item := catalogue.find(key, *GRANTABLE):
            found.append(item)
        else:
            other = catalogue.find(key, *TYPES)
            it.leave(_("It comes with"), other.name if other else plainly(key))
    # A flaw is a trait, which could grant this one in turn.
    once = {id(each): each for each in found if not each.is_flaw}
    return [each for each in once.values() if not keys.is_basic(each)][:MOST_GRANTED]
