"""An address for every route of the site, whether or not a link leads there."""

import re
from itertools import product

from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver

from api.views.tournaments import ForOrganizers


def routes():
    """Each as `/games/<int:pk>/`, and whether it is only for a tournament's organizers."""
    for view, pattern, namespace, name in extract_views_from_urlpatterns(
        get_resolver().url_patterns
    ):
        if name or "<" in pattern:  # Otherwise it only adds a missing slash.
            is_theirs = issubclass(getattr(view, "view_class", object), ForOrganizers)
            yield simplify_regex(pattern).replace("\\", ""), is_theirs or namespace == ["admin"]


def addresses(route, values):
    """By a name that holds no id, each address that `values` make of `route`.

    `values` has, for `games/<>` and the like, what may stand there: a list, or a dict by role.
    """
    parts, choices = route.split("/"), []
    for before, part in zip(["", *parts], parts, strict=False):
        key = re.sub(r"<[^>]*>", "<>", f"{before}/{part}")
        if "<" not in part:
            choices.append([(part, part)])
            continue
        assert key in values, f"Nothing stands for {key} in {route}, so that route is not covered."
        given = values[key]
        choices.append(given.items() if isinstance(given, dict) else [(v, v) for v in given])
    for chosen in product(*choices):
        name, address = ("/".join(map(str, each)) for each in zip(*chosen, strict=True))
        yield name, address
