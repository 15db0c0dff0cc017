"""From a manoeuvre to the very attack: its weapon, and the bonuses that have waited for it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules import fight
from rules.dedrel.actions import BASIC_ACTIONS, Action, ActionRoll, Boost, weapons_for
from rules.dedrel.attacks import ATTACKS, best_attack_skill, shift_dice
from rules.dedrel.conditions import ActiveEffect
from rules.dedrel.effects import Bonus, Effect
from rules.dedrel.manoeuvres import EXTENDED_MANOEUVRES, MANOEUVRES, MELEE_ATTACKS
from rules.dedrel.skills import MELEE_SKILLS, SKILLS
from rules.dedrel.stats import Stats
from rules.dedrel.turns import AIMING
from rules.dedrel.weapons import Grip, Weapon, drawn
from rules.dice import parse
from rules.duration import Duration
from rules.fight.actions import IN_TENTHS
from rules.names import Name
from rules.refusal import Refusal

SKILLED = 3
_BRACED = ("crossbows", "firearms")


def basic_actions(who: Stats) -> Mapping[str, Action]:
    """What anyone can do, as this character's gear, skills and state have it."""
    if who.core:
        return BASIC_ACTIONS
    actions = dict(BASIC_ACTIONS) | {each.key: each for each in _extended(who)}
    actions["reload"] = _reload(who)
    for opener in who.actions:
        for key in (*opener.opens, *MELEE_ATTACKS * opener.opens_melee):
            rule = actions[key].manoeuvre
            # One that names nothing follows anything already.
            follows = rule.follows and (*rule.follows, opener.manoeuvre.key)
            actions[key] = replace(actions[key], manoeuvre=replace(rule, follows=follows))
    if who.weapons and not (who.has_shield or any("melee" in each.tags for each in who.weapons)):
        actions["block"] = replace(actions["block"], obstacle="nothing_to_block_with")
    return actions


def _with(action: Action, weapon: Weapon) -> Action:
    return replace(action, weapon=weapon.name, weapon_key=weapon.key)


def _extended(who: Stats) -> Iterator[Action]:
    def made(key: str) -> Action:
        manoeuvre = EXTENDED_MANOEUVRES[key]
        return Action(key=key, name=manoeuvre.name, manoeuvre=manoeuvre)

    def is_skilled(skills: Iterable[str]) -> bool:
        return any(w.skill in skills and who.skill_ranks[w.skill] >= SKILLED for w in who.weapons)

    if who.has_shield:
        size = "large_cover" if who.specials["tower_shield"] > 0 else "small_cover"
        cover = ActiveEffect.of(size, duration=Duration.TURN_START)
        yield replace(made("hide_behind_shield"), own_effects=(cover,))
    if is_skilled(MELEE_SKILLS):
        yield replace(made("finishing_blow"), needs=("melee",), roll=ActionRoll(is_attack=True))
    if is_skilled(_BRACED):
        needs, roll = (
            "|".join(f"skill:{key}" for key in _BRACED),
            ActionRoll(is_attack=True, bonus=2),
        )
        yield replace(made("braced_shot"), needs=(needs,), roll=roll)
    interact = BASIC_ACTIONS["interact"]
    if "burning" in who.conditions:
        name = Name("Put out the fire", "Сбить пламя")
        yield replace(interact, key="put_out", name=name, ends=("burning",))
    yield from _clear_jam(who)


def readying_action(who: Stats) -> Action:
    """Clearing a jam if there is one, and otherwise reloading."""
    return next(_clear_jam(who), None) or _reload(who)


def _clear_jam(who: Stats) -> Iterator[Action]:
    for weapon in [each for each in who.weapons if each.is_jammed][:1]:
        name = Name("Clear the jam", "Устранить осечку")
        yield _with(replace(BASIC_ACTIONS["interact"], key="clear_jam", name=name), weapon)


def _reload(who: Stats) -> Action:
    if not (loaders := [each for each in who.weapons if each.reload_ap]):
        return BASIC_ACTIONS["reload"]
    weapon = min(loaders, key=lambda each: (each.is_loaded, not each.is_held))
    manoeuvre = replace(MANOEUVRES["reload"], ap=weapon.reload_ap, max_ap=None)
    obstacle = "already_loaded" if weapon.is_loaded else ""
    return _with(replace(BASIC_ACTIONS["reload"], manoeuvre=manoeuvre, obstacle=obstacle), weapon)


def armed(
    who: Stats, attack: Action, weapon: str, skill: str, damage: fight.Damage | None, shift: int
) -> Action:
    held = next((w for w in weapons_for(attack, who.weapons) if w.key == weapon), None)
    if weapon and held is None:
        raise Refusal("part_gone", "That weapon is not at hand, or does not suit.")
    basic = ATTACKS.get(attack.key)
    own = held.damage_as(attack.damage_types) if held else attack.damage or fight.Damage()
    dealt = damage if damage and not own.formula else own
    kind = "" if who.core else basic.damage_with(dealt.kind) if basic else dealt.kind
    dealt = replace(own, formula=dealt.formula, kind=kind)
    # One that is made for its effects needs no damage.
    attack = replace(attack, damage=dealt if dealt.formula or not attack.effects else None)
    attack = _shifted(replace(attack, steps=attack.steps + shift + _grip_steps(who, held)))
    if held or not own.formula:
        attack = _added(attack, fight.Damage(attack.extra_damage))
    if held:
        attack = _with(attack, held)
        if held.used_for and held.is_melee and "melee" in attack.manoeuvre.tags:
            attack = attack.rolled_with(is_melee=True)
        attack = _added(attack, held.ammunition.damage) if held.ammunition else attack
        skill = (
            "throwing" if attack.key == "throw" and "thrown" in held.traits else held.skill or skill
        )
    usual = best_attack_skill(basic.skills if basic else SKILLS, who.skill_ranks)
    return attack.rolled_with(skill=attack.skill or skill or usual)


