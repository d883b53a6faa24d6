from datetime import timedelta
from itertools import count
from types import SimpleNamespace

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from engine.botfile import BotFile
from engine.sandbox.report import BotReport
from engine.sandbox.stopwatch import Stopwatch
from tests.faults.site import heads
from tests.support.slow_bots import THINKER
from tournaments.models import Job
from tournaments.services.catalog import bots
from tournaments.services.jobs import queue, slow_jobs
from tournaments.services.play import pacing, practice, trials, uploads
from tournaments.services.worker import oversight, runner


def set_aside(tournament, seed=1):
    job = queue.claim("test", Job.objects.quick().filter(lane__tournament=tournament))
    slow_jobs.set_aside(job, tournament.entries.get(seed=seed).version_id, 12.0)


@pytest.mark.slow
def test_games_that_are_set_aside_end_as_they_would_have(arena, monkeypatch):
    # With no allowance, whichever bot is running at one look is blamed. So both are slow.
    field = [arena.version(source=THINKER) for _ in range(2)]
    undisturbed = heads(arena.finished(field, format="round-robin"))
    monkeypatch.setattr(pacing, "QUICK_SECONDS", 0)
    monkeypatch.setattr("engine.sandbox.thread._LOOK_SECONDS", 0.002)
    tournament = arena.started(field, format="round-robin")
    while runner.run_next_quick("test"):
        pass
    job = Job.objects.get()
    assert job.slow_version in field
    assert (job.attempts, job.error) == (0, "")
    while runner.run_next_slow("test", lambda: False):
        pass
    assert heads(tournament) == undisturbed


@pytest.mark.parametrize("slow", [0, 1])
def test_a_quick_bot_is_not_blamed_for_running_at_a_look(arena, monkeypatch, slow):
    arena.started(2)
    job = queue.claim("test")
    monkeypatch.setattr("engine.sandbox.stopwatch.process_time", count(0, 0.125).__next__)
    sides = [SimpleNamespace(allowance=0, report=BotReport()) for _ in range(2)]
    stopwatch = Stopwatch(sides, pacing.watch_for(job.match, oversight.Quick(job)))

    def look_while_running(side, times):
        sides[side].allowance, sides[1 - side].allowance = 1, 0
        for _ in range(times):
            stopwatch.look()

    for game in 1, 2:
        stopwatch.begin(game)
        look_while_running(1 - slow, 3)
        look_while_running(slow, 8)
        look_while_running(1 - slow, 1)
    with pytest.raises(oversight.GivenUp):
        look_while_running(slow, 1)
    job.refresh_from_db()
    culprit = (job.match.version_a, job.match.version_b)[slow]
    assert (job.slow_version, job.slow_seconds) == (culprit, 1.125)


@pytest.mark.slow
def test_a_trial_lets_in_a_bot_whose_time_is_honest_work(arena, monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 1)
    monkeypatch.setattr(pacing, "GRACE_SECONDS", 0.01)
    version = uploads.upload(arena.player(), BotFile("thinker", THINKER))
    arena.work(version)
    assert version.status == "ready"


def test_only_the_slow_bots_jobs_are_set_aside_and_the_organizer_sees_it(arena, client):
    organizer = arena.organizer()
    tournament = arena.started(4, games=200, owner=organizer)
    set_aside(tournament, seed=4)
    assert set(Job.objects.slow().values_list("match__key", flat=True)) == {"W1-1"}
    assert (Job.objects.slow().count(), Job.objects.quick().count()) == (4, 4)
    client.force_login(organizer)
    page = client.get(reverse("admin:tournament_overview", args=[tournament.pk])).text
    assert "blocker 4</bdi></a> has taken 12 s or more" in page
    assert reverse("admin:tournament_disqualify", args=[tournament.pk, 4]) in page


def test_a_lane_gives_up_its_second_slow_job_to_one_that_has_none(arena):
    set_aside(arena.started(2, games=200))
    older, younger = slow_jobs.claim("one"), slow_jobs.claim("two")
    set_aside(other := arena.started(2))
    assert not slow_jobs.is_in_the_way(younger)
    Job.objects.filter(status="waiting").update(available_at=timezone.now() - timedelta(minutes=1))
    assert (slow_jobs.is_in_the_way(older), slow_jobs.is_in_the_way(younger)) == (False, True)
    queue.hand_back(younger)
    assert slow_jobs.claim("two").lane.tournament == other


def test_players_take_turns_however_much_each_has_asked_for(arena):
    greedy, modest, rival = arena.version(), arena.version(), bots.example_versions()["random"]
    for version in greedy, greedy, greedy, modest:
        practice.challenge(version.bot.owner.user, version, rival, 200)
    order = [queue.claim("test").match.version_a for _ in range(5)]
    assert order == [greedy, greedy, modest, greedy, modest]


def test_a_job_that_ran_out_of_time_goes_behind_the_other_matches(arena):
    arena.started(4, games=20)
    queue.complete(queue.claim("test"), last_played=1)
    assert [queue.claim("test").match.key for _ in range(2)] == ["W1-2", "W1-1"]


def test_no_job_waits_for_a_clock_that_was_set_back(arena):
    arena.started(2, games=150)
    queue.claim("dead")
    queue.fail(queue.claim("unlucky"), "Once.")
    Job.objects.update(available_at=F("available_at") + timedelta(hours=1))
    assert Job.objects.claimable().count() == 3
