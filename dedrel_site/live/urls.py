from django.urls import path

from dedrel_site.live import views

urlpatterns = [path("c/<slug:campaign>/stream/", views.stream, name="stream")]
