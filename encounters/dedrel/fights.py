from dataclasses import replace
from typing import Any, ClassVar, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.dedrel.forms import damage_type_field
from dedrel_site.campaigns.facts import GMS, Json, Visibility
from dedrel_site.campaigns.models import Campaign, Entry
from dedrel_site.campaigns.writing import Change
from dedrel_site.web.forms import NumberField
from encounters.checks.facts import ActionFacts, PendingDamage
from encounters.checks.game import Play
from encounters.checks.plays import new_roll
from encounters.checks.services import begin, read_basis, record_dice, subject_named
from encounters.dedrel import results
from encounters.dedrel.facts import Cost, Reckoning, Result, RollChoices, Thrown
from encounters.dedrel.menu import Menu, menu
from encounters.fights.game import GameFights
from encounters.fights.loading import LoadedFight
from encounters.models import Check
from rules import dedrel
from rules.dedrel.actions import Pending
from rules.dice import DiceSource
from rules.fight import Action, Combatant, Damage, Place, RoundStyle, State
from rules.fight.actions import Amount
from rules.fight.events import Acted

_KEPT = (
    *("granted", "made", "action_used", "spent", "has_opening", "made_this_round"),
    *("is_aiming", "block", "dodge"),
)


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
        self, change: Change, fight: LoadedFight, acted: Acted, dice: DiceSource
    ) -> Entry:
        """An action with a roll is an ordinary check, so rulings and undo need nothing new."""
        pending = cast(Pending, fight.state.pending)
        asked, who = pending.action.roll, fight.characters[acted.who]
        assert asked
        target = next((fight.characters[key] for key in pending.targets), None)
        facts = self._pending_damage(fight, acted, pending).but(target=target and target.name)
        is_seen = who.is_public or (target and target.is_public)
        check = Check(
            target=target,
            stakes=facts.shown(target=target.audience if target else GMS).stored(),
            visibility=Visibility.PUBLIC if is_seen else Visibility.SECRET,
            method="attack" if asked.is_attack else "each",
            difficulty=asked.dc,
            is_hidden=bool(asked.is_attack and target and target.is_npc),
            as_made={"waive": asked.waive_gates},
        )
        choices = RollChoices.model_validate(asked.choices, from_attributes=True).stored()
        subject = subject_named(change, f"skill-{asked.skill}")
        roll = new_roll(check, subject, who, choices=choices, is_waived=asked.waive_gates)
        read_basis(change, play := Play(check, [roll]), roll)
        assert pending.check.die
        thrown = Thrown(mode=pending.check.mode, faces=pending.check.die.faces)
        record_dice(change, play, roll, thrown, dice)
        return begin(change, play)

    def _pending_damage(self, fight: LoadedFight, acted: Acted, pending: Pending) -> PendingDamage:
        action, state = pending.action, fight.state
        source = ActionFacts(action=action.name, weapon=action.weapon if action.is_attack else None)
        cost = acted.paid and self.cost(state, acted.who, acted.paid).stored()
        facts = PendingDamage(source=source, cost=cost)
        if healing := acted.action.healing:
            is_share = bool(healing.percent) and state[acted.who].is_npc
            return facts.but(heals=True, formula=action.formula, is_share=is_share)
        if not (action.is_attack and action.damage):
            return facts
        [(target, true)] = pending.defences.items()
        known = state[target].without_secrets().defence(action.roll, state.queue)
        return facts.but(
            formula=action.formula,
            kind=action.damage.kind,
            type=dedrel.DAMAGE_TYPES.get(action.damage.kind),
            piercing=action.damage.piercing,
            aimed=acted.paid.aimed,
            defence=defence_kind(known, fight.campaign),
            true_defence=defence_kind(true, fight.campaign),
            defences={"true": true and true.value, "known": known and known.value},
        )


def defence_kind(defence: dedrel.Defence | None, campaign: Campaign) -> str:
    """A core sheet has one defence, which stands for both Block and Dodge."""
    return (defence.kind if campaign.extended else "defence") if defence else "none"
