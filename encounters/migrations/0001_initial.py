import django.db.models.deletion
import django.utils.timezone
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
            name="Check",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("method", models.CharField(default="each", max_length=16)),
                ("difficulty", models.SmallIntegerField(null=True)),
                ("situational", models.JSONField(default=list)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public"),
                            ("private", "Private"),
                            ("blind", "Blind"),
                            ("secret", "Secret"),
                        ],
                        default="public",
                        max_length=8,
                    ),
                ),
                ("comment", models.CharField(blank=True, max_length=200)),
                ("is_called", models.BooleanField(default=False)),
                ("is_hidden", models.BooleanField(default=False)),
                ("is_calm", models.BooleanField(default=False)),
                ("is_specialized", models.BooleanField(default=False)),
                ("is_closed", models.BooleanField(default=False)),
                ("is_cancelled", models.BooleanField(default=False)),
                ("as_made", models.JSONField(default=dict)),
                ("rolled_at", models.PositiveBigIntegerField(default=0)),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="GameSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("first_number", models.PositiveBigIntegerField()),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="game_sessions",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="session_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="Roll",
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
                ("bare", models.SmallIntegerField(null=True)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("is_veiled", models.BooleanField(default=False)),
                ("seat_key", models.CharField(blank=True, max_length=16)),
                ("subject", models.JSONField()),
                ("subject_id", models.CharField(max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting"),
                            ("later", "waiting for another roll"),
                            ("spared", "not needed"),
                            ("rolled", "rolled"),
                            ("gated", "gated"),
                            ("dropped", "dropped"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("gate", models.JSONField(default=dict)),
                ("is_waived", models.BooleanField(default=False)),
                ("is_opponent", models.BooleanField(default=False)),
                ("is_winner", models.BooleanField(default=False)),
                ("helper", models.JSONField(null=True)),
                ("offers", models.JSONField(default=list)),
                ("choices", models.JSONField(default=dict)),
                ("basis", models.JSONField(null=True)),
                ("known_basis", models.JSONField(null=True)),
                ("dice", models.JSONField(default=dict)),
                ("outcome", models.CharField(blank=True, max_length=20)),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "of",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rolls",
                        to="encounters.check",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "waiting")),
                        fields=["of"],
                        name="roll_waiting",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("bare__isnull", False), ("character__isnull", True)),
                            models.Q(("bare__isnull", True), ("character__isnull", False)),
                            _connector="OR",
                        ),
                        name="roll_has_one_roller",
                    )
                ],
            },
        ),
    ]
