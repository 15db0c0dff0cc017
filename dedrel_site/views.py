from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from dedrel_site.http import redirect_back


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("database unavailable\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    response = redirect_back(request)
    if (theme := request.POST.get("theme")) in ("light", "dark"):
        response.set_cookie("shirma_theme", theme, settings.SESSION_COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie("shirma_theme")
    return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", status=403)
