"""A ladder's ranking. Its lists are empty in other formats, before the start, and if held back."""

from django.db.models import prefetch_related_objects
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from api.serializers import ladders as forms
from api.views.tournaments import InTournament
from tournaments.errors import Refused
from tournaments.models import Entry, Stint
from tournaments.web.ladder import ranking, record


class _OnLadder(InTournament):
    def field(self) -> list[Entry]:
        return list(self.entries)

    def rows(self) -> list[ranking.Row]:
        ladder, minutes = self.tournament, self.read_query(forms.SpanSerializer)["minutes"]
        if self.is_held or not ladder.has_season:
            return []
        return ranking.rows_of(self.field(), ranking.standings_before(ladder, minutes))

    def stints(self, number: int) -> list[Stint]:
        entry = get_object_or_404(self.entries, number=number)
        return [] if self.is_held else record.stints_of(entry)


class Ranking(_OnLadder):
    own_filters = ("minutes",)

    @extend_schema(parameters=[forms.SpanSerializer], responses=forms.RungSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """A ladder's entries, best first. It is empty before the start, and in other formats."""
        return self.answer_page(forms.RungSerializer, self.rows())


class Rank(_OnLadder):
    @extend_schema(parameters=[forms.SpanSerializer], responses=forms.RungSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """One entry's line of a ladder's ranking."""
        if row := next((row for row in self.rows() if row.entry.number == number), None):
            return self.answer(forms.RungSerializer, row)
        if self.is_held:
            raise Refused(
                "results_held", "The ranking is held back until the organizers reveal it."
            )
        raise Http404


class Versions(_OnLadder):
    @extend_schema(responses=forms.StintSerializer(many=True))
    def get(self, request: Request, slug: str, number: int) -> Response:
        """Each version that an entry has had on a ladder, oldest first, with its chart."""
        page = self.page_of(list(enumerate(self.stints(number), 1)))
        prefetch_related_objects([stint for _, stint in page], "points")
        for position, stint in page:
            rung = ranking.rung_of(stint)
            rating, margin = (rung.rating / 10, rung.margin / 10) if rung else (None, None)
            vars(stint).update(number=position, rating=rating, rating_margin=margin)
        shown = self.show_each(forms.StintSerializer, [stint for _, stint in page])
        return self.get_paginated_response(shown)


class Rivals(_OnLadder):
    own_filters = ("stint",)

    @extend_schema(
        parameters=[forms.StintChoiceSerializer], responses=forms.RivalSerializer(many=True)
    )
    def get(self, request: Request, slug: str, number: int) -> Response:
        """One version's record on a ladder against each entry that it met, best rival first."""
        stints = self.stints(number)
        position = self.read_query(forms.StintChoiceSerializer).get("stint", len(stints))
        if position > len(stints):
            raise ValidationError({"stint": f"This entry has had only {len(stints):,}."})
        tallies = record.against_rivals(stints[position - 1]) if stints else {}
        met = [entry for entry in self.field() if entry.pk in tallies]
        lines = [{"rival": entry, **tallies[entry.pk]._asdict()} for entry in met]
        return self.answer_page(forms.RivalSerializer, lines)
