from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_delete_campaignnotes"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="awaits_gm",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="character",
            name="folder",
            field=models.CharField(blank=True, max_length=60, verbose_name="Folder"),
        ),
        migrations.AddField(
            model_name="character",
            name="is_copy",
            field=models.BooleanField(default=False),
        ),
    ]
