from django.urls import URLPattern, URLResolver, include, path

from dedrel_site.notebook.views import editor, pages, pictures, showing, vaults

page = [
    path("", pages.page, name="page"),
    path("edit/", editor.edit, name="edit_page"),
    path("versions/", editor.versions, name="versions"),
    path("versions/<slug:version>/", editor.version, name="version"),
    path("rename/", pages.rename, name="rename_page"),
    path("share/", pages.share, name="share_page"),
    path("delete/", pages.set_standing, {"standing": "deleted"}, name="delete_page"),
    path("restore/", pages.set_standing, {"standing": "restored"}, name="restore_page"),
    path("erase/", pages.set_standing, {"standing": "erased"}, name="erase_page"),
    path("toggle/<slug:spot>/", pages.toggle, name="toggle_line"),
    path("roll/<slug:spot>/", pages.roll_table, name="roll_table"),
    path("show/", showing.show_page, name="show_page"),
    path("handout/", showing.handout, name="handout"),
    path("take-back/", showing.take_back, name="take_back"),
]

at_table: list[URLPattern | URLResolver] = [
    path("notebook/", pages.contents, name="notebook"),
    path("notebook/new/", pages.new, name="new_page"),
    path("notebook/folder/", pages.rename_folder, name="rename_folder"),
    path("notebook/names/", editor.completions, name="completions"),
    path("notebook/handouts/", pages.shelf, {"name": "handouts"}, name="handouts"),
    path("notebook/deleted/", pages.shelf, {"name": "deleted"}, name="deleted_pages"),
    path("notebook/import/", vaults.import_, name="import_notebook"),
    path("export/notebook/", vaults.export, name="export_notebook"),
    path("pages/<slug:key>/", include(page)),
    path("notes/", pages.gm_notes, name="campaign_notes"),
    path("notes/edit/", editor.edit_gm_notes, name="edit_campaign_notes"),
    path("log/<slug:key>/show/", pages.show_result, name="show_result"),
    path("pictures/", pictures.gallery, name="pictures"),
    path("pictures/new/", pictures.upload, name="upload_picture"),
    path("pictures/<slug:key>/show/", showing.show_picture, name="show_picture"),
    path("pictures/<slug:key>/delete/", pictures.delete, name="delete_picture"),
    path("pictures/<slug:key>/<slug:size>.webp", pictures.picture, name="picture"),
    path("look/", showing.look, name="look"),
    path("scene/", showing.scene, name="scene"),
    path("screen/clear/", showing.clear_screen, name="clear_screen"),
]

urlpatterns = [
    path("c/<slug:campaign>/", include(at_table)),
    path("join/<slug:invite>/cover.webp", pictures.invite_cover, name="invite_cover"),
    path(
        "screen/<slug:token>/<slug:key>/<slug:size>.webp", pictures.on_screen, name="screen_picture"
    ),
]
