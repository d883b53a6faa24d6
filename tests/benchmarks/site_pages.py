"""CPU time of the public pages with 256 entrants in every format.

Run it from the project's root: python -m tests.benchmarks.site_pages

Only one match is really played. The other results are made up, and have no events, which no page
but a replay reads. The round robin's rows are written directly, without its ledger.
"""

import os
import random
import time
import uuid
from copy import copy
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
django.setup()

# ruff: noqa: E402
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from engine import sandbox
from tests.support.arena import Arena
from tournaments.formats.round_robin import berger_round
from tournaments.ledger.events import MatchFinished
from tournaments.models import Game, Job, Match, Runtime
from tournaments.services import ledger, matches, ratings

ENTRANTS = 256
GAMES = 40
RUNS = 9


def make_up_results(tournament, luck):
    with ledger.writing(tournament) as writer:
        while playing := list(tournament.matches.in_play().select_related("entry_a", "entry_b")):
            for match in playing:
                side = luck.randrange(2)
                wins, winner = (21 - 2 * side, 19 + 2 * side), match.entries[side].seed
                writer.append(MatchFinished(match.key, wins, 0, winner, "games", ()))
            matches.advance(writer)
    ratings.refresh(tournament)


def fill_round_robin(tournament):
    model, entries = tournament.matches.first(), {e.seed: e for e in tournament.entries.all()}
    for round in range(2, ENTRANTS):
        rows = []
        for a, b in berger_round(range(1, ENTRANTS + 1), round):
            rows.append(row := copy(model))
            row.pk, row.round = uuid.uuid4(), round
            row.entry_a_id, row.version_a_id = entries[a].pk, entries[a].version_id
            row.entry_b_id, row.version_b_id = entries[b].pk, entries[b].version_id
        Match.objects.bulk_create(rows)
    tournament.matches.update(status="finished", how="games", winner=0, wins_a=21, wins_b=19)


def copy_games(game, tournament):
    for match in tournament.matches.values_list("pk", flat=True):
        rows = [copy(game) for _ in range(GAMES)]
        for number, row in enumerate(rows, 1):
            row.pk, row.match_id, row.number = None, match, number
        Game.objects.bulk_create(rows)


def build():
    call_command("migrate", verbosity=0)
    local = sandbox.Runtime.local()
    Runtime.objects.create(pk=local.sha256, recipe=local.recipe, offered_at=timezone.now())
    arena, luck = Arena(), random.Random(1)
    game = arena.finished(2, games=GAMES).matches.get().games.first()
    versions = [arena.version(f"bot {number}") for number in range(ENTRANTS)]
    addresses = ["/", "/leaderboard/", f"/bots/{versions[0].bot_id}/", "/players/player1/"]
    for format in "single-elimination", "double-elimination", "groups", "swiss", "round-robin":
        tournament = arena.started(versions, name=format, format=format, games=GAMES)
        if format == "round-robin":
            fill_round_robin(tournament)
        else:
            make_up_results(tournament, luck)
        if format == "swiss":
            copy_games(game, tournament)
        addresses.append(f"/tournaments/{tournament.slug}/")
    Job.objects.all().delete()
    part = "/tournaments/double-elimination/?part=1"
    return [*addresses, part, f"/matches/{game.match_id}/", f"/games/{game.pk}/"]


def milliseconds(client, address, status, **headers):
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        response = client.get(address, headers=headers)
        times.append(1000 * (time.process_time() - began))
        assert response.status_code == status, address
    return median(times)


def main():
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    for address in build():
        etag = client.get(address)["ETag"]
        whole = milliseconds(client, address, 200)
        unchanged = milliseconds(client, address, 304, if_none_match=etag)
        print(f"{address:<48} {whole:5.0f} ms, unchanged {unchanged:4.0f} ms")


if __name__ == "__main__":
    main()
