from typing import Any

from django.db import migrations

from encounters.plans.earlier import upgrade


def make_plans(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(
        schema_editor.connection.alias
    )
    for campaign in campaigns.all():
        upgrade(campaign)


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0006_encounter_plans"),
        ("characters", "0006_copies_and_folders"),
    ]

    operations = [migrations.RunPython(make_plans, migrations.RunPython.noop)]
