import html

from django.utils.html import strip_tags


def text_of(response):
    """A page's words, with single spaces."""
    return " ".join(html.unescape(strip_tags(response.text.replace("><", "> <"))).split())
