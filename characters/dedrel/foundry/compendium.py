"""The documents of one import: actors, items, and the folders, macros and journals between them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

import pydantic
from django.utils.translation import gettext as _

from characters.dedrel.foundry import items, keys
from characters.dedrel.foundry.actors import read_actor
from characters.dedrel.foundry.bonuses import Bonuses
from characters.dedrel.foundry.conversion import Setting
from characters.dedrel.foundry.keys import Catalogue
from characters.dedrel.foundry.shapes.actors import Actor
from characters.dedrel.foundry.shapes.fields import Shape, leaves
from characters.dedrel.foundry.shapes.items import Item
from characters.dedrel.foundry.wording import CREDIT
from characters.exchange.imported import ImportedCharacter, ImportedThing
from dedrel_site import jobs
from dedrel_site.campaigns.models import Campaign
from dedrel_site.files.records import bad_value
from dedrel_site.web.text import fold
from rules import Refusal, dedrel
from rules.dedrel.manoeuvres import EXTENDED_MANOEUVRES

Document = dict[str, Any]
S = TypeVar("S", bound=Shape)


class Compendium:
    def __init__(self, documents: Sequence[Document], campaign: Campaign | None) -> None:
        self.documents, self.campaign = documents, campaign

    @cached_property
    def catalogue(self) -> Catalogue:
        """A document that cannot be read is refused when its turn comes."""
        found = []
        for document in self.documents:
            jobs.step()
            with suppress(Refusal):
                found += [_shaped(Item, document)] if _kind_of(document) == "item" else []
        return Catalogue(found)

    def read(self, document: Document) -> ImportedCharacter | ImportedThing | None:
        match _kind_of(document):
            case "actor":
                return read_actor(_shaped(Actor, document), self.catalogue, self.campaign)
            case "item":
                return self._read_item(_shaped(Item, document))
            case "other":
                return ImportedThing("dedrel")
        return None

    def _read_item(self, item: Item) -> ImportedThing:
        # An award is named by its bare number.
        thing = ImportedThing("dedrel", _("Experience") if item.type == "exp" else item.name)
        thing.is_built_in = _is_built_in(item)
        if not thing.is_built_in:
            bonuses = Bonuses(self.catalogue)
            setting = Setting(thing, self.catalogue, bonuses, credit=CREDIT, campaign=self.campaign)
            thing.parts = items.read_item(item, setting)
            items.report_text(setting, item_name=item.name)
        return thing


def _is_built_in(item: Item) -> bool:
    if earned := keys.EARNED.get(item.system.key):
        return keys.has_name_of(item, EXTENDED_MANOEUVRES[earned])
    is_condition = item.type == "condition" and keys.condition_of(item.system.key)
    return bool(is_condition) or keys.is_basic(item) or item.type in items.CREDITS


def _shaped(shape: type[S], document: Document) -> S:
    try:
        return shape.model_validate(document)
    except pydantic.ValidationError as error:
        raise bad_value(error) from None


def _kind_of(document: Document) -> str:
    """An "actor", an "item", some "other" document of Foundry's, or nothing that we know."""
    found, kind = dict(leaves(document)), fold(str(document.get("type") or "")[:100])
    game = found.get("_stats.systemId") or found.get("flags.exportSource.system")
    if game and game != "dedrel":
        raise Refusal("unknown_game", game=str(game)[:40])
    is_filed = str(document.get("_key")).startswith(("!folders", "!macros", "!journal", "!tables"))
    if is_filed or kind in ("item", "actor", "macro", "script") or "pages" in document:
        return "other"
    # A chest or a merchant has the type that plain goods have too.
    is_holder = "items" in document or "system.mode" in found
    has_details = isinstance(document.get("system", document.get("data")), dict)
    if not is_holder and kind in items.TYPES and (game or has_details):
        return "item"
    # Other systems do not have these ranks.
    ranked = {f"attributes.{key}.rank" for key in dedrel.ATTRIBUTES}
    if not game and len({path.partition(".")[2] for path in found} & ranked) < 2:
        return ""
    if kind in ("character", "npc", ""):
        return "actor"
    if is_holder:
        raise Refusal("actor_is_no_character", type=kind[:40])
    return "item"
