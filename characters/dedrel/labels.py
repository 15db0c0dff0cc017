from django.utils.translation import gettext_lazy as _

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
    "armour": _("armour"),
    "untrained_armour": _("armour without the skill"),
}
