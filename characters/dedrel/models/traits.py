import re
from collections.abc import Iterator

from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.dedrel.bonuses import in_plain_words, of_kind, rules_of
from characters.dedrel.models.abilities import Ability, listed
from characters.dedrel.models.bonused import WithBonuses
from characters.dedrel.models.effects import Effect
from characters.dedrel.models.gear import Weapon
from characters.models import Part
from characters.models.limits import Rights, range_checks
from characters.models.parts import Values
from dedrel_site.files.records import load, require_valid
from rules import Name, dedrel
from rules.dedrel.attacks import CREATURE_TYPES
from rules.dedrel.effects import lasting_effect

RANGES = {"price": (0, 999), "paid": (0, 999)}
GRANTED: dict[str, type[Part]] = {"ability": Ability, "effect": Effect, "weapon": Weapon}
MOST_GRANTED = 20
_NEED = re.compile(r"\w+:[^|]+:[0-9]{1,2}")
_NAMES = {
    "attribute": dedrel.ATTRIBUTES,
    "bloodline": dedrel.BLOODLINES,
    "doctrine": dedrel.DOCTRINES,
}


class Trait(WithBonuses):
    """Something that a character is: its bonuses always hold, and its `granted` parts come with it.

    Each of those has a "kind" and "values". `rules.dedrel.talents.unmet` reads `prerequisites`.
    """

    class Kind(models.TextChoices):
        TALENT = "talent", _("Talent")
        MUTATION = "mutation", _("Mutation")
        FLAW = "flaw", _("Birth flaw")
        CREATURE_TYPE = "creature_type", _("Creature type")

    kind = models.CharField(_("Kind"), max_length=16, choices=Kind, default=Kind.TALENT)
    price = models.PositiveSmallIntegerField(
        _("Price in experience, if players may buy it"), null=True
    )
    prerequisites = models.JSONField(_("Prerequisites"), default=list, blank=True)
    granted = models.JSONField(_("It comes with"), default=list, blank=True)
    description = models.TextField(_("Description"), blank=True)
    # The experience that it was bought for. It is None if it was not bought.
    paid = models.PositiveSmallIntegerField(null=True)
    # A mutation that was paid for with mutation points.
    is_starting = models.BooleanField(default=False)

    ranges = RANGES

    class Meta(Part.Meta):
        verbose_name = _("Talent or mutation")
        constraints = [*Part.Meta.constraints, *range_checks(RANGES)]

    def clean(self) -> None:
        super().clean()
        are_needs = all(
            isinstance(n, str) and all(map(_NEED.fullmatch, n.split("|")))
            for n in self.prerequisites
        )
        are_parts = all(
            isinstance(e, dict) and e.keys() == {"kind", "values"} and str(e["kind"]) in GRANTED
            for e in self.granted
        )
        require_valid(
            {"prerequisites": are_needs, "granted": are_parts and len(self.granted) <= MOST_GRANTED}
        )
        for model, values in self.grants():
            load(model, values, omit=["key"])

    def may_edit(self, rights: Rights) -> bool:
        return rights.gm or (rights.build and self.paid is None)

    def may_remove(self, rights: Rights) -> bool:
        return rights.build

    def grants(self) -> Iterator[tuple[type[Part], Values]]:
        return ((GRANTED[each["kind"]], each["values"]) for each in self.granted)

    @property
    def keys(self) -> set[str]:
        """What a prerequisite or a weapon may know it by."""
        keys = {self.origin.partition(":")[2].lower(), self.name.lower()} - {""}
        return keys | {
            k for k, name in CREATURE_TYPES.items() if keys & {name.en.lower(), name.ru.lower()}
        }

    def rule(self) -> dedrel.Effect:
        return lasting_effect(self.name, rules_of(self.bonuses))

    @property
    def resistances(self) -> dict[str, int]:
        return dict(of_kind(self.bonuses, "dr"))

    def show_granted(self) -> str | None:
        return ", ".join(values["name"] for _model, values in self.grants()) or None

    def show_prerequisites(self) -> Name | None:
        return needs_in_words(self.prerequisites)


def _way_in_words(way: str) -> Name:
    kind, _colon, rest = way.partition(":")
    key, _colon, rank = rest.rpartition(":")
    skill = dedrel.SKILLS.get(key) if kind == "skill" else None
    name = (
        skill.name if skill else _NAMES.get(kind, dedrel.DOCTRINES).get(key) or in_plain_words(key)
    )
    return (
        name if kind in ("talent", "mutation") else Name(f"{name.en} {rank}", f"{name.ru} {rank}")
    )


def needs_in_words(needs: list[str]) -> Name | None:
    ways = [dict.fromkeys(map(_way_in_words, need.split("|"))) for need in needs]
    return listed([name for each in ways if (name := listed([*each], " / "))])
