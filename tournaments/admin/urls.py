"""The routes under /admin/tournaments/tournament/. Their names are in the `admin` namespace."""

from django.contrib import admin
from django.urls import URLPattern, path

from tournaments.admin.access import View, managed_view
from tournaments.admin.roster import urls as roster
from tournaments.admin.views import (
    announcements,
    baselines,
    colleagues,
    downloads,
    emails,
    entries,
    grades,
    holding,
    housekeeping,
    ladders,
    matches,
    overview,
    rulings,
    steps,
    webhooks,
)


def _route(tail: str, view: View, name: str) -> URLPattern:
    return path(f"<int:pk>/{tail}", managed_view(view), name=f"tournament_{name}")


urlpatterns = [
    path("invite-organizer/", admin.site.admin_view(colleagues.invite), name="invite_organizer"),
    path("emails/", admin.site.admin_view(emails.show_all), name="emails"),
    path("webhooks/", admin.site.admin_view(webhooks.show_all), name="webhooks"),
    path("webhooks/<int:number>/", admin.site.admin_view(webhooks.show), name="webhook"),
    _route("", overview.show, "overview"),
    _route("open/", steps.open_entries, "open"),
    _route("close/", steps.close_entries, "close"),
    _route("freeze/", steps.freeze, "freeze"),
    _route("start/", steps.start, "start"),
    _route("pause/", steps.pause, "pause"),
    _route("resume/", steps.resume, "resume"),
    _route("rounds/<int:after>/next/", steps.next_round, "next_round"),
    _route("retry/", steps.retry, "retry"),
    _route("cancel/", rulings.cancel, "cancel"),
    _route("copy/", housekeeping.copy, "copy"),
    _route("hold/", holding.hold, "hold"),
    _route("reveal/", holding.reveal, "reveal"),
    _route("hide/", housekeeping.hide, "hide"),
    _route("show/", housekeeping.show, "show"),
    _route("examples/", entries.enter_examples, "examples"),
    _route("bosses/", baselines.add_examples, "bosses"),
    _route("bosses/upload/", baselines.upload, "upload_boss"),
    _route("entries/<int:number>/pass-mark/", baselines.set_pass_mark, "pass_mark"),
    _route("end-season/", ladders.end_season, "end_season"),
    _route("final/", ladders.make_final, "final"),
    _route("next-season/", ladders.next_season, "next_season"),
    _route("seeds/", entries.save_seeds, "seeds"),
    _route("entries/<int:number>/", entries.show, "entry"),
    _route("entries/<int:number>/source/", downloads.source, "source"),
    _route("entries/<int:number>/withdraw/", rulings.withdraw, "withdraw"),
    _route("entries/<int:number>/disqualify/", rulings.disqualify, "disqualify"),
    _route("announcements/", announcements.show, "announcements"),
    _route("announcements/<int:number>/", announcements.edit, "announcement"),
    _route("announcements/<int:number>/delete/", announcements.delete, "announcement_delete"),
    _route("emails/", emails.show, "emails"),
    _route("emails/invitations/", emails.invite, "email_invitations"),
    _route("emails/invitations/<int:number>/", emails.invite_one, "email_invitation"),
    _route("emails/results/", emails.send_results, "email_results"),
    _route("emails/choice/", emails.choose, "email_choice"),
    _route("emails/retry/", emails.retry, "email_retry"),
    _route("matches/", matches.search, "matches"),
    _route("matches/<slug:key>/overrule/", rulings.overrule, "overrule"),
    _route("gradebook/", grades.show, "gradebook"),
    _route("gradebook.<slug:extension>", grades.download, "gradebook_file"),
    _route("gradebook/copies/", grades.show_copies, "copies"),
    _route("export/<slug:table>.<slug:extension>", downloads.export, "export"),
    *roster.urlpatterns,
]
