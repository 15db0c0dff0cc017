from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.models import Character
from characters.models.parts import Values
from dedrel_site.campaigns.facts import Json
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.forms import NumberField
from encounters.checks.facts import Subject
from encounters.checks.forms import CallForm, ChipsField, RollForm
from encounters.checks.plays import Call
from encounters.ddr.facts import RollChoices
from encounters.models import Check
from rules import Refusal, ddr

LARGEST_MODIFIER = 100


def _modifier() -> NumberField:
    field = NumberField(
        -LARGEST_MODIFIER, LARGEST_MODIFIER, label=_("The GM's modifier"), required=False
    )
    field.widget.attrs["placeholder"] = "0"
    return field


class DdrRollForm(RollForm):
    def add_fields(
        self, seat: Seat, combatant: ddr.Combatant, subject: Subject, check: Check | None
    ) -> None:
        if check is None:
            self.fields["modifier"] = _modifier()
        self.fields["risk"] = forms.BooleanField(
            label=_("Risk"),
            help_text=_("−30. Any success is crushing, any failure critical."),
            required=False,
        )
        skill = subject.key if subject.type == "skill" else ""
        effects = [e for e in combatant.effects if e.rule.covers(subject.stat or "", skill)]
        self.offer_effects([(e, e.value) for e in effects if e.is_optional or e.value > 0])
        aspects = {a.key: f"{a.name} ({a.level})" for a in combatant.aspects if a.skill == skill}
        if aspects:
            label = _("Aspect, if it applies")
            self.fields["aspect"] = ChipsField(label, {"": _("None")} | aspects)

    def options(self) -> Values:
        return super().options() | {"difficulty": self.chosen("modifier")}

    def choices(self) -> Json:
        aspect, risk = self.chosen("aspect", ""), self.chosen("risk", False)
        return RollChoices(aspect=aspect, risk=risk, ticks=self.ticks()).stored()


class DdrCallForm(CallForm):
    two_sided = ("contest",)

    def add_fields(self) -> None:
        methods = {"each": _("Alone or as a group"), "contest": _("Contest")}
        self.add_common(
            methods, NumberField(0, 300, label=_("A bare threshold, with no sheet"), required=False)
        )
        self.fields["modifier"] = _modifier()

    def complete(
        self, rollers: list[tuple[Character | int, Any]], options: Values, *, has_opponent: bool
    ) -> Call:
        options |= {"difficulty": self.chosen("modifier")}
        if options["method"] == "contest" and len(rollers) == 2 and not has_opponent:
            are_players = [
                isinstance(who, Character) and not who.is_npc for who, _subject in rollers
            ]
            has_opponent = are_players == [True, False]
            if options["difficulty"] and not has_opponent:
                raise Refusal("whose_modifier")
        return Call(rollers, options, opponent_at=len(rollers) - 1 if has_opponent else None)
