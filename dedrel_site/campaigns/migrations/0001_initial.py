import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import dedrel_site.web.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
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
                        default=dedrel_site.web.keys.random_key,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "system",
                    models.CharField(
                        choices=[("dedrel", "Dedrel"), ("ddr", "DDR 3.0")], max_length=16
                    ),
                ),
                ("extended", models.BooleanField(default=False)),
                (
                    "editing",
                    models.CharField(
                        choices=[
                            ("free", "Edit their sheets freely"),
                            ("spend", "Build a character, then only spend what is awarded"),
                            ("view", "Only view and roll"),
                        ],
                        default="spend",
                        max_length=8,
                    ),
                ),
                ("wounds", models.BooleanField(default=True)),
                ("stat_total", models.PositiveSmallIntegerField(null=True)),
                (
                    "refresh",
                    models.CharField(
                        choices=[
                            ("chapter", "At the end of a chapter"),
                            ("rest", "At a rest too"),
                            ("restore_point", "Only at restore points"),
                            ("never", "Never"),
                        ],
                        default="chapter",
                        max_length=16,
                    ),
                ),
                ("physical_dice", models.BooleanField(default=False)),
                ("session", models.PositiveIntegerField(default=0)),
                ("in_session", models.BooleanField(default=False)),
                ("session_start", models.PositiveBigIntegerField(default=0)),
                ("closed_before", models.PositiveBigIntegerField(default=0)),
                (
                    "invite",
                    models.CharField(
                        default=dedrel_site.web.keys.random_token, max_length=32, unique=True
                    ),
                ),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("system__in", ["dedrel", "ddr"])),
                        name="campaign_system",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("extended", False), ("system", "dedrel"), _connector="OR"
                        ),
                        name="only_dedrel_is_extended",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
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
                ("name", models.CharField(max_length=40)),
                ("is_gm", models.BooleanField(default=False)),
                ("is_founder", models.BooleanField(default=False)),
                ("is_active", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-is_founder", "-is_gm", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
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
                ("number", models.PositiveBigIntegerField()),
                ("revision", models.PositiveBigIntegerField()),
                ("author", models.CharField(max_length=40)),
                ("action_key", models.CharField(max_length=64)),
                ("kind", models.CharField(max_length=40)),
                ("version", models.PositiveSmallIntegerField()),
                ("facts", models.JSONField()),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public"),
                            ("private", "Private"),
                            ("blind", "Blind"),
                            ("secret", "Secret"),
                        ],
                        max_length=8,
                    ),
                ),
                ("owners", models.TextField(blank=True)),
                ("search", models.TextField(blank=True)),
                ("listed", models.BooleanField(default=True)),
                ("sent_signals", models.JSONField(default=list)),
                ("struck", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "amends",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="amendments",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="campaigns.seat",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Claim",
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
                ("code", models.CharField(max_length=4)),
                ("expires_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="campaigns.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "issued_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="issued_links",
                        to="campaigns.seat",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="campaigns.seat",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RowChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(max_length=60)),
                ("row", models.PositiveBigIntegerField()),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="row_changes",
                        to="campaigns.entry",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["model", "row"], name="row_history")],
            },
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="seat_key"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_active", True)),
                fields=("campaign", "user"),
                name="one_seat_a_user",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_founder", True)), fields=("campaign",), name="one_founder"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("is_founder", False),
                    models.Q(("is_active", True), ("is_gm", True)),
                    _connector="OR",
                ),
                name="founder_is_an_active_gm",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "revision"], name="entry_cursor"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="entry_key"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="entry_number"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("seat", "action_key"), name="action_happens_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("visibility__in", ["public", "private", "blind", "secret"])),
                name="entry_visibility",
            ),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(fields=("seat", "user"), name="one_claim_a_user"),
        ),
    ]
