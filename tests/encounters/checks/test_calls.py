import itertools
import re

import pytest

from characters.dedrel.edits import Edits
from characters.dedrel.models import Effect, Specialization
from dedrel_site.campaigns.undo import undo
from encounters.checks import services
from encounters.models import Check, Roll
from encounters.table import repeats
from tests.pages import words
from tests.rules.helpers import faces, refused


def forecast(table, who, **options):
    keys = [each.key for each in who]
    return words(table.get(table.gm, "call", htmx=True, forecast="", who=keys, **options))


def test_the_gm_sees_chances_and_gates_before_asking(table, party):
    assert forecast(table, party, subject="скры", dc=9) == "Stealth Thief 50% Monk 40%"
    assert "Monk DC 15 needs rank 3" in forecast(table, party, subject="stealth", dc=15)
    assert "Use 12, with −2" in forecast(table, party, subject="stealth", other_dc=13)
    assert forecast(table, party, subject="stealth", dc=9, method="majority").endswith("70%")
    assert "Perception, Persuasion" in forecast(table, party, subject="per")


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_a_group_answers_in_any_order_and_the_gm_settles_the_last(table, throw, play, order):
    seats = [table.ann, table.bo, table.seat("Cy"), table.seat("Di")]
    group = [table.character(seat.name, seat=seat) for seat in seats]
    entry = table.call(group, subject="stealth", dc=6, method="majority")
    for index in order:
        throw([6, 2, 3][index])
        assert play.answer(table, entry, group[index]).status_code == 204
    assert "The group" not in play.card(table.ann, entry)
    assert "Di" in words(table.get(table.gm, "prompts"))
    if order[0]:
        play.rule(table, entry, "drop", group[3])
        assert "The group fails 1/3" in play.card(table.ann, entry)
    else:
        throw(9)
        play.answer(table, entry, group[3], seat=table.gm)
        assert "The group succeeds 2/4" in play.card(table.ann, entry)
    assert words(table.get(seats[3], "prompts")) == ""


def test_a_roll_is_answered_once_and_not_after_a_cancel(table, party, play):
    entry = table.call(party, subject="stealth", dc=9)
    play.answer(table, entry, party[0])
    play.rule(table, entry, "cancel")
    for character in party:
        assert "already been settled" in words(play.answer(table, entry, character))
    assert "cancelled" in play.card(table.bo, entry)


def test_gates_fail_a_majority_member_exclude_a_joint_one_and_can_be_waived(
    table, party, throw, play
):
    thief, monk = party
    throw(10, 5, 10, 5, 10, 3)
    majority, joint = (
        table.call(party, subject="stealth", dc=15, method=m) for m in ("majority", "joint")
    )
    for entry in (majority, joint):
        play.answer(table, entry, thief)
    assert "The group succeeds 1/2" in play.card(table.bo, majority)
    assert "The group succeeds 18 vs DC 15" in play.card(table.bo, joint)
    play.rule(table, joint, "waive", monk)
    play.answer(table, joint, monk)
    assert "The group succeeds 33 vs DC 30" in play.card(table.bo, joint)
    assert "The GM waived the gate" in play.card(table.bo, joint)


def test_dc_18_asks_a_specialist_whether_it_applies(table, party, play):
    thief = party[0]
    roofs = table.give(thief, Specialization, "roofs", skill="stealth")
    first, second = (table.call([thief], subject="stealth", dc=18) for _ in range(2))
    assert "needs a specialization" in words(play.answer(table, first, thief))
    assert play.answer(table, first, thief, specializations=roofs.key).status_code == 204
    play.answer(table, second, thief, **{"yield": 1})
    assert "May not roll" in play.card(table.bo, second)


def test_npcs_and_bare_numbers_roll_at_once(table, throw, play):
    guard = table.character("Guard", Edits(skills={"bows": 2}), is_npc=True)
    throw(5, 10, 4)
    assert "Guard Bows Failure 7" in play.card(table.ann, table.call([guard], subject="bows", dc=9))
    assert "The GM Check Success 15" in play.card(table.ann, table.call([], bare=1, dc=15))


def test_the_second_side_waits_and_rolls_only_if_luck_lifts_a_fumble(table, party, throw, play):
    thief, _monk = party
    guard = table.character("Guard", is_npc=True)
    entry = table.call(
        [thief], subject="stealth", method="opposed", opponent=guard.key, opposing="perception"
    )
    throw(1, 1, 5, 4)
    play.answer(table, entry, thief)
    assert "Guard Perception wins Does not need to roll" in play.card(table.bo, entry)
    play.reroll(table, entry, thief, die=1)
    assert "Guard Perception wins Success 4 vs DC 4" in play.card(table.bo, entry)


