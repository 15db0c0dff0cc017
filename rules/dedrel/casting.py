"""From a spell's build to the action that casts it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules import fight
from rules.dedrel.actions import Action, ActionRoll
from rules.dedrel.attacks import PHYSICAL
from rules.dedrel.conditions import ActiveEffect
from rules.dedrel.doctrines import SCHOOLS, SPELL_MODIFIERS, Source
from rules.dedrel.effects import Bonus, Target
from rules.dedrel.gear import DAMAGE_TYPES
from rules.dedrel.manoeuvres import USE_ITEM, USE_QUICK_ITEM, Manoeuvre, ManoeuvreType, Pool
from rules.dedrel.spells import Caster, Spell, spell_problems
from rules.dedrel.weapons import RARITIES
from rules.duration import Duration
from rules.names import Name

DEFENCES = ("block", "dodge", "mental_defence")
SHAPES = {
    "cone": Name("cone", "конус"),
    "circle": Name("radius", "радиус"),
    "line": Name("line", "линия"),
}


def distances(metres: int, area: tuple[str, int] | None) -> Iterator[Name]:
    """For a card, since there is no map."""
    if metres:
        yield Name(f"range {metres} m", f"дальность {metres} м")
    if area:
        shape, size = SHAPES[area[0]], area[1]
        yield Name(f"{shape.en} {size} m", f"{shape.ru} {size} м")


def spell_action(
    spell: Spell,
    caster: Caster,
    *,
    key: str,
    name: str,
    who: str = "",
    save_with: str = "will",
    source: str = "",
) -> Action:
    """`who` is the caster's key, and `source` the scene's, if the GM has set it.

    One with no range, area or targets is cast on the caster. If it harms or heals, its card only
    says so, since no distance is ever checked.
    """
    rank = caster.doctrines.get(spell.doctrine, 0) or spell.least_rank()
    tags = {f"doctrine:{spell.doctrine}", "skill:magical_attacks", f"dtype:{spell.damage_type}"}
    tags |= {*(f"tech:{each}" for each in spell.techniques), *(f"mod:{k}" for k in spell.parts)}
    tags |= {"area"} if spell.area else set()
    declared = ManoeuvreType(str(spell.value("actionType") or "action"))
    manoeuvre = Manoeuvre(
        Name(name, name),
        (declared,),
        spell.ap,
        pool=Pool.MAGIC,
        alias=f"own:{name}",
        tags=frozenset(tags),
    )
    effects = tuple(_effects(spell, rank, key, name, who))
    roll = ActionRoll(
        skill="magical_attacks",
        is_attack=True,
        forbids=spell.option("forbidDefense"),
        bonus=int(spell.value("accuracy")),
    )
    # The willing do not save against an adaptation.
    resisted = {k for k in spell.parts if SPELL_MODIFIERS[k].allows_save}
    is_resisted = resisted - ({"adapt"} if spell.option("adapt") == "adaptation" else set())
    is_on_self = not (_reaches(spell) or spell.damage or is_resisted or spell.value("heal"))
    return Action(
        key=key,
        name=name,
        manoeuvre=manoeuvre,
        max_targets=None if spell.area else int(spell.value("targets")) or 1,
        roll=roll if spell.damage else None,
        damage=fight.Damage(spell.damage, spell.damage_type) if spell.damage else None,
        healing=fight.Healing(str(spell.value("heal"))) if spell.value("heal") else None,
        save=fight.Save(save_with, spell.save_dc) if is_resisted else None,
        effects=() if is_on_self else effects,
        own_effects=effects if is_on_self else (),
        needs=("focus",),
        notes=tuple(_notes(spell, source)),
        obstacle="spell_has_problems" if spell_problems(spell, caster) else "",
    )


def from_item(action: Action, key: str) -> Action:
    """What a magic item holds needs no doctrine, focus or AP."""
    manoeuvre = replace(action.manoeuvre, ap=0, max_ap=None)
    return replace(action, key=key, manoeuvre=manoeuvre, needs=(), obstacle="", is_item=True)


def from_potion(action: Action, key: str, *, is_quick: bool) -> Action:
    manoeuvre = USE_QUICK_ITEM if is_quick else USE_ITEM
    return replace(from_item(action, key), manoeuvre=manoeuvre, is_given=True)


def from_scroll(action: Action, key: str, rarity: str, *, is_quick: bool) -> Action:
    """One that is not in a quick slot must first be fetched, which is paid for with it."""
    ap = 2 + RARITIES.index(rarity) + (not is_quick)
    manoeuvre = replace(
        action.manoeuvre, types=(ManoeuvreType.ACTION,), ap=ap, max_ap=None, pool=Pool.UNIVERSAL
    )
    return replace(from_item(action, key), manoeuvre=manoeuvre, needs=("focus",), free_hands=1)


def room_for(slot: str, *, has_tail: bool) -> int:
    """How many magic items can be worn there: two on each arm, and one on a tail."""
    return 4 + has_tail if slot == "hand" else 1


def scene_source(doctrine: str, chosen: object) -> Source | None:
    """What the GM has `chosen`, or else the usual. None for a doctrine that needs none."""
    usual = SCHOOLS[doctrine].source
    return Source(str(chosen)) if usual and chosen in [*Source] else usual


def _reaches(spell: Spell) -> bool:
    return bool(spell.area or spell.parts.keys() & {"range", "targets"})


def _notes(spell: Spell, source: str) -> Iterator[Name]:
    if (at_hand := scene_source(spell.doctrine, source)) and not at_hand.covers(spell.source):
        yield Name("the scene’s source is too weak for it", "источник в сцене слишком слаб")
    yield from distances(int(spell.value("range")), spell.area)
    if not (_reaches(spell) or spell.damage):
        yield Name("on the caster", "на себя")
    if push := spell.value("knockdown"):
        yield Name(f"pushes {push} m", f"отталкивает на {push} м")
    if hp := spell.value("durability"):
        yield Name(f"an object of {hp} HP", f"объект с прочностью {hp}")
    if "dust_veil" in spell.parts:
        yield Name("−2 on attacks through it, sight 2 m", "−2 к атакам сквозь завесу, видно на 2 м")
    if spell.damage and spell.doctrine == "pyromancy":
        yield Name("sets fire to what can burn", "поджигает горючее")
    if (lasts := spell.value("duration")) and not _has_its_own_length(spell):
        named = {
            "concentration": Name("concentration", "концентрация"),
            "day": Name("a day", "сутки"),
        }
        yield named.get(str(lasts)) or Name(f"{lasts} rounds", f"{lasts} раундов")


def _has_its_own_length(spell: Spell) -> bool:
    """Whether all that it leaves behind is what Duration does not extend."""
    keys = spell.parts.keys()
    is_extended = keys & {"adapt", "imbuement", "durability", "dust_veil"}
    return bool(keys & {"power", "constrain", "choke"}) and not is_extended


def _for_rounds(rounds: int) -> dict[str, Any]:
    return {"duration": Duration.ROUNDS, "rounds": rounds}


def _lasting(spell: Spell, otherwise: int, who: str) -> dict[str, Any]:
    lasts = spell.value("duration") or otherwise
    if isinstance(lasts, int):
        return _for_rounds(lasts)
    return {"duration": Duration.REST, "sustained_by": who if lasts == "concentration" else ""}


def _effects(spell: Spell, rank: int, key: str, name: str, who: str) -> Iterator[ActiveEffect]:
    own = ActiveEffect(key=key[-10:], name=name)
    for condition, rounds in spell.conditions(rank).items():
        yield ActiveEffect.of(condition, **_for_rounds(rounds) if rounds else {})
    if penalty := spell.penalty(rank):
        yield replace(
            own, bonuses=(Bonus(Target.ALL_ROLLS, penalty[0]),), **_for_rounds(penalty[1])
        )
    if "constrain" in spell.parts and not spell.value("constrain"):
        yield replace(own, bonuses=(Bonus(Target.SPECIAL, 1, "half_speed"),), **_for_rounds(rank))
    if adapt := spell.parts.get("adapt"):
        yield replace(own, name=adapt.detail or name, **_lasting(spell, rank, who))
    if "imbuement" in spell.parts:
        yield replace(own, bonuses=(imbued(spell),), is_imbuement=True, **_lasting(spell, 1, who))


def imbued(spell: Spell) -> Bonus:
    value, detail = int(spell.value("imbuement")), spell.parts["imbuement"].detail
    match spell.option("imbuement"):
        case "step":
            return Bonus(Target.NEXT_ATTACK, 1, "dice_step", only=("melee", "ranged"), is_kept=True)
        case "weapon":
            kept: dict[str, Any] = {"only": ("melee", "ranged"), "is_kept": True}
            return Bonus(Target.NEXT_ATTACK, value, "damage", kind=spell.school.damage_type, **kept)
        case "dr":
            return Bonus(Target.DR, value, detail if detail in DAMAGE_TYPES else PHYSICAL[0])
    is_defence = not detail or detail in (*DEFENCES, *DAMAGE_TYPES)
    if is_defence:
        return Bonus(Target.VALUE, value, detail if detail in DEFENCES else DEFENCES[0])
    return Bonus(Target.SKILL, value, detail)
