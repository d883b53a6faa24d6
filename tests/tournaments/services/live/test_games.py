from time import monotonic

import pytest
from django.db import DatabaseError, transaction

from tests.support.triggers import triggers_off
from tournaments.archive.check import Request
from tournaments.config.gateway import ARRIVED
from tournaments.models import VisitorGame
from tournaments.models.visitor_game import VisitorBatch
from tournaments.services.auditing import audit
from tournaments.services.db import disk
from tournaments.services.live import clock, games, moves, stored
from tournaments.services.worker import sweeper


def ending(visitor):
    last = visitor.verified_events()[-1]
    return last.reason, last.winner


def test_the_sweeper_ends_an_abandoned_game_and_looking_keeps_none_alive(visitors):
    idle, active = visitors().start(), visitors().start()
    idle.wait(clock.IDLE - 3000)
    assert active.send(active.spit()) is None
    sweeper.keep_time()
    assert not idle.row.is_sealed
    idle.time.passes(1000)
    sweeper.keep_time()
    assert (ending(idle), idle.row.address, active.row.is_sealed) == (("abandoned", 1), "", False)
    idle.wait(0)
    assert idle.state["result"]["text"] == "You were away for too long"


def test_an_overdue_game_ends_without_the_sweeper_too(visitors):
    visitor = visitors().start()
    visitor.time.passes(clock.IDLE)
    assert (visitor.send(visitor.spit()), ending(visitor)) == ("over", ("abandoned", 1))


@pytest.mark.parametrize(
    ("owner", "name", "limit"), [(clock, "LONGEST", 5000), (games, "MAX_EVENTS", 9)]
)
def test_a_game_is_stopped_at_its_limits(visitors, monkeypatch, owner, name, limit):
    monkeypatch.setattr(owner, name, limit)
    visitor = visitors().start()
    visitor.play(lambda visitor: games.reason_to_end(visitor.row, clock.now())).wait(0)
    assert ending(visitor) == ("stopped", None)


def test_a_clock_that_is_set_back_keeps_no_table_taken(visitors):
    visitor = visitors().start()
    visitor.time.passes(-3_600_000)
    sweeper.keep_time()
    visitor.wait(0)
    assert (ending(visitor), visitor.state["result"]["winner"]) == (("stopped", None), None)


def test_only_the_newest_finished_games_are_kept(visitors, settings):
    settings.SPIT_PLAY_GAMES_KEPT = 2
    playing, visitor = visitors().start(), visitors()
    ids = [visitor.start().id for _ in range(5)]
    sweeper.tidy()
    assert {str(game.pk) for game in VisitorGame.objects.all()} == {playing.id, *ids[2:]}


def test_no_game_starts_on_a_full_disk(visitors, monkeypatch):
    monkeypatch.setattr(disk, "free_bytes", lambda: 1 << 20)
    assert visitors().ask_to_start().json()["error"]["code"] == "disk_full"


def test_of_two_requests_that_read_the_same_game_only_one_acts(visitors):
    visitor = visitors().start()
    first, second = stored.read(visitor.id), stored.read(visitor.id)
    assert moves.make(first, moves.Spit(0, 1000)).refusal is None
    assert moves.make(second, moves.Spit(0, 1001)).refusal.code == "repeated"
    assert visitor.row.load_log().events[-1].at == 1500


def test_waiting_for_a_thread_makes_no_action_late(visitors):
    visitor = visitors().start()
    call = visitor.spit()
    visitor.time.passes(3 * clock.GRACE)
    assert visitor.send(call) == "late"
    visitor.client.defaults[ARRIVED] = monotonic() - 3 * clock.GRACE / 1000
    assert visitor.send(call) is None


def test_a_game_that_is_sealed_while_it_is_read_is_read_whole(visitors, monkeypatch):
    visitor, load_log = visitors().start(), VisitorGame.load_log

    def after_resigning(row):
        monkeypatch.setattr(VisitorGame, "load_log", load_log)
        games.end(row.pk, "resigned")
        return load_log(row)

    monkeypatch.setattr(VisitorGame, "load_log", after_resigning)
    assert stored.read(visitor.id).events[-1].reason == "resigned"


def test_the_database_refuses_to_change_events_or_a_sealed_game(visitors):
    finished, playing = visitors().start(), visitors().start()
    finished.send({"do": "resign"})
    for change in [
        lambda: VisitorBatch.objects.update(bodies=b""),
        lambda: VisitorBatch.objects.all().delete(),
        lambda: VisitorBatch.objects.create(game=playing.row, first_seq=0, bodies=b""),
        lambda: VisitorGame.objects.filter(pk=finished.id).update(packed=b""),
    ]:
        with pytest.raises(DatabaseError), transaction.atomic():
            change()


def test_the_audit_checks_games_in_play_and_finished(visitors, arena):
    finished, other, playing = (visitors().start().until_it_can_play() for _ in range(3))
    finished.send({"do": "resign"})
    other.send({"do": "resign"})
    request = Request([finished.row.key])

    def problems():
        found = list(audit.everything(request))
        return sum(each.games for each in found), {a.subject[-36:] for a in found if not a.valid}

    assert problems() == (3, set())
    stranger = arena.version()
    with triggers_off():
        VisitorGame.objects.filter(pk=finished.id).update(signature="00" * 64)
        VisitorGame.objects.filter(pk=other.id).update(version=stranger)
        playing.row.batches.filter(first_seq__gt=0).delete()
    assert problems() == (0, {finished.id, other.id, playing.id})
