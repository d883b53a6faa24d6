"""What holds for every page."""

import re

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from tests.tournaments.pages.reading import text_of
from tournaments.models import Game


def addresses(tournament):
    game = Game.objects.filter(match__tournament=tournament).earliest("pk")
    return [
        f"/tournaments/{tournament.slug}/",
        f"/matches/{game.match_id}/",
        *(f"/games/{game.pk}/{rest}" for rest in ("", "embed/", "log.jsonl")),
    ]


def test_a_private_tournament_is_seen_only_by_its_own(client, arena):
    player = arena.player()
    versions = [arena.version(owner=player), arena.version()]
    urls = addresses(arena.finished(versions, name="Hush", is_public=False))
    for user, status in (None, 404), (arena.player().user, 404), (player.user, 200):
        if user:
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        assert [client.get(url).status_code for url in urls] == [status] * 5
        home = client.get("/").text
        assert ("Hush" in home, "/games/" in home) == (status == 200,) * 2


def test_queries_do_not_grow_with_the_tournament(client, arena):
    def count(url):
        with CaptureQueriesContext(connection) as queries:
            client.get(url)
        return len(queries)

    for entrants, games in (2, 2), (5, 4):
        tournament = arena.finished([arena.version() for _ in range(entrants)], games=games)
        assert [count(url) for url in ["/", *addresses(tournament)]] == [4, 4, 8, 4, 2, 2]


def test_pages_are_locked_down_and_revalidated(client, arena):
    for url in ["/", *addresses(arena.finished(2))]:
        response = client.get(url)
        policy, framed = response["Content-Security-Policy"], url.endswith("embed/")
        assert policy.startswith("default-src 'self';")
        assert ("frame-ancestors" in policy, "X-Frame-Options" in response) == (not framed,) * 2
        assert not re.search(r"<style| style=|<script>", response.text)
        assert response["Cache-Control"] == "private, no-cache"
        assert client.get(url, headers={"If-None-Match": response["ETag"]}).status_code == 304
        assert client.post(url).status_code == 405


def test_no_page_gives_away_coming_deals(client, arena):
    tournament = arena.started(4)
    arena.work(jobs=1)
    pages = "".join(client.get(url).text for url in addresses(tournament))
    secrets = [tournament.secret, *tournament.matches.values_list("seed", flat=True)]
    assert [secret for secret in secrets if secret in pages] == []
    arena.work()
    assert tournament.secret in client.get(addresses(tournament)[0]).text


@pytest.mark.parametrize(
    "url", ["/tournaments/none/", "/matches/1/", "/games/0/", f"/games/{10**30}/log.jsonl"]
)
def test_a_wrong_address_gets_our_page(client, db, url):
    response = client.get(url)
    assert (response.status_code, "Page not found" in text_of(response)) == (404, True)


@pytest.mark.parametrize(("code", "title"), [(403, "Not allowed"), (500, "Something went wrong")])
def test_error_pages_need_no_request_or_database(code, title):
    assert f"<h1>{title}</h1>" in render_to_string(f"{code}.html")
