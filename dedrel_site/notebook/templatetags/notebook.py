from itertools import islice
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString

from dedrel_site.campaigns.models import Seat
from dedrel_site.files import images
from dedrel_site.notebook import index, tree
from dedrel_site.notebook.contents import Contents, Heading
from dedrel_site.notebook.pictures import display_of
from dedrel_site.notebook.rendering import PageRenderer
from dedrel_site.notebook.showing import on_screen
from dedrel_site.web.forms import Upload
from dedrel_site.web.paging import PAGE_SIZE, Page, Search
from dedrel_site.web.text import fold

MOST_TOGGLED = 100

register = template.Library()
register.simple_tag(display_of)


@register.simple_tag
def notebook_contents(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    search, toggled = Search.of(request), {*request.GET.getlist("toggled")[:MOST_TOGGLED]}
    if search.text:
        found = index.search(seat, search.text)
        shown = found[: search.size]
        snippets = index.snippets(seat, shown, search.text)
        items = [(each, snippets.get(each.pk)) for each in shown]
        return {"found": Page(items, len(found) - len(shown), search.size * 2), "toggled": toggled}
    contents, size = Contents(seat), max(search.size, 4 * PAGE_SIZE)
    rows = tree.rows(contents.pages, toggled)
    listed = Page([*islice(rows, size)], sum(1 for _ in rows), size * 2)
    return {"rows": listed, "toggled": toggled, "has_party_page": contents.has_party_page}


@register.simple_tag
def picture_input() -> SafeString:
    return Upload(images.MAX_MEGABYTES, images.ACCEPT).render("picture", None, {"multiple": True})


@register.simple_tag
def pages_naming(seat: Seat, name: str, player: int | None) -> list[Heading]:
    linking = index.linking_to(seat, [fold(name)], is_players=player is not None)
    return [each for each in linking if not each.is_handout][: index.MOST_BACKLINKS]


@register.simple_tag
def handout_on_screen(seat: Seat, token: str) -> PageRenderer | None:
    page = on_screen(seat)
    return PageRenderer(seat, page, screen=token) if page else None
