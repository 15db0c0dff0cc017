"""Update the Russian catalogue from the source, or with --check fail if it needs work."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ["dedrel_site", "characters", "encounters", "templates"]
CATALOGUE = Path("dedrel_site/locale/ru/LC_MESSAGES/django.po")


def extract() -> polib.POFile:
    """The catalogue as makemessages would leave it. Works on a copy of the source."""
    with tempfile.TemporaryDirectory() as copy:
        for name in SOURCES:
            shutil.copytree(ROOT / name, Path(copy, name))
        manage = [sys.executable, "manage.py", "makemessages"]
        shutil.copy(ROOT / "manage.py", copy)
        options = ["--locale=ru", "--no-location", "--no-obsolete", "--verbosity=0"]
        subprocess.run([*manage, *options], cwd=copy, check=True)
        # A placeholder lost in translation would break its page in Russian only.
        subprocess.run(["msgfmt", "--check-format", "-o", "ru.mo", CATALOGUE], cwd=copy, check=True)
        return polib.pofile(Path(copy, CATALOGUE).read_text(encoding="utf-8"), wrapwidth=100)


def main() -> int:
    if not shutil.which("xgettext"):
        sys.exit("Checking translations needs GNU gettext (the Debian package is gettext).")
    current = extract()
    faults = [f"untranslated: {entry.msgid}" for entry in current if not entry.translated()]
    if "--check" in sys.argv:
        used = {entry.msgid_with_context for entry in current}
        stored = polib.pofile(str(ROOT / CATALOGUE))
        faults += [f"unused: {e.msgid}" for e in stored if e.msgid_with_context not in used]
    else:
        current.metadata.pop("POT-Creation-Date", None)
        current.save(str(ROOT / CATALOGUE))
    print("\n".join(faults) or f"All {len(current)} messages are translated.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
