"""What a game must supply for its sheets. Its app registers one `Game` when it is ready."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from characters.forms import Editor
from characters.models import Character
from dedrel_site.campaigns.gate import Change
from dedrel_site.campaigns.models import Campaign


@dataclass(frozen=True)
class Game:
    """Its templates are in `characters/<system>/`."""

    # What to prefetch, so that `read` makes no query.
    related: tuple[str, ...]
    read: Callable[[Character], Any]
    start: Callable[[Change, Character], None]
    editor: type[Editor]


_games: dict[str, Game] = {}


def register(system: str, game: Game) -> None:
    _games[system] = game


def game_of(campaign: Campaign) -> Game:
    return _games[campaign.system]
