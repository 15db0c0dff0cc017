from collections.abc import Collection, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.library import shelves
from characters.models import Character, Part
from characters.models.limits import FORMULA_LENGTH, NAME_LENGTH
from characters.models.parts import DURATIONS, Values
from characters.sheets.access import rights_of
from characters.sheets.fields import AmountField
from characters.sheets.games import combatant_of, game_of
from characters.sheets.roster import Roster
from characters.sheets.services.base import values_of
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.forms import Chips, LineField, NumberField, TickChips
from dedrel_site.web.paging import Listed, Page, PickField, PicksField, Search
from dedrel_site.web.text import natural
from encounters.checks.forms import ChipsField, ChoicesForm, fighters_first
from encounters.checks.game import game_checks
from encounters.fights.game import game_fights
from encounters.fights.services.lineup import MAX_COMBATANTS, Line
from encounters.models import keys_in, running_fight
from rules import Duration
from rules.fight import Action


class CharactersField(PicksField):
    def __init__(self, roster: Roster, listed: Sequence[Listed], **options: Any) -> None:
        super().__init__(listed, error_messages={"required": _("Choose someone.")}, **options)
        self.roster = roster

    def characters(self, chosen: Collection[str]) -> list[Character]:
        return self.roster.characters(each.key for each in self.listed if each.key in chosen)

    def clean(self, value: Any) -> list[Character]:
        return self.characters({*super().clean(value)})


def within_reach(roster: Roster) -> Sequence[Listed]:
    party = sorted(roster.listed("party"), key=lambda each: natural(each.name))
    return fighters_first(roster, lead=party)


def _besides(keys: Collection[str], listed: Sequence[Listed]) -> list[Listed]:
    return [each for each in listed if each.key not in keys]


def amount_field(*, required: bool, **attrs: Any) -> AmountField:
    return AmountField(
        label=_("How much"),
        help_text=_("A number or dice, such as 7 or 2d4."),
        max_length=FORMULA_LENGTH,
        required=required,
        widget=forms.TextInput({"autocomplete": "off", **attrs}),
    )


class LineupForm(ChoicesForm):
    """Who joins a fight or a plan. `taken` are the keys of those in it, or None for a new one."""

    side = ChipsField(_("These NPCs are"), {"enemies": _("Enemies"), "allies": _("Allies")})
    together = forms.BooleanField(
        label=_("Copies share one initiative, and act together"), initial=True, required=False
    )
    hidden = forms.BooleanField(
        label=_("These NPCs stay hidden from players"),
        help_text=_("Otherwise players see them all, hidden ones too, once they are in the fight."),
        required=False,
    )

    def __init__(
        self, data: QueryDict | None, seat: Seat, search: Search, taken: list[str] | None
    ) -> None:
        super().__init__(data, auto_id="lineup-%s")
        in_use = seat.campaign.characters.filter(is_copy=True, is_archived=False, is_npc=True)
        copies = {*in_use.values_list("key", flat=True)}
        busy = {*(taken or ()), *copies}
        self.roster = roster = Roster(seat)
        party, npcs = (_besides(busy, roster.listed(group)) for group in ("party", "npcs"))
        present = [member.character.key for member in roster.present] if taken is None else []
        self.fields["party"] = CharactersField(
            roster, party, label=_("Party"), initial=present, required=False
        )
        self.fields["npcs"] = CharactersField(
            roster, npcs, label=_("NPCs, as themselves"), required=False
        )
        self.originals = _besides(copies, roster.listed("library", "npcs"))
        self.in_library = {each.key for each in roster.listed("library")}
        counted = {each.key for each in self.originals if search.asked.get(f"copies-{each.key}")}
        self.copies = search.page(self.originals, counted)
        for each in self.copies.items:
            self.fields[f"copies-{each.key}"] = NumberField.or_zero(MAX_COMBATANTS, each.name, 0)
        if taken is None:
            self.fields["name"] = LineField(
                label=_("A name, for your eyes only"), max_length=NAME_LENGTH, required=False
            )
            if game_fights(seat.campaign).rolls_initiative:
                self.fields["ask"] = forms.BooleanField(
                    label=_("Players roll their own initiative"), required=False
                )

    def copy_fields(self) -> list[tuple[Listed, forms.BoundField]]:
        return [(each, self[f"copies-{each.key}"]) for each in self.copies.items]

    def lines(self) -> list[Line]:
        how = {"is_ally": self.chosen("side") == "allies", "lurks": self.chosen("hidden")}
        return [
            *(Line(key=each.key) for each in self.chosen("party")),
            *(Line(key=each.key, **how) for each in self.chosen("npcs")),
            *(
                Line(key=each.key, copies=count, together=self.chosen("together"), **how)
                for each in self.copies.items
                if (count := self.chosen(f"copies-{each.key}"))
            ),
        ]


