from django.utils.translation import gettext_lazy as _

from rules import Name

DERIVED = {
    "max_hp": _("Max HP"),
    "block": _("Block"),
    "dodge": _("Dodge"),
    "mental_defence": _("Mental defence"),
    "initiative": _("Initiative"),
    "ap_universal": _("Universal AP"),
    "ap_manoeuvre": _("Manoeuvre AP"),
    "ap_magic": _("Magic AP"),
    "luck_points": _("Luck points"),
    "speed": _("Speed"),
}
CORE_VALUES = {
    "defence": _("Defence"),
    "max_hp": _("Max HP"),
    "initiative": _("Initiative"),
    "ap_universal": _("Action points"),
    "luck_points": _("Luck points"),
}
ROLLS = {
    "all_rolls": _("All rolls"),
    "skill_checks": _("Skill checks"),
    "attacks": _("Attacks"),
    "melee_attacks": _("Melee attacks"),
    "ranged_attacks": _("Ranged and magic attacks"),
    "saves": _("Saves"),
}
# The effects that the rules derive from the sheet itself.
BUILT_IN_EFFECTS = {
    "wounds": _("wounds"),
    "take_aim": _("aim"),
    "braced_shot": _("braced"),
    "load": _("load"),
    "armour": _("armour"),
    "untrained_armour": _("armour without the skill"),
}
SPECIALS = {
    "hp_percent": _("Max HP, per cent"),
    "regenerates": _("HP regained as the turn starts"),
    "no_healing": _("Cannot be healed"),
    "ignores_wounds": _("Ignores wounds"),
    "half_speed": _("Half speed"),
    "load_percent": _("Can carry, per cent"),
    "load_kilograms": _("Can carry, kg"),
    "ignores_load": _("Ignores load"),
    "tail": _("A tail that holds things"),
    "tower_shield": _("A tower shield: hiding gives Large Cover"),
    "darkvision": _("Darkvision, m"),
    "explosions": _("Explosions allowed"),
    "help": _("Help to allies is worth"),
}
NEXT_ATTACK = {
    "attack": _("Next attack: to hit"),
    "damage": _("Next attack: damage"),
    "dice_step": _("Next attack: dice steps"),
    "pierce": _("Next attack: piercing"),
    "ap_discount": _("Next manoeuvre: AP off"),
    "ap_set": _("Next manoeuvre: costs exactly"),
}
# What an action can ask of a weapon, and a bonus of an action.
TAGS = {
    "melee": _("melee"),
    "ranged": _("ranged"),
    "shield": _("shield"),
    "focus": _("magic focus"),
    "thrown": _("can be thrown"),
    "auxiliary": _("auxiliary"),
    "fast": _("fast"),
    "slow": _("slow"),
    "reloading": _("needs reloading"),
    "grip:two": _("two-handed"),
    "grip:variable": _("one or two hands"),
    "grip:paired": _("paired"),
}
# An action can ask for a weapon by a word of its key, which is in English whatever its name is.
WEAPON_WORDS = {
    "sword": Name("sword", "меч"),
    "greatsword": Name("greatsword", "двуручный меч"),
    "longsword": Name("longsword", "длинный меч"),
    "rapier": Name("rapier", "рапира"),
    "dagger": Name("dagger", "кинжал"),
    "axe": Name("axe", "топор"),
    "mace": Name("mace", "булава"),
    "hammer": Name("hammer", "молот"),
    "staff": Name("staff", "посох"),
    "spear": Name("spear", "копьё"),
    "pike": Name("pike", "пика"),
    "halberd": Name("halberd", "алебарда"),
    "berdiche": Name("bardiche", "бердыш"),
    "whip": Name("whip", "кнут"),
    "shield": Name("shield", "щит"),
    "bow": Name("bow", "лук"),
    "longbow": Name("longbow", "длинный лук"),
    "crossbow": Name("crossbow", "арбалет"),
    "pistol": Name("pistol", "пистолет"),
    "musket": Name("musket", "мушкет"),
    "arquebus": Name("arquebus", "аркебуза"),
}
RARITIES = {
    "common": _("Common"),
    "uncommon": _("Uncommon"),
    "rare": _("Rare"),
    "very_rare": _("Very rare"),
    "legendary": _("Legendary"),
}
