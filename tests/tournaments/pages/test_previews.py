from html.parser import HTMLParser

import pytest
from django.test import Client

from tests.tournaments.pages.everything import sign_in
from tournaments.pages.previews import PRIVATE
from tournaments.services.organizing import control, holding, lifecycle

AWKWARD = '"><script>x</script> & co'


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = {}
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        if tag == "meta" and "content" in (attrs := dict(attrs)):
            self.found[attrs.get("property") or attrs["name"]] = attrs["content"]


def preview(client, path):
    tags = Tags(client.get(path).text).found
    assert tags["description"] == tags["og:description"]
    return tags["og:title"], tags["description"]


@pytest.fixture
def cup(arena):
    return arena.finished(2, name=AWKWARD, slug="cup", owner=arena.organizer())


def paths(cup):
    match = cup.matches.get()
    return "/tournaments/cup/", f"/matches/{match.pk}/", f"/games/{match.games.get(number=1).pk}/"


def test_a_tournament_a_match_and_a_game_each_have_a_title_and_a_summary(cup, client):
    match = cup.matches.get()
    control.overrule(match, match.entries[1 - match.winner], cup.owner, "Why not")
    winner, pair = match.entries[1 - match.winner].label, "tallest-pile 1 vs random 2"
    of_cup, of_match, of_game = (preview(client, path) for path in paths(cup))
    assert of_cup == (AWKWARD, f"Single elimination, 2 bots. Won by {winner}.")
    assert of_match == (pair, f"{AWKWARD}, Final. {winner} won (overruled).")
    assert (of_game[0], "won" in of_game[1]) == (f"{pair}, game 1", False)


def test_a_description_becomes_one_short_line_of_text(arena, client):
    arena.open(
        1, description=f"# Big\n\n**Bring** [a bot](https://example.org) {AWKWARD} {'w' * 300}"
    )
    _, summary = preview(client, "/tournaments/cup/")
    assert summary.startswith(
        f"Single elimination, 1 bot. Entries are open. Big Bring a bot {AWKWARD}"
    )
    assert (len(summary), summary[-1]) == (200, "…")


def test_not_even_an_organizers_copy_tells_what_is_held_back_or_private(cup, client):
    sign_in(client, cup.owner)
    tags = {path: client.get(path)["ETag"] for path in paths(cup)}
    holding.hold(cup)
    held = "The results are held back for now."
    assert [preview(client, path) for path in paths(cup)] == [
        (AWKWARD, f"Single elimination, 2 bots. It has finished. {held}"),
        (f"A match in {AWKWARD}", held),
        (f"A game in {AWKWARD}", held),
    ]
    assert [path for path in tags if client.get(path)["ETag"] == tags[path]] == []
    assert {preview(Client(), path) for path in paths(cup)[1:]} == {
        ("Spit Arena", "This page is private, held back for now, or not there.")
    }
    lifecycle.update(cup, is_public=False)
    assert {preview(client, path) for path in paths(cup)} == {PRIVATE}
