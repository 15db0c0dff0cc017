"""The pages that a seat may edit as an Obsidian vault, written as it is sent."""

from collections.abc import Iterator
from dataclasses import replace
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.translation import gettext as _

from dedrel_site import jobs
from dedrel_site.campaigns.models import Seat
from dedrel_site.files.archives.writing import Pipe
from dedrel_site.host.storage import one_moment
from dedrel_site.notebook import markup
from dedrel_site.notebook.markup import Link
from dedrel_site.notebook.pages import text_for
from dedrel_site.notebook.vaults.members import SETTINGS
from dedrel_site.web.text import fold

# Windows allows none of these in a file's name, and Obsidian hides one that starts with a dot.
_SIGNS, _LOOKALIKES = ':*?"<>\\', "：＊？＂＜＞＼"
FROM_FILE_NAMES = str.maketrans(f"{_LOOKALIKES}．", f"{_SIGNS}.")
_TO_FILE_NAMES = str.maketrans(_SIGNS, _LOOKALIKES)


def _file_path(path: str) -> str:
    steps = path.translate(_TO_FILE_NAMES).split("/")
    return "/".join(f"．{step[1:]}" if step.startswith(".") else step for step in steps)


def _as_in_files(link: Link) -> Link:
    return link if link.is_command else replace(link, name=_file_path(link.name))


def unused(path: str, taken: set[str]) -> str:
    free, number = path, 1
    while fold(free) in taken:
        number += 1
        free = f"{path} {number}"
    taken.add(fold(free))
    return free


def vault_of(seat: Seat) -> Iterator[bytes]:
    pipe, taken, named = Pipe(), set[str](), set[str]()
    with one_moment(), ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=4) as vault:
        # It marks the top of the vault.
        vault.writestr(f"{SETTINGS}/app.json", "{}")
        pages = seat.campaign.pages.select_related("owner").order_by("pk")
        for page in jobs.counted(pages.iterator(20), pages.count()):
            if page.is_edited_by(seat):
                text = text_for(seat, page.text)
                named.update(markup.pictures_in(markup.readable(text)))
                path = unused(_file_path(page.path), taken)
                vault.writestr(f"{path}.md", markup.relinked(text, _as_in_files))
                yield from pipe.drain()
        for picture in seat.campaign.pictures.order_by("pk"):
            jobs.step()
            for file in (
                picture.files.filter(size="large") if seat.is_gm or picture.folded in named else ()
            ):
                vault.writestr(
                    f"{_('Pictures')}/{_file_path(picture.name.replace('/', ' '))}",
                    bytes(file.data),
                    ZIP_STORED,
                )
                yield from pipe.drain()
    yield from pipe.drain()
