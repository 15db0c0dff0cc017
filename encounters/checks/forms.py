"""What a roller chooses, and what a GM calls for. Each game adds its fields."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.models.parts import Values
from characters.sheets.games import combatant_of
from characters.sheets.roster import Roster
from dedrel_site.campaigns.facts import Json, Visibility
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.web.changes import ChangesForm
from dedrel_site.web.forms import Chips, LineField, NumberField, TickChips
from dedrel_site.web.http import explain
from dedrel_site.web.paging import Listed, PickField, PicksField
from dedrel_site.web.text import local, signed
from encounters.checks.facts import Subject
from encounters.checks.game import game_checks
from encounters.checks.plays import Call
from encounters.clocks.services import Counted, Tie, clocks_for
from encounters.models import Check, keys_in, running_fight
from rules import Name, Refusal
from rules.dice import DiceSource, PhysicalDice, RandomDice
from rules.fight import ActiveEffect


class CommandForm(forms.Form):
    command = forms.CharField()


class ChipsField(forms.TypedChoiceField):
    """It starts at `initial`, or else at the first choice."""

    widget = Chips

    def __init__(self, label: Any, choices: Mapping[Any, Any], initial: Any = None, **options: Any):
        initial = next(iter(choices)) if initial is None else initial
        super().__init__(label=label, choices=choices, initial=initial, required=False, **options)


class TicksField(forms.MultipleChoiceField):
    widget = TickChips

    def __init__(self, label: Any, choices: Mapping[str, str], initial: Sequence[str] = ()):
        super().__init__(label=label, choices=choices, initial=initial, required=False)


def fighters_first(roster: Roster, lead: Sequence[Listed] = ()) -> Sequence[Listed]:
    """`lead`, then the NPCs. In a fight, those who are not in it are found only by searching."""
    fighting, npcs = {*keys_in(running_fight(roster.seat.campaign))}, roster.listed("npcs")
    if not fighting:
        return [*lead, *npcs]
    near = [*lead, *(each for each in npcs if each.key in fighting)]
    return near + [each._replace(is_far=True) for each in npcs if each.key not in fighting]


class ChoicesForm(forms.Form):
    """Every field may be left out, so that a bare POST rolls with the defaults."""

    def chosen(self, name: str, default: Any = None) -> Any:
        value = getattr(self, "cleaned_data", {}).get(name)
        return default if value in (None, "") else value

    def offer_physical_dice(self, campaign: Campaign) -> None:
        if campaign.physical_dice:
            self.fields["faces"] = LineField(
                label=_("Real dice, if you threw your own"),
                max_length=400,
                required=False,
                widget=forms.TextInput(
                    {"inputmode": "decimal", "autocomplete": "off", "placeholder": "10, 4"}
                ),
            )

    def clean_faces(self) -> PhysicalDice | None:
        try:
            return PhysicalDice(typed) if (typed := self.cleaned_data["faces"]) else None
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None

    def dice(self) -> DiceSource:
        source: DiceSource = self.chosen("faces") or RandomDice()
        return source


# A field holds nothing of a request. Every roll needs these, so forms share them.
COMMENT = LineField(label=_("Comment"), max_length=200, required=False)


@cache
def visibility_field(choices: tuple[Visibility, ...], usual: Visibility) -> forms.Field:
    labels = {choice.value: choice.label for choice in choices}
    return ChipsField(_("Who sees it"), labels, usual.value, empty_value=usual.value)


class _KeysField(forms.MultipleChoiceField):
    """An effect may end while the form is open, which is no reason to refuse the roll."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def valid_value(self, value: Any) -> bool:
        return True


class RollForm(ChoicesForm):
    """What a roller chooses. With a `check` it answers that call, which has settled the rest."""

    def __init__(
        self,
        data: QueryDict | None,
        seat: Seat,
        character: Character,
        subject: Subject,
        check: Check | None = None,
    ) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.switchable: list[str] = []
        self.character = character
        if check is None:
            choices = [Visibility.PUBLIC]
            if not seat.is_gm or character.player:
                choices += [Visibility.PRIVATE, Visibility.BLIND]
            usual = Visibility.PUBLIC if character.is_public else Visibility.SECRET
            self.fields["visibility"] = visibility_field(
                (*choices, Visibility.SECRET) if seat.is_gm else tuple(choices), usual
            )
            self.fields["comment"] = COMMENT
            if seat.is_gm:
                self.fields["is_hidden"] = forms.BooleanField(
                    label=_("Hide the difficulty"), required=False
                )
        self.offer_physical_dice(seat.campaign)
        self.add_fields(seat, combatant_of(character, secrets=seat.is_gm), subject, check)

    def offer_effects(self, effects: Sequence[tuple[ActiveEffect, int]]) -> None:
        """Give a tick to each of these effects, which come with their values."""
        self.switchable = [effect.key for effect, _value in effects]
        if effects:
            self.fields["effects"] = _KeysField(
                label=_("Effects"),
                choices=[(e.key, f"{local(e.name)} {signed(v) if v else ''}") for e, v in effects],
                initial=[effect.key for effect, _value in effects if effect.is_on],
                widget=TickChips,
            )
            self.fields["offered"] = _KeysField(
                initial=self.switchable, widget=forms.MultipleHiddenInput
            )

    def ticks(self) -> dict[str, bool]:
        """An effect that came after the form was opened was not unticked, so it is left out."""
        offered = [key for key in self.chosen("offered", ()) if key in self.switchable]
        return {key: key in self.chosen("effects", ()) for key in offered}

    def roll(self) -> Values:
        return {
            "dice": self.dice(),
            "choices": self.choices(),
            "waive": self.chosen("waive", False),
        }

    def options(self) -> Values:
        """Fields of the `Check` that an unasked roll makes."""
        return {
            "difficulty": self.chosen("dc"),
            "visibility": self.chosen("visibility", self.fields["visibility"].initial),
            "comment": self.chosen("comment", ""),
            "is_hidden": self.chosen("is_hidden", False),
        }

    @abstractmethod
    def add_fields(
        self, seat: Seat, combatant: Any, subject: Subject, check: Check | None
    ) -> None: ...

    @abstractmethod
    def choices(self) -> Json: ...


