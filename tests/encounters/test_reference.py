import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags


@pytest.mark.django_db
def test_the_dedrel_reference_words_the_rules_own_tables(client):
    page = client.get(reverse("reference", args=["dedrel"]), headers={"accept-language": "en"})
    text = re.sub(r"\s+", " ", strip_tags(page.text.replace("><", "> <")))
    for line in (
        "Create 2 AP Move 1 AP",
        "Cone 2: 4 m · 3 AP",
        "3: −2, Disoriented, Blinded, Fear · 3 AP",
        "2: Prone · 2 AP 3: Prone, 4 m · 3 AP",
        "3: 10 rounds · 3 AP 4: concentration · 4 AP",
        "Path of Sculpting 1 AP cheaper: Adaptation, Duration Highest ranks: Adaptation 5, Range 1",
        "in order: 2, 2, 4, 8, 16, 32.",
        "Uncommon a lost shot a jam",
    ):
        assert line in text