def _grip_steps(who: Stats, weapon: Weapon | None) -> int:
    if not (weapon and weapon.grip is Grip.VARIABLE):
        return 0
    weapons = who.weapons if weapon.is_held else drawn(who.weapons, weapon.key, who.hands)
    others = sum(each.grip.hands for each in weapons if each.is_held and each.key != weapon.key)
    return int(who.hands - others >= 2)


def _shifted(action: Action) -> Action:
    if not (action.damage and action.formula and (action.steps or action.unshifted)):
        return action
    unshifted = action.unshifted or action.formula
    damage = replace(action.damage, formula=shift_dice(unshifted, action.steps))
    return replace(action, damage=damage, unshifted=unshifted)


def _added(action: Action, more: fight.Damage) -> Action:
    """Damage of another type is a separate hit, with no piercing."""
    if not (action.damage and action.formula and more.formula):
        return action
    if more.kind not in ("", action.damage.kind):
        return replace(action, riders=(*action.riders, fight.Damage(more.formula, more.kind)))
    damage = replace(action.damage, formula=joined(action.formula, more.formula))
    unshifted = action.unshifted and joined(action.unshifted, more.formula)
    return replace(action, damage=damage, unshifted=unshifted)


def joined(*formulas: str) -> str:
    """Their sum, without their comments. A number in tenths is rounded."""
    terms = [
        round(float(each.replace(",", "."))) if IN_TENTHS.fullmatch(each) else parse(each)
        for each in formulas
        if each.strip("0")
    ]
    return "+".join(map(str, terms)).replace("+-", "-") or "0"


def weapon_of(who: Stats, action: Action) -> Weapon | None:
    """That which it is armed with, or else one that it needs in hand, such as a focus.

    The core rules keep no account of weapons.
    """
    if who.core:
        return None
    if action.weapon_key:
        return next((each for each in who.weapons if each.key == action.weapon_key), None)
    fitting = [each for each in who.weapons if action.needs and each.meets(action.needs)]
    spare = who.hands - action.free_hands
    return max(fitting, key=lambda each: (each.grip.hands <= spare, each.is_held), default=None)


def is_shot(action: Action) -> bool:
    """Whether it uses up the weapon's load, which a blow with the stock does not."""
    is_melee = action.skill in MELEE_SKILLS or (action.roll and action.roll.is_melee)
    return bool(action.is_attack and action.weapon_key and not is_melee)


def obstacle(who: Stats, action: Action) -> Refusal | None:
    """Why its sheet or its gear keeps the character from this action, if it does."""
    if action.obstacle:
        return Refusal(action.obstacle)
    if who.core or not (action.needs or action.weapon_key):
        return None
    if (weapon := weapon_of(who, action)) is None:
        wants_shield = any("shield" in need.split("|") for need in action.needs)
        code = "needs_focus" if "focus" in action.needs else "needs_weapon"
        return None if wants_shield and who.has_shield else Refusal(code)
    ammunition = weapon.ammunition and who.charges.get(weapon.ammunition.key)
    obstacles = {
        "hands_full": weapon.grip.hands + action.free_hands > who.hands
        and "shield" not in weapon.traits
    }
    if is_shot(action):
        needed = weapon.ammunition.per_shot if weapon.ammunition else 0
        obstacles |= {"weapon_jammed": weapon.is_jammed, "weapon_unloaded": not weapon.is_loaded}
        obstacles["no_ammunition"] = needed > (ammunition.left if ammunition else 0)
    return next(
        (Refusal(code, name=weapon.name) for code, is_so in obstacles.items() if is_so), None
    )


def due(who: Stats, action: Action, *, is_aiming: bool = False) -> list[tuple[Effect, Bonus]]:
    """The bonuses that have waited for such an action, each with its effect."""
    waiting = [*who.waiting, *((Effect("take_aim"), each) for each in AIMING * is_aiming)]
    if not waiting:
        return []
    tags = action.tagged.all_tags
    return [(effect, bonus) for effect, bonus in waiting if bonus.waits_for(tags)]


def boosted(who: Stats, action: Action, *, is_aiming: bool) -> Action:
    effects, boosts = {each.key: each for each in who.effects}, []
    if action.roll and action.roll.bonus:
        boosts.append(
            Boost(action.key if isinstance(action.name, Name) else action.name, action.roll.bonus)
        )
    for effect, bonus in due(who, action, is_aiming=is_aiming):
        if bonus.key == "attack" and action.is_attack:
            row = effects.get(effect.name)
            name = row.name if row and isinstance(row.name, str) else effect.name
            boosts.append(Boost(name, bonus.value, bool(row and row.is_secret)))
        elif bonus.key == "damage":
            action = _added(action, fight.Damage(bonus.dice or str(bonus.value), bonus.kind))
        elif bonus.key == "dice_step":
            action = replace(action, steps=action.steps + bonus.value)
        elif bonus.key == "pierce" and (damage := action.damage):
            action = replace(action, damage=replace(damage, piercing=damage.piercing + bonus.value))
    if boosts and action.roll:
        action = action.rolled_with(choices=replace(action.roll.choices, boosts=boosts))
    return _shifted(action)
