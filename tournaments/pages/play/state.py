"""What a person's browser is told about a game. It holds no seed, and no face-down card."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.urls import reverse

from engine import rules
from engine.events import CardMissed, GameEnded
from engine.live.game import BOT, PERSON, LiveGame, terms_of
from engine.table import Table, steps
from tournaments.models import VisitorGame
from tournaments.pages.replay import words
from tournaments.pages.replay.frames import PLACES, live_frame
from tournaments.pages.replay.timing import Span, live_spans
from tournaments.services.live import clock, moves, opponents

FACE_DOWN = "??"
#: How long before its frames run out a browser should ask for more.
_LEAD = 600
_ENDINGS = {
    "resigned": "You gave up",
    "abandoned": "You were away for too long",
    "stopped": "The game had to be stopped, with no winner",
}


def state_of(outlook: moves.Outlook) -> dict[str, Any]:
    row, live, now = outlook.game.row, outlook.foreseen, outlook.now
    spans = live_spans(live)
    has_ended = row.is_sealed and spans[-1].end <= now
    return {
        "id": str(row.pk),
        "n": moves.count_actions(live),
        "now": now,
        "next": None if has_ended else _next_look(outlook, spans),
        "expires": row.expires - row.started if row.expires else now,
        "places": PLACES,
        "names": ["You", live.start.bots[BOT].name],
        **choices_of(row, live),
        "frames": list(_frames(live, spans, now - clock.GRACE)),
        "result": _result(row, live.table.ending) if has_ended and live.table.ending else None,
    }


def choices_of(row: VisitorGame, live: LiveGame) -> dict[str, str]:
    """What starts another game like it."""
    speeds = {speed.delay: speed.id for speed in opponents.SPEEDS}
    speed = speeds.get(terms_of(live.start).delay, opponents.SPEEDS[0].id)
    return {"opponent": opponents.id_in(row, live.start), "speed": speed}


def _next_look(outlook: moves.Outlook, spans: list[Span]) -> int | None:
    """In time for what isn't foreseen yet, or else when all that is foreseen can be stored."""
    live = outlook.foreseen
    if outlook.game.row.is_sealed:
        return spans[-1].end
    if live.due is not None:
        return (live.flights[BOT][-1].start if live.in_air[BOT] else live.due) - _LEAD
    if len(live.events) > len(outlook.game.events):
        return live.events[-1].at + clock.GRACE
    return None


def _frames(live: LiveGame, spans: list[Span], since: int) -> Iterator[dict[str, Any]]:
    """From the last that had ended by `since`: an action can have changed only the later ones."""
    first = max((seq for seq, span in enumerate(spans) if span.end <= since), default=0)
    for event, table in steps(live.events):
        if event.seq < first:
            continue
        after = live.events[event.seq + 1 : event.seq + 2]
        is_in_air = type(after[0]) is CardMissed if after else any(live.in_air)
        is_race = not (table.ending or rules.is_out(table, PERSON) or rules.is_out(table, BOT))
        legal, theirs = (rules.legal_plays(table, seat) if is_race else [] for seat in (0, 1))
        yield msgspec.to_builtins(live_frame(event, table, spans[event.seq])) | {
            "piles": _shown(table),
            "legal": [[play.pile, play.center] for play in legal],
            "stuck": is_race and not (legal or theirs or is_in_air),
        }


def _shown(table: Table) -> list[str]:
    """In the order of `PLACES`. A center pile shows two cards, and both have been its top."""
    piles = []
    for seat in (0, 1):
        piles += [_showing(pile, 1) for pile in table.rows[seat]]
        piles += [_showing(table.reserves[seat], 0), _showing(table.centers[seat], 2)]
    return piles


def _showing(pile: list[str], faces: int) -> str:
    hidden = max(0, len(pile) - faces)
    return FACE_DOWN * hidden + "".join(pile[hidden:])


def _result(row: VisitorGame, ending: GameEnded) -> dict[str, Any]:
    return {
        "winner": ending.winner,
        "text": _why(ending),
        "replay": reverse("pages:play-replay", args=[row.pk]),
        "log": reverse("pages:play-log", args=[row.pk]),
    }


def _why(ending: GameEnded) -> str:
    if ending.fault:
        return f"The bot {words.FAULTS[ending.fault]}"
    if ending.reason in _ENDINGS:
        return _ENDINGS[ending.reason]
    if ending.winner is None:
        return "You both had as many cards at the round limit"
    who = "You" if ending.winner == PERSON else "The bot"
    if ending.reason == "round_limit":
        return f"{who} had fewer cards at the round limit"
    return f"{who} played every card"
