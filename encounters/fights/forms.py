from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.library.shelves import shelved
from characters.models import Character
from characters.models.limits import FORMULA_LENGTH, NAME_LENGTH
from characters.models.parts import DURATIONS, Values
from characters.sheets.access import known_characters, rights_of
from characters.sheets.fields import AmountField
from characters.sheets.games import combatant_of, game_of
from characters.sheets.roster import Roster, natural
from characters.sheets.services.base import values_of
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.forms import Chips, LineField, NumberField, TickChips
from encounters.checks.forms import ChoicesForm
from encounters.checks.game import game_checks
from encounters.fights.game import game_fights
from encounters.fights.services.lineup import MAX_COMBATANTS, Recruits
from encounters.models import Fight, copies_made, keys_in, running_fight
from rules import Duration
from rules.fight import Action


class CharactersField(forms.MultipleChoiceField):
    widget = TickChips

    def __init__(self, characters: Sequence[Character], **options: Any) -> None:
        self.characters = characters
        choices = [(each.key, each.name) for each in characters]
        super().__init__(
            choices=choices, error_messages={"required": _("Choose someone.")}, **options
        )

    def clean(self, value: Any) -> list[Character]:
        keys = super().clean(value)
        return [each for each in self.characters if each.key in keys]


def within_reach(seat: Seat) -> list[Character]:
    """The party and those in the fight, or with no fight every NPC that the seat knows of."""
    fighting = keys_in(running_fight(seat.campaign))
    found = known_characters(seat).filter(is_archived=False, in_library=False)
    near = [each for each in found if not (fighting and each.is_npc) or each.key in fighting]
    return sorted(near, key=lambda each: (each.is_npc, natural(each.name)))


def amount_field(*, required: bool, **attrs: Any) -> AmountField:
    return AmountField(
        label=_("How much"),
        help_text=_("A number or dice, such as 7 or 2d4."),
        max_length=FORMULA_LENGTH,
        required=required,
        widget=forms.TextInput({"autocomplete": "off", **attrs}),
    )


class LineupForm(ChoicesForm):
    """Who joins a fight. `taken` are the keys of those who are in it, or None for a new one."""

    hidden = forms.BooleanField(
        label=_("These NPCs stay hidden from players"),
        help_text=_("Otherwise players see them all, hidden ones too, once they are in the fight."),
        required=False,
    )

    def __init__(
        self, data: QueryDict | None, seat: Seat, roster: Roster, taken: list[str] | None
    ) -> None:
        super().__init__(data, auto_id="lineup-%s")
        copies = copies_made(seat.campaign)
        busy = {
            *(taken or ()),
            *(key for key, stage in copies.items() if stage != Fight.Stage.OVER),
        }
        party, npcs = (
            [m.character for m in members if m.character.key not in busy]
            for members in (roster.party, roster.npcs)
        )
        present = [each.key for each in party if not each.is_absent and taken is None]
        self.fields["party"] = CharactersField(
            party, label=_("Party"), initial=present, required=False
        )
        self.fields["npcs"] = CharactersField(npcs, label=_("NPCs, as themselves"), required=False)
        self.originals = [
            m.character for m in roster.library + roster.npcs if m.character.key not in copies
        ]
        for each in self.originals:
            self.fields[f"copies-{each.key}"] = NumberField.or_zero(MAX_COMBATANTS, each.name, 0)
        if taken is None:
            self.fields["name"] = LineField(
                label=_("A name, for your eyes only"), max_length=NAME_LENGTH, required=False
            )
            if game_fights(seat.campaign).rolls_initiative:
                self.fields["ask"] = forms.BooleanField(
                    label=_("Players roll their own initiative"), required=False
                )

    def copy_fields(self) -> list[tuple[Character, forms.BoundField]]:
        return [(each, self[f"copies-{each.key}"]) for each in self.originals]

    def plan(self) -> Values:
        name, ask = self.chosen("name", ""), self.chosen("ask", False)
        return {"recruits": self.recruits(), "name": name, "ask": ask}

    def recruits(self) -> Recruits:
        copies = [(each, n) for each in self.originals if (n := self.chosen(f"copies-{each.key}"))]
        return Recruits(self.chosen("party") + self.chosen("npcs"), copies, self.chosen("hidden"))


class InitiativeForm(ChoicesForm):
    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.offer_physical_dice(seat.campaign)


class DamageForm(forms.Form):
    def __init__(self, data: QueryDict | None, seat: Seat, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, auto_id="damage-%s")
        self.fields["formula"] = amount_field(required=True, autofocus=True)
        self.fields |= game_fights(seat.campaign).damage_fields(seat.campaign)
        self.fields["targets"] = CharactersField(within_reach(seat), label=_("To whom"))
        self.fields["source"] = LineField(
            label=_("From what"), max_length=NAME_LENGTH, required=False
        )


class PendingDamageForm(ChoicesForm):
    def __init__(self, data: QueryDict | None, seat: Seat, formula: str) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.fields["formula"] = amount_field(required=False, autofocus=True, placeholder=formula)
        self.offer_physical_dice(seat.campaign)


