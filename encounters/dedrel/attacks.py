"""What an attack is made with, and what it must meet."""

from dataclasses import dataclass, field
from typing import Any

from characters.dedrel.sheet import DedrelSheet
from characters.sheets.games import read
from characters.sheets.history import as_fact
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.visibility import veil
from encounters.checks.game import Facts
from encounters.dedrel.deeds import Deed
from encounters.fights.scene import Scene
from rules import Refusal, dedrel


@dataclass(frozen=True)
class Aim:
    """An attacker's choices. `skill`, `damage` and `damage_type` are for what has none."""

    target: str
    weapon: str = ""
    skill: str = ""
    damage: str = ""
    damage_type: str = ""
    shift: int = 0
    # The GM's to name.
    defence: str = ""
    choices: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class Means:
    name: str
    skill: str
    damage: str
    damage_type: str
    piercing: int


def usual_skill(sheet: DedrelSheet, deed: Deed) -> str:
    skills = dedrel.ATTACKS[deed.id].skills if deed.id in dedrel.ATTACKS else sheet.skills
    return dedrel.best_attack_skill(skills, sheet.skill_ranks)


def means_of(sheet: DedrelSheet, deed: Deed, aim: Aim) -> Means:
    weapon = next((each for each in deed.weapons if each.key == aim.weapon), None)
    if aim.weapon and weapon is None:
        raise Refusal("part_gone")
    source = weapon or deed.ability
    skill = (source and source.skill) or aim.skill or usual_skill(sheet, deed)
    damage, kind = (
        (source.damage, source.damage_type)
        if source and source.damage
        else (aim.damage, aim.damage_type)
    )
    if deed.id in dedrel.ATTACKS:
        kind = dedrel.ATTACKS[deed.id].damage_with(kind)
    return Means(
        weapon.name if weapon else "",
        skill,
        damage and dedrel.shift_dice(damage, aim.shift),
        kind * sheet.extended,
        weapon.piercing if weapon else 0,
    )


def defence_of(scene: Scene, sheet: Any, skill: str, kind: str = "") -> dedrel.Defence | None:
    fighter = scene.queue[sheet.character.key]
    return dedrel.defence_against(
        sheet.derived_against(dedrel.attack_range(skill)),
        denied=sheet.denied,
        can_act=sheet.can_act,
        named=kind,
        block=fighter.block,
        dodge=fighter.dodge,
    )


def kind_of(defence: dedrel.Defence | None, campaign: Campaign) -> str:
    """A core sheet has one defence, which stands for both Block and Dodge."""
    return (defence.kind if campaign.extended else "defence") if defence else "none"


def stakes_of(scene: Scene, deed: Deed, means: Means, aim: Aim, *, aimed: bool) -> Facts:
    sheet = scene.sheet(aim.target)
    true, known = (
        defence_of(scene, each, means.skill, aim.defence)
        for each in (sheet, read(sheet.character, secrets=False))
    )
    return {
        "source": {"deed": as_fact(deed.label), "name": means.name},
        "formula": means.damage,
        "kind": means.damage_type,
        "type": as_fact(dedrel.DAMAGE_TYPES.get(means.damage_type)),
        "piercing": means.piercing,
        "aimed": aimed,
        "defence": kind_of(known, scene.campaign),
        "true_defence": veil(kind_of(true, scene.campaign)),
        "defences": {"true": true and true.value, "known": known and known.value},
    }
