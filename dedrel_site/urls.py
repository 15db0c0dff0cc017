from django.urls import include, path
from django.views.i18n import set_language

from dedrel_site import views
from dedrel_site.jobs.views import progress

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("progress/", progress, name="progress"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("language/", set_language, name="set_language"),
    path("theme/", views.set_theme, name="set_theme"),
    path("", include("dedrel_site.accounts.urls")),
    path("", include("dedrel_site.campaigns.urls")),
    path("", include("dedrel_site.hosting.urls")),
    path("", include("dedrel_site.live.urls")),
    path("", include("characters.urls")),
    path("", include("encounters.urls")),
]
