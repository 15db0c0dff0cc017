"""Joins style sheets and scripts as they are collected, so that a page asks for only a few."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import FileSystemStorage

HTMX, IDIOMORPH = "django_htmx/htmx-2.min.js", "vendor/idiomorph-0.8.0/idiomorph.min.js"


def _own(kind: str, names: str) -> list[str]:
    return [f"{kind}/{name}.{kind}" for name in names.split()]


LIVE = [IDIOMORPH, *_own("js", "morph panels slots stream mood")]
NOTEBOOK = _own("js", "notebook autosave toolbar uploads viewer")
SITE = [HTMX, *_own("js", "actions widgets unsaved progress offline")]
CAMPAIGN = [*SITE, *LIVE, *_own("js", "dialog filter lists cards rerolls cue shortcuts search")]
CAMPAIGN += NOTEBOOK
SITE_STYLES = _own("css", "fonts tokens base controls covers")
# A page takes one of each kind.
BUNDLES = {
    "site.css": SITE_STYLES,
    "campaign.css": [
        *SITE_STYLES,
        *_own("css", "sheet cards dice moves table fight notebook scene guidance search"),
    ],
    "site.js": SITE,
    "campaign.js": CAMPAIGN,
    "table.js": [*CAMPAIGN, *_own("js", "fight log table latest command talk")],
    "screen.js": [*SITE, *LIVE, *_own("js", "screen")],
}


def _source(name: str) -> str:
    text = Path(str(finders.find(name))).read_text(encoding="utf-8")
    # Each of our scripts keeps its names to itself, as a module does.
    return f'(() => {{ "use strict";\n{text}}})();' if name.startswith("js/") else text


class BundleFinder(finders.BaseFinder):
    def __init__(self) -> None:
        self.storage = FileSystemStorage(settings.DATA_DIR / "bundles")

    def _written(self, name: str) -> str:
        path, joint = Path(self.storage.path(name)), ";\n" if name.endswith(".js") else "\n"
        content = joint.join(map(_source, BUNDLES[name])).encode()
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        return str(path)

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        found = [self._written(path)] if path in BUNDLES else []
        return found[0] if found and not find_all else found

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        for name in BUNDLES:
            self._written(name)
            yield name, self.storage
