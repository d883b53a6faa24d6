from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from tournaments.pages.security import View


def read_only(view: View) -> View:
    """Answer only GET and HEAD, compressed and with an ETag.

    Browsers must ask again each time, because a tournament can be made private.
    """
    revalidated = cache_control(private=True, no_cache=True)(view)
    return require_safe(gzip_page(conditional_page(revalidated)))
