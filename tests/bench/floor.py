"""The least that any Django app could do: a signed-in, CSRF-checked POST that inserts a row."""

from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.urls import include, path

from dedrel_site.campaigns.writing import write_lock


class Scratch(models.Model):
    text = models.TextField()

    class Meta:
        app_label = "bench"

    def __str__(self):
        return self.text


@login_required
def insert(request):
    # Without the lock SQLite's writers would sleep, and flatter the ratios.
    with write_lock():
        row = Scratch.objects.create(text=request.POST["comment"])
    return HttpResponse(f"Row {row.pk}") if "reply" in request.GET else HttpResponse(status=204)


def page(request):
    field = '<input type="hidden" name="{}" value="{}">'.format
    fields = field("comment", "floor") + field("csrfmiddlewaretoken", get_token(request))
    return HttpResponse(f"<!DOCTYPE html><form>{fields}<button>Send</button></form><p>No row</p>")


urlpatterns = [
    path("floor/", insert),
    path("floor/page/", page),
    path("", include("dedrel_site.urls")),
]
