from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_marks"),
        ("characters", "0006_copies_and_folders"),
        ("dedrel", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="ability",
            name="conditions",
            field=models.JSONField(
                blank=True, default=list, verbose_name="Conditions that it inflicts"
            ),
        ),
        migrations.AddField(
            model_name="ability",
            name="effect_duration",
            field=models.CharField(
                choices=[
                    ("permanent", "Permanent"),
                    ("until_removed", "Until removed"),
                    ("rest", "Until a rest"),
                    ("rounds", "A number of rounds"),
                    ("round_end", "Until the end of the round"),
                    ("turn_start", "Until the start of the next turn"),
                    ("turn_end", "Until the end of the next turn"),
                ],
                default="turn_end",
                max_length=16,
                verbose_name="Lasts",
            ),
        ),
        migrations.AddField(
            model_name="ability",
            name="effect_rounds",
            field=models.PositiveSmallIntegerField(default=1, verbose_name="Rounds"),
        ),
        migrations.AddField(
            model_name="ability",
            name="effect_target",
            field=models.CharField(default="all_rolls", max_length=56, verbose_name="Applies to"),
        ),
        migrations.AddField(
            model_name="ability",
            name="effect_value",
            field=models.SmallIntegerField(
                default=0, verbose_name="A bonus or penalty that it gives"
            ),
        ),
        migrations.AddField(
            model_name="ability",
            name="max_targets",
            field=models.PositiveSmallIntegerField(null=True, verbose_name="Targets, at most"),
        ),
        migrations.AddField(
            model_name="ability",
            name="save_avoids_damage",
            field=models.BooleanField(default=True, verbose_name="A save avoids the damage too"),
        ),
        migrations.AddField(
            model_name="ability",
            name="save_dc",
            field=models.PositiveSmallIntegerField(default=9, verbose_name="DC of the save"),
        ),
        migrations.AddField(
            model_name="ability",
            name="save_with",
            field=models.CharField(blank=True, max_length=8, verbose_name="Its targets save with"),
        ),
        migrations.AddConstraint(
            model_name="ability",
            constraint=models.CheckConstraint(
                condition=models.Q(("max_targets__range", (1, 99))),
                name="dedrel_ability_max_targets",
            ),
        ),
        migrations.AddConstraint(
            model_name="ability",
            constraint=models.CheckConstraint(
                condition=models.Q(("save_dc__range", (0, 99))), name="dedrel_ability_save_dc"
            ),
        ),
        migrations.AddConstraint(
            model_name="ability",
            constraint=models.CheckConstraint(
                condition=models.Q(("effect_value__range", (-99, 99))),
                name="dedrel_ability_effect_value",
            ),
        ),
        migrations.AddConstraint(
            model_name="ability",
            constraint=models.CheckConstraint(
                condition=models.Q(("effect_rounds__range", (1, 99))),
                name="dedrel_ability_effect_rounds",
            ),
        ),
    ]
