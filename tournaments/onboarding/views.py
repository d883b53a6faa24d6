from django.contrib import admin
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from tournaments.errors import Refused
from tournaments.onboarding import link
from tournaments.services.accounts import create_organizer


@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def first_organizer(request: HttpRequest, token: str) -> HttpResponse:
    with link.lock():
        if not link.is_open(token):
            return _page(request, form=None, status=404)
        if request.method != "POST":
            return _page(request, UserCreationForm())
        return _sign_up(request, UserCreationForm(request.POST))


def _sign_up(request: HttpRequest, form: BaseForm) -> HttpResponse:
    if not form.is_valid():
        return _page(request, form)
    try:
        organizer = create_organizer(form.cleaned_data["username"], form.cleaned_data["password1"])
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return _page(request, form)
    link.spend()
    login(request, organizer, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("admin:index")


def _page(request: HttpRequest, form: BaseForm | None, status: int = 200) -> HttpResponse:
    title = "Create the first organizer" if form else "This link doesn't work"
    context = admin.site.each_context(request) | {"title": title, "form": form}
    return render(request, "onboarding/first_organizer.html", context, status=status)
