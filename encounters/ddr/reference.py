"""The lists of the rules reference: what each stat and each skill covers."""

from collections.abc import Callable, Iterable
from typing import Any

from characters.ddr.keywords import KEYWORDS
from encounters.checks.facts import Subject
from rules import ddr


def lists(broad: Iterable[Subject], hint: Callable[[str], str]) -> dict[str, Any]:
    """`broad` is all that is rolled besides skills."""
    skills = {f"skill-{key}": skill for key, skill in ddr.SKILLS.items()}
    return {
        "stats": [
            (s.id, s.name, s.key if s.type == "stat" else "", hint(s.id), KEYWORDS[s.id])
            for s in broad
        ],
        "skills": [
            (stat, [(k, s.name, hint(k), KEYWORDS[k]) for k, s in skills.items() if s.stat == key])
            for key, stat in ddr.STATS.items()
        ],
    }
