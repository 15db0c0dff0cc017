"""Pages as parts of one document, which is read with no server behind it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.db.models.functions import Length
from django.utils.html import escape

from dedrel_site.notebook.contents import Contents, Target
from dedrel_site.notebook.models import Page, Picture, PictureFile
from dedrel_site.notebook.rendering import PageRenderer, Tokens

TEMPLATE = "notebook/standalone.html"
SIZE = "medium"


@dataclass
class Album:
    """The pictures of a document, in the order that they come, for as long as it has room."""

    room: int
    left_out: set[str] = field(default_factory=set)

    def admits(self, picture: Picture) -> bool:
        """A picture that is shown twice is in a saved file twice, so it counts each time."""
        files = PictureFile.objects.filter(picture=picture, size=SIZE)
        size = files.values_list(Length("data"), flat=True).first()
        if size is None or size > self.room:
            self.left_out.add(picture.key)
            return False
        self.room -= size
        return True


class StandaloneRenderer(PageRenderer):
    """`anchor_of` gives the id that a link leads to, or nothing if it is to be only words."""

    def __init__(
        self, contents: Contents, page: Page, album: Album, anchor_of: Callable[[Target], str]
    ) -> None:
        super().__init__(contents.seat, page, is_copy=True)
        self.may_play = False
        # All the pages share it, or each would list every character again.
        self._contents = contents
        self._album, self._anchor_of = album, anchor_of

    def _draw(self, template: str, **context: Any) -> str:
        if "target" in context:
            if not (anchor := self._anchor_of(context["target"])):
                return escape(context["link"].words)
            return super()._draw(f"{TEMPLATE}#link", anchor=anchor, **context)
        if template == "picture":
            part = "picture" if self._album.admits(context["picture"]) else "left_out"
            return super()._draw(f"{TEMPLATE}#{part}", **context)
        return super()._draw(template, **context)

    def wikilink(self, tokens: Tokens, at: int, *_: Any) -> str:
        html, link = super().wikilink(tokens, at), tokens[at].meta["link"]
        if link.is_picture:
            # It is drawn anew at each mention, so that the album counts them all.
            del self._drawn[link]
        return html
