"""Judging what a person's browser sends, storing what is final, and foreseeing what follows."""

import logging
from contextlib import suppress
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from engine.cards import Card
from engine.events import PileIndex, Seat
from engine.live import game as engine
from engine.live.game import LiveGame, NotAllowed
from engine.live.script import actions, follow
from engine.rules import Play
from engine.sandbox import SandboxError
from tournaments.errors import Refused
from tournaments.services.live import clock, games, opponents, stored

logger = logging.getLogger(__name__)

_Count = Annotated[int, Meta(ge=0, le=2**31)]
_WORDS = {
    "over": "The game is over.",
    "repeated": "That was done already.",
    "out_of_order": "The game has moved on. Is it open in another window?",
    "late": "That took too long to reach the server, so it didn't count.",
    "early": "Your clock ran ahead of the server's. Try that again.",
    "busy": "Wait for the cards to land.",
    "illegal": "That card doesn't fit there now.",
    "have_play": "Not yet: you still have a card to play.",
    "not_stuck": "Not yet: the bot still has a card to play.",
}


class _Move(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class Look(_Move, frozen=True, tag="look"):
    pass


class Resign(_Move, frozen=True, tag="resign"):
    pass


class _Timed(_Move, frozen=True):
    #: How many of the person's actions came before it, so that it is done once and in its turn.
    n: _Count
    #: On the game's clock.
    at: _Count


class Spit(_Timed, frozen=True, tag="spit"):
    pass


class Reach(_Timed, frozen=True, tag="reach"):
    pile: PileIndex
    center: Seat
    card: Card


Move = Look | Resign | Spit | Reach


class Outlook(NamedTuple):
    game: stored.Stored
    #: The stored game, and what follows for a moment if the person does nothing.
    foreseen: LiveGame
    #: On the game's clock.
    now: int
    #: Why the move was refused, in which case nothing was stored.
    refusal: Refused | None = None


def make(game: stored.Stored, move: Move, waited: int = 0) -> Outlook:
    """Raises `opponents.Busy`. The bot thinks before anything is locked.

    The milliseconds that the request has `waited` for a thread don't make it late.
    """
    arrived = clock.now() - waited - game.row.started
    while True:
        with suppress(stored.Overtaken):
            return _make(game, move, arrived)
        game = stored.read(game.row.pk)


def _make(game: stored.Stored, move: Move, arrived: int) -> Outlook:
    row, wall = game.row, clock.now()
    now = max(0, wall - row.started)
    if row.is_sealed:
        refusal = _refusal("over") if isinstance(move, _Timed) else None
        if (ended := game.events[-1].at) > wall - row.started + clock.SET_BACK:
            now = ended + clock.SET_BACK
        return Outlook(game, follow(game.events)[0], now, refusal)
    if reason := games.reason_to_end(row, wall):
        games.end(row.pk, reason)
        raise stored.Overtaken
    try:
        with opponents.playing(row.version_id, game.events) as bot:
            live, _ = follow(game.events, bot)
            objection = _untimely(live, move, arrived, now) or _apply(live, move, now)
            final = live.events[:]
            live.run(now + clock.FORESIGHT)
    except SandboxError as error:
        logger.warning("%s is stopped: %s", row, error)
        games.end(row.pk, "stopped")
        raise stored.Overtaken from error
    if objection:
        return Outlook(game, live, now, _refusal(objection))
    expires = min(wall + clock.IDLE, row.started + clock.LONGEST)
    return Outlook(stored.append(game, final, None if move == Look() else expires), live, now)


def _apply(live: LiveGame, move: Move, now: int) -> str | None:
    """Bring `live` as far as is final, or say why the move can't be made."""
    try:
        if isinstance(move, Reach):
            live.act(engine.Reach(move.at, Play(move.pile, move.center, move.card)))
        elif isinstance(move, Spit):
            live.act(engine.Call(move.at))
        elif isinstance(move, Resign):
            live.run(now)
            if not live.over:
                live.act(engine.Leave(live.now, "resigned"))
        else:
            live.run(now - clock.GRACE)
    except NotAllowed as refusal:
        return refusal.code
    return None


def count_actions(live: LiveGame) -> int:
    return sum(1 for _ in actions(live.events))


def _untimely(live: LiveGame, move: Move, arrived: int, now: int) -> str | None:
    if not isinstance(move, _Timed):
        return None
    if move.n != (done := count_actions(live)):
        return "repeated" if move.n < done else "out_of_order"
    if move.at < arrived - clock.GRACE:
        return "late"
    return "early" if move.at > now + clock.SKEW else None


def _refusal(code: str) -> Refused:
    return Refused(code, _WORDS[code])
