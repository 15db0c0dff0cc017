import django.db.models.deletion
from django.db import migrations, models

import dedrel_site.web.keys


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_marks"),
        ("characters", "0006_copies_and_folders"),
        ("ddr", "0001_initial"),
    ]

    operations = [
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
                ("skill", models.CharField(max_length=40, verbose_name="Check with")),
                (
                    "partial_damage",
                    models.CharField(
                        blank=True, max_length=100, verbose_name="Damage on a partial success"
                    ),
                ),
                (
                    "damage",
                    models.CharField(
                        blank=True, max_length=100, verbose_name="Damage on a full success"
                    ),
                ),
                (
                    "crushing_damage",
                    models.CharField(
                        blank=True, max_length=100, verbose_name="Damage on a crushing success"
                    ),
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
                "verbose_name": "Weapon",
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="ddr_weapon_by_character_key"
                    ),
                    models.UniqueConstraint(
                        fields=("library", "key"), name="ddr_weapon_by_library_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="ddr_weapon_named"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("character__isnull", True), ("library__isnull", False)),
                            models.Q(("character__isnull", False), ("library__isnull", True)),
                            _connector="OR",
                        ),
                        name="ddr_weapon_has_one_home",
                    ),
                ],
            },
        ),
    ]