def test_only_one_confirmed_help_counts(table, party, throw, play):
    thief, monk = party
    table.give(monk, Effect, help_bonus=4)
    entry = table.call([thief], subject="stealth", dc=9)
    assert "Offer help" in words(table.get(table.bo, "prompts"))
    table.post(table.bo, "offer_help", entry.key, play.key(entry, thief), monk.key)
    assert "50%" in words(table.get(table.ann, "prompts"))
    play.rule(table, entry, "help", thief, monk.key)
    assert "90%" in words(table.get(table.ann, "prompts"))
    throw(2)
    play.answer(table, entry, thief)
    assert "Success 9 vs DC 9 2 +3 rank +4 help: Monk" in play.card(table.bo, entry)
    assert "helper needs rank 2" in forecast(table, [thief], subject="bows", helper=monk.key)


def test_take_10_needs_calm_and_training(table, party, play):
    thief = party[0]
    tense = table.call([thief], subject="stealth", dc=12)
    with refused("take10_needs_calm"):
        asked = {"entry_key": tense.key, "roll_key": play.key(tense, thief)}
        services.answer(table.ann, "", **asked, dice=faces(), choices={"take10": True})
    untrained = table.call([thief], subject="bows", is_calm="on")
    assert "needs rank 1" in words(play.answer(table, untrained, thief, take10="on"))
    entry = table.call([thief], subject="stealth", dc=12, is_calm="on")
    play.answer(table, entry, thief, take10="on")
    assert "Success 13 vs DC 12 10 taken +3 rank" in play.card(table.bo, entry)


def test_take_5_is_secret_against_a_dc_or_a_roll(table, party, throw, play):
    guard, cursor = table.character("Guard", is_npc=True), table.revision()
    against_dc = table.call(party, subject="stealth", method="take5", dc=6, bonus=2)
    throw(7)
    against_roll = table.call(
        party, subject="stealth", method="take5", opponent=guard.key, opposing="percep"
    )
    assert "Thief Success 8 vs DC 6 5 taken +3 rank Easy" in play.card(table.gm, against_dc)
    card = play.card(table.gm, against_roll)
    assert ("Thief Success 8" in card, "Monk Failure 7" in card) == (True, True)
    assert "event: news" not in table.get(table.ann, "stream", cursor=cursor).text


def test_a_difficulty_is_set_afterwards(table, party, throw, play):
    throw(9)
    entry = table.roll(party[1], "skill-stealth")
    table.post(table.gm, "manage_check", entry.key, difficulty=9)
    assert "Success 11 vs DC 9" in play.card(table.ann, entry)
    for dc, refusal in [(13, "not on the ladder"), (15, "needs rank 3")]:
        assert refusal in words(table.post(table.gm, "manage_check", entry.key, difficulty=dc))
    table.post(table.gm, "manage_check", entry.key, difficulty=15, waive="on")
    assert "Failure 11 vs DC 15" in play.card(table.ann, entry)


@pytest.mark.parametrize(
    "typed", ["/check stealth 12", "/check Скрытность 12 past the dog", "/c ste 12"]
)
def test_the_check_command_calls_everyone(table, party, typed):
    assert "Only the GM" in words(table.post(table.ann, "command", command=typed, htmx=True))
    table.post(table.gm, "command", command=typed)
    assert "Stealth: 20%" in words(table.get(table.ann, "prompts"))
    assert "Stealth: 10%" in words(table.get(table.bo, "table"))


def test_repeating_rolls_the_same_again(table, party, throw, play):
    throw(4, 6, 2, 3)
    table.roll(party[0], "skill-stealth", dc=9, bonus=1, visibility="private")
    table.post(table.ann, "repeat")
    assert "private" in play.card(table.ann, table.last_entry())
    assert "Success 10 vs DC 9 6 +3 rank +1 situation" in play.card(table.ann, table.last_entry())
    table.post(table.bo, "command", command="/r 1d4+1 club")
    table.post(table.bo, "repeat")
    assert "club 3 + 1 = 4" in play.card(table.ann, table.last_entry())


