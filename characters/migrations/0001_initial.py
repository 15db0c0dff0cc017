import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import dedrel_site.web.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Portrait",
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
                ("image", models.BinaryField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CampaignNotes",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "campaign notes",
            },
        ),
        migrations.CreateModel(
            name="Character",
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
                    "concept",
                    models.CharField(blank=True, max_length=140, verbose_name="In a few words"),
                ),
                ("is_npc", models.BooleanField(default=False)),
                ("is_hidden", models.BooleanField(default=False)),
                ("is_archived", models.BooleanField(default=False)),
                ("is_absent", models.BooleanField(default=False)),
                ("is_draft", models.BooleanField(default=False)),
                ("in_library", models.BooleanField(default=False)),
                ("balance", models.PositiveIntegerField(default=0, verbose_name="Left to spend")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="characters",
                        to="campaigns.seat",
                        verbose_name="Played by",
                    ),
                ),
                (
                    "portrait",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="characters.portrait",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LedgerLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.IntegerField()),
                ("reason", models.CharField(blank=True, max_length=140)),
                ("differences", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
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
            },
        ),
        migrations.CreateModel(
            name="Waiver",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("problem", models.CharField(max_length=120)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CampaignSkill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("group", models.CharField(blank=True, max_length=16)),
                ("is_hidden", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="skills",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "key"), name="characters_campaignskill_by_campaign_key"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Item",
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
                ("quantity", models.PositiveIntegerField(default=1, verbose_name="Quantity")),
                ("is_consumable", models.BooleanField(default=False, verbose_name="Consumable")),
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
                "verbose_name": "Item",
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "key"), name="characters_item_by_character_key"
                    ),
                    models.UniqueConstraint(
                        fields=("library", "key"), name="characters_item_by_library_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True),
                        name="characters_item_named",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("character__isnull", True), ("library__isnull", False)),
                            models.Q(("character__isnull", False), ("library__isnull", True)),
                            _connector="OR",
                        ),
                        name="characters_item_has_one_home",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("quantity__range", (0, 999999))),
                        name="characters_item_quantity",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.entry",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("character", "entry"), name="mention_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_secret", models.BooleanField(default=False)),
                ("text", models.TextField(blank=True, verbose_name="Notes")),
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
                        fields=("character", "is_secret"),
                        name="characters_note_by_character_is_secret",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="character_key"),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="character_has_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_npc", False), ("seat__isnull", True), _connector="OR"),
                name="npc_has_no_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_npc", True), ("is_hidden", False), _connector="OR"),
                name="only_npcs_hide",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("in_library", False), ("is_hidden", True), _connector="OR"),
                name="library_is_hidden",
            ),
        ),
        migrations.AddConstraint(
            model_name="waiver",
            constraint=models.UniqueConstraint(
                fields=("character", "problem"), name="characters_waiver_by_character_problem"
            ),
        ),
    ]
