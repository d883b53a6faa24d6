from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.pages import security
from tournaments.pages.caching import read_only
from tournaments.pages.replay.pictures import pictures


@security.page
@read_only
def show(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/how_to_play.html", {"pictures": pictures()})
