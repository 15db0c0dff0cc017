import django.db.models.deletion
from django.db import migrations, models

import dedrel_site.web.keys


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_marks"),
        ("encounters", "0005_clocks_and_story"),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="plan_key",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.CreateModel(
            name="Plan",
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
                ("name", models.CharField(blank=True, max_length=60)),
                ("lineup", models.JSONField(default=list)),
                ("left_out", models.JSONField(default=list)),
                ("notes", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plans",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="plan_key")
                ],
            },
        ),
    ]
