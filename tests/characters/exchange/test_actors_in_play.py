"""Invented actors in the shape of whole exports: how they fight, and what their report says."""

import io
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.dedrel.models import Ability, Armour, Effect, MagicItem, Trait, Weapon
from characters.exchange.documents import write_document
from characters.exchange.reading import read_file, read_pack
from dedrel_site.files.records import to_json
from rules import Duration
from rules.dedrel.actions import weapons_for
from rules.dedrel.tactics import Arsenal
from tests.characters.exchange.test_actor_rules import (
    RAW,
    actions,
    hero,
    mod,
    sheet_of,
    slots,
    used,
)
from tests.characters.exchange.test_compendiums import send, take_all
from tests.files import as_bytes, effect, inspected, item, upload
from tests.pages import words
from tests.rules.helpers import Fight, refused, someone

MELEE, RANGED = {"req_weapon_type": {"melee": True}}, {"req_weapon_type": {"ranged": True}}
CHAINS = {"action_type": {"action": True, "chain": True}}
REACTS = {"action_type": {"action": True, "reaction": True}}


def weapon(name, skill, kinds, formulas, **more):
    types = dict.fromkeys(kinds.split(), True)
    handling = {"skill": skill, "weapon_type": types, "damage_formulas": formulas}
    return item("weapon", name, equipped=True, **handling, **more)


CLUB = weapon("Club", "blunt_weapons", "melee", {"bludgeoning": "2d4", "slashing": "1d4"})
BOW = weapon("Horn bow", "bows", "ranged", {"piercing": "2d6"})
WAND = weapon("Twig", "magical_attacks", "magic", {})


def manoeuvre(name, *effects, **system):
    return item("maneuver", name, *effects, key=f"maneuver_{name.lower()}", **system)


def spell(name, doctrine, *modifiers, effects=(), **system):
    parts = [dict(zip(("key", "rank", "option"), each, strict=False)) for each in modifiers]
    build = {"doctrine": doctrine, "chosen_techniques": ["imbue"], "chosen_modifiers": parts}
    return item("spell", name, *effects, **build, **system)


def duel(*items, off_turn=False, **system):
    """The hero has 8 AP."""
    who = sheet_of(hero(*items, overrides={"ap_max": 8}, **system)).combatant()
    sides = [replace(who, key="H"), someone("A")]
    return Fight(*(sides[::-1] if off_turn else sides))


def do(play, name, *dice):
    """With the best weapon. Dice are for an attack on A."""
    action = next(a for a in play["H"].repertoire.values() if name in (a.key, a.name))
    best = "".join(each.key for each in weapons_for(action, play["H"].weapons)[:1])
    return play.act("H", action, "A" if dice else "", *dice, weapon=best)


def warnings(*items, **system):
    return " ".join(inspected(hero(*items, **system))["warnings"])


def printed(table, document):
    upload(table, document)
    return words(table.get(table.gm, "print", table.campaign.characters.latest("pk").key))


@pytest.mark.parametrize("shot", ["shot", "Snap"])
def test_a_reaction_that_makes_a_shot_free_opens_it_off_turn(shot):
    free = used(mod("ap_set:0; filter:ranged"), to="self", rounds=1)
    answer = manoeuvre("Answer", free, ap_cost=3, target_type="self", **REACTS, **RANGED)
    answer["system"]["key"] = "maneuver_bow_riposte"
    after_aim = {"chain_trigger_maneuvers": ["maneuver_take_ranged_aim"]}
    snap = manoeuvre("Snap", ap_cost=1, **after_aim, **CHAINS, **RANGED)
    knife = weapon("Knife", "bladed_weapons", "melee", {"piercing": "1d4"}, is_fast=True)
    play = duel(BOW, knife, answer, snap, off_turn=True)
    do(play, "Answer")
    assert (do(play, shot, 8).action.formula, play.ap("H").total) == ("2d6", 5)
    with refused("not_your_turn"):
        do(play, shot, 8)


def clout(**more):
    follows = ["maneuver_riposte; maneuver_attack_of_opportunity"]
    formula = "@weapon.damage_formulas.bludgeoning + @attributes.will.rank"
    system = {"ap_cost": 3, "chain_trigger_maneuvers": follows, "formula_damage": formula}
    return manoeuvre("Clout", **system | CHAINS | MELEE | more)


