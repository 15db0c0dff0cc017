"""Tags and filters that every template can use."""

import re
from base64 import b64encode
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from typing import cast

import segno
from django import template
from django.conf import settings
from django.forms import BoundField
from django.templatetags.static import static
from django.utils import formats
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide

from dedrel_site.web import emblems
from dedrel_site.web.fragments import render_once
from dedrel_site.web.keys import random_token
from dedrel_site.web.markdown import chat_markdown, markdown
from dedrel_site.web.paging import PAGE_SIZE, PickField, Search
from dedrel_site.web.text import fold, local, signed
from rules import Name

register = template.Library()
register.simple_tag(render_once)
register.filter(local)
register.filter(markdown)
register.filter(chat_markdown)
register.filter(signed)
register.filter("face", emblems.face_of)


@register.filter
def findable(name: Name | str) -> str:
    """What the search box matches: a name in both languages."""
    return fold(name if isinstance(name, str) else f"{name.en} {name.ru}")


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    svg = lucide(name, size=20, **{"class": "icon", "aria-hidden": "true"})
    return mark_safe(re.sub(r">\s+<", "><", svg))


@register.simple_tag
@cache
def logo() -> SafeString:
    return mark_safe((settings.ASSETS_DIR / "static/icons/shirma.svg").read_text(encoding="utf-8"))


@register.simple_tag
def inline_styles(*names: str) -> SafeString:
    """Our own style sheets, for a page that is saved as one file."""
    paths = [settings.ASSETS_DIR / "static" / "css" / f"{name}.css" for name in names]
    return mark_safe("".join(path.read_text(encoding="utf-8") for path in paths))


@register.filter
def webp_uri(image: bytes) -> str:
    return f"data:image/webp;base64,{b64encode(image).decode()}"


@register.simple_block_tag
def oneline(content: str) -> SafeString:
    """In a text template, where each line break counts, this takes them out of a passage."""
    return SafeString(" ".join(content.split()))


@register.filter
def unlinked(html: SafeString) -> SafeString:
    """A card for a page that has no server behind it."""
    return SafeString(re.sub(r'<a class="rule-link".*?</a>|</?a\b[^>]*>', "", html))


@register.simple_tag
def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr"))


@register.simple_tag
def action_key() -> SafeString:
    """Makes a form's action happen once, however often it is sent."""
    return format_html('<input type="hidden" name="action_key" value="{}">', random_token())


@register.simple_tag(takes_context=True)
def choices_of(context: template.Context, field: BoundField) -> dict[str, object]:
    """A page of a field's choices, with all those that are chosen."""
    request, value = context["request"], field.value()
    search, chosen = Search.of(request), {*value} if isinstance(value, list) else {value}
    if "find" in request.GET:
        chosen = {*search.asked.getlist(field.html_name)}
    choices = cast(PickField, field.field).listed
    page = search.page(choices, {"", *chosen})
    is_long = len(choices) > PAGE_SIZE or any(each.is_far for each in choices)
    return {"page": page, "chosen": chosen, "is_long": is_long}


@register.filter
def signs(arithmetic: object) -> str:
    """A number or an expression with the signs of print in place of the keyboard's."""
    return str(arithmetic).translate(str.maketrans("-*/", "−×÷"))


@register.filter
def stacked(sizes: Mapping[str, int]) -> list[tuple[str, int, int]]:
    """The name, start and size of each segment of a stacked bar."""
    return list(zip(sizes, accumulate(sizes.values(), initial=0), sizes.values(), strict=False))


@register.filter
def percent(chance: Fraction | str) -> str:
    """To a tenth of a per cent, but never rounded to impossible or to certain."""
    exact = Fraction(chance) * 100
    tenths = round(exact * 10)
    if 0 < exact < 100:
        tenths = min(max(tenths, 1), 999)
    return f"{formats.number_format(tenths / 10, 1 if tenths % 10 else 0)}%"


@register.filter
def tenths(number: Decimal | float) -> str:
    """A number with its tenth only if it has one."""
    return formats.number_format(number, 0 if number == int(number) else 1)


@register.filter
def item(mapping: Mapping[str, object], key: str) -> object:
    return mapping[key]


@register.simple_tag
@lru_cache(4096)
def emblem(face: emblems.Face, classes: str = "") -> SafeString:
    """A round badge. The shapes are in one file, which a browser fetches once."""
    html = '<span class="avatar tint-{} {}" aria-hidden="true">{}</span>'
    return format_html(html, face.tint, classes, shape(face.emblem))


@register.filter
def shape(name: str) -> SafeString:
    return format_html('<svg class="shape"><use href="{}#{}"/></svg>', static(emblems.SPRITE), name)
