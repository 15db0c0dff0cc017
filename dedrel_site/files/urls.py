from django.urls import include, path

from dedrel_site.files import views

at_table = [
    path("files/", views.files, name="files"),
    path("export/archive/", views.export, name="export_campaign"),
    path("export/log/csv/", views.export_log, {"form": "csv"}, name="export_log_csv"),
    path("export/log/markdown/", views.export_log, {"form": "md"}, name="export_log_markdown"),
]
urlpatterns = [
    path("import/", views.import_, name="import_campaign"),
    path("c/<slug:campaign>/", include(at_table)),
]
