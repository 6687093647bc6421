"""The sponsor slot: who has it today, and their image."""

import re
from datetime import date

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from puzzles_app import days

from .models import Sponsor

# No SVG: opened on its own, one could run scripts as this site.
SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"RIFF....WEBP",
}


def image_type(image: bytes) -> str | None:
    return next((kind for kind, start in SIGNATURES.items() if re.match(start, image, re.DOTALL)), None)


def on(day: date) -> Sponsor | None:
    """Of those whose dates cover the day, the one that began last."""
    running = Sponsor.objects.filter(Q(last_day=None) | Q(last_day__gte=day), first_day__lte=day)
    return running.defer("image").order_by("first_day", "pk").last()


@require_safe
def image(request: HttpRequest, digest: str) -> HttpResponse:
    sponsor = Sponsor.objects.filter(image_digest=digest).order_by("first_day").first()
    has_begun = sponsor is not None and sponsor.first_day <= days.latest()
    if sponsor is None or not (has_begun or request.user.has_perm("tapa_site.change_sponsor")):
        raise Http404
    response = HttpResponse(bytes(sponsor.image), image_type(bytes(sponsor.image)))
    if has_begun:
        patch_cache_control(response, public=True, max_age=365 * 24 * 3600, immutable=True)
    return response
