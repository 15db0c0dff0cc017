from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import mean
from typing import Any, ClassVar, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.dedrel.part_forms import damage_type_field
from dedrel_site.campaigns.facts import Json
from dedrel_site.campaigns.models import Campaign, Entry
from dedrel_site.campaigns.writing import Change
from dedrel_site.web.forms import NumberField
from encounters.dedrel import pending, results
from encounters.dedrel.facts import Cost, Reckoning, Result
from encounters.dedrel.menu import Menu, menu
from encounters.fights.game import Attempt, GameFights
from encounters.fights.loading import LoadedFight
from rules import dedrel
from rules.dedrel.tactics import Arsenal, best_first, chance_to_land
from rules.dice import DiceSource
from rules.fight import Action, Combatant, Damage, Place, RoundStyle, State
from rules.fight.actions import Amount

_KEPT = (
    *("granted", "made", "action_used", "spent", "has_opening", "made_this_round"),
    *("is_aiming", "block", "dodge"),
)


@dataclass(frozen=True)
class StatBlock:
    """`chance` is that its best attack lands, on average over the other side."""

    defence: int
    attack: dedrel.Action
    bonus: int | None
    chance: Fraction | None
    lacks_ap: bool


class DedrelFights(GameFights):
    rolls_initiative = True
    usual_dc = 9
    damage_types = dedrel.DAMAGE_TYPES
    rests: ClassVar = {
        dedrel.Rest.SHORT.value: _("Short rest, an hour"),
        dedrel.Rest.LONG.value: _("Long rest, eight hours"),
    }

    def style(self, campaign: Campaign) -> RoundStyle:
        return RoundStyle(campaign.round_style)

    def place(self, combatant: Combatant, stored: Json) -> Place:
        ap = {"ap": dedrel.ActionPoints(*stored["ap"])} if "ap" in stored else {}
        return super().place(combatant, stored | ap)

    def stored(self, place: dedrel.Fighter) -> Json:
        ap = place.ap.universal, place.ap.manoeuvre, place.ap.magic
        return super().stored(place) | {name: getattr(place, name) for name in _KEPT} | {"ap": ap}

    def damage_fields(self, campaign: Campaign) -> dict[str, forms.Field]:
        piercing = NumberField(0, 30, label=_("Armour piercing"), empty=0, required=False)
        return {"kind": damage_type_field(), "piercing": piercing} if campaign.extended else {}

    def menu(self, fight: LoadedFight, key: str) -> Menu:
        return menu(fight, key)

    def reckoning(self, target: dedrel.Combatant, damage: Damage, amount: Amount) -> Reckoning:
        harm = target.harm(damage, amount)
        piercing = damage.piercing if harm.dr > 0 else 0
        facts = Reckoning(taken=harm.taken, dr=harm.dr, piercing=piercing)
        if target.peon:
            return facts.but(toughness=target.peon.toughness)
        return facts.but(absorbed=harm.absorbed, wounds=target.hurt(damage, amount).wound_penalty)

    def initiative(self, combatant: dedrel.Combatant, made: dedrel.Check) -> Result:
        basis = results.basis_from(combatant.initiative_roller, combatant)
        return results.result_of(replace(made, roller=basis.roller), basis)

    def cost(self, state: State, key: str, paid: dedrel.Performed) -> Cost:
        known = min(paid.cost, paid.ap + state[key].without_secrets().place().surcharge)
        true = paid.cost if paid.cost != known else None
        return Cost(type=paid.type, cost=known, overruled=paid.overruled, true_cost=true)

    def can_specialize(self, healer: dedrel.Combatant, remedy: Action) -> bool:
        return bool(healer.specializations_in(remedy.skill))

    def with_check(self, healer: Any, remedy: Any, specialized: bool, **roll: Any) -> Action:
        perks = [each.key for each in healer.specializations_in(remedy.skill)[:1] if specialized]
        return cast(
            Action, remedy.rolled_with(choices=dedrel.Choices(specializations=perks), **roll)
        )

    def log_pending(
        self, change: Change, fight: LoadedFight, attempts: Sequence[Attempt], dice: DiceSource
    ) -> Entry:
        return pending.log(change, fight, attempts, dice)

    def stat_block(self, campaign: Campaign, combatant: Any, foes: Sequence[Any]) -> StatBlock:
        arsenal, derived = Arsenal.of(combatant), combatant.derived
        attacks = arsenal.attacks
        best = best_first(combatant, attacks, foes[0], len(foes))[0] if foes else attacks[0]
        chances = [chance_to_land(combatant, best, foe) for foe in foes]
        return StatBlock(
            defence=max(derived.block, derived.dodge),
            attack=best,
            bonus=combatant.roller(best.skill).bonus if best.skill else None,
            chance=Fraction(round(100 * mean(chances)), 100) if chances else None,
            lacks_ap=arsenal.lacks_ap,
        )
