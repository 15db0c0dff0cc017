"""Fields for what a part keeps as a list: its bonuses, prerequisites and the parts inside it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.dedrel import bonuses
from characters.dedrel.bonuses import Stored
from characters.dedrel.models.traits import needs_in_words
from characters.models import Part
from characters.models.parts import is_formula
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.changes import ProseField
from dedrel_site.web.forms import LineField
from dedrel_site.web.text import fold, local
from rules import Name, dedrel

_AMOUNT = re.compile(
    r"(?P<name>.*?)(?:\s*(?<![^\s:])(?P<amount>[-+−]?[0-9dкд][0-9dкд+\-−]*(?<=[0-9]))(?:\s+(?P<kind>\w+))?)?",
    re.IGNORECASE,
)


def _spellings(names: Mapping[str, Name]) -> dict[str, str]:
    return {
        fold(each): key for key, name in reversed([*names.items()]) for each in (name.ru, name.en)
    }


class Lines(forms.Textarea):
    """With a list that adds a line to it."""

    template_name = "characters/dedrel/lines.html"
    groups: Sequence[tuple[str, list[tuple[str, str]]]] = ()

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"groups": self.groups}


class BonusesField(ProseField):
    """One a line. A line that is left as it was shown stays as it is stored."""

    def __init__(self, part: Any, label: Any, *, for_weapon: bool = False) -> None:
        campaign: Campaign = part.campaign
        hint = _(
            "One a line. After “;”, a bonus to the next attack can name what it waits for, "
            "or that it stays: “Next attack: damage 1d6 heat; melee, stays”."
        )
        super().__init__(label=label, help_text=hint, rows=2, max_length=8000)
        groups = bonuses.targets_in(campaign, for_weapon=for_weapon)
        self.targets = _spellings(
            {t: name for _title, group in groups for t, name in group.items()}
        )
        self.shown = dict(zip(part.bonus_lines, part.bonuses, strict=True))
        self.text = "\n".join(part.bonus_lines)
        self.widget = Lines({"rows": 2})
        self.widget.groups = [
            (
                title,
                [
                    (bonuses.worded({"target": t, "value": 1}, campaign), local(n))
                    for t, n in group.items()
                ],
            )
            for title, group in groups
        ]

    def clean(self, value: Any) -> list[Stored]:
        lines = [line.strip() for line in super().clean(value).split("\n") if line.strip()]
        found = [self.shown.get(line) or self._read(line) for line in lines]
        if not bonuses.are_valid(found):
            raise forms.ValidationError(_("There are too many bonuses, or one is too large."))
        return found

    def _read(self, line: str) -> Stored:
        head, _semicolon, terms = line.partition(";")
        match = _AMOUNT.fullmatch(head.strip())
        target = match and self.targets.get(fold(match["name"].rstrip(": ")))
        if not (match and target):
            raise _fault(line, _("Pick what it applies to from the list."))
        amount, stored = (match["amount"] or "").replace("−", "-"), Stored(target=target, value=1)
        if re.fullmatch(r"[-+]?[0-9]{1,6}", amount):
            stored["value"] = int(amount)
        elif amount and target == "next:damage" and is_formula(amount.lstrip("+")):
            stored |= {"value": 0, "dice": amount.lstrip("+")}
        elif amount or not target.startswith(bonuses.FLAGS):
            raise _fault(line, _("Write a number after it."))
        if match["kind"]:
            stored["kind"] = damage_type(match["kind"])
        return stored | self._terms(line, [fold(each) for each in terms.split(",") if each.strip()])

    @staticmethod
    def _terms(line: str, terms: Iterable[str]) -> Stored:
        tags, found = _spellings(bonuses.tag_names()), Stored()
        per_ap = {fold(str(text)): key for key, text in bonuses.PER_AP.items()}
        for term in terms:
            if term == fold(str(bonuses.KEPT)):
                found["is_kept"] = True
            elif term in per_ap:
                found["per_ap"] = per_ap[term]
            elif term in tags:
                found["only"] = [*found.get("only", ()), tags[term]]
            else:
                raise _fault(
                    line,
                    _(
                        "After “;”, name melee, ranged, a manoeuvre, a skill, "
                        "a damage type or a doctrine."
                    ),
                )
        return found


def _fault(line: str, advice: str) -> forms.ValidationError:
    return forms.ValidationError([f"“{line[:60]}”:", advice])


def damage_type(word: str) -> str:
    for key, name in dedrel.DAMAGE_TYPES.items():
        if any(fold(each).startswith(fold(word)) for each in (name.en, name.ru)):
            return key
    known = ", ".join(local(name).lower() for name in dedrel.DAMAGE_TYPES.values())
    message = _("There is no damage type “%(name)s”. These are: %(known)s.")
    raise forms.ValidationError(message % {"name": word[:60], "known": known})


class PrerequisitesField(LineField):
    """A name that is no attribute, skill, bloodline or doctrine is a talent's or a mutation's."""

    def __init__(self, needs: list[str], label: Any) -> None:
        hint = _("For example: Strength 3, Bows 2 / Crossbows 2, Demon 3, the name of a talent.")
        super().__init__(label=label, help_text=hint, max_length=600, required=False)
        self.shown = {local(needs_in_words([need]) or ""): need for need in needs}
        self.text = ", ".join(self.shown)

    def clean(self, value: Any) -> list[str]:
        needs = [each.strip() for each in super().clean(value).split(",") if each.strip(" /|")]
        return [
            self.shown.get(need)
            or "|".join(self._way(w) for w in re.split("[/|]", need) if w.strip())
            for need in needs
        ]

    @staticmethod
    def _way(text: str) -> str:
        skills = {key: each.name for key, each in dedrel.SKILLS.items()}
        kinds = {
            "attribute": dedrel.ATTRIBUTES,
            "skill": skills,
            "bloodline": dedrel.BLOODLINES,
            "doctrine": dedrel.DOCTRINES,
        }
        known = _spellings(
            {f"{kind}:{k}": n for kind, names in kinds.items() for k, n in names.items()}
        )
        match = re.fullmatch(r"(.*?)\s*([0-9]{1,2})?", text.strip())
        if match and fold(match[1]) in known:
            return f"{known[fold(match[1])]}:{match[2] or 1}"
        return "|".join(f"{kind}:{text.strip().lower()}:1" for kind in ("talent", "mutation"))


class CopiesField(forms.MultipleChoiceField):
    """Copies of parts, of which it has some already. Each choice is a name and what is stored."""

    def __init__(
        self, own: Mapping[str, Any], others: Iterable[tuple[Part, Any]], **options: Any
    ) -> None:
        self.stored = {f"own-{name}": value for name, value in own.items()}
        names = {f"own-{name}": name for name in own}
        self.own = [*names]
        for part, value in others:
            if part.name not in own:
                self.stored[part.action_key], names[part.action_key] = value, part.name
        super().__init__(choices=names, required=False, **options)

    def clean(self, value: Any) -> list[Any]:
        return [self.stored[key] for key in super().clean(value)]
