from django.urls import path

from tournaments.pages.play import views

urlpatterns = [
    path("", views.lobby, name="play"),
    path("games/", views.start, name="play-games"),
    path("<uuid:pk>/", views.table, name="play-game"),
    path("<uuid:pk>/act/", views.act, name="play-act"),
    path("<uuid:pk>/replay/", views.replay, name="play-replay"),
    path("<uuid:pk>/log/", views.log, name="play-log"),
]
