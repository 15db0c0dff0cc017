from django.urls import include, path

from characters import views

characters = [
    path("new/", views.create, name="new_character"),
    path("<slug:key>/edit/", views.edit, name="edit_character"),
    path("<slug:key>/archive/", views.archive, name="archive_character"),
]

urlpatterns = [path("c/<slug:campaign>/characters/", include(characters))]
