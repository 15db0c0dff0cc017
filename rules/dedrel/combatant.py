"""What a Dedrel character does in a fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from rules import fight
from rules.dedrel import aftermath, arming, attacks
from rules.dedrel.actions import (
    HEALERS_WORK,
    Action,
    ActionRoll,
    Pending,
    weapons_for,
)
from rules.dedrel.checks import check
from rules.dedrel.effects import Target
from rules.dedrel.manoeuvres import USE_ITEM, ActionPoints
from rules.dedrel.stats import Stats
from rules.dedrel.turns import Fighter, Performed, perform
from rules.dedrel.weapons import drawn
from rules.dice import DiceSource, parse
from rules.fight.actions import IN_TENTHS
from rules.fight.events import Acted
from rules.fight.state import Step
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Combatant(Stats):
    """`Stats` says what it is made of."""

    def place(self, **kept: Any) -> Fighter:
        full = ActionPoints.of(self.derived)
        usable = [a.manoeuvre for a in self.abilities if a.manoeuvre.types and self.has_charge(a)]
        kept |= {"key": self.key, "can_act": self.can_act, "ap": kept.get("ap", full), "full": full}
        kept |= {"conditions": self.conditions, "abilities": tuple(usable)}
        kept |= {"waiting": tuple(bonus for _effect, bonus in self.waiting), "tempo": self._tempo}
        kept["is_extended"] = not self.core
        return Fighter(**kept)

    @cached_property
    def _tempo(self) -> int:
        melee = [each for each in self.weapons if each.is_melee]
        return min((w.tempo for w in [w for w in melee if w.is_held] or melee[:1]), default=0)

    @cached_property
    def abilities(self) -> list[Action]:
        """Its own actions, less its items."""
        return [each for each in self.actions if not (each.is_item or each.manoeuvre == USE_ITEM)]

    def has_charge(self, action: Action) -> bool:
        return action.key not in self.charges or self.charges[action.key].left > 0

    @property
    def repertoire(self) -> dict[str, Action]:
        """What it might do in a turn, by key: its abilities, its items, and what anyone can."""
        items = [
            each for each in self.actions if each not in self.abilities and self.has_charge(each)
        ]
        own = [each for each in self.abilities if each.manoeuvre.types]
        own += [each for each in items if not _is_vague(each)]
        return {each.key: each for each in own} | dict(arming.basic_actions(self))

    @property
    def remedies(self) -> list[fight.Action]:
        """A healer's work comes before the consumables that do not say what they heal."""
        own = [each for each in self.actions if each.healing]
        vague = [each for each in own if _is_vague(each)]
        return [*(each for each in own if each not in vague), HEALERS_WORK, *vague]

    def armed(
        self,
        attack: Action,
        weapon: str = "",
        *,
        skill: str = "",
        damage: fight.Damage | None = None,
        shift: int = 0,
    ) -> Action:
        """An attack with the weapon of that key. `skill` and `damage` are for what has none."""
        return arming.armed(self, attack, weapon, skill, damage, shift)

    def ready_for(self, action: Action) -> Self:
        """With what the action needs in hand, so that a weapon's bonuses count as it is drawn."""
        weapon = arming.weapon_of(self, action)
        if weapon is None or weapon.is_held or not weapon.grip.hands:
            return self
        return replace(self, weapons=drawn(self.weapons, weapon.key, self.hands))

    def obstacle(self, action: Action) -> Refusal | None:
        """Why its sheet or its gear keeps it from an action, if it does."""
        return arming.obstacle(self, action)

    def prepared(
        self, action: Action, queue: fight.Queue[Fighter], *, overrule: bool = False
    ) -> Action:
        if action.is_attack and not action.skill:
            weapons = self.weapons if action.needs else ()
            best = weapons_for(action, weapons, ranks=self.skill_ranks)[:1]
            action = self.armed(action, "".join(each.key for each in best))
        if not overrule and (refusal := self.obstacle(action)):
            raise refusal
        is_aiming = self.key in queue and queue[self.key].aims(action.tagged)
        return arming.boosted(self.ready_for(action), action, is_aiming=is_aiming)

    def follow_up(self, step: Step, acted: Acted) -> None:
        aftermath.follow_up(step, acted)

    def upkeep(self, step: Step) -> None:
        if not self.core and (self.effects or self.traits):
            aftermath.upkeep(step, self)

    def after_fight(self, step: Step) -> None:
        aftermath.after_fight(step, self.key)

    def fresh(self, key: str) -> Self:
        ready = tuple(replace(each, is_loaded=True, is_jammed=False) for each in self.weapons)
        return replace(super().fresh(key), weapons=ready)

    def defence(self, attack: ActionRoll, queue: fight.Queue[Fighter]) -> attacks.Defence | None:
        fighter = queue[self.key] if self.key in queue else self.place()
        against = Target.MELEE_ATTACKS if attack.is_melee else attacks.attack_range(attack.skill)
        return attacks.defence_against(
            self._derived_against[against],
            denied={*self.denied, attack.forbids},
            can_act=self.can_act,
            named=attack.defence,
            block=fighter.block,
            dodge=fighter.dodge,
        )

    def pay(
        self, action: Action, queue: fight.Queue[Fighter], *, overrule: bool
    ) -> tuple[fight.Queue[Fighter], Performed]:
        manoeuvre, declared, ap = action.tagged, action.declared, action.ap
        done = perform(queue, self.key, manoeuvre, declared=declared, ap=ap, overrule=overrule)
        return done.queue, done if self.has_charge(action) else replace(done, overruled=True)

    def attempt(
        self,
        action: Action,
        targets: Sequence["Combatant"],
        queue: fight.Queue[Fighter],
        paid: Performed | None,
        dice: DiceSource,
    ) -> Pending | None:
        if (roll := action.roll) is None:
            return None
        made = check(
            self.ready_for(action).roller(roll.skill, roll.choices),
            dice,
            dc=None if roll.is_attack else roll.dc,
            in_combat=paid is not None,
            waive_gates=roll.waive_gates,
            unmodifiable=self.is_unmodifiable(roll.skill, roll.choices),
        )
        if healing := action.healing:
            # It becomes one formula, so that the GM can type another over all of it.
            formula = healing.formula
            rolled = formula if not formula or IN_TENTHS.fullmatch(formula) else parse(formula)
            terms = filter(None, [rolled, self.share(healing.percent)])
            total = "+".join(map(str, terms)) or "0"
            action = replace(action, healing=fight.Healing(total, kind=healing.kind))
        weapon = arming.weapon_of(self, action) if arming.is_shot(action) else None
        return Pending(
            actor=self.key,
            action=action,
            targets=tuple(each.key for each in targets),
            check=made if made.dc == roll.dc else replace(made, dc=roll.dc),
            defences={each.key: each.defence(roll, queue) for each in targets if roll.is_attack},
            misfire=weapon.misfire(made.die) if weapon and made.die else "",
        ).judged()


def _is_vague(action: Action) -> bool:
    """Whether it is a consumable that does not say what it does."""
    healing = action.healing
    is_item = action.is_item or action.manoeuvre == USE_ITEM
    return bool(is_item and healing and not (healing.formula or healing.percent))
