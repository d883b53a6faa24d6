from django.contrib import admin
from django.urls import include, path

from tournaments.health import healthz

admin.site.site_header = admin.site.site_title = "Spit Arena"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("setup/", include("tournaments.onboarding.urls")),
    path("", include("tournaments.pages.urls")),
]
