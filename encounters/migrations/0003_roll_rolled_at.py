from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0002_fights"),
    ]

    operations = [
        migrations.AddField(
            model_name="roll",
            name="rolled_at",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
