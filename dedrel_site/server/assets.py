"""Static files, hashed and compressed into the data folder whenever their sources change."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command

# django-htmx ships more than the one file that the pages load.
UNUSED = ["ext", "htmax-*", "htmx-4*", "htmx-2.js"]
HASHED_NAME = r"\.[0-9a-f]{12}\.\w+$"


def collect() -> dict[str, Any]:
    """Bring the files up to date, and return the options with which to serve them."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT, ".sources")
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=True, ignore=UNUSED, verbosity=0)
        stamp.write_text(digest.hexdigest())
    return {
        "root": settings.STATIC_ROOT,
        "prefix": settings.STATIC_URL,
        "immutable_file_test": HASHED_NAME,
    }
