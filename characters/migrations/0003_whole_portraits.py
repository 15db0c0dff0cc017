from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_fights")]

    operations = [
        migrations.AddField(
            model_name="portrait", name="whole", field=models.BinaryField(blank=True)
        ),
    ]
