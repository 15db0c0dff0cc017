from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.models import Character
from characters.models.parts import Values
from dedrel_site.campaigns.facts import Json, Visibility
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.forms import NumberField
from encounters.checks.facts import Subject
from encounters.checks.forms import CallForm, ChipsField, ChoicesForm, RollForm, TicksField
from encounters.checks.game import game_checks
from encounters.checks.plays import Call
from encounters.dedrel.facts import RollChoices
from encounters.models import Check
from rules import Refusal, dedrel
from rules.dedrel.simulation import Tactic, Verdict

LARGEST_SITUATIONAL = 5


def _sizes(label: Any, sign: str) -> ChipsField:
    sizes = {size: f"{sign}{size}" for size in range(1, LARGEST_SITUATIONAL + 1)}
    return ChipsField(label, {0: "0"} | sizes, coerce=int)


def _any_dc(label: Any) -> NumberField:
    """Any number gets through, so that the rules can answer one that is off the ladder."""
    return NumberField(-99, 999, label=label, required=False)


# Forms share these, as they do `COMMENT`.
SITUATIONAL = {
    "bonus": _sizes(gettext_lazy("Situational bonus"), "+"),
    "penalty": _sizes(gettext_lazy("Situational penalty"), "−"),
}
DIFFICULTY = _any_dc(gettext_lazy("Difficulty"))


class _Situational(ChoicesForm):
    ladder = dedrel.LADDER

    def situational(self) -> list[int]:
        usual = self.chosen("circumstances", 0)
        return [max(self.chosen("bonus", 0), usual), min(-self.chosen("penalty", 0), usual)]

    def offer_waiver(self) -> None:
        self.fields["waive"] = forms.BooleanField(label=_("Waive the gate"), required=False)


class DedrelRollForm(RollForm, _Situational):
    def add_fields(
        self, seat: Seat, combatant: dedrel.Combatant, subject: Subject, check: Check | None
    ) -> None:
        skill = subject.key if subject.type == "skill" else None
        self.on_ladder = skill is not None
        self.fields |= SITUATIONAL
        if check is None:
            self.fields["dc"] = DIFFICULTY if skill else _any_dc(_("DC, if you know it"))
        elif check.is_calm and skill:
            # The field stays, so that a page that still offers it is refused and does not roll.
            self.fields["take10"] = forms.BooleanField(label=_("Take 10"), required=False)
            self.offers_take10 = game_checks(seat.campaign).may_take_10(
                check, subject, self.character
            )
        # A penalty that always applies is not the roller's to untick.
        self.offer_effects(
            [
                (effect, rule.value_for(skill))
                for effect in combatant.effects
                if (rule := effect.rule).covers(skill)
                if effect.is_optional or rule.value_for(skill) > 0 or rule.is_for_attacks(skill)
            ]
        )
        if perks := combatant.specializations_in(subject.key):
            names = {each.key: each.name for each in perks}
            self.fields["specializations"] = TicksField(_("Specialization, if it applies"), names)
        if seat.is_gm and skill:
            self.offer_waiver()

    def choices(self) -> Json:
        return RollChoices(
            situational=self.situational(),
            specializations=self.chosen("specializations", []),
            ticks=self.ticks(),
            take10=self.chosen("take10", False),
        ).stored()


class ForecastForm(ChoicesForm):
    tactic = forms.TypedChoiceField(choices={e: e for e in Tactic}, coerce=Tactic, required=False)
    wanted = forms.TypedChoiceField(choices={e: e for e in Verdict}, coerce=Verdict, required=False)
    rested = forms.BooleanField(required=False)


class DedrelCallForm(CallForm, _Situational):
    two_sided = ("opposed", "take5")

    def add_fields(self) -> None:
        methods = {
            "each": _("Each alone"),
            "majority": _("Majority"),
            "joint": _("Joint effort"),
            "opposed": _("Opposed"),
            "take5": _("Take 5, in secret"),
        }
        self.add_common(
            methods, NumberField(-20, 50, label=_("A bare bonus, with no sheet"), required=False)
        )
        self.fields |= SITUATIONAL
        self.offer_waiver()
        self.fields |= {
            "dc": DIFFICULTY,
            "circumstances": ChipsField(
                _("Circumstances"), {-2: "−2", 0: "0", 2: "+2"}, 0, coerce=int
            ),
            "other_dc": _any_dc(_("Or another DC, for a save")),
            "opponent_first": forms.BooleanField(
                label=_("The opponent rolls first"), required=False
            ),
            "is_calm": forms.BooleanField(label=_("Calm: they may take 10"), required=False),
            "is_specialized": forms.BooleanField(
                label=_("Specializations apply, for NPCs and in secret checks"), required=False
            ),
            "helper": self.character_field(_("Helped by")),
            "target": self.character_field(_("Aimed at, who may then spend luck on it")),
        }

    def complete(
        self, rollers: list[tuple[Character | int, Any]], options: Values, *, has_opponent: bool
    ) -> Call:
        if options["method"] == "opposed" and not has_opponent:
            raise Refusal("two_sides_needed")
        opponent_at = len(rollers) - 1 if has_opponent else None
        if options["method"] == "take5":
            options |= {
                "method": "passive" if has_opponent else "take5",
                "visibility": Visibility.SECRET,
            }
        elif has_opponent and self.chosen("opponent_first"):
            rollers.reverse()
            opponent_at = 0
        options |= {
            "difficulty": None if has_opponent else self.chosen("other_dc", self.chosen("dc")),
            "situational": self.situational(),
            "is_calm": self.chosen("is_calm", False) and not has_opponent,
            "is_specialized": self.chosen("is_specialized", False),
            "target": self.character("target"),
        }
        waive = self.chosen("waive", False)
        return Call(rollers, options, self.character("helper"), waive, opponent_at)
