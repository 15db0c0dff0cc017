import pytest

from dedrel_site.campaigns import log
from tests.pages import words


def type_in(table, seat, text):
    return table.post(seat, "command", command=text, htmx=True)


@pytest.mark.parametrize(
    ("text", "thrown", "card"),
    [
        ("/r 1к20", [17], "1d20 17 = 17"),
        ("/R 2Д6 + 3 меч", [2, 5], "2d6+3 меч 2 5 + 3 = 10"),
        ("/к d20−1", [1], "1d20−1 1 − 1 = 0"),
        ("/roll d%", [100], "1d100 100 = 100"),
        ("/r2d4kh × 2", [1, 4], "2d4kh1×2 1 4 × 2 = 8"),
        (".к 1к6", [4], "1d6 4 = 4"),
        ("/ r 1d6", [4], "1d6 4 = 4"),
        ("...как-то так", [], "...как-то так"),
        ("well / so be it", [], "well / so be it"),
    ],
)
def test_what_is_typed_reaches_the_table(table, throw, text, thrown, card):
    throw(*thrown)
    assert type_in(table, table.ann, text)["HX-Trigger"]
    assert words(log.card(table.last_entry(), table.bo).html()).endswith(f"Ann {card}")


@pytest.mark.parametrize(
    ("text", "marked", "message"),
    [
        ("/r 1d1!", "1d1!", "would explode for ever"),
        ("/r 9999999d6", "9999999d6", "at most 1000 dice"),
        ("/r 1d0", "1d0", "needs from 1 to"),
        ("/gr 5/0", "/0", "divides by zero"),
        ("/r " + "+".join(["1d6"] * 2000), "1d6+", "at most 200 characters"),
        ("/r 1+<b>", "&lt;b&gt;", "does not fit here"),
        ("/r", None, "Say what to roll"),
        ("/gm the secret plan", None, "There is no command /gm"),
        ("x" * 4001, None, "at most 4000 characters"),
        ("nul\x00", None, "not allowed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause_and_writes_nothing(table, text, marked, message):
    revision = table.revision()
    answer = type_in(table, table.ann, text)
    assert message in words(answer)
    assert f"<mark>{marked}" in answer.text if marked else "<mark>" not in answer.text
    assert table.revision() == revision


def test_without_scripts_a_refusal_keeps_what_was_typed(table):
    assert 'value="/r 1d0"' in table.post(table.ann, "command", command="/r 1d0").text


def test_gr_is_private_from_a_player_and_secret_from_a_gm(table):
    type_in(table, table.ann, "/gr 1d6 anns-own")
    type_in(table, table.gm, "/gr 1d6 gms-own")
    for seat, expected in [(table.gm, (1, 1)), (table.ann, (1, 0)), (table.bo, (0, 0))]:
        for sent in table.all_sent_to(seat):
            assert (sent.count("anns-own"), sent.count("gms-own")) == expected


def test_a_long_roll_shows_its_dice_only_on_its_own_page(table, throw):
    throw(*[777_777] * 1000)
    table.post(table.ann, "command", command="/r 1000d1000000")
    assert "1000 dice = 777777000" in words(table.get(table.ann, "log_page"))
    assert len(table.get(table.ann, "log_page").text) < 4000
    assert table.get(table.ann, "entry", table.last_entry().key).text.count("777777,") == 999
