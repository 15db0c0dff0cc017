"""Foundry's changes to an actor's numbers, as effects and resistances on a sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from characters.dedrel.foundry.shapes import SKILL_KEYS, Change, Stats
from characters.dedrel.models import Armour, Effect
from characters.dedrel.models.effects import Source
from characters.exchange.imported import ImportedCharacter
from dedrel_site.web.text import local
from rules import Duration, dedrel

# What is stored at each of these paths is added to the formula's result.
OFFSETS = {
    "defenses.block": "value:block",
    "defenses.dodge": "value:dodge",
    "defenses.mdef": "value:mental_defence",
    "initiative": "value:initiative",
    "resources.hp.max": "value:max_hp",
    "resources.ap_universal.max": "value:ap_universal",
    "resources.ap_maneuver.max": "value:ap_manoeuvre",
    "resources.ap_magic.max": "value:ap_magic",
    "resources.luck_points.max": "value:luck_points",
    "resources.movement.max": "value:speed",
    "bonuses.global_roll": "all_rolls",
}
TARGETS = {
    **OFFSETS,
    **{f"attributes.{key}.rank": f"attribute:{key}" for key in dedrel.ATTRIBUTES},
    **{f"attributes.{key}.save_bonus": "saves" for key in dedrel.ATTRIBUTES},
    **{f"skills.{key}.bonus": f"skill:{key}" for key in dedrel.SKILLS},
}
RANKS = {f"skills.{key}.rank": key for key in dedrel.SKILLS}
RESISTANCES = {f"dr.{key}": f"dr_{key}" for key in dedrel.DAMAGE_TYPES}
# The 10 of the formula for HP, which Foundry stores as the maximum.
BASE_HP = 10


def leaves(tree: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of nested mappings that says anything, with its dotted path."""
    if isinstance(tree, dict):
        for key, branch in tree.items():
            yield from leaves(branch, f"{path}.{key}".lstrip("."))
    elif tree:
        yield path, tree


class Bonuses:
    """Keeps each number as Foundry would have it by now, since an override is relative to that."""

    def __init__(self, imported: ImportedCharacter, stats: Stats) -> None:
        self.imported = imported
        stored = {path: n for path, n in leaves(stats.model_dump()) if isinstance(n, int)}
        ranks = {
            f"attributes.{key}.rank": 1 for key in dedrel.ATTRIBUTES if key not in stats.attributes
        }
        hp = stats.resource("hp").max
        self.values = Counter(
            {**stored, **ranks, "resources.hp.max": BASE_HP if hp is None else hp}
        )
        # Our effects do not change ranks of skills, so these are added to the ranks themselves.
        self.ranks: Counter[str] = Counter()

    def add_stored(self) -> None:
        own = {p: n for p, n in sorted(self.values.items()) if not p.endswith(".rank")}
        own["resources.hp.max"] -= BASE_HP
        self.add(_("Own bonus"), Source.TALENT, {p: n for p, n in own.items() if p in TARGETS})
        self.add(_("Natural protection"), "", {p: n for p, n in own.items() if p in RESISTANCES})

    def resolve(self, changes: Iterable[Change]) -> tuple[Counter[str], list[Change]]:
        """What the changes add at each path, and those that a sheet has no place for."""
        added, unknown = Counter[str](), []
        for change in changes:
            parts = change.key.removeprefix("system.").split(".")
            path, amount = ".".join(SKILL_KEYS.get(part, part) for part in parts), change.amount
            is_known = path in TARGETS or path in RANKS or path in RESISTANCES
            if amount is None or not is_known or change.operation not in ("add", "override"):
                unknown.append(change)
                continue
            step = amount if change.operation == "add" else amount - self.values[path]
            self.values[path] += step
            added[path] += step
        return added, unknown

    def add(self, name: str, source: str, added: dict[str, int], description: str = "") -> bool:
        """Return whether there is now an effect to carry the name and the description."""
        added = {path: amount for path, amount in added.items() if amount}
        self.ranks.update({RANKS[path]: n for path, n in added.items() if path in RANKS})
        if dr := {RESISTANCES[path]: n for path, n in added.items() if path in RESISTANCES}:
            self.imported.add(Armour, name=name, kind=dedrel.ArmourKind.NATURAL.value, **dr)
        paths = [path for path in added if path in TARGETS]
        for path in paths:
            self.effect(name, source, description if path == paths[0] else "", path, added[path])
        return bool(paths)

    def effect(
        self, name: str, source: str, description: str, path: str = "", value: int = 0
    ) -> None:
        target = TARGETS.get(path, "all_rolls")
        if target == "saves":
            # Ours are for every save, so one for a single attribute is ticked when it applies.
            attribute = local(dedrel.ATTRIBUTES[path.split(".")[1]])
            name = f"{name[:40]} ({attribute})"
            self.imported.remark("save_bonus_is_optional")
        self.imported.add(
            Effect,
            name=name,
            source=source,
            value=value,
            target=target,
            duration=Duration.PERMANENT.value,
            is_optional=target == "saves",
            description=description,
        )