@pytest.mark.parametrize("off_turn", [False, True])
@pytest.mark.parametrize(("opener", "left"), [("riposte", 5), ("attack_of_opportunity", 6)])
def test_a_talents_blow_is_free_after_a_reaction_that_it_follows(opener, left, off_turn):
    play = duel(CLUB, clout(), off_turn=off_turn)
    do(play, opener)
    assert (do(play, "Clout", 8).action.formula, play.ap("H").total) == ("2d4+3", left)


def test_so_is_one_that_only_the_reactions_effect_names():
    free = used(mod("ap_set:0; filter:key:maneuver_clout"), to="self")
    opener = manoeuvre("Attack_of_opportunity", free, ap_cost=2)
    play = duel(CLUB, opener, manoeuvre("Clout", ap_cost=3), off_turn=True)
    do(play, "attack_of_opportunity")
    assert (do(play, "Clout", 8).action.formula, play.ap("H").total) == ("2d4", 6)


def test_only_the_basic_manoeuvres_that_name_it_follow_it():
    bash = manoeuvre("Bash", ap_cost=2, chain_trigger_maneuvers=["maneuver_clout"])
    play = duel(CLUB, clout(), bash)
    do(play, "Clout", 8)
    with refused("action_used"):
        do(play, "swing", 8)
    do(play, "bash", 8)
    assert play.ap("H").total == 3


def test_what_is_added_to_a_weapons_dice_is_rolled_and_forecast():
    more = clout(formula_damage="@weapon.damage_formula + 1d6 + @attributes.cha.rank")
    attacks = Arsenal.of(sheet_of(hero(CLUB, more)).combatant()).attacks
    assert [each.formula for each in attacks if each.name == "Clout"] == ["2d4+1d6+2"]
    assert "only as text" in warnings(CLUB, clout(formula_damage="@weapon.damage_formula * 2"))


def test_a_mages_staff_strikes_in_melee_and_shoots_nothing():
    staff = weapon("Crook", "magical_attacks", "melee magic", {"bludgeoning": "1d6"})
    play = duel(staff, WAND)
    play.inflict("A", "prone")
    blow, who = do(play, "bash", 8), play["H"]
    assert (blow.action.skill, blow.action.formula) == ("magical_attacks", "1d6")
    assert blow.defences["A"].value == 6
    assert weapons_for(who.repertoire["shot"], who.weapons) == []
    assert not any(each.meets(["ranged"]) for each in who.weapons)
    assert who.obstacle(who.repertoire["block"]) is None


def test_a_weapon_of_both_kinds_meets_both_needs():
    dart = weapon("Dart", "bladed_weapons", "melee ranged", {"piercing": "1d4"})
    assert sheet_of(hero(dart)).numbers.weapons[0].meets(["melee", "ranged"])


def test_a_stance_marks_its_maker_and_attacks_nobody():
    mark = used(to="self", rounds=1, name="Whirl", description="<p>Hits who comes near.</p>")
    whirl = manoeuvre("Whirl", mark, ap_cost=3, target_type="area", **MELEE)
    play = duel(CLUB, whirl)
    assert do(play, "Whirl") is None
    assert [(e.name, e.duration) for e in play["H"].effects] == [("Whirl", Duration.TURN_START)]
    assert "Hits who comes near" in sheet_of(hero(whirl)).rows(Ability)[0].description
    assert inspected(hero(CLUB, whirl))["characters"][0]["text_only"] == ["Whirl"]


def ritual():
    fixed = {"is_fixed": True, "doctrine": "shadowmancy", "uses_max": "1", "uses_value": 1}
    types = dict.fromkeys(["action", "chain", "reaction", "free"], False)
    return item("spell", "Husk", action_type=types, formula_temp_hp="25%", **fixed)


def test_a_ritual_with_no_type_is_cast_and_gives_a_share_as_temporary_hp():
    play = duel(ritual(), doctrines={"shadowmancy": {"rank": 2}})
    play.act("H", play["H"].actions[0].key, "A")
    assert (play["A"].levels["temp_hp"], play.ap("H").total) == (10, 8)
    assert warnings(ritual()).endswith("It is in their descriptions: Husk.")


def test_a_manoeuvre_with_no_type_and_nothing_to_it_is_passive():
    idle = manoeuvre("Poise", action_type={"action": False})
    assert sheet_of(hero(idle)).rows(Ability)[0].types == []


