from abc import abstractmethod
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.models.parts import Values
from characters.sheets.roster import Roster
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.visibility import Visibility
from dedrel_site.web.changes import ChangesForm
from dedrel_site.web.forms import Chips, LineField, NumberField, TickChips
from dedrel_site.web.refusals import explain
from dedrel_site.web.text import local
from encounters.checks.facts import Subject
from encounters.checks.forms.rolls import ChoicesForm, visibility_field
from encounters.checks.game import game_checks
from encounters.checks.plays import Call
from rules import Name, Refusal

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


class CallForm(ChoicesForm):
    """The methods in `two_sided` take an opponent."""

    two_sided: tuple[str, ...] = ()

    comment = LineField(label=_("Comment"), max_length=200, required=False)
    is_hidden = forms.BooleanField(label=_("Hide the difficulty"), required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, roster: Roster) -> None:
        super().__init__(data, auto_id="call-%s")
        self.campaign = campaign
        self.characters = {m.character.key: m.character for m in roster.party + roster.npcs}
        self.fields["subject"] = SubjectField(campaign, _("What to roll"), autofocus=True)
        for name, label, members in [
            ("who", _("Who"), roster.party),
            ("npcs", _("NPCs"), roster.npcs),
        ]:
            self.fields[name] = forms.MultipleChoiceField(
                label=label,
                choices=[(m.character.key, m.character.name) for m in members],
                initial=[m.character.key for m in roster.present if m in members],
                required=False,
                widget=TickChips,
            )
        self.fields["opponent"] = self.character_field(
            _("Against whom"), (BARE, _("A bare number"))
        )
        self.fields["opposing"] = SubjectField(campaign, _("Who rolls what, if it differs"))
        self.fields["visibility"] = visibility_field(list(Visibility), Visibility.PUBLIC)
        self.add_fields()

    def character_field(self, label: Any, *extra: tuple[str, Any]) -> forms.ChoiceField:
        choices = [("", "—"), *extra, *((key, each.name) for key, each in self.characters.items())]
        return forms.ChoiceField(label=label, choices=choices, required=False)

    def add_common(self, methods: dict[str, Any], bare: NumberField) -> None:
        self.fields["bare"] = bare
        self.fields["method"] = forms.ChoiceField(
            label=_("How"),
            choices=list(methods.items()),
            initial="each",
            required=False,
            widget=Chips,
        )

    def character(self, name: str) -> Character | None:
        return self.characters.get(self.chosen(name, ""))

    def call(self) -> Call:
        """Refuses what is missing, in words that the forecast can show while it is filled in."""
        method, bare = self.chosen("method", "each"), self.chosen("bare")
        keys = [*self.chosen("who", ()), *self.chosen("npcs", ())]
        opposes = method in self.two_sided and self.chosen("opponent")
        opponent: Character | int | None = self.character("opponent") if opposes else None
        side: list[Character | int] = [
            self.characters[key] for key in keys if self.characters[key] != opponent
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
