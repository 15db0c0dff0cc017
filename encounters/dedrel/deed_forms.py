from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.dedrel.labels import DERIVED
from characters.dedrel.part_forms import damage_type_field
from characters.dedrel.sheet import DedrelSheet
from characters.models.limits import FORMULA_LENGTH
from characters.sheets.fields import AmountField
from characters.sheets.roster import natural
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.forms import Chips
from dedrel_site.web.text import local, signed
from encounters.checks import plays
from encounters.checks.forms.rolls import ChoicesForm
from encounters.checks.game import GAME_CHECKS, Facts
from encounters.dedrel import attacks, sums
from encounters.dedrel.deeds import Offer
from encounters.dedrel.forms import DedrelRollForm
from encounters.fights.scene import Scene
from encounters.models import Check
from rules import dedrel


class DeedForm(ChoicesForm):
    """How a manoeuvre is declared, where that is a choice, and how many AP go into it."""

    def __init__(self, data: QueryDict | None, scene: Scene, key: str, offer: Offer) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.offer_manner(scene, key, offer)

    def offer_manner(self, scene: Scene, key: str, offer: Offer) -> None:
        rule, fighter = offer.deed.rule, scene.queue[key]
        labels = {
            "action": _("action"),
            "chain": _("chain"),
            "reaction": _("reaction"),
            "free": _("free"),
        }
        self.fields["declared"] = forms.TypedChoiceField(
            label=_("Declared as"),
            choices=[(each.value, labels[each]) for each in offer.types or rule.types],
            initial=(offer.types or rule.types)[0].value,
            coerce=dedrel.ManoeuvreType,
            required=False,
            widget=Chips,
        )
        # A type that has closed since the form was opened is for the rules to refuse.
        self.fields["declared"].valid_value = rule.types.__contains__  # type: ignore[attr-defined]
        self.has_types = len(offer.types or rule.types) > 1
        amounts = range(rule.ap, (rule.max_ap or rule.ap) + 1)
        self.amounts = [(n, dedrel.cost_of(fighter, rule, rule.types[0], n)) for n in amounts]
        self.usable = fighter.ap.usable(rule.pool)
        self.fields["ap"] = forms.TypedChoiceField(
            label=_("AP to put into it"),
            choices=[(n, n) for n in amounts],
            initial=rule.ap,
            coerce=int,
            required=False,
            widget=Chips,
        )

    def manner(self) -> Facts:
        return {"declared": self.chosen("declared"), "ap": self.chosen("ap")}


@dataclass(frozen=True)
class Mark:
    """Someone to attack. `defence` and `chance` are only for a seat that sees their sheet."""

    sheet: Sheet
    is_known: bool
    defence: dedrel.Defence | None = None
    chance: Fraction | None = None

    @property
    def defence_kind(self) -> str:
        return attacks.kind_of(self.defence, self.sheet.campaign)


