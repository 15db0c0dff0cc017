from django.urls import include, path

from dedrel_site.jobs.views import progress

urlpatterns = [
    # Routes are tried in order, and those of play are the busiest.
    path("", include("encounters.urls")),
    path("progress/", progress, name="progress"),
    path("", include("dedrel_site.accounts.urls")),
    path("", include("dedrel_site.campaigns.urls")),
    path("", include("dedrel_site.server.urls")),
    path("", include("dedrel_site.files.urls")),
    path("", include("dedrel_site.live.urls")),
    path("", include("dedrel_site.notebook.urls")),
    path("", include("characters.urls")),
]
