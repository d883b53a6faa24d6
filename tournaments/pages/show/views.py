from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from tournaments.errors import Refused
from tournaments.models import Tournament
from tournaments.pages import previews
from tournaments.pages.caching import read_only
from tournaments.pages.finding import visible_tournament
from tournaments.pages.show import programme
from tournaments.services.organizing import holding
from tournaments.web import security


@security.page
@read_only
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    """The frame and the controls. Not even its link preview has a result."""
    tournament = visible_tournament(request, slug)
    bots = tournament.entries.filter(is_baseline=False).count()
    context = {
        "tournament": tournament,
        "organizes": Tournament.objects.managed_by(request.user).contains(tournament),
        "link_preview": previews.of_tournament(tournament, bots),
    }
    return render(request, "show/screen.html", context)


@security.page
@read_only
def chapter(request: HttpRequest, slug: str, number: str) -> HttpResponse:
    tournament = visible_tournament(request, slug)
    context = {
        "tournament": tournament,
        "chapter": programme.chapter(request, tournament, int(number)),
        "may_release": tournament.results_held and not tournament.holds_results_from(request.user),
    }
    return render(request, "show/chapter.html", context)


@security.page
@require_POST
def release(request: HttpRequest, slug: str) -> HttpResponse:
    """For the script, which shows a refusal's text without leaving the full screen."""
    tournament = get_object_or_404(Tournament.objects.managed_by(request.user), slug=slug)
    assert request.user.is_authenticated
    try:
        holding.release(tournament, seen=int(request.POST["seen"]), actor=request.user)
    except (KeyError, ValueError):
        return HttpResponseBadRequest("Reload the page, and ask again.", content_type="text/plain")
    except Refused as refusal:
        return HttpResponse(str(refusal), status=409, content_type="text/plain")
    return HttpResponse(status=204)