class AttackForm(DedrelRollForm, DeedForm):
    """The weapon and the skill come in `query`, since they decide which fields there are."""

    def __init__(
        self,
        data: QueryDict | None,
        seat: Seat,
        scene: Scene,
        key: str,
        offer: Offer,
        query: QueryDict,
    ) -> None:
        ChoicesForm.__init__(self, data, auto_id="roll-%s")
        self.seat, self.scene, self.deed = seat, scene, offer.deed
        self.sheet = cast("DedrelSheet", scene.sheet(key))
        last = scene.combatants[key].last_attack or {}
        last = last if last.get("id") == self.deed.id else {}
        weapons = [each.key for each in self.deed.weapons]
        usual = (
            last["weapon"] if last.get("weapon", "-") in [*weapons, ""] else next(iter(weapons), "")
        )
        self.weapon = query.get("weapon", usual)
        typed = str(query.get("skill", last.get("skill", "")))
        self.skill = typed if typed in self.sheet.skills else ""
        self.means = attacks.means_of(
            self.sheet, self.deed, attacks.Aim("", self.weapon, self.skill)
        )
        source = next((w for w in self.deed.weapons if w.key == self.weapon), self.deed.ability)
        self.picks_skill = not (source and source.skill)
        self.subject = GAME_CHECKS["dedrel"].subjects(seat.campaign)[f"skill-{self.means.skill}"]
        self.switchable = []
        self.offer_physical_dice(seat.campaign)
        self.add_fields(seat, self.sheet, self.subject, Check())
        self.fields.pop("waive", None)
        self.offer_manner(scene, key, offer)
        self._offer_damage(last)
        self.others = [
            sheet
            for other, sheet in scene.sheets.items()
            if other != key and (seat.is_gm or sheet.character.is_public)
        ]
        self.fields["target"] = forms.ChoiceField(
            choices=[(each.character.key, each.character.name) for each in self.others],
            required=data is not None and "forecast" not in data,
            error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a target.")),
        )
        if seat.is_gm and self.sheet.extended:
            kinds = [(kind, DERIVED[kind]) for kind in ("block", "dodge", "mental_defence")]
            self.fields["defence"] = forms.ChoiceField(
                label=_("Against which defence"),
                choices=[("", _("The better one")), *kinds],
                initial="",
                required=False,
                widget=Chips,
            )

    def _offer_damage(self, last: Facts) -> None:
        if not self.means.damage:
            self.fields["damage"] = AmountField(
                label=_("Damage"),
                max_length=FORMULA_LENGTH,
                initial=last.get("damage"),
                required=False,
                widget=forms.TextInput({"autocomplete": "off", "placeholder": "1d6+2"}),
            )
            if self.sheet.extended:
                self.fields["damage_type"] = damage_type_field()
                usual = dedrel.ATTACKS.get(self.deed.id)
                self.initial["damage_type"] = last.get("damage_type", usual and usual.damage_type)
        elif self.sheet.extended:
            self.fields["shift"] = forms.TypedChoiceField(
                label=_("Steps along the ladder of damage dice"),
                choices=[(n, signed(n) if n else "0") for n in (-2, -1, 0, 1)],
                initial=0,
                coerce=int,
                required=False,
                widget=Chips,
            )

    def skills(self) -> list[tuple[str, str]]:
        """Those of this manoeuvre first."""
        attack = dedrel.ATTACKS.get(self.deed.id)
        lines = sorted(
            self.sheet.skills.values(), key=lambda s: not (attack and s.key in attack.skills)
        )
        return [(line.key, f"{local(line.name)} {signed(line.rank)}") for line in lines]

    def aim(self) -> attacks.Aim:
        typed = {name: self.chosen(name, "") for name in ("damage", "damage_type", "defence")}
        return attacks.Aim(
            self.chosen("target", ""),
            self.weapon,
            self.means.skill,
            shift=self.chosen("shift", 0),
            choices=self.choices(),
            **typed,
        )

    def forecast(self) -> tuple[Facts, list[Mark]]:
        """The attacker's sum, and the targets: the other side first, and the fallen last."""
        character = self.sheet.character
        aimed = self.scene.queue[character.key].aims(self.deed.rule)
        check = Check(stakes={"aimed": aimed})
        basis = sums.basis(
            check,
            plays.new_roll(check, self.subject, character, choices=self.choices()),
            self.sheet,
        )
        roller, marks = sums.roller(basis), []
        by_name = sorted(self.others, key=lambda each: natural(each.character.name))
        for sheet in sorted(
            by_name, key=lambda s: (s.is_down, s.character.is_npc == character.is_npc)
        ):
            if not sheet.character.is_run_by(self.seat):
                marks.append(Mark(sheet, is_known=False))
                continue
            defence = attacks.defence_of(
                self.scene, sheet, self.means.skill, self.chosen("defence", "")
            )
            marks.append(Mark(sheet, True, defence, dedrel.attack_odds(roller, defence).success))
        return sums.sum_facts(dedrel.Check(roller=roller, mode=dedrel.Mode.ROLL), basis), marks
