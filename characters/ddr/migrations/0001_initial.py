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
            name="Aspect",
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
                ("level", models.PositiveSmallIntegerField(default=0, verbose_name="Level")),
                (
                    "proposed",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Proposed level"),
                ),
                (
                    "rerolls_spent",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Rerolls spent"),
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
                "verbose_name": "Aspect",
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="ddr_aspect_by_character_key"
                    ),
                    models.UniqueConstraint(
                        fields=("library", "key"), name="ddr_aspect_by_library_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="ddr_aspect_named"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("character__isnull", True), ("library__isnull", False)),
                            models.Q(("character__isnull", False), ("library__isnull", True)),
                            _connector="OR",
                        ),
                        name="ddr_aspect_has_one_home",
                    ),
                    models.UniqueConstraint(
                        fields=("character", "skill", "name"),
                        name="ddr_aspect_by_character_skill_name",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("level__range", (0, 3))), name="ddr_aspect_level"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("proposed__range", (0, 3))), name="ddr_aspect_proposed"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rerolls_spent__range", (0, 3))),
                        name="ddr_aspect_rerolls_spent",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("level", 0), ("proposed", 0), _negated=True),
                        name="aspect_has_a_level",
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
                (
                    "primary",
                    models.CharField(default="VIO", max_length=3, verbose_name="Primary stat"),
                ),
                (
                    "secondary",
                    models.CharField(default="AGL", max_length=3, verbose_name="Secondary stat"),
                ),
                ("health", models.PositiveSmallIntegerField(null=True, verbose_name="Health")),
                ("sanity", models.PositiveSmallIntegerField(null=True, verbose_name="Sanity")),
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
                    models.UniqueConstraint(fields=("character",), name="ddr_basics_by_character"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("primary__in", ["VIO", "AGL", "INT", "PRC", "MNT", "CHR"]),
                            ("secondary__in", ["VIO", "AGL", "INT", "PRC", "MNT", "CHR"]),
                            models.Q(("primary", models.F("secondary")), _negated=True),
                        ),
                        name="focus_is_two_stats",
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
                        fields=("character", "key"), name="ddr_effect_by_character_key"
                    ),
                    models.UniqueConstraint(
                        fields=("library", "key"), name="ddr_effect_by_library_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="ddr_effect_named"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("character__isnull", True), ("library__isnull", False)),
                            models.Q(("character__isnull", False), ("library__isnull", True)),
                            _connector="OR",
                        ),
                        name="ddr_effect_has_one_home",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("value__range", (-100, 100))), name="ddr_effect_value"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rounds__range", (1, 99))), name="ddr_effect_rounds"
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
                ("points", models.PositiveSmallIntegerField(default=0, verbose_name="")),
                ("specialized", models.BooleanField(default=False, verbose_name="specialized")),
                ("typed", models.PositiveSmallIntegerField(null=True, verbose_name="threshold")),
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
                        fields=("character", "key"), name="ddr_skill_by_character_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("points__range", (0, 100))), name="ddr_skill_points"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("typed__range", (0, 300))), name="ddr_skill_typed"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Stat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=3)),
                ("value", models.PositiveSmallIntegerField(default=50, verbose_name="")),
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
                        fields=("character", "key"), name="ddr_stat_by_character_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("key__in", ["VIO", "AGL", "INT", "PRC", "MNT", "CHR"])),
                        name="stat_key",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("value__range", (0, 100))), name="ddr_stat_value"
                    ),
                ],
            },
        ),
    ]
