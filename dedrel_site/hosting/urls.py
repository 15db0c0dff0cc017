from django.urls import path

from dedrel_site.hosting import views

urlpatterns = [
    path("server/", views.server, name="server"),
    path("server/address/", views.set_address, name="set_address"),
    path("server/backup/", views.backup, name="backup"),
    path("server/invite/", views.invite_gm, name="invite_gm"),
]
