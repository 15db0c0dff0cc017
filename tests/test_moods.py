"""Every colour of text has enough contrast on every ground, in each mood and theme."""

import re
from itertools import product

import pytest
from django.conf import settings

from dedrel_site.campaigns.models import Mood

TOKENS = (settings.ASSETS_DIR / "static/css/tokens.css").read_text()
COLOUR = r"--([\w-]+): var\(--light, (#\w{6})\) var\(--dark, (#\w{6})\)"
GROUNDS = ("ground", "surface", "raised", "wash", "plain-wash", "warning-wash", "awful-wash")
INKS = ("text", "muted", "accent", "great", "good", "fair", "bad", "awful", "warning")


def palette(mood, theme):
    shared = TOKENS[: TOKENS.index("[data-mood=")]
    own = re.search(rf'\[data-mood="{mood}"\] {{(.*?)}}', TOKENS, re.S)[1]
    shared = re.sub(r"\.stat-(\w+) { --stat", r"--stat-\1", shared)
    return {name: pair[theme == "dark"] for name, *pair in re.findall(COLOUR, shared + own)}


def luminance(colour):
    parts = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("mood", Mood.values)
def test_contrast(mood, theme):
    colours = palette(mood, theme)
    stats = [name for name in colours if name.startswith("stat-")]
    assert len(stats) == 6
    pairs = [*product(INKS, GROUNDS), *product(stats, GROUNDS[:3])]
    pairs += product(["on-colour"], ["accent", "accent-hover", "great", "awful", "warning"])
    pairs += product(["text", "muted", "accent"], ["deep-wash"])
    found = {pair: round(contrast(*map(colours.get, pair)), 2) for pair in pairs}
    assert {pair: ratio for pair, ratio in found.items() if ratio < 4.5} == {}
    assert contrast(colours["edge"], colours["surface"]) >= 3
