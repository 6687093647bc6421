from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, object]:
    """What the host has set up, for any page."""
    return {"has_mail": settings.TAPA_HAS_MAIL, "contact": settings.TAPA_CONTACT}
