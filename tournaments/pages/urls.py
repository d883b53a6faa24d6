from django.urls import path

from tournaments.pages.views import game, home, match, tournament

app_name = "pages"

urlpatterns = [
    path("", home.show, name="home"),
    path("tournaments/<slug:slug>/", tournament.show, name="tournament"),
    path("matches/<uuid:pk>/", match.show, name="match"),
    path("games/<int:pk>/", game.show, name="game"),
    path("games/<int:pk>/embed/", game.embed, name="game-embed"),
    path("games/<int:pk>/log.jsonl", game.log, name="game-log"),
]
