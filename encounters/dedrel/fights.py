from collections.abc import Iterator
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.dedrel.models import Ability
from characters.dedrel.part_forms import damage_type_field
from characters.dedrel.sheet import DedrelSheet
from characters.models import EffectBase
from characters.sheets.games import read
from characters.sheets.history import in_both_languages
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.forms import NumberField
from encounters.checks.game import Facts
from encounters.dedrel import deeds, sums
from encounters.fights.game import Blow, GameFights, Refill, Remedy
from encounters.fights.scene import Scene
from rules import Name, dedrel
from rules.dice import DiceSource
from rules.fight import Beat, RoundStyle

_KEPT = (
    *("granted", "made", "action_used", "spent", "has_opening", "made_this_round"),
    *("is_aiming", "block", "dodge"),
)
HEALERS_WORK = _("A healer’s work")


class DedrelFights(GameFights):
    rolls_initiative = True
    usual_dc = 9
    rests: ClassVar = {
        dedrel.Rest.SHORT.value: _("Short rest, an hour"),
        dedrel.Rest.LONG.value: _("Long rest, eight hours"),
    }

    def style(self, campaign: Campaign) -> RoundStyle:
        return RoundStyle(campaign.round_style)

    def traits(self, sheet: DedrelSheet) -> Facts:
        usable = [each for each in sheet.rows(Ability) if each.types and not each.is_exhausted]
        return super().traits(sheet) | {
            "full": dedrel.ActionPoints.of(sheet.derived),
            "conditions": sheet.conditions,
            "abilities": tuple(each.rule() for each in usable),
        }

    def place(self, traits: Facts, stored: Facts) -> dedrel.Fighter:
        ap = dedrel.ActionPoints(*stored["ap"]) if "ap" in stored else traits["full"]
        fields: Facts = {**traits, **stored, "ap": ap}
        return dedrel.Fighter(**fields)

    def stored(self, place: dedrel.Fighter) -> Facts:
        kept = {name: getattr(place, name) for name in _KEPT}
        return (
            super().stored(place)
            | kept
            | {"ap": (place.ap.universal, place.ap.manoeuvre, place.ap.magic)}
        )

    def initiative(self, sheet: DedrelSheet, dice: DiceSource) -> tuple[tuple[int, ...], Facts]:
        check, facts = _initiative(sheet, dice)
        known: Any = read(sheet.character, secrets=False)
        return dedrel.initiative_rank(check), facts | {
            "known": _initiative(known, None, check.die)[1]
        }

    def ticks(self, sheet: DedrelSheet, beat: Beat) -> Iterator[tuple[EffectBase, str, str]]:
        for effect in sheet.effects:
            tick = effect.condition_rule and effect.condition_rule.tick
            if tick and tick.beat is beat:
                yield effect, tick.formula(effect.stacks), tick.damage_type * sheet.extended

    def menu(self, scene: Scene, key: str) -> deeds.Menu:
        return deeds.menu(scene, key)

    def pay_for(self, scene: Scene, key: str, remedy: Remedy, *, overrule: bool) -> Facts:
        if isinstance(remedy.part, Ability):
            manoeuvre = remedy.part.rule()
        else:
            manoeuvre = dedrel.USE_ITEM if remedy.part else dedrel.MANOEUVRES["interact"]
        done = dedrel.perform(scene.queue, key, manoeuvre, overrule=overrule)
        scene.queue = done.queue
        return deeds.deed_facts(done, scene.sheet(key))

    def blow_fields(self, campaign: Campaign) -> dict[str, forms.Field]:
        piercing = NumberField(0, 30, label=_("Armour piercing"), empty=0, required=False)
        return {"kind": damage_type_field(), "piercing": piercing} if campaign.extended else {}

    def harm(self, sheet: DedrelSheet, blow: Blow) -> tuple[Facts, Facts]:
        harm = dedrel.strike(
            sheet.health,
            blow.amount,
            damage_type=blow.kind,
            piercing=blow.piercing,
            resistances=dedrel.total_dr(sheet.worn),
        )
        facts: Facts = {
            "taken": harm.taken,
            "dr": harm.dr,
            "piercing": blow.piercing * (harm.dr > 0),
        }
        if sheet.is_peon:
            facts["toughness"] = sheet.basics.toughness
        else:
            wounds = harm.health.wound_penalty * sheet.takes_wounds
            facts |= {"absorbed": harm.absorbed, "wounds": wounds}
        return sheet.adjusted(sheet.gauges[0], "-", harm.taken), facts

    def damage_name(self, kind: str) -> Name | None:
        return dedrel.DAMAGE_TYPES.get(kind)

    def remedies(self, sheet: Sheet) -> list[Remedy]:
        abilities = [
            Remedy(
                f"ability-{each.key}",
                each.name,
                each,
                each.healing,
                each.heals_percent or 0,
                each.skill,
                each.charges if each.max_charges else None,
            )
            for each in sheet.rows(Ability)
            if each.healing or each.heals_percent
        ]
        work = Remedy("work", in_both_languages(HEALERS_WORK), skill="healing")
        items = super().remedies(sheet)
        return [
            *abilities,
            *(i for i in items if i.formula),
            work,
            *(i for i in items if not i.formula),
        ]

    def specializing(self, sheet: DedrelSheet, skill: str) -> Facts:
        perks = sheet.specializations(skill)
        return {"specializations": [perks[0].key]} if perks else {}

    def share(self, sheet: DedrelSheet, percent: int) -> int:
        return dedrel.share_of_hp(sheet.derived.max_hp, percent)

    def regeneration(self, sheet: DedrelSheet) -> tuple[Remedy, int] | None:
        for remedy in self.remedies(sheet):
            if remedy.percent and remedy.left and not (remedy.skill or sheet.is_peon):
                uses = dedrel.regeneration_uses(
                    sheet.health, percent=remedy.percent, charges=remedy.left
                )
                return (remedy, uses) if uses else None
        return None

    def refills(self, sheet: DedrelSheet, rest: str) -> Iterator[Refill]:
        for each in sheet.rows(Ability):
            most = each.max_charges or 0
            if each.charges < most and dedrel.recharges(each.recharge, dedrel.Rest(rest)):
                yield Refill(each, each.name, {"charges": most}, each.charges, most)
        if temporary := sheet.basics.temp_hp:
            label = in_both_languages(_("Temporary HP"))
            yield Refill(sheet.basics, label, {"temp_hp": 0}, float(temporary), 0)


def _initiative(
    sheet: DedrelSheet, dice: DiceSource | None, die: dedrel.D10 | None = None
) -> tuple[dedrel.Check, Facts]:
    """Thrown with `dice`, or worked out for a `die` that has been."""
    roller = dedrel.initiative_roller(
        sheet.active, bonus=sheet.derived.initiative, wound_penalty=sheet.wound_penalty
    )
    stored, die = sums.stored_roller(roller, sheet), dedrel.check(roller, dice).die if dice else die
    assert die
    check = dedrel.Check(roller=sums.roller(stored), mode=dedrel.Mode.ROLL, die=die)
    return check, sums.sum_facts(check, stored) | {
        "faces": list(die.faces),
        "exploded": die.exploded,
        "confirmation": die.confirmation,
        "outcome": check.outcome,
        "total": check.total,
    }
