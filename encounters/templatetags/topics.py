"""The parts of a game's reference. The search renders it with a list that collects them."""

from typing import cast

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from dedrel_site.web.text import local
from encounters.search.topics import Topic
from rules import Name

register = template.Library()
TEMPLATE = "encounters/table/rules_page.html"


@register.simple_block_tag(takes_context=True)
def topic(
    context: template.Context, content: str, key: str, title: str, extended: bool = False
) -> SafeString:
    collected = _collected(context)
    section = Topic(key, str(title), content, extended, own_html=content)
    for each in collected:
        if each.is_term and each.parent is None:
            each.parent = section
            section.own_html = section.own_html.replace(_drawn(each), "")
    collected.append(section)
    return _drawn(section)


@register.simple_block_tag(takes_context=True)
def term(
    context: template.Context,
    content: str,
    key: str,
    name: Name,
    prefix: str = "",
    keywords: Name | None = None,
    extended: bool = False,
) -> SafeString:
    """An item of a `<dl>` in a topic."""
    title = f"{prefix} · {local(name)}" if prefix else local(name)
    made = Topic(key, title, content, extended, keywords, is_term=True)
    _collected(context).append(made)
    return _drawn(made)


def _collected(context: template.Context) -> list[Topic]:
    return cast(list[Topic], context.get("collected_topics", []))


def _drawn(part: Topic) -> SafeString:
    return render_to_string(f"{TEMPLATE}#{'term' if part.is_term else 'topic'}", {"topic": part})