@pytest.mark.parametrize(("key", "cover"), [("elm_tower_shield", "large"), ("elm_shield", "small")])
def test_a_tower_shield_gives_large_cover(key, cover):
    shield = item("weapon", "Door", key=key, weapon_type={"shield": True})
    play = duel(shield, equipment_slots=slots(off_hand="Door"))
    do(play, "hide_behind_shield")
    assert [*play["H"].conditions] == [f"{cover}_cover"]


def test_a_save_with_no_dc_is_not_made_up_unless_an_effect_hangs_on_it():
    sting = manoeuvre("Sting", save_attribute="con", **MELEE)
    glare = manoeuvre("Glare", used(statuses=["fear"]), save_attribute="will")
    own = actions(sheet_of(hero(CLUB, sting, glare)))
    assert (own["Sting"].save, own["Glare"].save.difficulty) == (None, 9)
    assert "“Glare”, so its DC is 9" in warnings(CLUB, sting, glare)
    assert warnings(CLUB, sting).endswith("for the table to apply: Sting.")


def test_a_save_does_not_undo_a_weapons_hit():
    sting = manoeuvre("Sting", save_attribute="con", save_dc_formula="12", **MELEE)
    assert not actions(sheet_of(hero(sting)))["Sting"].save.avoids_damage


def test_a_condition_that_ends_at_a_rest_outlasts_its_stored_round():
    lasts = {"duration": {"units": "rounds", "value": 1}, "expiry_events": ["long_rest"]}
    knack = item("condition", "Knack", effect(("system.skills.stealth.bonus", "add", 2)), **lasts)
    assert sheet_of(hero(knack)).rows(Effect)[0].duration == Duration.REST
    assert warnings(knack).endswith("for the table to apply: Knack.")


def test_an_imbuement_takes_its_effects_type_or_the_report_says_what_it_gives():
    def ward(*changes):
        return spell("Ward", "geomancy", ("imbuement", 2, "dr"), effects=[used(*changes)])

    [given] = actions(sheet_of(hero(ward(("system.dr.cold", "add", 2)))))["Ward"].own_effects
    assert (given.bonuses[0].key, given.bonuses[0].value) == ("cold", 2)
    assert "“Ward” imbues, so it gives “DR: Slashing +2”" in warnings(ward())


def test_an_adaptation_or_a_scrolls_spell_comes_from_the_library_or_is_named(table):
    graft = spell("Graft", "biomancy", ("adapt", 2, "adapt_bark"), ap_cost=3)
    document = hero(graft, item("scroll", "Scroll", spell_key="spark"))
    report = inspected(document)
    assert report["characters"][0]["text_only"] == ["Graft", "Scroll"]
    assert "compendium into the library first" in report["warnings"][0]
    assert actions(sheet_of(document))["Graft"].own_effects[0].name == "Graft"

    bark = item("condition", "Bark", effect(("system.dr.slashing", "add", 2)), key="adapt_bark")
    take_all(table, [bark, item("spell", "Spark", key="spark", formula_damage="2d4")])
    assert read_file(as_bytes(document), table.campaign).characters[0].text_only == []
    upload(table, document)
    own = actions(table.sheet(table.campaign.characters.get()))
    [given] = own["Graft"].own_effects
    assert (given.name, given.bonuses[0].value, own["Scroll"].formula) == ("Bark", 2, "2d4")


def test_setting_fire_is_named_as_the_tables_to_apply():
    flame = spell("Flame", "pyromancy", ("damage", 1), formula_damage="2d6[heat]", ap_cost=1)
    assert warnings(flame).endswith("in their descriptions, for the table to apply: Flame.")


@pytest.mark.parametrize("way", ["library", "npcs", "pack"])
def test_a_player_character_keeps_its_pools_as_an_npc(table, way):
    document = hero(attributes={"str": {"rank": 3}, "log": {"rank": 2}}) | {"type": "character"}
    if way == "pack":
        assert "keeps its pools of AP" in words(send(table, document))
        take_all(table, document)
    else:
        upload(table, document, role=way)
    who = table.campaign.characters.get()
    derived = table.sheet(who).derived
    assert (who.is_npc, derived.ap_manoeuvre, derived.ap_magic) == (True, 3, 2)


