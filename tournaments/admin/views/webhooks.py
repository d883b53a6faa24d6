"""The site's webhooks, for its managers."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournaments.admin.access import organizer_of
from tournaments.admin.views.outcome import posted
from tournaments.errors import FieldsRefused, Refused
from tournaments.models import Tournament, Webhook
from tournaments.services.people import managers
from tournaments.services.telling import webhooks
from tournaments.web import once
from tournaments.web.paging import page_of

_PER_PAGE = 50
_BUTTONS = {
    "test": (webhooks.send_test, "A test is queued."),
    "retry": (webhooks.retry, "Whatever had failed is queued again."),
    "delete": (webhooks.delete, "The webhook is deleted."),
}


class TournamentField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Tournament) -> str:
        return f"{obj} ({obj.slug})"


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Address",
        max_length=webhooks.MAX_URL,
        widget=forms.URLInput,
        help_text="The server posts to it, even inside your own network. Prefer https://.",
    )
    topics = forms.MultipleChoiceField(
        label="Tell it of",
        choices=Webhook.Topic.choices,
        widget=forms.CheckboxSelectMultiple,
        help_text="A verdict names its player and bot, even one that has entered nothing.",
    )
    tournament = TournamentField(
        Tournament.objects.only("name", "slug"),
        required=False,
        empty_label="Every tournament",
        help_text="With one, it hears only of that one and its players, even if it is private.",
    )
    includes_private = forms.BooleanField(
        label="With every tournament, include private and hidden results", required=False
    )
    is_on = forms.BooleanField(label="Switched on", required=False)


def show_all(request: HttpRequest) -> HttpResponse:
    _require_manager(request)
    troubled = Count("deliveries", filter=Q(deliveries__error__gt=""))
    listed = Webhook.objects.select_related("tournament").annotate(troubled=troubled).order_by("pk")
    new = Webhook(topics=[Webhook.Topic.ROUNDS, Webhook.Topic.RESULTS])
    return _form_page(request, new, "webhooks", title="Webhooks", webhooks=listed)


def show(request: HttpRequest, number: int) -> HttpResponse:
    _require_manager(request)
    if (webhook := Webhook.objects.filter(pk=number).first()) is None:
        messages.warning(request, "That webhook was deleted.")
        return redirect("admin:webhooks")
    if button := _BUTTONS.get(request.POST.get("do", "")):
        step, done = button
        try:
            step(webhook, actor=organizer_of(request))
            messages.success(request, done)
        except Refused as refusal:
            messages.error(request, refusal.message)
        return redirect("admin:webhook", number) if webhook.pk else redirect("admin:webhooks")
    page = page_of(request, webhook.deliveries.with_is_held().troubled_first(), _PER_PAGE)
    return _form_page(request, webhook, "webhook", title=str(webhook), page=page)


def _form_page(request: HttpRequest, webhook: Webhook, template: str, **more: Any) -> HttpResponse:
    stored = {name: getattr(webhook, name) for name in WebhookForm.base_fields}
    form = WebhookForm(posted(request), initial=stored, label_suffix="")
    if form.is_valid():
        try:
            webhooks.save(webhook, actor=organizer_of(request), **form.cleaned_data)
        except FieldsRefused as refused:
            for field, refusal in refused.refusals.items():
                form.add_error(field, refusal.message)
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, "The webhook is saved.")
            return redirect("admin:webhook", webhook.pk)
    context = admin.site.each_context(request) | {"form": form, "webhook": webhook, **more}
    return once.refusal(render(request, f"admin/telling/{template}.html", context))


def _require_manager(request: HttpRequest) -> None:
    if not managers.is_manager(request.user):
        raise PermissionDenied("Only the site's manager can set up webhooks.")
