from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.ddr.sheet import DdrSheet
from characters.models import Character
from characters.models.limits import FORMULA_LENGTH
from characters.models.parts import Values
from characters.sheets.fields import AmountField
from characters.sheets.history import in_both_languages
from characters.sheets.roster import Roster
from dedrel_site.campaigns.facts import Json
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.forms import NumberField
from dedrel_site.web.paging import Page, PickField, Search
from encounters.checks.facts import PendingDamage, Subject
from encounters.checks.forms import CallForm, ChipsField, RollForm
from encounters.checks.plays import Call
from encounters.ddr.facts import RollChoices
from encounters.fights.forms import within_reach
from encounters.fights.loading import LoadedFight
from encounters.fights.targets import Target, targets_of
from encounters.models import Check, running_fight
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


class ShotForm(DdrRollForm):
    """In a fight it offers those who are in it, and otherwise everyone that the seat knows of."""

    def __init__(
        self, data: QueryDict | None, seat: Seat, shooter: Character, skill: Subject
    ) -> None:
        super().__init__(data, seat, shooter, skill)
        del self.fields["visibility"]
        self.roster = roster = Roster(seat)
        others = [each for each in within_reach(roster) if each.key != shooter.key]
        messages = dict.fromkeys(["required", "invalid_choice"], _("Choose a target."))
        is_sent = self.is_bound and "forecast" not in self.data
        self.target = PickField(others, required=is_sent, error_messages=messages)
        self.fields["target"] = self.target

    def options(self) -> Values:
        hidden, comment = self.chosen("is_hidden", False), self.chosen("comment", "")
        return {"difficulty": self.chosen("modifier"), "comment": comment, "is_hidden": hidden}

    def targets(self, search: Search) -> Page[Target]:
        page, campaign = search.page(self.target.listed), self.roster.seat.campaign
        found = self.roster.characters(each.key for each in page.items)
        fight = LoadedFight(campaign, running_fight(campaign)).add([self.character, *found])
        fight = fight if self.roster.seat.is_gm else fight.without_secrets()
        marks = targets_of(fight, self.character.key, [each.key for each in found])
        return Page(marks, page.left, page.more)


# What a called check can cost, by the outcome.
COSTS = {
    ddr.Outcome.FAILURE: gettext_lazy("On a failure"),
    ddr.Outcome.CRITICAL_FAILURE: gettext_lazy("On a critical failure"),
    ddr.Outcome.PARTIAL: gettext_lazy("On a partial success"),
}


class DdrCallForm(CallForm):
    two_sided = ("contest",)

    def add_fields(self) -> None:
        methods = {"each": _("Alone or as a group"), "contest": _("Contest")}
        self.add_common(
            methods, NumberField(0, 300, label=_("A bare threshold, with no sheet"), required=False)
        )
        self.fields["modifier"] = _modifier()
        self.fields["harms"] = ChipsField(
            _("It costs"), {"sanity": _("Sanity"), "health": _("Health")}
        )
        for outcome, label in COSTS.items():
            widget = forms.TextInput({"autocomplete": "off"})
            self.fields[f"cost_{outcome}"] = AmountField(
                label=label, max_length=FORMULA_LENGTH, required=False, widget=widget
            )
        self.fields["cost_failure"].widget.attrs["placeholder"] = "1d6"

    def cost_fields(self) -> list[forms.BoundField]:
        return [self[f"cost_{outcome}"] for outcome in COSTS]

    def consequences(self) -> Json | None:
        """A critical failure costs what a failure does, unless it has a cost of its own."""
        costs = {each.value: self.chosen(f"cost_{each}") for each in COSTS}
        costs["critical_failure"] = costs["critical_failure"] or costs["failure"]
        if not (grades := {outcome: formula for outcome, formula in costs.items() if formula}):
            return None
        kind = self.chosen("harms", "sanity")
        label = in_both_languages(DdrSheet.GAUGES[kind][0])
        return PendingDamage(on_rollers=True, grades=grades, kind=kind, type=label).stored()

    def complete(
        self, rollers: list[tuple[Character | int, Any]], options: Values, *, has_opponent: bool
    ) -> Call:
        options |= {"difficulty": self.chosen("modifier"), "stakes": self.consequences()}
        if options["method"] == "contest" and len(rollers) == 2 and not has_opponent:
            are_players = [
                isinstance(who, Character) and not who.is_npc for who, _subject in rollers
            ]
            has_opponent = are_players == [True, False]
            if options["difficulty"] and not has_opponent:
                raise Refusal("whose_modifier")
        return Call(rollers, options, opponent_at=len(rollers) - 1 if has_opponent else None)