@pytest.mark.parametrize(("earned", "bought"), [(6, {"bows": 1}), (5, {})])
def test_ranks_beyond_the_budget_were_bought_if_the_experience_covers_them(earned, bought):
    ranks = dict.fromkeys(["stealth", "thievery", "insight", "healing", "survival"], 3) | {
        "bows": 1
    }
    talent = item("talent", "Knack") | {"flags": {"dedrel": {"xpPaid": 3}}}
    document = hero(talent, skills={k: {"rank": n} for k, n in ranks.items()}, details={"xp": 1})
    sheet = sheet_of(document | {"type": "character", "flags": {"dedrel": {"total_xp": earned}}})
    began = sheet.creation.skills
    assert {key: n - began[key] for key, n in ranks.items() if n != began[key]} == bought


def test_darkvision_is_a_number_on_the_sheet_and_does_not_add_up(table):
    def eyes(metres):
        return item("mutation", "Eyes", effect(("system.senses.darkvision", "override", metres)))

    assert sheet_of(hero(eyes(6), eyes(12))).numbers.darkvision == 12
    assert "Darkvision, m 6" in printed(table, hero(eyes(6)))


def test_a_sheet_shows_the_right_numbers_and_no_keys(table):
    cost = "Imbue/Infuse [1] + Power 3 [3] = 4 AP"
    text = f"<p><em>{cost}</em></p><p>Source Scale: Source Available</p><p>It howls.</p>"
    built = {"total_cost_breakdown": cost, "description": text, "source_scale": "any"}
    dread = ("power", 3, "fear"), ("duration", 2)
    page = printed(
        table,
        hero(
            spell("Howl", "shadowmancy", *dread, save_attribute="will", **built),
            item("talent", "Hardy", description="Tough.<br><b>On Add Macro:</b><br>@saves.con +2"),
            item("talent", "Keen", description="Adds @attributes.cha.rank."),
            manoeuvre("Feint", forbidden_defense="system.defenses.block", skill="bows"),
            item("armor", "Robe", properties={"light_layers_only": True}),
            magic={"techniques": {"imbue": 1}},
        ),
    )
    shown = ["save DC 14, Willpower", "It howls", "Adds Charisma", "met with: Block", "layers only"]
    assert [each for each in shown if each not in page] == []
    hidden = ["save 9", "too weak", "6 rounds", "Infuse", "Source Scale", "Macro", "Imbue +1"]
    assert [each for each in hidden if each in page] == []
    assert not RAW.search(page)


def test_a_weapon_that_a_manoeuvre_asks_for_is_worded_and_missed():
    volley = manoeuvre("Volley", req_weapon_keys=["musket, crossbow,"])
    assert sheet_of(hero(volley)).rows(Ability)[0].show_weapon_needs().ru == "мушкет / арбалет"
    assert "“Volley” cannot be used" in warnings(BOW, volley)
    assert warnings(BOW, manoeuvre("Volley", req_weapon_keys=["bow"])) == ""


def test_prerequisites_and_recipes_stay_in_the_description_and_are_named():
    needs = {"prerequisites_text": "A run-up.", "prerequisites_skills": ["atletism 2"]}
    recipe = {"ingredients": [{"uuid": "x.y", "name": "Elm", "amount": 2}], "output_quantity": 3}
    found = [manoeuvre("Charge", **needs), item("armor", "Clogs", crafting=recipe)]
    sheet, report = sheet_of(hero(*found)), inspected(hero(*found))
    assert sheet.rows(Ability)[0].description == "Prerequisites: A run-up, Athletics 2"
    assert sheet.rows(Armour)[0].description == "Recipe: Elm ×2 → ×3"
    assert [each.rpartition(": ")[2] for each in report["warnings"]] == ["Charge.", "Clogs."]
    assert report["characters"][0]["text_only"] == []


def test_a_bloodline_and_its_rank_may_share_an_entry():
    horns = item("mutation", "Horns", prerequisites_bloodlines=["Fay; 3"])
    assert sheet_of(hero(horns)).rows(Trait)[0].prerequisites == ["bloodline:fay:3"]


def test_a_magic_item_that_is_used_up_is_no_potion():
    seal = item("magic_item", "Seal", used(statuses=["burning"]), consumable=True)
    sheet = sheet_of(hero(seal))
    [row] = sheet.rows(MagicItem)
    assert (row.kind, row.is_used_up, actions(sheet)["Seal"].manoeuvre.ap) == ("once", True, 0)