class HealForm(ChoicesForm):
    def __init__(
        self, data: QueryDict | None, seat: Seat, remedy: Action, healer: Character
    ) -> None:
        initial = {"targets": [healer.key], "dc": game_fights(seat.campaign).usual_dc}
        super().__init__(data, initial=initial, auto_id="heal-%s")
        self.remedy, is_share = remedy, remedy.healing and remedy.healing.percent
        if not (remedy.formula or is_share):
            self.fields["formula"] = amount_field(required=True)
        if self.remedy.skill:
            self.ladder = game_checks(seat.campaign).ladder
            self.fields["dc"] = NumberField(-99, 999, label=_("Difficulty"), required=False)
            if game_fights(seat.campaign).can_specialize(combatant_of(healer), remedy):
                label = _("Specialization, if it applies")
                self.fields["specialized"] = forms.BooleanField(label=label, required=False)
        widget = OneChip if remedy.max_targets == 1 else TickChips
        patients = [healer] if is_share else within_reach(seat)
        self.fields["targets"] = CharactersField(patients, label=_("To whom"), widget=widget)
        if seat.is_gm:
            self.fields["overrule"] = forms.BooleanField(label=_("Allow it anyway"), required=False)


class OneChip(TickChips):
    """A list of one, chosen like a radio button."""

    input_type = "radio"


class AfflictForm(ChoicesForm):
    """An effect that is ready-made, if `pick` names one, or else made here."""

    is_secret = forms.BooleanField(label=_("Secret from players"), required=False)
    rounds = NumberField(1, 99, label=_("Rounds"), initial=1, empty=1, required=False)

    def __init__(self, data: QueryDict | None, seat: Seat, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, auto_id="effect-%s")
        campaign, near = seat.campaign, within_reach(seat)
        self.kind = game_of(campaign).part_types(campaign)["effect"]
        self.ready_made = {each.key: each for each in shelved(campaign, self.kind)}
        self.ready_made |= {
            k: v for k, v in self.kind.presets().items() if getattr(v, "condition", "")
        }
        own = self.kind.form(None, self.kind.model(library=campaign), rights_of(seat, None)).fields
        self.fields |= {name: own[name] for name in ("name", "value", "target")}
        self.fields["name"].required = self.fields["target"].required = False
        self.fields["targets"] = CharactersField(near, label=_("To whom"))
        durations = [("", _("As usual")), *DURATIONS.items()]
        self.fields["duration"] = forms.ChoiceField(
            label=_("Lasts"), choices=durations, required=False
        )
        fighting = keys_in(running_fight(campaign))
        anchors = [("", _("The bearer’s")), *((c.key, c.name) for c in near if c.key in fighting)]
        self.fields["anchor"] = forms.ChoiceField(
            label=_("Whose turn"), choices=anchors, required=False
        )
        picks = [(key, key) for key in self.ready_made]
        self.fields["pick"] = forms.ChoiceField(choices=picks, required=False)

    def clean(self) -> None:
        if not (self.chosen("pick") or self.chosen("name") or self.errors):
            self.add_error("name", _("Tap a ready-made effect, or name your own."))

    def values(self) -> Values:
        if pick := self.chosen("pick"):
            values = values_of(self.ready_made[pick])
        else:
            values = {
                name: self.chosen(name) for name in ("name", "value", "target") if self.chosen(name)
            }
        return values | ({"is_secret": True} if self.chosen("is_secret") else {})

    def effect(self) -> Values:
        duration = self.chosen("duration")
        rounds = {"rounds": self.chosen("rounds")} if duration == Duration.ROUNDS else {}
        values = self.values() | ({"duration": duration, **rounds} if duration else {})
        anchor = self.chosen("anchor", "") if duration else ""
        return {"targets": self.chosen("targets"), "values": values, "anchor": anchor}


class RestForm(ChoicesForm):
    def __init__(self, data: QueryDict | None, seat: Seat, roster: Roster) -> None:
        super().__init__(data, auto_id="rest-%s")
        rests = game_fights(seat.campaign).rests
        self.fields["rest"] = forms.ChoiceField(
            label=_("How long"),
            choices=list(rests.items()),
            initial=next(iter(rests)),
            widget=Chips,
        )
        # One that is sent keeps them, so that its refusal names the cause.
        self.fighting = keys_in(running_fight(seat.campaign)) if data is None else []
        party, npcs = (
            [m.character for m in members if m.character.key not in self.fighting]
            for members in (roster.party, roster.npcs)
        )
        present = [member.character.key for member in roster.present]
        self.fields["party"] = CharactersField(
            party, label=_("Who"), initial=present, required=False
        )
        self.fields["npcs"] = CharactersField(npcs, label=_("NPCs"), required=False)
        # Those who decline, so that an offer which appears in the preview starts out taken.
        self.fields["declining"] = CharactersField(party + npcs, required=False)

    def clean(self) -> None:
        if not (self.errors or self.resting()):
            self.add_error("party", _("Choose someone."))

    def resting(self) -> list[Character]:
        if not self.is_bound:
            field: Any = self.fields["party"]
            return [each for each in field.characters if each.key in field.initial]
        return [*self.chosen("party", ()), *self.chosen("npcs", ())]

    def regenerating(self) -> list[str]:
        return [each.key for each in self.resting() if each not in self.chosen("declining", ())]
