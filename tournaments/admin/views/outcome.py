"""Calling a service, and telling the organizer how that went."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from tournaments.admin.access import organizer_of, render_page
from tournaments.errors import Refused
from tournaments.models import Tournament

#: What a second click meets. It is news, and no error.
_ALREADY_DONE = {
    *("already_started", "already_paired", "already_out", "entries_closed", "entries_frozen"),
    *("not_paused", "not_running", "no_such_entry", "tournament_over"),
    *("hold_changed", "match_void", "round_in_play", "same_result"),
}


class Preview(NamedTuple):
    """What one answer to a question would do, as things stand."""

    title: str
    effects: list[str]


class Question(NamedTuple):
    title: str
    #: What will happen, a sentence or two each.
    effects: list[str]
    button: str
    done: str
    is_ruling: bool = False
    previews: Sequence[Preview] = ()


def to_overview(tournament: Tournament) -> HttpResponse:
    return redirect("admin:tournament_overview", tournament.pk)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def attempt(
    request: HttpRequest, tournament: Tournament, step: Callable[..., object], done: str
) -> HttpResponse:
    """Call `step` with the organizer as its `actor`."""
    try:
        step(actor=organizer_of(request))
    except Refused as refusal:
        return refused(request, tournament, refusal)
    messages.success(request, done)
    return to_overview(tournament)


def refused(request: HttpRequest, tournament: Tournament, refusal: Refused) -> HttpResponse:
    level = messages.WARNING if refusal.code in _ALREADY_DONE else messages.ERROR
    messages.add_message(request, level, str(refusal))
    return to_overview(tournament)


def confirm(
    request: HttpRequest,
    tournament: Tournament,
    question: Question,
    form: BaseForm,
    step: Callable[..., Any],
) -> HttpResponse:
    """Ask first, then call `step` with `actor` and the form's fields. A refusal keeps them."""
    if form.is_valid():
        try:
            step(actor=organizer_of(request), **form.cleaned_data)
        except Refused as refusal:
            if refusal.code in _ALREADY_DONE:
                return refused(request, tournament, refusal)
            form.add_error(None, str(refusal))
        else:
            messages.success(request, question.done)
            return to_overview(tournament)
    template = "admin/tournaments/tournament/confirm.html"
    return render_page(request, tournament, template, question.title, question=question, form=form)
