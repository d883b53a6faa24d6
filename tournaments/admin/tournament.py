from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern

from tournaments.admin.roster import urls as roster_urls
from tournaments.models import Tournament


@admin.register(Tournament)
class TournamentAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    fields = readonly_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.managed_by(request.user)

    def get_urls(self) -> list[URLPattern]:
        return [*roster_urls.urlpatterns, *super().get_urls()]

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return False
