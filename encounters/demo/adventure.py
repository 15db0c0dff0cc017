"""A demo's notebook, from its game's `adventure.LANGUAGE.md` and the tour that both have."""

import io
import re

from django.template.loader import render_to_string
from django.utils.translation import get_language

from dedrel_site.campaigns.models import Seat
from dedrel_site.notebook import pages, pictures, showing
from dedrel_site.notebook.kinds import page_key
from dedrel_site.notebook.models import ALL_PLAYERS

PICTURE = "view.webp"
# Such a line starts a page. A star shares it with everyone.
_PAGE = re.compile(r"^=== (\*?)(?:(.*)/)?(.*)\n", re.MULTILINE)


def write(gm: Seat, view: io.BytesIO, scene: str) -> None:
    encoded = pictures.encode(view, len(view.getvalue()))
    picture = page_key(pictures.add_picture(gm, "", name=PICTURE, encoded=encoded))
    system = gm.campaign.system
    if get_language() == "ru":
        names = f"encounters/{system}/adventure.ru.md", "encounters/demo/tour.ru.md"
    else:
        names = f"encounters/{system}/adventure.en.md", "encounters/demo/tour.en.md"
    parts = _PAGE.split("".join(render_to_string(name) for name in names))
    for start in range(1, len(parts), 4):
        is_shared, folder, title, text = parts[start : start + 4]
        entry = pages.create_page(gm, "", title=title, folder=folder or "", text=text.strip())
        if is_shared:
            pages.share_page(gm, "", key=page_key(entry), readers=ALL_PLAYERS)
    showing.set_look(gm, "", cover=picture)
    showing.set_scene(gm, "", title=scene, picture=picture)
