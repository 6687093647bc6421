"""Which network address a request came from, for the limits."""

import logging
import re
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

from puzzles_app.web import limits

logger = logging.getLogger(__name__)

WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if match := WITH_PORT.fullmatch(text):
        text = match[1] or match[2] or ""
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@lru_cache(maxsize=4096)
def _group(peer: str, forwarded: str) -> str:
    address = _parse(forwarded) or _parse(peer)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))  # one household holds all of that
    return str(address or peer)


@cache
def _report_unheeded_header() -> None:
    logger.warning(
        "X-Forwarded-For is ignored. If a proxy in front of the site sets it, set TAPA_PROXIES=1, "
        "or all visitors share the limits of one address."
    )


def apply(request: HttpRequest) -> None:
    """A request that went round some of the proxies is counted under the address that it came from."""
    proxies, header = settings.TAPA_PROXIES, request.META.get("HTTP_X_FORWARDED_FOR", "")
    if header and not proxies:
        _report_unheeded_header()
    hops = header.split(",")
    forwarded = hops[-proxies][:100] if 0 < proxies <= len(hops) else ""
    request.META[limits.ADDRESS] = _group(request.META.get("REMOTE_ADDR", ""), forwarded)
