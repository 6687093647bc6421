"""The sponsor slot: who has it today, and their image."""

import re
from datetime import date
from io import BytesIO

from django.core.exceptions import ValidationError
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
# A small file can unpack to gigabytes of pixels.
LONGEST_SIDE = 4000
TOO_MANY_PIXELS = f"This image is more than {LONGEST_SIDE} pixels wide or high. Scale it down."


def image_type(image: bytes) -> str | None:
    return next((kind for kind, start in SIGNATURES.items() if re.match(start, image, re.DOTALL)), None)


def check_image(image: bytes) -> None:
    """Raises ValidationError unless a browser can show all of it."""
    # Imported here, as it would slow every start.
    from PIL import Image

    if not (kind := image_type(image)):
        raise ValidationError("This is not a PNG, JPEG or WebP image.")
    formats = [kind.removeprefix("image/").upper()]
    try:
        with Image.open(BytesIO(image), formats=formats) as picture:
            if max(picture.size) > LONGEST_SIDE:
                raise Image.DecompressionBombError
            picture.verify()
        # That checks a PNG's chunks but decodes nothing, and leaves the image unusable.
        with Image.open(BytesIO(image), formats=formats) as picture:
            picture.load()
    except Image.DecompressionBombError:
        raise ValidationError(TOO_MANY_PIXELS) from None
    except Exception:  # Pillow has no one error for a bad file
        raise ValidationError("This image is cut off or damaged. Save or download it again.") from None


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