class TypedInitiativeForm(forms.Form):
    total = NumberField(-99, 999, label=_("Initiative"))


class InitiativeForm(ChoicesForm):
    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.offer_physical_dice(seat.campaign)


class DamageForm(forms.Form):
    def __init__(self, data: QueryDict | None, seat: Seat, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, auto_id="damage-%s")
        self.fields["formula"] = amount_field(required=True, autofocus=True)
        self.fields |= game_fights(seat.campaign).damage_fields(seat.campaign)
        roster = Roster(seat)
        self.fields["targets"] = CharactersField(roster, within_reach(roster), label=_("To whom"))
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
        self.remedy, is_share = remedy, remedy.heals_only_its_bearer
        if not (remedy.formula or (remedy.healing and remedy.healing.percent)):
            self.fields["formula"] = amount_field(required=True)
        if self.remedy.skill:
            self.ladder = game_checks(seat.campaign).ladder
            self.fields["dc"] = NumberField(-99, 999, label=_("Difficulty"), required=False)
            if game_fights(seat.campaign).can_specialize(combatant_of(healer), remedy):
                label = _("Specialization, if it applies")
                self.fields["specialized"] = forms.BooleanField(label=label, required=False)
        widget = OneChip if remedy.max_targets == 1 else TickChips
        roster = Roster(seat)
        patients = [Listed(healer.key, healer.name)] if is_share else within_reach(roster)
        self.fields["targets"] = CharactersField(
            roster, patients, label=_("To whom"), widget=widget
        )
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
        self.campaign, roster = seat.campaign, Roster(seat)
        campaign, near = seat.campaign, within_reach(roster)
        self.kind = game_of(campaign).part_types(campaign)["effect"]
        self.conditions = {
            k: v
            for k, v in shelves.presets_for(campaign, self.kind).items()
            if getattr(v, "condition", "")
        }
        own = self.kind.form(None, self.kind.model(library=campaign), rights_of(seat, None)).fields
        self.fields |= {name: own[name] for name in ("name", "value", "target")}
        self.fields["name"].required = self.fields["target"].required = False
        self.fields["targets"] = CharactersField(roster, near, label=_("To whom"))
        durations = [("", _("As usual")), *DURATIONS.items()]
        self.fields["duration"] = forms.ChoiceField(
            label=_("Lasts"), choices=durations, required=False
        )
        fighting = keys_in(running_fight(campaign))
        anchors = [("", _("The bearer’s")), *((c.key, c.name) for c in near if c.key in fighting)]
        self.fields["anchor"] = forms.ChoiceField(
            label=_("Whose turn"), choices=anchors, required=False
        )
        own_keys = [Listed(key, key) for key in self.conditions]
        ready = own_keys + shelves.listed(campaign, self.kind)
        self.fields["pick"] = PickField(ready, required=False)

    def ready_made(self, search: Search) -> Page[tuple[str, Part]]:
        return shelves.ready_made(self.campaign, self.kind, self.conditions, search)

    def clean(self) -> None:
        if not (self.chosen("pick") or self.chosen("name") or self.errors):
            self.add_error("name", _("Tap a ready-made effect, or name your own."))

    def values(self) -> Values:
        if pick := self.chosen("pick"):
            found = (
                self.conditions.get(pick) or shelves.shelved(self.campaign, self.kind, [pick])[0]
            )
            values = values_of(found)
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
        party, npcs = (_besides(self.fighting, roster.listed(group)) for group in ("party", "npcs"))
        present = [member.character.key for member in roster.present]
        self.party = CharactersField(roster, party, label=_("Who"), initial=present, required=False)
        self.fields["party"] = self.party
        self.fields["npcs"] = CharactersField(roster, npcs, label=_("NPCs"), required=False)
        # Those who decline, so that an offer which appears in the preview starts out taken.
        self.fields["declining"] = CharactersField(roster, party + npcs, required=False)

    def clean(self) -> None:
        if not (self.errors or self.resting()):
            self.add_error("party", _("Choose someone."))

    def resting(self) -> list[Character]:
        if not self.is_bound:
            return self.party.characters(self.party.initial)
        return [*self.chosen("party", ()), *self.chosen("npcs", ())]

    def regenerating(self) -> list[str]:
        return [each.key for each in self.resting() if each not in self.chosen("declining", ())]
