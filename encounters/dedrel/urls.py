from django.urls import path

from characters.dedrel import views as sheets
from encounters.dedrel import views

urlpatterns = [
    path("characters/<slug:key>/learn/", sheets.learn, name="learn"),
    path("characters/<slug:key>/spell/", sheets.spell, name="build_spell"),
    path("characters/<slug:key>/spell/<slug:part>/", sheets.spell, name="rebuild_spell"),
    path("characters/<slug:key>/use/<slug:name>/", views.use, name="use"),
    path("sources/", sheets.sources, name="sources"),
    path("fight/<slug:key>/do/<slug:name>/", views.act, name="act"),
    path("fight/<slug:key>/again/", views.again, name="attack_again"),
    path("fight/<slug:key>/ap/", views.adjust_ap, name="adjust_ap"),
    path("forecast/<slug:plan>/", views.forecast, name="forecast"),
    path("forecast/<slug:plan>/<slug:key>/", views.suggest_count, name="suggest_count"),
]