def test_a_packs_templates_awards_and_bonuses_that_are_not_passive():
    cold = used(("system.dr.cold", "add", 5), rounds=4)
    venom = effect(flags={"dedrel": {"tick": {"formula": "1d4"}}})
    report = inspected(
        [
            item("magic_item", "Furs", cold, key="effectlib_furs"),
            item("magic_item", "Venom", venom, key="effectlib_venom"),
            item("creature_type", "Bogling", cold),
            *(item("exp", str(n), value=n) for n in (1, 5)),
        ]
    )
    kinds = [(each["kind"], each["text_only"]) for each in report["library"]]
    assert kinds == [("effect", False), ("effect", True), ("trait", False)]
    assert report["warnings"][0].endswith("not copied: Experience.")
    assert "“Bogling” are not passive" in report["warnings"][-1]


@pytest.mark.parametrize("form", ["```json\n%s\n```", "// exported\n%s", "/* a */ %s"])
def test_json_after_other_text_is_refused_for_that(table, form):
    data = (form % to_json(hero(), indent=2)).encode()
    with refused("json_is_wrapped"):
        read_file(data)
    with refused("json_is_wrapped"):
        read_pack([("a.json", io.BytesIO(data))])
    assert "Markdown fence" in words(upload(table, data))


def test_all_of_it_survives_a_character_file_and_an_edit(table):
    staff = weapon("Crook", "magical_attacks", "melee magic", {"bludgeoning": "1d6"})
    bash = manoeuvre("Bash", ap_cost=2, chain_trigger_maneuvers=["maneuver_clout"])
    upload(table, hero(staff, bash, ritual(), clout(formula_damage="@weapon.damage_formula + 1d4")))
    who = table.campaign.characters.get()
    for part in [*Ability.objects.filter(character=who), *Weapon.objects.filter(character=who)]:
        kind = type(part).__name__.lower()
        edit = table.submit(table.gm, "edit_part", who.key, kind, part.key, description="New")
        assert edit.status_code < 400
    sheet = sheet_of(to_json(write_document(table.sheet(who))))
    husk, blow = sheet.rows(Ability)
    assert (husk.temp_hp_percent, husk.description) == (25, "New")
    assert (blow.opens, blow.extra_damage, blow.description) == (["bash"], "1d4", "New")
    assert sheet.rows(Weapon)[0].used_for == "melee"


def test_a_library_items_remarks_are_counted_and_neither_repeat_its_name_nor_tell_of_recipes(table):
    recipe = {"ingredients": [{"name": "Elm", "amount": 2}]}
    clogs, mitts = (item("armor", name, crafting=recipe) for name in ("Clogs", "Mitts"))
    mitts["system"]["on_use_macro"] = "Clap"
    preview = words(send(table, [clogs, mitts]))
    assert "with remarks: 1 Clogs Mitts Some of its rules are only text" in preview
    assert preview.count("Mitts") == 1
    assert "recipe" not in preview


def test_a_bow_that_will_not_spend_its_bearers_arrows_is_named():
    arrows = item("ammunition", "Reeds", key="reeds")
    assert "gives “Horn bow” no ammunition" in warnings(BOW, CLUB, arrows)
    linked = weapon("Horn bow", "bows", "ranged", {"piercing": "2d6"}, consume_target="reeds")
    assert warnings(BOW) == warnings(linked, CLUB, arrows) == ""


def test_a_spells_row_names_each_bonus_once(table):
    changes = [("system.dr.slashing", "add", 2), ("system.dr.cold", "add", 1)]
    bark = item("condition", "Bark", effect(*changes), key="adapt_bark")
    take_all(table, [bark])
    page = printed(table, hero(spell("Graft", "biomancy", ("adapt", 2, "adapt_bark"), ap_cost=3)))
    assert "DR: Slashing +2, DR: Cold +1" in page
    assert page.count("Slashing +2") == page.count("Cold +1") == 1


@pytest.mark.parametrize(("tier", "times"), [("boss", 1), ("peon", 0)])
def test_the_preview_gives_hp_once_and_a_peon_none(table, tier, times):
    file = SimpleUploadedFile("newt.json", as_bytes(hero(tier=tier)))
    preview = words(table.post(table.gm, "import_characters", uploads=file, role="as_is"))
    assert (preview.count("HP "), preview.count("Toughness")) == (times, 1 - times)
