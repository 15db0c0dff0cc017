import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal
from rules.dice import ExpressionRefusal, PhysicalDice, RandomDice, Throw, parse, roll
from tests.rules.helpers import faces, refused


class Highest:
    def roll(self, sides):
        return sides


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1к20", "1d20"),
        ("2Д6 + 3", "2d6+3"),
        ("d20−1", "1d20-1"),
        ("d%", "1d100"),
        ("3К8", "3d8"),
        ("д6", "1d6"),
        ("2D%", "2d100"),
        ("(1d4 + 1) × 2 ÷ 3", "(1d4+1)*2/3"),
        ("1d6\u00a0–\u00a01", "1d6-1"),
        ("1d20 ‐5 ＋2 ⋅ 3", "1d20-5+2*3"),
        ("2d20KH", "2d20kh1"),
        ("4d6kl3!", "4d6!kl3"),
        ("  -d4 ", "-1d4"),
        ("2 к 6", "2d6"),
        ("2 d6 + 3", "2d6+3"),
        ("d 20", "1d20"),
    ],
)
def test_notation_as_people_type_it(typed, read):
    assert str(parse(typed)) == read


def test_percentile_dice_run_from_1_to_100():
    dice = RandomDice(seed=1)
    assert {roll("d%", dice).total for _ in range(2000)} == set(range(1, 101))


@pytest.mark.parametrize(
    ("text", "thrown", "total"),
    [
        ("2+3*4", [], 14),
        ("(2+3)*4", [], 20),
        ("10-3-2", [], 5),
        ("7/2", [], 3),
        ("-7/2", [], -4),
        ("2*-3", [], -6),
        ("100/5/2", [], 10),
        ("1d6-1d4", [2, 4], -2),
        ("4d6kh3", [3, 3, 6, 3], 12),
        ("2d20kl", [17, 4], 4),
        ("2d6!", [6, 6, 1, 2], 15),
        ("2d6!kh1", [6, 1, 5], 7),
    ],
)
def test_totals(text, thrown, total):
    assert roll(text, faces(*thrown)).total == total


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("2d6+3 fire damage", "fire damage"),
        ("1к6 к атаке", "к атаке"),
        ("1d8 урон по орку-2", "урон по орку-2"),
        ("1d8 dagger", "dagger"),
        ("1d8 (sneak attack)", "(sneak attack)"),
        ("1d20 # sword +1, then 2d6", "sword +1, then 2d6"),
        ("1d20#2", "2"),
        ("1d6 🔥", "🔥"),
        ("1d20 to hit goblin 2", "to hit goblin 2"),
        ("1d20 a trap", "a trap"),
        ("2d6 hp", "hp"),
        ("1d20 # adv", "adv"),
        ("1d6", ""),
    ],
)
def test_comments(text, comment):
    assert parse(text).comment == comment


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("1d1!", "endless_explosion", "1d1!"),
        ("9999999d6", "too_many_dice", "9999999d6"),
        ("600d6+401d4", "too_many_dice", "401d4"),
        ("1d0", "bad_sides", "1d0"),
        ("2d", "bad_sides", "2d"),
        ("1d99999999", "bad_sides", "1d99999999"),
        ("5/0", "division_by_zero", "/0"),
        ("5/(1d4-4)", "division_by_zero", "/(1d4-4)"),
        ("0d6", "no_dice", "0d6"),
        ("2d6kh3", "bad_keep", "2d6kh3"),
        ("2d6kh0", "bad_keep", "2d6kh0"),
        ("1d2!", "too_many_dice", "1d2!"),
        ("9" * 20, "number_too_large", "9" * 20),
        ("99999999*99999999", "number_too_large", "*99999999"),
        ("(" * 21 + "1" + ")" * 21, "too_deep", "("),
        ("(1d6+1", "unclosed_bracket", "("),
        ("1d6)", "unexpected", ")"),
        ("1d6+ ", "unfinished", "+"),
        ("   ", "empty_expression", ""),
        ("fireball", "unexpected", "fireball"),
        ("2d6 + fire", "unexpected", "fire"),
        ("2d6 3", "unexpected", "3"),
        ("2d6 1d4", "unexpected", "1d4"),
        ("2d6x3", "unexpected", "x3"),
        ("1.5", "unexpected", ".5"),
        ("2(3)", "unexpected", "(3)"),
        ("1d6!!", "unexpected", "!"),
        ("1d6 !", "unexpected", "!"),
        ("1d20 >= 15", "unexpected", ">="),
        ("٣d6", "unexpected", "٣d6"),
        ("1d20 ∓5", "unexpected", "∓5"),
        ("1d20 \u200b+5", "unexpected", "\u200b+5"),
        ("4d6 k3", "notation_in_comment", "k3"),
        ("4d6 dl1", "notation_in_comment", "dl1"),
        ("1d20 attack —5", "notation_in_comment", "—5"),
        ("1d20 атака x2", "notation_in_comment", "x2"),
        ("2 (3)", "notation_in_comment", "(3"),
        ("1d20+2 d6", "notation_in_comment", "d6"),
        ("1d6+2 к 3 целям", "notation_in_comment", "к 3"),
        ("1d20 [STR]-1", "notation_in_comment", "[STR]-1"),
        ("1d20 attack [STR]-1", "notation_in_comment", "-1"),
        ("1d10 ранг-1", "notation_in_comment", "ранг-1"),
        ("1d10 атака ранг-1", "notation_in_comment", "ранг-1"),
        ("3d6 e6", "notation_in_comment", "e6"),
        ("4d6 r2", "notation_in_comment", "r2"),
        ("4d6 ro<2", "notation_in_comment", "ro<2"),
        ("6d10 t7", "notation_in_comment", "t7"),
        ("6d10 stealth t7", "notation_in_comment", "t7"),
        ("4d6 p", "notation_in_comment", "p"),
        ("4d6 drop 1", "notation_in_comment", "drop 1"),
        ("1d20 adv", "notation_in_comment", "adv"),
        ("1к20 с помехой", "notation_in_comment", "помехой"),
        ("2д6 плюс 3", "notation_in_comment", "плюс"),
        ("2d6 minus three", "notation_in_comment", "minus"),
        ("2d6 x 3", "notation_in_comment", "x 3"),
        ("4d6 kh3", "notation_in_comment", "kh3"),
        ("1d20 attack +5", "notation_in_comment", "+5"),
        ("1d8 меч и 2к6 огнём", "notation_in_comment", "2к6"),
    ],
)
def test_a_refusal_points_at_its_cause(text, code, cause):
    with refused(code) as caught:
        roll(text, Highest())
    assert text[caught.value.start : caught.value.end] == cause


