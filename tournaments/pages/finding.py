from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.models import Tournament


def visible_tournament(request: HttpRequest, slug: str) -> Tournament:
    """To an outsider, a private tournament is one that doesn't exist."""
    return get_object_or_404(Tournament.objects.visible_to(request.user), slug=slug)
