from django.urls import URLPattern, URLResolver, include, path

from characters.belongings import views as belongings
from characters.building import views as building
from characters.exchange import views as exchange
from characters.library import views as library
from characters.sheets import views

character = [
    path("profile/", views.edit, name="edit_profile"),
    path("npc/", building.npc, name="edit_npc"),
    path("standing/<slug:standing>/", views.set_standing, name="set_standing"),
    path("duplicate/", library.duplicate, name="duplicate"),
    path("portrait/<slug:version>/", views.portrait, name="portrait"),
    path("edit/", building.build, name="build"),
    path("grow/", building.grow, name="grow"),
    path("buy/<slug:kind>/<slug:part>/", building.buy, name="buy"),
    path("overrule/<slug:problem>/", building.overrule, name="overrule"),
    path("gauge/<slug:name>/", views.gauge, name="gauge"),
    path("notes/", views.note, name="note"),
    path("gm-notes/", views.note, {"secret": True}, name="gm_note"),
    path("history/", views.history, name="sheet_history"),
    path("print/", views.printable, name="print"),
    path("export/", exchange.export_character, name="export_character"),
    path("parts/<slug:kind>/", belongings.add, name="add_part"),
    path("parts/<slug:kind>/<slug:part>/", belongings.edit, name="edit_part"),
    path("parts/<slug:kind>/<slug:part>/<slug:step>/", belongings.step, name="step_part"),
]

at_table: list[URLPattern | URLResolver] = [
    path("characters/new/", views.create, name="new_character"),
    path("characters/new-npc/", building.npc, name="new_npc"),
    path("characters/<slug:key>/", include(character)),
    path("import/", exchange.import_characters, name="import_characters"),
    path("export/roster/", exchange.export_roster, name="export_roster"),
    path("award/", building.award, name="award"),
    path("library/", library.library, name="library"),
    path("library/copy/", library.copy_elsewhere, name="copy_elsewhere"),
    path("library/parts/<slug:kind>/", belongings.add, name="add_library_part"),
    path("library/parts/<slug:kind>/<slug:part>/", belongings.edit, name="edit_library_part"),
    path(
        "library/parts/<slug:kind>/<slug:part>/<slug:step>/",
        belongings.step,
        name="step_library_part",
    ),
    path("skills/", library.skills, name="skills"),
    path("skills/<slug:skill>/", library.hide_skill, name="hide_skill"),
    path("notes/", library.notes, name="campaign_notes"),
    path("notes/edit/", library.edit_notes, name="edit_campaign_notes"),
]

urlpatterns = [path("c/<slug:campaign>/", include(at_table))]
