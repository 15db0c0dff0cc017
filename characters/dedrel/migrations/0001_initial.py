import django.db.models.deletion
from django.db import migrations, models

import dedrel_site.web.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ability",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=dedrel_site.web.keys.random_key, editable=False, max_length=16
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                ("skill", models.CharField(blank=True, max_length=40, verbose_name="Check with")),
                ("damage", models.CharField(blank=True, max_length=100, verbose_name="Damage")),
                (
                    "damage_type",
                    models.CharField(blank=True, max_length=16, verbose_name="Damage type"),
                ),
                ("description", models.TextField(blank=True, verbose_name="Description")),
                ("is_action", models.BooleanField(default=True, verbose_name="Action")),
                ("is_chain", models.BooleanField(default=False, verbose_name="Chain")),
                ("is_reaction", models.BooleanField(default=False, verbose_name="Reaction")),
                ("is_free", models.BooleanField(default=False, verbose_name="Free")),
                ("ap", models.PositiveSmallIntegerField(default=1, verbose_name="AP cost")),
                (
                    "max_ap",
                    models.PositiveSmallIntegerField(null=True, verbose_name="Up to, if it varies"),
                ),
                (
                    "pool",
                    models.CharField(
                        choices=[
                            ("manoeuvre", "Manoeuvre AP"),
                            ("magic", "Magic AP"),
                            ("universal", "Universal AP"),
                        ],
                        default="manoeuvre",
                        max_length=16,
                        verbose_name="Paid from",
                    ),
                ),
                (
                    "follows",
                    models.JSONField(
                        blank=True, default=list, verbose_name="As a chain, it follows"
                    ),
                ),
                ("trigger", models.CharField(blank=True, max_length=200, verbose_name="Trigger")),
                (
                    "max_charges",
                    models.PositiveSmallIntegerField(null=True, verbose_name="Charges, if limited"),
                ),
                (
                    "charges",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Charges left"),
                ),
                (
                    "recharge",
                    models.CharField(
                        choices=[
                            ("short_rest", "At a short rest"),
                            ("long_rest", "At a long rest"),
                            ("day", "Each day"),
                            ("none", "No recharge"),
                        ],
                        default="short_rest",
                        max_length=16,
                        verbose_name="Recharge",
                    ),
                ),
                ("healing", models.CharField(blank=True, max_length=100, verbose_name="Healing")),
                (
                    "heals_percent",
                    models.PositiveSmallIntegerField(
                        null=True, verbose_name="Or heals, in hundredths of max HP"
                    ),
                ),
                (
                    "price",
                    models.PositiveSmallIntegerField(
                        null=True, verbose_name="Price in experience, if players may buy it"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "Ability",
                "verbose_name_plural": "abilities",
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="dedrel_ability_by_character_key"
                    ),
                    models.UniqueConstraint(
                        fields=("library", "key"), name="dedrel_ability_by_library_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="dedrel_ability_named"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("character__isnull", True), ("library__isnull", False)),
                            models.Q(("character__isnull", False), ("library__isnull", True)),
                            _connector="OR",
                        ),
                        name="dedrel_ability_has_one_home",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("ap__range", (0, 30))), name="dedrel_ability_ap"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("max_ap__range", (0, 30))), name="dedrel_ability_max_ap"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("max_charges__range", (1, 99))),
                        name="dedrel_ability_max_charges",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("charges__range", (0, 99))),
                        name="dedrel_ability_charges",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("heals_percent__range", (1, 100))),
                        name="dedrel_ability_heals_percent",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("price__range", (1, 999))), name="dedrel_ability_price"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Armour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=dedrel_site.web.keys.random_key, editable=False, max_length=16
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("light", "Light armour"),
                            ("medium", "Medium armour"),
                            ("heavy", "Heavy armour"),
                            ("shield", "Shield"),
                            ("natural", "Hide or shell"),
                        ],
                        default="light",
                        max_length=16,
                        verbose_name="Kind",
                    ),
                ),
                ("is_worn", models.BooleanField(default=True, verbose_name="Worn")),
                ("is_rigid", models.BooleanField(default=False, verbose_name="Rigid")),
                ("is_loud", models.BooleanField(default=False, verbose_name="Loud")),
                (
                    "deflection",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Deflection"),
                ),
                ("dr_slashing", models.SmallIntegerField(default=0, verbose_name="DR: slashing")),
                ("dr_piercing", models.SmallIntegerField(default=0, verbose_name="DR: piercing")),
                (
                    "dr_bludgeoning",
                    models.SmallIntegerField(default=0, verbose_name="DR: bludgeoning"),
                ),
                ("dr_heat", models.SmallIntegerField(default=0, verbose_name="DR: heat")),
                ("dr_cold", models.SmallIntegerField(default=0, verbose_name="DR: cold")),
                ("dr_necrotic", models.SmallIntegerField(default=0, verbose_name="DR: necrotic")),
                ("dr_radiant", models.SmallIntegerField(default=0, verbose_name="DR: radiant")),
                ("dr_electric", models.SmallIntegerField(default=0, verbose_name="DR: electric")),
                ("dr_sonic", models.SmallIntegerField(default=0, verbose_name="DR: sonic")),
                ("dr_acid", models.SmallIntegerField(default=0, verbose_name="DR: acid")),
                ("description", models.TextField(blank=True, verbose_name="Description")),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "Armour",
                "verbose_name_plural": "armour",
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="dedrel_armour_by_character_key"
                    ),
                    models.UniqueConstraint(
                        fields=("library", "key"), name="dedrel_armour_by_library_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="dedrel_armour_named"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("character__isnull", True), ("library__isnull", False)),
                            models.Q(("character__isnull", False), ("library__isnull", True)),
                            _connector="OR",
                        ),
                        name="dedrel_armour_has_one_home",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("deflection__range", (0, 10))),
                        name="dedrel_armour_deflection",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_slashing__range", (-20, 20))),
                        name="dedrel_armour_dr_slashing",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_piercing__range", (-20, 20))),
                        name="dedrel_armour_dr_piercing",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_bludgeoning__range", (-20, 20))),
                        name="dedrel_armour_dr_bludgeoning",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_heat__range", (-20, 20))),
                        name="dedrel_armour_dr_heat",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_cold__range", (-20, 20))),
                        name="dedrel_armour_dr_cold",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_necrotic__range", (-20, 20))),
                        name="dedrel_armour_dr_necrotic",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_radiant__range", (-20, 20))),
                        name="dedrel_armour_dr_radiant",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_electric__range", (-20, 20))),
                        name="dedrel_armour_dr_electric",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_sonic__range", (-20, 20))),
                        name="dedrel_armour_dr_sonic",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("dr_acid__range", (-20, 20))),
                        name="dedrel_armour_dr_acid",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Attribute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("rank", models.PositiveSmallIntegerField(default=0, verbose_name="")),
                ("bought", models.PositiveSmallIntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="dedrel_attribute_by_character_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("bought__lte", models.F("rank"))),
                        name="attribute_bought",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rank__range", (0, 6))), name="dedrel_attribute_rank"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "key__in",
                                ["int", "dex", "log", "rea", "str", "will", "con", "luck", "cha"],
                            )
                        ),
                        name="attribute_key",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Basics",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("max_hp", models.SmallIntegerField(default=25, verbose_name="Max HP")),
                ("ap", models.SmallIntegerField(default=4, verbose_name="Action points")),
                (
                    "initiative",
                    models.SmallIntegerField(default=0, verbose_name="Initiative bonus"),
                ),
                ("defence", models.SmallIntegerField(default=9, verbose_name="Defence")),
                ("is_peon", models.BooleanField(default=False, verbose_name="Peon")),
                ("max_hits", models.SmallIntegerField(default=2, verbose_name="Hits it can take")),
                ("toughness", models.SmallIntegerField(default=3, verbose_name="Toughness")),
                (
                    "hp",
                    models.DecimalField(
                        decimal_places=1, max_digits=6, null=True, verbose_name="HP"
                    ),
                ),
                (
                    "temp_hp",
                    models.DecimalField(
                        decimal_places=1, default=0, max_digits=6, verbose_name="Temporary HP"
                    ),
                ),
                ("hits", models.PositiveSmallIntegerField(null=True, verbose_name="Hits left")),
                ("luck", models.PositiveSmallIntegerField(null=True, verbose_name="Luck points")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "basics",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character",), name="dedrel_basics_by_character"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("max_hp__range", (1, 9999))),
                        name="dedrel_basics_max_hp",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("ap__range", (0, 30))), name="dedrel_basics_ap"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("initiative__range", (-20, 50))),
                        name="dedrel_basics_initiative",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("defence__range", (0, 50))),
                        name="dedrel_basics_defence",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("max_hits__range", (1, 99))),
                        name="dedrel_basics_max_hits",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("toughness__range", (0, 99))),
                        name="dedrel_basics_toughness",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("hp__range", (0, 99999))), name="dedrel_basics_hp"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("temp_hp__range", (0, 99999))),
                        name="dedrel_basics_temp_hp",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=dedrel_site.web.keys.random_key, editable=False, max_length=16
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                ("value", models.SmallIntegerField(default=0, verbose_name="Bonus or penalty")),
                (
                    "target",
                    models.CharField(default="all_rolls", max_length=56, verbose_name="Applies to"),
                ),
                (
                    "is_optional",
                    models.BooleanField(default=False, verbose_name="Only when ticked"),
                ),
                ("is_ticked", models.BooleanField(default=False, verbose_name="Ticked")),
                (
                    "duration",
                    models.CharField(
                        choices=[
                            ("permanent", "Permanent"),
                            ("until_removed", "Until removed"),
                            ("rest", "Until a rest"),
                            ("rounds", "A number of rounds"),
                            ("round_end", "Until the end of the round"),
                            ("turn_start", "Until the start of the next turn"),
                            ("turn_end", "Until the end of the next turn"),
                        ],
                        default="until_removed",
                        max_length=16,
                        verbose_name="Lasts",
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField(default=1, verbose_name="Rounds")),
                (
                    "is_secret",
                    models.BooleanField(default=False, verbose_name="Secret from players"),
                ),
                ("description", models.TextField(blank=True, verbose_name="Description")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("talent", "Talent"),
                            ("mutation", "Mutation"),
                            ("condition", "Condition"),
                            ("spell", "Spell"),
                            ("item", "Item"),
                            ("injury", "Injury"),
                            ("mutilation", "Mutilation"),
                        ],
                        default="talent",
                        max_length=16,
                        verbose_name="Source",
                    ),
                ),
                (
                    "condition",
                    models.CharField(blank=True, max_length=16, verbose_name="Condition"),
                ),
                ("stacks", models.PositiveSmallIntegerField(default=1, verbose_name="Stacks")),
                (
                    "explosions",
                    models.PositiveSmallIntegerField(
                        null=True, verbose_name="Explosions allowed (100 is no limit)"
                    ),
                ),
                (
                    "help_bonus",
                    models.PositiveSmallIntegerField(
                        null=True, verbose_name="Help to allies is worth"
                    ),
                ),
                (
                    "unmodifiable",
                    models.BooleanField(
                        default=False, verbose_name="Luck cannot touch these rolls"
                    ),
                ),
                (
                    "price",
                    models.PositiveSmallIntegerField(
                        null=True, verbose_name="Price in experience, if players may buy it"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "Effect",
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="dedrel_effect_by_character_key"
                    ),
                    models.UniqueConstraint(
                        fields=("library", "key"), name="dedrel_effect_by_library_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="dedrel_effect_named"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("character__isnull", True), ("library__isnull", False)),
                            models.Q(("character__isnull", False), ("library__isnull", True)),
                            _connector="OR",
                        ),
                        name="dedrel_effect_has_one_home",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("value__range", (-99, 99))), name="dedrel_effect_value"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rounds__range", (1, 99))), name="dedrel_effect_rounds"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("stacks__range", (1, 5))), name="dedrel_effect_stacks"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("explosions__range", (1, 100))),
                        name="dedrel_effect_explosions",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("help_bonus__range", (2, 20))),
                        name="dedrel_effect_help_bonus",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("price__range", (1, 999))), name="dedrel_effect_price"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Override",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=16)),
                ("value", models.SmallIntegerField(null=True, verbose_name="set by the GM")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="dedrel_override_by_character_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "key__in",
                                [
                                    "max_hp",
                                    "block",
                                    "dodge",
                                    "mental_defence",
                                    "initiative",
                                    "ap_universal",
                                    "ap_manoeuvre",
                                    "ap_magic",
                                    "luck_points",
                                    "speed",
                                ],
                            )
                        ),
                        name="override_key",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("rank", models.PositiveSmallIntegerField(default=0, verbose_name="")),
                ("bought", models.PositiveSmallIntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="dedrel_skill_by_character_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("bought__lte", models.F("rank"))), name="skill_bought"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rank__range", (0, 20))), name="dedrel_skill_rank"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Specialization",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=dedrel_site.web.keys.random_key, editable=False, max_length=16
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                ("skill", models.CharField(max_length=40, verbose_name="Skill")),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "Specialization",
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="dedrel_specialization_by_character_key"
                    ),
                    models.UniqueConstraint(
                        fields=("library", "key"), name="dedrel_specialization_by_library_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True),
                        name="dedrel_specialization_named",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("character__isnull", True), ("library__isnull", False)),
                            models.Q(("character__isnull", False), ("library__isnull", True)),
                            _connector="OR",
                        ),
                        name="dedrel_specialization_has_one_home",
                    ),
                    models.UniqueConstraint(
                        fields=("character", "skill", "name"),
                        name="dedrel_specialization_by_character_skill_name",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=dedrel_site.web.keys.random_key, editable=False, max_length=16
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                ("skill", models.CharField(blank=True, max_length=40, verbose_name="Check with")),
                ("damage", models.CharField(blank=True, max_length=100, verbose_name="Damage")),
                (
                    "damage_type",
                    models.CharField(blank=True, max_length=16, verbose_name="Damage type"),
                ),
                ("description", models.TextField(blank=True, verbose_name="Description")),
                (
                    "piercing",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Armour piercing"),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "Weapon",
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="dedrel_weapon_by_character_key"
                    ),
                    models.UniqueConstraint(
                        fields=("library", "key"), name="dedrel_weapon_by_library_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="dedrel_weapon_named"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("character__isnull", True), ("library__isnull", False)),
                            models.Q(("character__isnull", False), ("library__isnull", True)),
                            _connector="OR",
                        ),
                        name="dedrel_weapon_has_one_home",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("piercing__range", (0, 30))),
                        name="dedrel_weapon_piercing",
                    ),
                ],
            },
        ),
    ]
