"""Holding a tournament's results back, and revealing them."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from tournaments.admin.views.outcome import Question, confirm, posted, to_overview
from tournaments.models import Tournament
from tournaments.services.organizing import holding


class _SeenForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)


def hold(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    effects = [
        "Until you reveal them, only this tournament's organizers see its matches, games, "
        "standings and archive. Its players don't see their own results either.",
        "It feeds none of the site's ratings meanwhile, and emails and webhooks with results wait.",
    ]
    if tournament.started_at:
        effects.append("Play has begun, so people may have seen the results so far.")
    question = Question(
        "Hold the results back?", effects, "Hold them back", "The results are held back."
    )
    return _ask(request, tournament, question, holding.hold, is_done=tournament.results_held)


def reveal(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    effects = [
        "The results so far appear at once on its pages and in the API, and any later ones as "
        "they come.",
        "Emails and webhooks that have waited are sent.",
    ]
    question = Question(
        "Reveal the results?", effects, "Reveal them", "The results are no longer held back."
    )
    return _ask(request, tournament, question, holding.release, is_done=not tournament.results_held)


def _ask(
    request: HttpRequest,
    tournament: Tournament,
    question: Question,
    step: Callable[..., None],
    is_done: bool,
) -> HttpResponse:
    if is_done:
        messages.success(request, question.done)
        return to_overview(tournament)
    form = _SeenForm(posted(request), initial={"seen": tournament.releases})
    return confirm(request, tournament, question, form, partial(step, tournament))
