from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_notes_become_pages")]

    operations = [migrations.DeleteModel(name="CampaignNotes")]
