from django.urls import include, path

from encounters.views import demo, rolls, table

at_table = [
    path("", table.table, name="table"),
    path("party/", table.panel, {"name": "party"}, name="party"),
    path("stage/", table.panel, {"name": "stage"}, name="stage"),
    path("command/", table.command, name="command"),
    path("roll/<slug:key>/<slug:subject>/", rolls.roll, name="roll"),
]

urlpatterns = [
    path("c/<slug:campaign>/", include(at_table)),
    path("demo/<slug:token>/", demo.enter, name="demo"),
]
