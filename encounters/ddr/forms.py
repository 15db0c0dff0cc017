from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.ddr.models import Effect
from characters.ddr.sheet import DdrSheet
from characters.models import Character
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.forms import Chips, NumberField
from encounters.checks.forms.calls import CallForm
from encounters.checks.forms.rolls import RollForm
from encounters.checks.game import Facts
from encounters.checks.plays import Call
from encounters.models import Check
from rules import Refusal

LARGEST_MODIFIER = 100


def effects_on(sheet: DdrSheet, subject: Facts) -> list[Effect]:
    """Those that bear on a check, ticked or not."""
    skill = subject["key"] if subject["type"] == "skill" else ""
    return [effect for effect in sheet.effects if effect.rule().covers(subject["stat"], skill)]


def _modifier() -> NumberField:
    field = NumberField(
        -LARGEST_MODIFIER, LARGEST_MODIFIER, label=_("The GM's modifier"), required=False
    )
    field.widget.attrs["placeholder"] = "0"
    return field


class DdrRollForm(RollForm):
    def add_fields(self, seat: Seat, sheet: DdrSheet, subject: Facts, check: Check | None) -> None:
        if check is None:
            self.fields["modifier"] = _modifier()
        self.fields["risk"] = forms.BooleanField(
            label=_("Risk"),
            help_text=_("−30. Any success is crushing, any failure critical."),
            required=False,
        )
        effects = effects_on(sheet, subject)
        self.offer_effects([(e, e.value) for e in effects if e.is_optional or e.value > 0])
        line = sheet.skills.get(subject["key"]) if subject["type"] == "skill" else None
        if line and line.agreed_aspects:
            self.fields["aspect"] = forms.ChoiceField(
                label=_("Aspect, if it applies"),
                choices=[("", _("None")), *((each.key, str(each)) for each in line.agreed_aspects)],
                initial="",
                required=False,
                widget=Chips,
            )

    def options(self) -> Facts:
        return super().options() | {"difficulty": self.chosen("modifier")}

    def choices(self) -> Facts:
        return {
            "aspect": self.chosen("aspect", ""),
            "risk": self.chosen("risk", False),
            "ticks": self.ticks(),
        }


class DdrCallForm(CallForm):
    two_sided = ("contest",)

    def add_fields(self) -> None:
        methods = {"each": _("Alone or as a group"), "contest": _("Contest")}
        self.add_common(
            methods, NumberField(0, 300, label=_("A bare threshold, with no sheet"), required=False)
        )
        self.fields["modifier"] = _modifier()

    def complete(
        self, rollers: list[tuple[Character | int, Any]], options: Facts, *, has_opponent: bool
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
