"""The lines of a fight's log entry, each veiled as its subject requires."""

from typing import Any

from characters.models import Character, EffectBase, Mention
from characters.sheets.history import as_fact
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import VEILED, Visibility, veil
from dedrel_site.campaigns.writing import Change
from encounters import kinds
from encounters.checks.game import Facts


class Report:
    def __init__(self) -> None:
        self.lines: list[Facts] = []
        self.changed: set[Character] = set()
        self._is_public = False
        self._owners: set[str] = set()

    def tell(
        self,
        event: str,
        who: Character | None = None,
        *,
        secret: bool = False,
        private: bool = False,
        details: Facts | None = None,
        **facts: Any,
    ) -> None:
        """`details`, or with `private` the whole line, are for its player and the GM."""
        line = {"event": event, **{name: as_fact(fact) for name, fact in facts.items()}}
        player = who.player if who else None
        if who:
            line["name"] = who.name
        if details:
            line["details"] = veil({name: as_fact(fact) for name, fact in details.items()}, player)
        if secret or (who and not who.is_public) or (private and not player):
            line = veil(line | {"visibility": Visibility.SECRET})
        elif private and player:
            line = veil(line | {"visibility": Visibility.PRIVATE}, player)
            self._owners.add(player.key)
        else:
            self._is_public = True
        self.lines.append(line)

    def tell_of_effect(self, event: str, who: Character, effect: EffectBase, **facts: Any) -> None:
        self.changed.add(who)
        private = not effect.is_apparent
        self.tell(
            event, who, secret=effect.is_secret, private=private, source=effect.label, **facts
        )

    def sort_initiative(self, names: list[str]) -> None:
        """Put the lines that name someone in the order of play, after the others."""
        places = {name: place for place, name in enumerate(names)}
        self.lines.sort(key=lambda line: places.get(line.get(VEILED, line).get("name"), -1))

    def log(self, change: Change, *, listed: bool = True, amends: Entry | None = None) -> Entry:
        hidden = Visibility.PRIVATE if self._owners else Visibility.SECRET
        entry = change.log(
            kinds.FIGHT,
            {"lines": self.lines},
            visibility=Visibility.PUBLIC if self._is_public else hidden,
            owners=self._owners,
            listed=listed,
            amends=amends,
        )
        Mention.objects.bulk_create(Mention(entry=entry, character=each) for each in self.changed)
        return entry


def named(character: Character) -> Any:
    """A name to mention in someone else's line."""
    return character.name if character.is_public else veil(character.name)
