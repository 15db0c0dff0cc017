from django import template

from dedrel_site.jobs.lane import step

register = template.Library()


@register.simple_tag
def give_way() -> str:
    """For a long loop on a heavy view's page."""
    step()
    return ""
