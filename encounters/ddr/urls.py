from django.urls import path

from encounters.ddr import views

urlpatterns = [
    path("fight/<slug:key>/shoot/<slug:weapon>/", views.shoot, name="shoot"),
    path("chapter-end/", views.end_chapter, name="end_chapter"),
    path("restore-point/", views.restore_point, name="restore_point"),
]