def test_physical_dice(table, ddr_table, party, play):
    thief = party[0]
    table.configure(physical_dice=True)
    for typed, asked in [
        ("0", "Another die is due"),
        ("1", "Another die"),
        ("5 5", "more dice"),
        ("11", "no face 11"),
    ]:
        assert asked in words(
            table.post(table.ann, "roll", thief.key, "skill-stealth", faces=typed)
        )
    card = play.card(table.bo, table.roll(thief, "skill-stealth", faces="0 4"))
    assert ("Total 17 10 4" in card, "real dice" in card) == (True, True)
    ddr_table.configure(physical_dice=True)
    card = play.card(ddr_table.bo, ddr_table.roll(ddr_table.character(), "stat-INT", faces="00"))
    assert ("Critical failure 100" in card, "real dice" in card) == (True, True)


def test_typed_faces_are_ignored_unless_the_gm_allows_them(table, party, throw, play):
    throw(2)
    assert "Total 5" in play.card(table.bo, table.roll(party[0], "skill-stealth", faces="9"))


@pytest.mark.parametrize(
    "how",
    [{"method": "opposed"}, {"method": "opposed", "opponent_first": "on"}, {"method": "take5"}],
)
def test_help_and_the_situation_are_not_the_opponents(table, party, throw, play, how):
    thief, monk = party
    guard = table.character("Guard", is_npc=True)
    throw(5, 5, 5, 5)
    called = table.call(
        party, subject="stealth", opponent=guard.key, helper=monk.key, bonus=1, **how
    )
    table.post(table.gm, "repeat", htmx=True)
    for entry in (called, Check.objects.latest("pk").entry):
        play.answer(table, entry, thief, seat=table.gm)
        terms = {
            roll.name: [each["value"] for each in roll.basis["modifiers"]]
            for roll in Roll.objects.filter(of__entry=entry)
        }
        assert terms == {"Thief": [1, 2], "Guard": []}
    assert Check.objects.count() == 2


@pytest.mark.parametrize(
    ("ticked", "total"), [({}, "8"), ({"is_specialized": "on"}, "if “Crowds” applies 10")]
)
def test_the_gm_says_whether_specializations_count_in_take_5(table, party, ticked, total):
    Specialization.objects.create(character=party[0], skill="stealth", name="Crowds")
    options = {"subject": "stealth", "method": "take5", **ticked}
    assert forecast(table, party[:1], dc=9, **options) == f"Stealth Thief {total}"
    assert ("needs a specialization" in forecast(table, party[:1], dc=18, **options)) != bool(
        ticked
    )


def test_a_repeat_is_as_secret_as_the_check_first_was(table, party, play):
    secret = table.call(party, subject="stealth", dc=12, method="take5", is_hidden="on")
    play.rule(table, secret, "reveal")
    play.rule(table, secret, "reveal_difficulty")
    table.post(table.gm, "repeat", htmx=True)
    again = Check.objects.latest("pk")
    assert (again.entry != secret, again.visibility, again.is_hidden) == (True, "secret", True)


def test_a_repeated_roll_keeps_its_difficulty_hidden(table, party, play):
    options = {"character": party[0], "subject": "skill-stealth", "difficulty": 12}
    services.roll_check(table.gm, "", dice=faces(5), is_hidden=True, **options)
    assert "DC 12" not in play.card(table.bo, repeats.repeat(table.gm, "", dice=faces(5)))


def test_a_waiver_does_not_revive_a_cancelled_check(table, party, play):
    entry = table.call(party, subject="stealth", dc=15)
    play.rule(table, entry, "cancel")
    play.rule(table, entry, "waive", party[1])
    assert words(table.get(table.bo, "prompts")) == ""
    assert "Waive" not in play.card(table.gm, entry)


@pytest.mark.parametrize(("method", "figure"), [("joint", "16"), ("majority", "1/2")])
def test_a_private_groups_figures_are_the_gms(table, party, throw, play, method, figure):
    entry = table.call(party, subject="stealth", dc=9, method=method, visibility="private")
    throw(4, 7)
    for character in party:
        play.answer(table, entry, character)
    verdict = rf"The group \w+ {figure}"
    assert re.search(verdict, play.card(table.gm, entry))
    assert "The group" in play.card(table.bo, entry)
    assert not re.search(verdict, play.card(table.bo, entry))


def test_a_blind_opposed_check_does_not_give_a_fumble_away(table, party, throw, play):
    thief, monk = party
    options = {"method": "opposed", "opponent": monk.key, "visibility": "blind"}
    entry = table.call([thief], subject="stealth", **options)
    throw(1, 1, 2)
    play.answer(table, entry, thief)
    assert play.answer(table, entry, monk).status_code == 204
    assert "Monk wins" in play.card(table.gm, entry)


