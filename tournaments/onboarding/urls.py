from django.urls import path

from tournaments.onboarding.views import first_organizer

urlpatterns = [path("<str:token>/", first_organizer, name="first-organizer")]
