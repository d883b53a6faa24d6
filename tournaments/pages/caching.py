"""Letting browsers keep pages, and answering 304 without rendering them."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from tournaments.web.security import View


def read_only(view: View) -> View:
    """Answer only GET and HEAD, compressed and with an ETag.

    Browsers must ask again each time, because a tournament can be made private.
    """
    revalidated = cache_control(private=True, no_cache=True)(view)
    return require_safe(gzip_page(conditional_page(revalidated)))


def unless_held(
    request: HttpRequest, facts: object, build: Callable[[], HttpResponse]
) -> HttpResponse:
    """Build the page only if the browser's copy is out of date.

    The `repr` of `facts` must change whenever anything on the page does, apart from who asks.
    """
    user = request.user
    menu = user.get_username(), user.is_staff, settings.SPIT_PLAY_CLOSED
    asked = (_release(), request.build_absolute_uri(), menu, facts)
    etag = f'W/"{sha256(repr(asked).encode()).hexdigest()[:32]}"'
    response = get_conditional_response(request, etag) or build()
    response.headers["ETag"] = etag
    return response


@cache
def _release() -> str:
    """Changes with the pages' code and templates, and is the same in every process."""
    templates = Path(settings.TEMPLATES[0]["DIRS"][0])  # type: ignore[index]
    files = sorted([*Path(__file__).parent.rglob("*.py"), *templates.rglob("*.html")])
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
