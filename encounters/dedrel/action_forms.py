from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.dedrel.labels import DERIVED
from characters.dedrel.part_forms import damage_type_field
from characters.models.limits import FORMULA_LENGTH
from characters.models.parts import Values
from characters.sheets.fields import AmountField
from characters.sheets.games import read
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.text import local, signed
from encounters.checks.forms import ChipsField, ChoicesForm
from encounters.checks.game import game_checks
from encounters.dedrel import results
from encounters.dedrel.facts import Attack, Result
from encounters.dedrel.forms import DedrelRollForm
from encounters.dedrel.menu import Offer
from encounters.dedrel.pending import defence_kind
from encounters.fights.targets import Target, targets_of
from encounters.models import Check
from rules import dedrel

TYPES = {"action": _("action"), "chain": _("chain"), "reaction": _("reaction"), "free": _("free")}


class ActionForm(ChoicesForm):
    """How a manoeuvre is declared, where that is a choice, and how many AP go into it."""

    def __init__(self, data: QueryDict | None, seat: Seat, offer: Offer) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.offer_manner(offer)
        if offer.takes_targets:
            self.offer_targets(seat, offer)

    def offer_targets(self, seat: Seat, offer: Offer) -> None:
        fight, action, who = offer.fight, offer.action, offer.who
        self.seat, self.fight, self.action = seat, fight, action
        others = [key for key in fight.members if key != who or not action.is_attack]
        seen = [key for key in others if seat.is_gm or fight.characters[key].is_public]
        self.within_reach = targets_of(fight, who, seen)
        is_sent = self.is_bound and "forecast" not in self.data
        self.fields["target"] = forms.MultipleChoiceField(
            choices=[(key, key) for key in seen],
            required=is_sent and bool(action.is_attack or action.save or action.effects),
            error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a target.")),
        )

    def chosen_targets(self) -> list[str]:
        return [*dict.fromkeys(self.chosen("target", ()))]

    def targets(self) -> list[Target]:
        """With the chance that each fails its save."""
        if not (save := self.action.save):
            return self.within_reach
        return [
            replace(
                t,
                chance=1
                - dedrel.odds_against(
                    t.combatant.roller(save.stat), target=save.difficulty
                ).success,
            )
            if t.character.is_run_by(self.seat)
            else t
            for t in self.within_reach
        ]

    def offer_manner(self, offer: Offer) -> None:
        rule, fighter = offer.action.manoeuvre, offer.fighter
        types = {each.value: TYPES[each] for each in offer.types or rule.types}
        self.fields["declared"] = ChipsField(_("Declared as"), types, coerce=dedrel.ManoeuvreType)
        # A type that has closed since the form was opened is for the rules to refuse.
        self.fields["declared"].valid_value = rule.types.__contains__  # type: ignore[attr-defined]
        self.has_types = len(types) > 1
        amounts = range(rule.ap, (rule.max_ap or rule.ap) + 1)
        self.amounts = [(n, dedrel.cost_of(fighter, rule, rule.types[0], n)) for n in amounts]
        self.usable = fighter.ap.usable(rule.pool)
        self.fields["ap"] = ChipsField(_("AP to put into it"), {n: n for n in amounts}, coerce=int)

    def manner(self) -> Values:
        manner = {"declared": self.chosen("declared"), "ap": self.chosen("ap"), "dice": self.dice()}
        return manner | {"targets": self.chosen_targets()}


