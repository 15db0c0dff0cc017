from django.urls import path
from django.views.i18n import set_language

from dedrel_site.server import owner, views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("language/", set_language, name="set_language"),
    path("theme/", views.set_theme, name="set_theme"),
    path("server/", owner.server, name="server"),
    path("server/address/", owner.set_address, name="set_address"),
    path("server/internet/", owner.internet, name="internet"),
    path("server/backup/", owner.backup, name="backup"),
    path("server/invite/", owner.invite_gm, name="invite_gm"),
]
