"""The routes under tournaments/<slug>/ that only its organizers reach."""

from django.urls import URLPattern, path, re_path

from api.views.organizing import (
    emails,
    following,
    line_up,
    overview,
    roster,
    roster_import,
    rulings,
    steps,
    uploads,
)
from api.views.tournaments import ForOrganizers
from tournaments.services.organizing.exports import WRITERS

_ROUTES: list[tuple[str, type[ForOrganizers], str]] = [
    ("overview/", overview.Overview, "overview"),
    ("open/", steps.Open, "open"),
    ("close/", steps.Close, "close"),
    ("freeze/", steps.Freeze, "freeze"),
    ("start/", steps.Start, "start"),
    ("pause/", steps.Pause, "pause"),
    ("resume/", steps.Resume, "resume"),
    ("next-round/", steps.NextRound, "next-round"),
    ("retry/", steps.Retry, "retry"),
    ("finish/", steps.Finish, "finish"),
    ("hold/", steps.Hold, "hold"),
    ("reveal/", steps.Reveal, "reveal"),
    ("copy/", following.Copy, "copy"),
    ("final/", following.Final, "final"),
    ("next-season/", following.NextSeason, "next-season"),
    ("cancel/", rulings.Cancel, "cancel"),
    ("entries/<int:number>/withdraw/", rulings.Withdraw, "withdraw"),
    ("entries/<int:number>/disqualify/", rulings.Disqualify, "disqualify"),
    ("matches/<slug:key>/overrule/", rulings.Overrule, "overrule"),
    ("baselines/", line_up.BaselineList, "baselines"),
    ("baselines/<int:number>/", line_up.BaselineDetail, "baseline"),
    ("seeds/", line_up.Seeds, "seeds"),
    ("copies/", line_up.Copies, "copies"),
    ("uploads/", uploads.Uploads, "uploads"),
    ("roster/", roster.PlayerList, "roster"),
    ("roster/import/", roster_import.RosterImport, "roster-import"),
    ("roster/links/", roster.Links, "roster-links"),
    ("roster/<int:id>/", roster.PlayerDetail, "roster-player"),
    ("roster/<int:id>/link/", roster.Link, "roster-link"),
    ("roster/<int:id>/erase/", roster.Erase, "roster-erase"),
    ("roster/<int:id>/extension/", roster.Extension, "roster-extension"),
    ("emails/", emails.EmailList, "emails"),
    ("emails/invitations/", emails.Invitations, "email-invitations"),
    ("emails/results/", emails.Results, "email-results"),
    ("emails/retry/", emails.Retry, "email-retry"),
]
_EXTENSION = rf"\.(?P<extension>{'|'.join(WRITERS)})$"

urlpatterns: list[URLPattern] = [
    *(path(tail, view.as_view(), name=name) for tail, view, name in _ROUTES),
    re_path(f"^standings{_EXTENSION}", overview.StandingsFile.as_view(), name="standings-file"),
    re_path(f"^results{_EXTENSION}", overview.ResultsFile.as_view(), name="results-file"),
]