class AttackForm(DedrelRollForm, ActionForm):
    """The weapon and the skill come in `query`, since they decide which fields there are."""

    def __init__(self, data: QueryDict | None, seat: Seat, offer: Offer, query: QueryDict) -> None:
        fight, key = offer.fight, offer.who
        ChoicesForm.__init__(self, data, auto_id="roll-%s")
        self.offer_targets(seat, offer)
        self.character, self.combatant = fight.character(key), fight.state[key]
        last = Attack.load(fight.members[key].last_attack or {"target": ""})
        self.last = last if last.id == self.action.key else None
        self.weapons = offer.weapons
        weapons = {each.key: each for each in offer.weapons}
        is_kept = self.last and last.weapon in [*weapons, ""]
        self.weapon = query.get("weapon", last.weapon if is_kept else next(iter(weapons), ""))
        self.known_skills = read(self.character).skills  # type: ignore[attr-defined]
        typed = str(query.get("skill", self.last.skill if self.last else ""))
        skill = typed if typed in self.known_skills else ""
        self.armed = self.combatant.armed(self.action, self.weapon, skill=skill)
        self.picks_skill = not weapons.get(self.weapon, self.action).skill
        subject = game_checks(seat.campaign).subjects(seat.campaign)[f"skill-{self.armed.skill}"]
        self.switchable = []
        self.offer_physical_dice(seat.campaign)
        self.add_fields(seat, self.combatant, subject, Check())
        self.fields.pop("waive", None)
        self.offer_manner(offer)
        self._offer_damage()
        if seat.is_gm and self.seat.campaign.extended:
            kinds = {kind: DERIVED[kind] for kind in ("block", "dodge", "mental_defence")}
            label = _("Against which defence")
            self.fields["defence"] = ChipsField(label, {"": _("The better one")} | kinds)

    def weapon_formulas(self) -> list[tuple[dedrel.Weapon, str]]:
        """The manoeuvre, the grip and the ammunition all change what a weapon rolls."""
        return [(w, self.combatant.armed(self.action, w.key).formula) for w in self.weapons]

    def _offer_damage(self) -> None:
        if not self.armed.damage:
            return
        if not self.armed.formula:
            self.fields["damage"] = AmountField(
                label=_("Damage"),
                max_length=FORMULA_LENGTH,
                initial=self.last and self.last.damage,
                required=False,
                widget=forms.TextInput({"autocomplete": "off", "placeholder": "1d6+2"}),
            )
            if self.seat.campaign.extended:
                self.fields["damage_type"] = damage_type_field()
                usual = dedrel.ATTACKS.get(self.action.key)
                source = self.last or usual
                self.initial["damage_type"] = source and source.damage_type
        elif self.seat.campaign.extended:
            steps = {n: signed(n) if n else "0" for n in (-2, -1, 0, 1)}
            label = _("Steps along the ladder of damage dice")
            self.fields["shift"] = ChipsField(label, steps, 0, coerce=int)

    def skills(self) -> list[tuple[str, str]]:
        """Those of this manoeuvre first."""
        attack = dedrel.ATTACKS.get(self.action.key)
        lines = sorted(
            self.known_skills.values(), key=lambda s: not (attack and s.key in attack.skills)
        )
        return [(line.key, f"{local(line.name)} {signed(line.rank)}") for line in lines]

    def manner(self) -> Values:
        return super().manner() | {"attack": self.attack()}

    def attack(self) -> Attack:
        target, *others = self.chosen_targets() or [""]
        typed = {name: self.chosen(name, "") for name in ("damage", "damage_type", "defence")}
        typed |= {"target": target, "others": others}
        chosen = {"shift": self.chosen("shift", 0), "choices": self.choices()}
        return Attack(weapon=self.weapon, skill=self.armed.skill, **typed, **chosen)

    def forecast(self) -> tuple[Result, list[Target]]:
        """The attacker's sum, and the targets with the chance to hit each."""
        state, armed = self.fight.state, self.attack().made_with(self.combatant, self.action)
        asked = self.combatant.prepared(armed, state.queue, overrule=True).roll
        assert asked
        roller = self.combatant.ready_for(armed).roller(asked.skill, asked.choices)
        basis, targets = results.basis_from(roller, self.combatant), []
        for target in self.within_reach:
            if target.character.is_run_by(self.seat):
                defence = target.combatant.defence(asked, state.queue)
                kind, odds = (
                    defence_kind(defence, self.seat.campaign),
                    dedrel.attack_odds(roller, defence),
                )
                met = {"defence": defence and defence.value, "defence_kind": kind}
                targets.append(replace(target, chance=odds.success, **met))
            else:
                targets.append(target)
        unmade = dedrel.Check(roller=basis.roller, mode=dedrel.Mode.ROLL)
        return results.result_of(unmade, basis), targets