def test_a_request_that_outlives_a_session_start_still_takes_luck(table, party, throw, play):
    entry = table.call(party[:1], subject="stealth", dc=9)
    table.post(table.gm, "start_session", 1)
    throw(2, 8)
    play.answer(table, entry, party[0])
    assert play.reroll(table, entry, party[0]).status_code == 204
    assert "Success 11" in play.card(table.ann, entry)


def test_a_new_difficulty_reaches_the_prompts(table, party):
    entry = table.call(party, subject="stealth", dc=9)
    table.post(table.gm, "manage_check", entry.key, htmx=True, difficulty=12)
    assert entry.amendments.get().sent_signals == ["prompts"]


def test_a_private_result_goes_to_whoever_plays_the_character_now(table, party, throw, play):
    thief = party[0]
    entry = table.call([thief], subject="stealth", dc=9, visibility="private")
    type(thief).objects.filter(pk=thief.pk).update(seat=table.bo)
    play.answer(table, entry, thief, seat=table.gm)
    entry.refresh_from_db()
    assert entry.owners == table.bo.key


def test_help_cannot_be_undone_from_under_the_roll_it_helped(table, party, play):
    thief, monk = party
    entry = table.call([thief], subject="stealth", dc=9)
    table.post(table.bo, "offer_help", entry.key, play.key(entry, thief), monk.key)
    play.rule(table, entry, "help", thief, monk.key)
    confirmed = entry.amendments.latest("number")
    play.answer(table, entry, thief)
    with refused("undo_blocked"):
        undo(table.gm, "", entry=confirmed)


def test_a_gated_card_gives_the_reason_unless_the_difficulty_is_hidden(table, party, play):
    reason = "DC 15 needs rank 3 in the skill; this one is 2"
    assert reason in play.card(table.bo, table.call(party, subject="stealth", dc=15))
    hidden = table.call(party, subject="stealth", dc=15, is_hidden="on")
    assert reason in play.card(table.gm, hidden)
    assert "DC 15" not in play.card(table.bo, hidden)


def test_a_prompt_says_what_kind_of_check_it_is(table, party):
    table.call(party, subject="stealth", dc=9, method="majority", visibility="blind")
    assert "DC 9 · Majority · Blind" in words(table.get(table.ann, "prompts"))
    assert "Stealth Majority DC 9" in words(table.get(table.gm, "prompts"))


@pytest.mark.parametrize(
    ("how", "verdict"), [({}, "Success 10 vs DC 9"), ({"is_hidden": "on"}, "Total 10")]
)
def test_a_players_repeat_is_of_the_check_that_they_answered(table, party, play, how, verdict):
    table.post(table.ann, "command", command="/r 2d6")
    play.answer(table, table.call(party, subject="stealth", dc=9, **how), party[0])
    table.call(party, subject="perception", visibility="secret")
    again = repeats.repeat(table.ann, "", dice=faces(7))
    assert f"Thief Stealth {verdict}" in play.card(table.ann, again)


def test_a_late_answer_does_not_reopen_the_last_sessions_rolls(table, party, throw, play):
    thief, monk = party
    table.post(table.gm, "start_session", 1)
    entry = table.call(party, subject="stealth", dc=9)
    throw(2, 3, 8)
    play.answer(table, entry, thief)
    table.post(table.gm, "end_session")
    play.answer(table, entry, monk)
    assert "Luck" not in play.card(table.ann, entry)
    assert play.reroll(table, entry, thief).status_code != 204
    assert "Luck" in play.card(table.bo, entry)
    assert play.reroll(table, entry, monk).status_code == 204
    assert "Thief Failure 5" in play.card(table.gm, entry)


@pytest.mark.parametrize(("visibility", "warns"), [("public", True), ("private", False)])
def test_the_gm_is_warned_before_a_hidden_npc_rolls_in_public(table, party, visibility, warns):
    guard = table.character("Guard", is_npc=True, is_hidden=True)
    asked = {"subject": "stealth", "method": "opposed", "who": party[0].key, "opponent": guard.key}
    forecast = table.get(table.gm, "call", htmx=True, forecast="", visibility=visibility, **asked)
    assert "Chance to win" in words(forecast)
    assert ("hidden NPC’s roll" in words(forecast)) == warns
