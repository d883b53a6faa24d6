from django.urls import include, path, re_path

from tournaments.pages.editor import views as editor
from tournaments.pages.views import (
    game,
    home,
    how_to_play,
    leaderboard,
    manual,
    match,
    profiles,
    tournament,
)

app_name = "pages"

urlpatterns = [
    path("", home.show, name="home"),
    path("how-to-play/", how_to_play.show, name="how-to-play"),
    path("docs/", manual.show, name="manual"),
    path("docs/<slug:name>/", manual.show, name="manual"),
    path("docs/images/<slug:name>.png", manual.image, name="manual-image"),
    path("starters/<str:filename>", manual.starter, name="starter"),
    path("play/", include("tournaments.pages.play.urls")),
    path("leaderboard/", leaderboard.show, name="leaderboard"),
    path("tournaments/", home.tournaments, name="tournaments"),
    path("tournaments/<slug:slug>/", tournament.show, name="tournament"),
    path("tournaments/<slug:slug>/receipt.json", tournament.receipt, name="tournament-receipt"),
    path("tournaments/<slug:slug>/entries/<int:number>/", tournament.entry, name="entry"),
    path("tournaments/<slug:slug>/show/", include("tournaments.pages.show.urls")),
    path("matches/<uuid:pk>/", match.show, name="match"),
    path("games/<int:pk>/", game.show, name="game"),
    path("games/<int:pk>/embed/", game.embed, name="game-embed"),
    path("games/<int:pk>/log.jsonl", game.log, name="game-log"),
    path("bots/", profiles.bots, name="bots"),
    path("bots/<int:pk>/", profiles.bot, name="bot"),
    path("players/", profiles.players, name="players"),
    # PostgreSQL can't be asked about a NUL.
    re_path(r"^players/(?P<username>[^\x00]+)/$", profiles.player, name="player"),
    path("account/editor/", editor.resume, name="editor-resume"),
    path("account/editor/starter/", editor.edit, name="editor"),
    path("account/editor/<uuid:uid>/", editor.edit, name="editor"),
    path("", include("tournaments.pages.account.urls")),
]
