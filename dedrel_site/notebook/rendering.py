"""A page as HTML for one seat. A player's is made from a text that has no secrets in it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from dedrel_site.campaigns.models import Seat
from dedrel_site.notebook import markup
from dedrel_site.notebook.contents import HANDOUT_LINK, Contents, Target
from dedrel_site.notebook.dice_tables import dice_table
from dedrel_site.notebook.markup import Link, Part
from dedrel_site.notebook.models import Page, Picture
from dedrel_site.notebook.pages import text_for
from dedrel_site.notebook.parsing import blocks, is_too_costly, parser
from dedrel_site.web.markdown import as_typed

# Past this many links and buttons, the rest of a page is plain text.
MOST_CONTROLS = 3000
TOKENS = "wikilink list_item_open table_open table_close th_open td_open link_open image"
Tokens = Sequence[Token]
# Upper apps add these. Each draws the commands that it knows, such as `/r 2d6`, or gives None.
COMMANDS: list[Callable[["PageRenderer", str], str | None]] = []


class PageRenderer:
    """The methods that are named in `TOKENS` draw those tokens."""

    def __init__(self, seat: Seat, page: Page, *, screen: str = "", is_copy: bool = False) -> None:
        """`screen` is the table screen's token. A copy, such as an old version, has no buttons."""
        self._html = RendererHTML()
        self._html.rules |= {name: getattr(self, name) for name in TOKENS.split()}
        self.seat, self.page, self.screen = seat, page, screen
        self.may_edit = page.is_edited_by(seat) and not is_copy
        self.may_show = self.may_edit and seat.is_gm
        self.may_play = not screen
        # Whatever `COMMANDS` want to work out once for the page.
        self.memo: dict[str, Any] = {}
        self._text = text_for(seat, page.text)
        self._lines = self._text.split("\n")
        self._parts = [*markup.parts(self._text)]
        self._drawn: dict[Link, str] = {}
        self._start = 0
        self._controls = MOST_CONTROLS if is_too_costly(self._text) else 0

    def html(self) -> SafeString:
        return SafeString("".join(map(self._part, self._parts)))

    def _draw(self, template: str, **context: Any) -> str:
        self._controls += 1
        context |= {"seat": self.seat, "campaign": self.seat.campaign, "page": self.page}
        name = template if ".html" in template else f"notebook/markup.html#{template}"
        return render_to_string(name, context).strip()

    def _has_room(self) -> bool:
        return self._controls < MOST_CONTROLS

    def _spot(self, start: int, stop: int) -> str:
        return markup.spot(self._lines, range(self._start + start, self._start + stop))

    def _part(self, part: Part) -> str:
        self._start = part.start
        if not self._has_room():
            return as_typed(markup.prose("\n".join(part.lines))) if any(part.lines) else ""
        if (found := blocks(part.text)) is None:
            html: str = as_typed(markup.prose(part.text))
        elif self.may_show and not part.is_secret:
            html = "".join(map(self._block, found))
        else:
            html = "".join(self._html.render(tokens, parser.options, {}) for tokens in found)
        if not part.is_secret:
            return html
        spot = self.may_show and self._spot(0, len(part.lines))
        return self._draw(
            "secret", title=markup.prose(part.title), html=SafeString(html), spot=spot
        )

    def _block(self, tokens: list[Token]) -> str:
        """With its place, by which the GM can show it."""
        first = tokens[0]
        start, stop = first.map or (0, 0)
        spot, buttons = self._spot(start, stop), ""
        if first.type == "heading_open" and self._has_room():
            buttons = self._draw("passage", spot=self._section(self._start + start))
        elif first.type == "blockquote_open" and self._has_room():
            is_revealed = first.meta.get("callout") == "revealed"
            buttons = self._draw("passage", spot=spot, is_revealed=is_revealed)
        html = self._html.render(tokens, parser.options, {})
        return f'<div class="block" data-spot="{spot}">{buttons}{html}</div>'

    def _section(self, line: int) -> str:
        """The spot of the heading at that line with all that is under it."""
        return markup.spot(self._lines, range(line, self._section_ends.get(line, len(self._lines))))

    @cached_property
    def _section_ends(self) -> dict[int, int]:
        ends, above = {}, list[tuple[str, int]]()
        for part in self._parts[:MOST_CONTROLS]:
            for first, *_rest in () if part.is_secret else blocks(part.text) or ():
                if first.type == "heading_open" and first.map:
                    line = part.start + first.map[0]
                    while above and above[-1][0] >= first.tag:
                        ends[above.pop()[1]] = line
                    above.append((first.tag, line))
        return ends

    @cached_property
    def _contents(self) -> Contents:
        return Contents(self.seat)

    def _link(self, link: Link) -> str:
        if link.is_picture:
            return self._picture(link)
        if link.is_command:
            drawn = (draw(self, link.name) for draw in COMMANDS)
            self._controls += 1
            return next(filter(None, drawn), None) or format_html("<code>{}</code>", link.name)
        if self.screen:
            return escape(link.words)
        if link.is_embed and link.folded.endswith(markup.PICTURE_FILES):
            return self._draw("no_picture", link=link)
        if not link.name:
            here = Target(self.page.title, self.page.key, "page_link", "file-text")
            return self._draw(here.template, target=here, link=link)
        target = self._contents.find(link.folded, self.page)
        is_guess = link.hides_name and not self.page.editors.includes(self.seat)
        if target and not (target.is_players and is_guess):
            return self._draw(target.template, target=target, link=link)
        # What a player may not know of looks the same as what does not exist.
        may_write = self.may_edit and not link.folded.startswith(HANDOUT_LINK)
        return self._draw("unwritten", link=link) if may_write else escape(link.words)

    @cached_property
    def _pictures(self) -> dict[str, Picture]:
        """Only those that the index finds too, since it decides who is served them."""
        read = "\n".join(line for part in self._parts for line in part.lines)
        names = markup.pictures_in(read)[:MOST_CONTROLS]
        return {each.folded: each for each in self.seat.campaign.pictures.filter(folded__in=names)}

    def _picture(self, link: Link) -> str:
        if (picture := self._pictures.get(link.folded)) is None:
            return self._draw("no_picture", link=link)
        route, first = (
            ("screen_picture", self.screen) if self.screen else ("picture", self.seat.campaign.key)
        )
        urls = {
            size: reverse(route, args=[first, picture.key, size]) for size in ("medium", "large")
        }
        asked = link.label.rpartition("|")[2].partition("x")[0]
        is_width = asked.isascii() and asked.isdigit() and 0 < len(asked) < 5
        width = int(asked) if is_width else picture.width
        sides = {"width": width, "height": round(width * picture.height / picture.width)}
        alt = "" if is_width else link.label
        return self._draw(
            "picture",
            picture=picture,
            alt=alt,
            may_show=self.may_show,
            is_screen=self.screen,
            **urls,
            **sides,
        )

    def wikilink(self, tokens: Tokens, at: int, *_: Any) -> str:
        link: Link = tokens[at].meta["link"]
        if link not in self._drawn:
            self._drawn[link] = self._link(link) if self._has_room() else escape(link.words)
        self._controls += 1
        return self._drawn[link] if self._has_room() else escape(link.words)

    def list_item_open(self, tokens: Tokens, at: int, *_: Any) -> str:
        token = tokens[at]
        if "checked" not in token.meta or not token.map or not self._has_room():
            return "<li>"
        words = markup.prose(tokens[at + 2].content)[:80] if at + 2 < len(tokens) else ""
        spot = self.may_edit and self._spot(token.map[0], token.map[0] + 1)
        return '<li class="task">' + self._draw(
            "task", is_done=token.meta["checked"], words=words, spot=spot
        )

    def table_open(self, tokens: Tokens, at: int, *_: Any) -> str:
        button, place = "", tokens[at].map
        if self.may_edit and place and self._has_room() and (table := dice_table(tokens, at)):
            button = self._draw("roll_table", table=table, spot=self._spot(*place))
        return f'{button}<div class="scrolls" tabindex="0"><table>'

    def table_close(self, *_: Any) -> str:
        return "</table></div>"

    def th_open(self, tokens: Tokens, at: int, *_: Any) -> str:
        # The content security policy allows no inline style.
        side = str(tokens[at].attrs.get("style", "")).partition(":")[2]
        return f'<{tokens[at].tag} class="to-{side}">' if side else f"<{tokens[at].tag}>"

    td_open = th_open

    def link_open(self, tokens: Tokens, at: int, *_: Any) -> str:
        href = str(tokens[at].attrs["href"])
        if not href.lower().startswith(("http://", "https://", "mailto:")):
            return "<a>"
        return format_html('<a href="{}" target="_blank" rel="noreferrer">', href)

    def image(self, tokens: Tokens, at: int, *_: Any) -> str:
        """A page loads nothing from another host, so this is only a link to it."""
        source = str(tokens[at].attrs["src"])
        words = markup.prose(tokens[at].content) or source
        if not source.lower().startswith(("http://", "https://")):
            return escape(words[:200])
        return format_html('<a href="{}" target="_blank" rel="noreferrer">{}</a>', source, words)
