from django.urls import path

from tournaments.onboarding.views import first_organizer, new_organizer

urlpatterns = [
    path("organizer/<str:token>/", new_organizer, name="new-organizer"),
    path("<str:token>/", first_organizer, name="first-organizer"),
]
