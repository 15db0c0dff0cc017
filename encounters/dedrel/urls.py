from django.urls import path

from encounters.dedrel import views

urlpatterns = [
    path("fight/<slug:key>/do/<slug:name>/", views.act, name="act"),
    path("fight/<slug:key>/again/", views.again, name="attack_again"),
    path("fight/<slug:key>/ap/", views.adjust_ap, name="adjust_ap"),
]
