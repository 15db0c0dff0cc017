from django.urls import URLPattern, URLResolver, include, path

from characters.views import builder, exchange, parts, play, preparation, profile, records

character = [
    path("profile/", profile.edit, name="edit_profile"),
    path("npc/", profile.npc, name="edit_npc"),
    path("standing/<slug:standing>/", profile.set_standing, name="set_standing"),
    path("duplicate/", profile.duplicate, name="duplicate"),
    path("portrait/<slug:version>/", profile.portrait, name="portrait"),
    path("edit/", builder.build, name="build"),
    path("grow/", builder.grow, name="grow"),
    path("buy/<slug:kind>/<slug:part>/", builder.buy, name="buy"),
    path("overrule/<slug:problem>/", builder.overrule, name="overrule"),
    path("gauge/<slug:name>/", play.gauge, name="gauge"),
    path("notes/", play.note, name="note"),
    path("gm-notes/", play.note, {"secret": True}, name="gm_note"),
    path("history/", records.history, name="sheet_history"),
    path("print/", records.printable, name="print"),
    path("export/", exchange.export_character, name="export_character"),
    path("parts/<slug:kind>/", parts.add, name="add_part"),
    path("parts/<slug:kind>/<slug:part>/", parts.edit, name="edit_part"),
    path("parts/<slug:kind>/<slug:part>/<slug:step>/", parts.step, name="step_part"),
]

at_table: list[URLPattern | URLResolver] = [
    path("characters/new/", profile.create, name="new_character"),
    path("characters/new-npc/", profile.npc, name="new_npc"),
    path("characters/<slug:key>/", include(character)),
    path("import/", exchange.import_characters, name="import_characters"),
    path("export/roster/", exchange.export_roster, name="export_roster"),
    path("award/", play.award, name="award"),
    path("library/", preparation.library, name="library"),
    path("library/copy/", preparation.copy_elsewhere, name="copy_elsewhere"),
    path("library/parts/<slug:kind>/", parts.add, name="add_library_part"),
    path("library/parts/<slug:kind>/<slug:part>/", parts.edit, name="edit_library_part"),
    path(
        "library/parts/<slug:kind>/<slug:part>/<slug:step>/", parts.step, name="step_library_part"
    ),
    path("skills/", preparation.skills, name="skills"),
    path("skills/<slug:skill>/", preparation.hide_skill, name="hide_skill"),
    path("notes/", preparation.notes, name="campaign_notes"),
    path("notes/edit/", preparation.edit_notes, name="edit_campaign_notes"),
]

urlpatterns = [path("c/<slug:campaign>/", include(at_table))]
