from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from dedrel_site.host import storage
from dedrel_site.web.http import redirect_back


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("database unavailable\n", "text/plain", status=503)
    if storage.is_full():
        return HttpResponse("disk full\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    response = redirect_back(request)
    if (theme := request.POST.get("theme")) in ("light", "dark"):
        response.set_cookie("shirma_theme", theme, settings.SESSION_COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie("shirma_theme")
    return response


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/shirma-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    details = {
        "name": _("Shirma"),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#131318",
        "theme_color": "#131318",
        "icons": icons,
    }
    return JsonResponse(details, content_type="application/manifest+json")
