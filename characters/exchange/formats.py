"""What a game must supply for its characters to be imported and exported."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from characters.exchange.cells import Cells
from characters.exchange.imported import ImportedCharacter, ImportedThing
from dedrel_site.campaigns.models import Campaign
from rules import Name

# It gives None for a document that is not of its game.
ForeignReader = Callable[[dict[str, Any]], ImportedCharacter | ImportedThing | None]


class Formats(ABC):
    # A roster's columns besides the skills and those that any game has, by key: the name under
    # which each is exported, then any others that it is known by.
    columns: Mapping[str, tuple[Name, ...]]

    @abstractmethod
    def read_row(self, imported: ImportedCharacter, cells: Cells) -> None: ...

    @abstractmethod
    def write_row(self, sheet: Any) -> dict[str, object]:
        """Cells by the key of their column or skill, in order. A column of Nones is left out."""

    @abstractmethod
    def summary(self, sheet: Any) -> dict[str, Any]:
        """The values in force, as `shirma inspect` prints them."""

    def foreign_reader(
        self, documents: Sequence[dict[str, Any]], campaign: Campaign | None
    ) -> ForeignReader:
        """For another tool's JSON documents, which may refer to each other and to the library."""
        return lambda document: None

    def adapt(self, imported: ImportedCharacter, campaign: Campaign) -> None:
        """Make a character that was read under other rules playable under the campaign's."""
        return


# By game.
FORMATS: dict[str, Formats] = {}