class RerollForm(ChoicesForm):
    die = forms.IntegerField(min_value=0, max_value=200, required=False)

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.offer_physical_dice(seat.campaign)
        if seat.is_gm:
            self.fields["overrule"] = forms.BooleanField(label=_("Allow it anyway"), required=False)

    def how(self) -> Values:
        die, overrule = self.chosen("die", 0), self.chosen("overrule", False)
        return {"dice": self.dice(), "die": die, "overrule": overrule}


# By game.
ROLL_FORMS: dict[str, type[RollForm]] = {}


BARE = "bare"
BARE_SUBJECT = Subject(id="", type="bare", key="", name=Name("Check", "Проверка"), stat="")


def one_subject(campaign: Campaign, typed: str) -> Subject:
    found = game_checks(campaign).find_subjects(campaign, typed)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal("which_subject", names=", ".join(local(s.name) for s in found[:6]))
    raise Refusal("no_such_subject", name=typed[:60])


class SubjectField(LineField):
    def __init__(self, campaign: Campaign, label: Any, **attrs: Any) -> None:
        widget = forms.TextInput({"list": "subjects", "autocomplete": "off", **attrs})
        super().__init__(label=label, required=False, max_length=80, widget=widget)
        self.campaign = campaign

    def clean(self, value: Any) -> Subject | None:
        typed = super().clean(value)
        try:
            return one_subject(self.campaign, typed) if typed else None
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None


TIES: dict[Counted, Any] = {"successes": _("Successes fill"), "failures": _("Failures fill")}


class CallForm(ChoicesForm):
    """The methods in `two_sided` take an opponent."""

    two_sided: tuple[str, ...] = ()

    comment = LineField(label=_("Comment"), max_length=200, required=False)
    is_hidden = forms.BooleanField(label=_("Hide the difficulty"), required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, roster: Roster) -> None:
        super().__init__(data, auto_id="call-%s")
        self.campaign = campaign
        self.roster = roster
        self.fields["subject"] = SubjectField(campaign, _("What to roll"), autofocus=True)
        party = {each.key: each.name for each in roster.listed("party")}
        self.fields["who"] = TicksField(_("Who"), party, [m.character.key for m in roster.present])
        self.fields["npcs"] = PicksField(fighters_first(roster), label=_("NPCs"), required=False)
        self.fields["opponent"] = self.character_field(
            _("Against whom"), Listed(BARE, gettext("A bare number"))
        )
        self.fields["opposing"] = SubjectField(campaign, _("Who rolls what, if it differs"))
        self.fields["visibility"] = visibility_field(tuple(Visibility), Visibility.PUBLIC)
        self.clocks = {each.key: each for each in clocks_for(roster.seat)}
        if clocks := [(key, each.name) for key, each in self.clocks.items()]:
            for name, label in TIES.items():
                self.fields[name] = forms.ChoiceField(
                    label=label, choices=[("", "—"), *clocks], required=False
                )
        self.add_fields()

    def character_field(self, label: Any, *extra: Listed) -> PickField:
        listed = fighters_first(
            self.roster, [Listed("", "—"), *extra, *self.roster.listed("party")]
        )
        return PickField(listed, label=label, required=False)

    def add_common(self, methods: dict[str, Any], bare: NumberField) -> None:
        self.fields["bare"] = bare
        self.fields["method"] = ChipsField(_("How"), methods)

    def character(self, name: str) -> Character | None:
        member = self.roster.named(self.chosen(name))
        return member.character if member else None

    def call(self) -> Call:
        """Refuses what is missing, in words that the forecast can show while it is filled in."""
        method, bare = self.chosen("method", "each"), self.chosen("bare")
        keys = [*self.chosen("who", ()), *self.chosen("npcs", ())]
        opposes = method in self.two_sided and self.chosen("opponent")
        opponent: Character | int | None = self.character("opponent") if opposes else None
        side: list[Character | int] = [
            each for each in self.roster.characters(keys) if each != opponent
        ]
        if opposes == BARE:
            opponent = bare or 0
        elif bare is not None:
            side.append(bare)
        subject = self.chosen("subject") or (
            BARE_SUBJECT if side == [bare] and not opposes else None
        )
        if subject is None:
            raise Refusal("subject_needed")
        rollers = [(who, subject) for who in side]
        if opponent is not None:
            rollers.append((opponent, self.chosen("opposing", subject)))
        options = {
            "method": method,
            "visibility": self.chosen("visibility", Visibility.PUBLIC),
            "comment": self.chosen("comment", ""),
            "is_hidden": self.chosen("is_hidden", False),
            "ties": [Tie.to(self.clocks[k], by).stored() for by in TIES if (k := self.chosen(by))],
        }
        return self.complete(rollers, options, has_opponent=opponent is not None)

    @abstractmethod
    def add_fields(self) -> None: ...

    @abstractmethod
    def complete(
        self, rollers: list[tuple[Character | int, Subject]], options: Values, *, has_opponent: bool
    ) -> Call: ...


class DifficultyForm(ChangesForm):
    difficulty = NumberField(-100, 999, required=False)
    hidden = forms.BooleanField(label=_("Hide the difficulty"), required=False)
    waive = forms.BooleanField(label=_("Waive the gate"), required=False)


# By game.
CALL_FORMS: dict[str, type[CallForm]] = {}
