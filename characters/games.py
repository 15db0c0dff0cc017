"""What a game must supply for its sheets. Its app registers one `Game` when it is ready."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.db import models

from dedrel_site.campaigns.models import Campaign
from rules import Name

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

    from characters.exchange.formats import Formats
    from characters.forms.build import BuildForm, NpcForm
    from characters.forms.parts import PartForm
    from characters.models import Character, Part, SheetRow
    from characters.sheet import Sheet


@dataclass(frozen=True)
class PartType:
    """`template` has a partial named `key` that words a part's details."""

    key: str
    title: "_StrOrPromise"
    model: "type[Part]"
    form: "type[PartForm]"
    template: str
    in_library: bool = True
    extended_only: bool = False
    # Unsaved parts that are ready to pick, by key, in the current language.
    presets: Callable[[], Mapping[str, "Part"]] = dict


@dataclass(frozen=True)
class Game:
    """Its templates are in `characters/<system>/`."""

    sheet: "type[Sheet]"
    build_form: "type[BuildForm]"
    npc_form: "type[NpcForm]"
    formats: "Formats"
    # The rows that a new character starts with.
    first_rows: Callable[["Character"], list["SheetRow"]]
    # The models besides parts that make up a sheet.
    rows: tuple[type[models.Model], ...]
    parts: tuple[PartType, ...]
    # Each skill's name and group, and the groups' names.
    skills: Mapping[str, tuple[Name, str]]
    groups: Mapping[str, Name]
    has_growth: Callable[[Campaign], bool] = field(default=lambda campaign: True)

    def part_types(self, campaign: Campaign) -> dict[str, PartType]:
        return {
            each.key: each for each in self.parts if campaign.extended or not each.extended_only
        }

    @property
    def models(self) -> list[Any]:
        return [*self.rows, *(each.model for each in self.parts)]


_games: dict[str, Game] = {}


def register(system: str, game: Game) -> None:
    _games[system] = game


def systems() -> list[str]:
    return list(_games)


def game_of(campaign: Campaign) -> Game:
    return _games[campaign.system]
