from uuid import uuid4

import pytest
from django.core.exceptions import FieldError
from django.db import IntegrityError, transaction

from engine.log import GameLog
from tests.engine.games import KEY, random_game
from tournaments.models import Game, GameEvent
from tournaments.services.store import event_store, games

EVENTS = random_game("stored")
LOG = GameLog.of(EVENTS).sealed(KEY)


@pytest.fixture
def in_play(db):
    return Game.objects.create(match_id=uuid4(), number=1, **games.summary_fields(1, EVENTS))


def seal(game, seal=LOG.seal):
    Game.objects.filter(pk=game.pk).update(head=seal.head, key=seal.key, signature=seal.signature)
    game.refresh_from_db()


def test_a_game_between_bots_is_one_batch(arena):
    arena.finished(2)
    for game in Game.objects.all():
        assert list(game.batches.values_list("first_seq", "event_count")) == [(0, game.event_count)]
        assert game.load_log().head == game.head


def test_a_game_is_sealed_only_once(in_play):
    event_store.append({in_play.pk: LOG.bodies})
    seal(in_play)
    assert in_play.load_log().dumps() == LOG.dumps()

    for change in {"head": ""}, {"key": "00"}, {"signature": "00"}:
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            Game.objects.update(**change)


def test_events_can_be_queried_one_by_one(in_play):
    event_store.append({in_play.pk: LOG.bodies})
    event_store.append({in_play.pk + 1: LOG.bodies[:4]})
    texts = [body.decode() for body in LOG.bodies]

    assert GameEvent.objects.count() == len(texts) + 4
    assert [(one.seq, one.body) for one in in_play.events.order_by("seq")] == list(enumerate(texts))
    assert GameEvent.objects.get(pk=(in_play.pk, 7)).game == in_play
    late = GameEvent.objects.filter(game__number=1, seq__gte=9).order_by("-seq")
    assert list(late.values_list("body", flat=True)) == texts[:8:-1]
    with pytest.raises(FieldError, match="Unsupported lookup"):
        GameEvent.objects.filter(body__contains="card_played")
