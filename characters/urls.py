from django.urls import URLPattern, URLResolver, include, path

from characters.belongings import trade_views as trade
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
    path("put-aside/", building.put_aside, name="put_aside"),
    path("grow/", building.grow, name="grow"),
    path("buy/<slug:kind>/<slug:part>/", building.buy, name="buy"),
    path("overrule/<slug:problem>/", building.overrule, name="overrule"),
    path("gauge/<slug:name>/", views.gauge, name="gauge"),
    path("notes/", views.note, name="note"),
    path("gm-notes/", views.note, {"secret": True}, name="gm_note"),
    path("history/", views.history, name="sheet_history"),
    path("print/", views.printable, name="print"),
    path("export/", exchange.export_character, name="export_character"),
    path("purse/", trade.purse, name="purse"),
    path("give/<slug:kind>/<slug:part>/", trade.give, name="give"),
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
    path("library/import/", exchange.import_library, name="import_library"),
    path("library/starter/", library.stock, name="stock_library"),
    path("heroes/", library.heroes, name="heroes"),
    path("library/copy/", library.copy_elsewhere, name="copy_elsewhere"),
    path("library/parts/<slug:kind>/", belongings.add, name="add_library_part"),
    path("library/parts/<slug:kind>/<slug:part>/", belongings.edit, name="edit_library_part"),
    path(
        "library/parts/<slug:kind>/<slug:part>/<slug:step>/",
        belongings.step,
        name="step_library_part",
    ),
    path("stashes/", trade.index, name="stashes"),
    path("stashes/new/", trade.edit_stash, name="new_stash"),
    path("stashes/<slug:key>/", trade.stash, name="stash"),
    path("stashes/<slug:key>/edit/", trade.edit_stash, name="edit_stash"),
    path("stashes/<slug:key>/remove/", trade.remove_stash, name="remove_stash"),
    path("stashes/<slug:key>/lots/", trade.add_lot, name="add_lot"),
    path("stashes/<slug:key>/lots/<slug:lot>/", trade.edit_lot, name="edit_lot"),
    path("skills/", library.skills, name="skills"),
    path("skills/<slug:skill>/", library.hide_skill, name="hide_skill"),
]

urlpatterns = [path("c/<slug:campaign>/", include(at_table))]
