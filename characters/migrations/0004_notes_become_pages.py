import re
from typing import Any

from django.db import migrations


def move_notes(apps: Any, schema_editor: Any) -> None:
    # A backup is brought up to date in a database of its own.
    alias = schema_editor.connection.alias
    pages = apps.get_model("notebook", "Page").objects.using(alias)
    for notes in (
        apps.get_model("characters", "CampaignNotes").objects.using(alias).exclude(text="")
    ):
        # A campaign has no language of its own, so the title follows the text.
        title = (
            "Заметки мастера" if re.search("[а-яё]", notes.text, re.IGNORECASE) else "GM’s notes"
        )
        pages.create(campaign_id=notes.campaign_id, key="notes", title=title, text=notes.text)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_whole_portraits"), ("notebook", "0001_initial")]

    operations = [migrations.RunPython(move_notes)]
