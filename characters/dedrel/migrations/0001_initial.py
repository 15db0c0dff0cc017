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
            name="Attribute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=4)),
                ("rank", models.PositiveSmallIntegerField(default=1)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attributes",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="attribute_once"),
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "key__in",
                                ["int", "dex", "log", "rea", "str", "will", "con", "luck", "cha"],
                            )
                        ),
                        name="attribute_key",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rank__lte", 6)), name="attribute_rank"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="CoreValues",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("max_hp", models.SmallIntegerField(default=25)),
                ("ap", models.SmallIntegerField(default=4)),
                ("initiative", models.SmallIntegerField(default=0)),
                ("defence", models.SmallIntegerField(default=9)),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="core_values",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "core values",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("max_hp__range", (1, 9999))), name="core_max_hp"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("ap__range", (0, 30))), name="core_ap"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("initiative__range", (-20, 50))), name="core_initiative"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("defence__range", (0, 50))), name="core_defence"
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
                ("rank", models.PositiveSmallIntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dedrel_skills",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="dedrel_skill_once"),
                    models.CheckConstraint(
                        condition=models.Q(("rank__lte", 20)), name="dedrel_skill_rank"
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
                        default=dedrel_site.keys.random_key, editable=False, max_length=16
                    ),
                ),
                ("skill", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=60)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="specializations",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="specialization_key"),
                    models.UniqueConstraint(
                        fields=("character", "skill", "name"), name="specialization_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True),
                        name="specialization_has_a_name",
                    ),
                ],
            },
        ),
    ]
