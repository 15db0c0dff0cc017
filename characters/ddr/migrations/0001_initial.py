import django.db.models.deletion
from django.db import migrations, models

import dedrel_site.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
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
                        default=dedrel_site.keys.random_key, editable=False, max_length=16
                    ),
                ),
                ("skill", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=60)),
                ("level", models.PositiveSmallIntegerField(default=1)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aspects",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="aspect_key"),
                    models.UniqueConstraint(
                        fields=("character", "skill", "name"), name="aspect_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="aspect_has_a_name"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("level__range", (1, 3))), name="aspect_level"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Focus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("primary", models.CharField(blank=True, max_length=3)),
                ("secondary", models.CharField(blank=True, max_length=3)),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="focus",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "focuses",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("primary__in", ["", "VIO", "AGL", "INT", "PRC", "MNT", "CHR"]),
                            ("secondary__in", ["", "VIO", "AGL", "INT", "PRC", "MNT", "CHR"]),
                        ),
                        name="focus_names_stats",
                    )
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
                ("points", models.PositiveSmallIntegerField(default=0)),
                ("specialized", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ddr_skills",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="ddr_skill_once"),
                    models.CheckConstraint(
                        condition=models.Q(("points__lte", 100)), name="ddr_skill_points"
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
                ("value", models.PositiveSmallIntegerField(default=50)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stats",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="stat_once"),
                    models.CheckConstraint(
                        condition=models.Q(("key__in", ["VIO", "AGL", "INT", "PRC", "MNT", "CHR"])),
                        name="stat_key",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("value__lte", 100)), name="stat_value"
                    ),
                ],
            },
        ),
    ]
