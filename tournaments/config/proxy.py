from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """Who sent a request. A proxy's word counts only if the settings say that there is one."""
    peer: str | None = request.META.get("REMOTE_ADDR") or None
    if not settings.SPIT_BEHIND_PROXY:
        return peer
    # The proxy appends what it saw; anything before that came from the client.
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2]
    try:
        return str(ip_address(forwarded.strip()))
    except ValueError:
        return peer
