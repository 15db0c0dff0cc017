"""The sections that the notebook adds to a campaign's archive."""

import re

from dedrel_site.files import images
from dedrel_site.files.archives.sections import RETIRED, Section, register, through
from dedrel_site.notebook import index
from dedrel_site.notebook.contents import GM_NOTES, gm_notes_title
from dedrel_site.notebook.models import Display, Page, Picture, PictureFile, Version
from dedrel_site.web.text import fold
from rules import Refusal


def _complete_picture(picture: Picture) -> None:
    if not (picture.width and picture.height):
        raise Refusal("bad_value")
    picture.folded = fold(picture.name)


def _require_picture(file: PictureFile) -> None:
    images.stored_size(file.data)


def _require_keys(display: Display) -> None:
    if not re.fullmatch("[a-z0-9]*", display.picture + display.handout + display.cover):
        raise Refusal("bad_value")


def _notes_as_page(page: Page) -> None:
    page.key, page.title = GM_NOTES, gm_notes_title()


def register_own() -> None:
    own = through("campaign")
    register(
        Section("pages", Page, own, omit=("is_indexed",), is_bulky=True),
        Section("page_versions", Version, through("page__campaign"), is_bulky=True),
        Section("pictures", Picture, own, omit=("folded",), complete=_complete_picture),
        Section(
            "picture_files",
            PictureFile,
            through("picture__campaign"),
            complete=_require_picture,
            is_bulky=True,
        ),
        Section("display", Display, own, complete=_require_keys),
        trial=lambda seat: index.catch_up(seat.campaign),
    )
    RETIRED.append(Section("campaign_notes", Page, own, complete=_notes_as_page))
