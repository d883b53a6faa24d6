from django.conf import settings
from django.http import HttpRequest


def play_enabled(request: HttpRequest) -> dict[str, bool]:
    """For every template, since every page's menu has the link."""
    return {"play_enabled": not settings.SPIT_PLAY_CLOSED}
