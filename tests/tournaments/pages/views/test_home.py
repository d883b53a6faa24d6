from tests.tournaments.pages.reading import text_of
from tournaments.pages.views import home


def test_an_empty_site_says_what_to_do(client, db):
    assert "spit run random tallest-pile" in text_of(client.get("/"))


def test_tournaments_are_grouped_and_paginated(client, arena, monkeypatch):
    winner = arena.finished(2, name="Old").entries.get(place=1)
    arena.started(3, name="Now")
    arena.open(name="Soon")
    arena.draft(name="Unannounced")
    monkeypatch.setattr(home, "PER_PAGE", 2)
    first, last = (text_of(client.get("/", {"page": page})) for page in ("junk", 99))
    assert (
        "Running Now Running Single elimination · 3 bots Round 1 "
        "Upcoming Soon Open for entries Single elimination · 0 bots No start time yet Page 1 of 2"
    ) in first
    assert f"Won by {winner.name} Previous Page 2 of 2" in last
    assert "Unannounced" not in first + last
