from dataclasses import dataclass, replace
from fractions import Fraction

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.dedrel.forms import damage_type_field
from characters.dedrel.labels import DERIVED
from characters.models import Character
from characters.models.limits import FORMULA_LENGTH
from characters.models.parts import Values
from characters.sheets.fields import AmountField
from characters.sheets.games import read
from characters.sheets.roster import natural
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.text import local, signed
from encounters.checks.forms import ChipsField, ChoicesForm
from encounters.checks.game import game_checks
from encounters.dedrel import results
from encounters.dedrel.facts import Attack, Result
from encounters.dedrel.fights import defence_kind
from encounters.dedrel.forms import DedrelRollForm
from encounters.dedrel.menu import Offer
from encounters.models import Check
from rules import dedrel

TYPES = {"action": _("action"), "chain": _("chain"), "reaction": _("reaction"), "free": _("free")}


class ActionForm(ChoicesForm):
    """How a manoeuvre is declared, where that is a choice, and how many AP go into it."""

    def __init__(self, data: QueryDict | None, offer: Offer) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.offer_manner(offer)

    def offer_manner(self, offer: Offer) -> None:
        rule, fighter = offer.action.manoeuvre, offer.fight.state.queue[offer.who]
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
        return {"declared": self.chosen("declared"), "ap": self.chosen("ap"), "dice": self.dice()}


@dataclass(frozen=True)
class Target:
    """`defence` and `chance` are only for a seat that sees its sheet."""

    character: Character
    combatant: dedrel.Combatant
    defence: dedrel.Defence | None = None
    chance: Fraction | None = None

    @property
    def defence_kind(self) -> str:
        return defence_kind(self.defence, self.character.campaign)


class AttackForm(DedrelRollForm, ActionForm):
    """The weapon and the skill come in `query`, since they decide which fields there are."""

    def __init__(self, data: QueryDict | None, seat: Seat, offer: Offer, query: QueryDict) -> None:
        fight, key = offer.fight, offer.who
        ChoicesForm.__init__(self, data, auto_id="roll-%s")
        self.seat, self.fight, self.action = seat, fight, offer.action
        self.character, self.combatant = fight.character(key), fight.state[key]
        last = Attack.load(fight.members[key].last_attack or {"target": ""})
        self.last = last if last.id == self.action.key else None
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
        others = [fight.characters[other] for other in fight.members if other != key]
        self.others = [each for each in others if seat.is_gm or each.is_public]
        self.fields["target"] = forms.ChoiceField(
            choices=[(each.key, each.name) for each in self.others],
            required=data is not None and "forecast" not in data,
            error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a target.")),
        )
        if seat.is_gm and self.seat.campaign.extended:
            kinds = {kind: DERIVED[kind] for kind in ("block", "dodge", "mental_defence")}
            label = _("Against which defence")
            self.fields["defence"] = ChipsField(label, {"": _("The better one")} | kinds)

    def _offer_damage(self) -> None:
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
        texts = ("target", "damage", "damage_type", "defence")
        typed = {name: self.chosen(name, "") for name in texts}
        chosen = {"shift": self.chosen("shift", 0), "choices": self.choices()}
        return Attack(weapon=self.weapon, skill=self.armed.skill, **typed, **chosen)

    def forecast(self) -> tuple[Result, list[Target]]:
        """The attacker's sum, and the targets: the other side first, and the fallen last."""
        state, asked = self.fight.state, self.attack().made_with(self.combatant, self.action).roll
        assert asked
        aimed = state.queue[self.character.key].aims(self.action.manoeuvre)
        roller = self.combatant.roller(asked.skill, asked.choices, aimed=aimed)
        basis, targets = results.basis_from(roller, self.combatant), []
        for each in sorted(self.others, key=lambda each: natural(each.name)):
            target = Target(each, state[each.key])
            if each.is_run_by(self.seat):
                defence = target.combatant.defence(asked, state.queue)
                chance = dedrel.attack_odds(roller, defence).success
                target = replace(target, defence=defence, chance=chance)
            targets.append(target)
        is_npc = self.character.is_npc
        targets.sort(key=lambda t: (t.combatant.is_down, t.character.is_npc == is_npc))
        unmade = dedrel.Check(roller=basis.roller, mode=dedrel.Mode.ROLL)
        return results.result_of(unmade, basis), targets
