"""Rebuilds a game from its log, so that it can go on from any point."""

from collections.abc import Iterator, Sequence

from engine.events import CardMissed, CardPlayed, Event, GameEnded, GameStarted
from engine.game import GameState
from engine.rules import Play


class NotThisGame(ValueError):
    """The rules don't give these events. `engine.verifier` says why in full."""


def rebuild(events: Sequence[Event], through: int | None = None) -> GameState:
    """The game just after event number `through`, or as far as `events` take it.

    A choice is logged only when its card lands, so a card in the air is read from the events after
    `through`. A log that was cut short may lack it: the game then waits at that choice, which can
    be a few events before the cut, and asking for a later `through` is an `IndexError`.
    """
    game = _new_game(events)
    last = len(events) - 1 if through is None else through
    if not 0 <= last < len(events):
        raise IndexError(f"the game has no event {last}; its last is {len(events) - 1}")
    while len(game.events) <= last and _follow(game, events):
        pass
    if through is not None and len(game.events) <= through:
        raise IndexError(f"the log ends before it shows what seat {game.seat} chose")
    return game


def choices(events: Sequence[Event]) -> Iterator[tuple[int, GameState]]:
    """Who had to choose, and the game, at each choice. It is one game, so copy what you keep."""
    game = _new_game(events)
    while game.seat is not None or len(game.events) < len(events):
        if game.seat is not None:
            yield game.seat, game
        if not _follow(game, events):
            return


def _new_game(events: Sequence[Event]) -> GameState:
    if not events or not isinstance(start := events[0], GameStarted):
        raise NotThisGame("a game's log must open with game_started")
    if start.pace == "live":
        raise NotThisGame("this is a person's game: only a game between bots can be rebuilt")
    return GameState(start)


def _follow(game: GameState, events: Sequence[Event]) -> bool:
    """Take the log's next choice or event. Returns False if it lacks the choice that is due."""
    seq = len(game.events)
    try:
        return _take(game, events, seq)
    except ValueError as error:
        raise NotThisGame(f"event {seq} can't be reached: {error}") from error


def _take(game: GameState, events: Sequence[Event], seq: int) -> bool:
    if game.seat is not None:
        return _choose(game, game.seat, events[seq:])
    if seq == 1 and isinstance(end := events[1], GameEnded) and end.fault:
        game.give_up(int(end.winner == 0), end.fault)
    if (due := game.step()) != events[seq]:
        raise ValueError(f"the log has {events[seq]}, but the rules give {due}")
    return True


def _choose(game: GameState, seat: int, rest: Sequence[Event]) -> bool:
    for event in rest:
        if isinstance(event, CardPlayed | CardMissed) and event.seat == seat:
            game.reach(Play(event.pile, event.center, event.card), event.think)
            return True
        if isinstance(event, GameEnded):
            if not event.fault:
                raise ValueError(f"the game ends, but seat {seat} never made its choice")
            game.give_up(seat, event.fault)
            return True
    return False
