"""Real threads, each on its own connection. Set DATABASE_URL to run them on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tests.tournaments.admin.desk import Desk, url
from tournaments.services import matches, queue, runner

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(step, items):
    barrier = Barrier(len(items))

    def run(item):
        try:
            barrier.wait(60)
            return step(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(run, items))


def count(tournament, kind):
    return sum(type(row.stamped.event).__name__ == kind for row in tournament.ledger.all())


def test_start_is_clicked_twice_and_the_round_is_created_once(arena):
    owner = arena.organizer()
    cup = arena.draft(4, owner=owner)
    clicks = at_once(lambda desk: desk.client.post(url("start", cup)), [Desk(owner), Desk(owner)])
    assert [click.url for click in clicks] == [url("overview", cup)] * 2
    assert (count(cup, "TournamentStarted"), count(cup, "MatchPaired")) == (1, 2)
    assert cup.lane.jobs.count() == 2


def test_two_workers_finish_a_round_at_once_and_the_next_is_created_once(arena, monkeypatch):
    cup = arena.started(4, format="round-robin")
    both_have_stored, settle = Barrier(2), matches.settle

    def settle_together(match_id):
        both_have_stored.wait(60)
        settle(match_id)

    monkeypatch.setattr(matches, "settle", settle_together)
    for paired in (4, 6, 6):
        at_once(runner.run, [queue.claim("one"), queue.claim("two")])
        assert count(cup, "MatchPaired") == paired
    assert count(cup, "TournamentFinished") == 1
