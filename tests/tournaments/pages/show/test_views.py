"""Who gets what from the show's routes."""

from datetime import timedelta
from random import Random

import pytest
import segno
from django.utils import timezone

from tests.support.ladders import SMALL
from tests.tournaments.pages.everything import sign_in
from tests.tournaments.pages.show.watching import chapter, play_out, whole
from tournaments.services.organizing import erasure, holding, ladders, lifecycle, participation


def test_held_results_are_only_in_an_organizers_show(client, arena):
    organizer, ada = arena.organizer(), arena.player()
    field = [arena.version("mine", owner=ada), arena.version("other")]
    tournament = arena.started(field, owner=organizer, results_held=True)

    def seen():
        answers = [client.get(f"/tournaments/cup/show/{number}/") for number in range(3)]
        return [(answer.text, answer["ETag"]) for answer in answers]

    sign_in(client, ada.user)
    before = seen()
    play_out(tournament, Random(1))
    assert seen() == before
    assert "held back" in chapter(client, tournament, 2).told("notice")
    sign_in(client, organizer)
    assert "Reveal to everyone" in whole(client, tournament)[-1].told("podium")


def test_a_ladder_counts_down_to_its_end_and_shows_no_rating_while_held(client, arena):
    ends = timezone.now() + timedelta(hours=1)
    ladder = arena.started(2, results_held=True, ends_at=ends, **SMALL)
    before = chapter(client, ladder, 0)
    arena.work()
    assert chapter(client, ladder, 0) == before
    holding.release(ladder)
    after = chapter(client, ladder, 0)
    assert f"{ladder.entries.first().rating:.0f} ±" in after.told("ladder")
    assert all(f'countdown datetime="{ends.isoformat()}"' in each.html for each in (before, after))


@pytest.mark.slow
def test_a_finished_ladder_ends_with_its_table_and_the_podium(client, arena):
    ladder = arena.started(2, **SMALL)
    ladders.end_season(ladder)
    arena.work()
    opening, ending = whole(client, ladder)
    assert (opening.kinds, ending.kinds) == (["opening"], ["ladder", "podium"])
    assert ladder.entries.first().name in ending.told("podium")
    assert "Scan" not in ending.html


def test_only_its_organizer_reveals_them_and_not_from_an_old_page(client, arena):
    organizer, url = arena.organizer(), "/tournaments/cup/show/release/"
    tournament = arena.started(2, owner=organizer, results_held=True)
    assert client.post(url, {"seen": 0}).status_code == 404
    sign_in(client, arena.organizer())
    assert client.post(url, {"seen": 0}).status_code == 404
    sign_in(client, organizer)
    assert (client.get(url).status_code, client.post(url, {"seen": ""}).status_code) == (405, 400)
    assert [client.post(url, {"seen": 0}).status_code for _ in range(2)] == [204, 204]
    holding.hold(tournament)
    assert client.post(url, {"seen": 0}).status_code == 409
    tournament.refresh_from_db()
    assert (tournament.results_held, tournament.releases) == (True, 1)


def test_where_results_are_private_a_player_watches_only_their_own(client, arena):
    organizer, ada = arena.organizer(), arena.player()
    field = [arena.version("secretive"), arena.version("mine", owner=ada)]
    gauntlet = arena.started(field, format="gauntlet", own_results_only=True, owner=organizer)
    play_out(gauntlet, Random(1))
    for number in range(4):
        assert chapter(client, gauntlet, number).kinds == ["notice"]
    sign_in(client, ada.user)
    chapters = whole(client, gauntlet)
    assert [each.kinds for each in chapters[1:]] == [["versus", "race"]] * 2 + [["notice"]]
    assert not [each for each in chapters if "secretive" in each.html]
    sign_in(client, organizer)
    opening, *_, podium = whole(client, gauntlet)
    assert "this show has everyone's" in opening.told("opening")
    assert "secretive" in podium.told("podium")


def test_a_private_show_is_for_its_members_and_forgets_an_erased_one(client, arena):
    ada, bob = arena.player("adalovelace"), arena.player()
    field = [arena.version(owner=ada), arena.version(owner=bob)]
    tournament = arena.finished(field, is_public=False)
    urls = ["/tournaments/cup/show/", "/tournaments/cup/show/1/"]
    assert [client.get(url).status_code for url in urls] == [404, 404]
    sign_in(client, bob.user)
    assert all("adalovelace" in each.html for each in whole(client, tournament))
    erasure.erase(ada.user)
    for each in whole(client, tournament):
        assert ("adalovelace" in each.html, "former player" in each.html) == (False, True)


@pytest.mark.parametrize("site", ["", "https://arena.example.org"])
def test_the_lobby_has_the_way_in_while_entries_are_open(client, arena, settings, site):
    settings.SPIT_SITE_URL = site
    closes = timezone.now() + timedelta(hours=1)
    tournament, ada = arena.open(2, closes_at=closes, results_held=True), arena.player("ada")
    participation.enter(ada.user, tournament, arena.version("newest", owner=ada))
    lobby = chapter(client, tournament, 0)
    code = segno.make_qr(f"{site or 'http://testserver'}/tournaments/cup/enter/", error="m")
    assert code.svg_inline().rpartition(" d=")[2] in lobby.html
    assert "Entries close in Entered 3 newest ada" in lobby.told("lobby")
    assert closes.isoformat() in lobby.html
    lifecycle.close_entries(tournament)
    assert "Scan" not in chapter(client, tournament, 0).told("lobby")


def test_the_page_links_to_a_screen_that_names_no_winner(client, arena):
    winner = arena.finished(2).entries.winners().get()
    assert 'href="/tournaments/cup/show/"' in client.get("/tournaments/cup/").text
    screen = client.get("/tournaments/cup/show/").text
    assert ("It has finished." in screen, winner.name in screen) == (True, False)


def test_the_routes_are_locked_down_and_a_poll_costs_no_download(client, arena):
    arena.open(2)
    for url in "/tournaments/cup/show/", "/tournaments/cup/show/0/":
        answer = client.get(url)
        assert answer["Content-Security-Policy"].startswith("default-src 'self';")
        assert answer["Cache-Control"] == "private, no-cache"
        assert client.get(url, headers={"If-None-Match": answer["ETag"]}).status_code == 304
    assert client.get(f"/tournaments/cup/show/{10**30}/").status_code == 404