def test_two_thousand_terms_are_refused_before_any_die_is_thrown():
    with refused("too_long"):
        roll("+".join(["1d6"] * 2000), faces())


def test_the_limits_themselves_are_allowed():
    assert roll("1000d1", Highest()).total == 1000
    assert roll("(" * 20 + "7" + ")" * 20, faces()).total == 7
    assert roll("-" * 199 + "1", faces()).total == -1


def test_scripted_dice_refuse_what_cannot_have_been_thrown():
    with refused("no_such_face"):
        roll("1d6", faces(7))
    with refused("die_needed"):
        roll("1d6!", faces(6))


def test_unseeded_dice_show_every_face():
    dice = RandomDice()
    assert set(Counter(dice.roll(4) for _ in range(400))) == {1, 2, 3, 4}


def test_a_refusal_can_cross_processes():
    with refused("bad_keep") as caught:
        parse("1+2d6kh3")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.code, copy.start, copy.details) == ("bad_keep", 2, {"count": 2})


@given(st.text() | st.text("0123456789dкД%!khl+-*/()× #а", max_size=30))
def test_any_text_gives_a_result_or_a_refusal_inside_the_text(text):
    try:
        result = roll(text, RandomDice(seed=0))
    except ExpressionRefusal as refusal:
        outside = not 0 <= refusal.start <= refusal.end <= len(text)
    else:
        outside = False
        assert roll(str(result.expression), RandomDice(seed=0)).total == result.total
    assert not outside


EXPRESSIONS = st.recursive(
    st.integers(1, 30).map(str) | st.from_regex(r"[2-4]d[2-9]!?(k[hl][12])?", fullmatch=True),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({})/{}".format, inner, st.integers(1, 5))
        | inner.map("-({})".format)
    ),
    max_leaves=6,
)


@given(EXPRESSIONS, st.integers())
def test_arithmetic_agrees_with_python(text, seed):
    result = roll(text, RandomDice(seed))
    python = "".join(str(part.value if isinstance(part, Throw) else part) for part in result.parts)
    assert result.total == eval(python.replace("/", "//"))


def test_physical_dice_are_read_as_they_show():
    dice = PhysicalDice("00, 0 07")
    assert [dice.roll(100), dice.roll(10), dice.roll(100)] == [100, 10, 7]
    dice.finish()
    for typed, code in [
        ("0", "no_such_face"),
        ("1 2", "too_many_faces"),
        ("six", "faces_unreadable"),
    ]:
        with refused(code):
            dice = PhysicalDice(typed)
            dice.roll(6)
            dice.finish()


@pytest.mark.parametrize(
    "text",
    ["4d6 drop lowest", "2d20 take the best", "4d6 без худшего", "2d20 лучший", "1d6 дважды"],
)
def test_spoken_options_are_no_comment(text):
    with pytest.raises(Refusal) as refused:
        parse(text)
    assert refused.value.code == "notation_in_comment"


@pytest.mark.parametrize("comment", ["half-orc", "best guess", "взрыв бочки", "keep watch"])
def test_words_that_only_resemble_options_are_a_comment(comment):
    assert parse(f"1d20 {comment}").comment == comment
