from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles_app.play import players
from puzzles_app.web.public_pages import public_page, render_public

from . import copies

# Made by `npm run bundle`.
WORKER = Path(__file__).with_name("worker.js")
PAPER = "#faf8f3"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    app = {
        "id": reverse("puzzles:home"),
        "name": "Tapa",
        "description": gettext("Tapa, the daily wall-building puzzle"),
        "lang": get_language(),
        "start_url": reverse("today"),
        "scope": reverse("puzzles:home"),
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {
                "src": static(f"img/app-{side}.png"),
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": use,
            }
            for side in (192, 512)
            for use in ("any", "maskable")
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    script = WORKER.read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8")


@public_page()
def fallback(request: HttpRequest) -> HttpResponse:
    return render_public(request, "offline/fallback.html")


@public_page()
def no_practice(request: HttpRequest) -> HttpResponse:
    return render_public(request, "offline/no_practice.html")


@require_safe
@never_cache
def to_fetch_ahead(request: HttpRequest) -> HttpResponse:
    return JsonResponse(copies.to_fetch_ahead(players.find(request)))
