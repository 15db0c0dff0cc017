"""Reading HTML as a person or a browser would."""

from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags


def words(response):
    """The visible text, with single spaces."""
    html = response if isinstance(response, str) else response.text
    return " ".join(unescape(strip_tags(html)).split())


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open, self.in_main, self.in_template = {}, None, False, False

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        self.in_main |= tag == "main"
        self.in_template |= tag == "template"
        if not self.in_main or self.in_template:
            return
        if tag == "input" and "name" in attrs:
            if attrs.get("type") == "file":
                pass
            elif attrs.get("type") not in ("checkbox", "radio"):
                self.values.setdefault(attrs["name"], attrs.get("value") or "")
            elif "checked" in attrs and attrs["type"] == "checkbox" and "value" in attrs:
                self.values.setdefault(attrs["name"], []).append(attrs["value"])
            elif "checked" in attrs:
                self.values[attrs["name"]] = attrs.get("value", "on")
        elif tag in ("select", "textarea"):
            self.open = attrs.get("name")
        elif (
            tag == "option" and self.open and ("selected" in attrs or self.open not in self.values)
        ):
            self.values[self.open] = attrs["value"]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open:
            self.values[self.open] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.in_template &= tag != "template"
        if tag in ("select", "textarea"):
            self.open = None


def fields(response):
    """What a browser would send if the page's form were submitted untouched."""
    parser = _Fields()
    parser.feed(response if isinstance(response, str) else response.text)
    return parser.values
