"""The checks of a game log, in the order that they are made, and their verdict."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeGuard

from msgspec import ValidationError
from msgspec.structs import replace

from engine import log
from engine.chain.chainfile import ChainFile, read_chain
from engine.chain.failure import Failure, Invalid, Newer, NewerFailure, printable
from engine.chain.jsonl import Fields
from engine.chain.seal import GAME_DOMAIN, Seal
from engine.events import FORMAT, RULES, CardMissed, Event, Fault, GameEnded, GameStarted
from engine.live.game import terms_of
from engine.referee import play_game
from engine.verifier import live, mismatch
from engine.verifier.reprint import guess_events
from engine.verifier.scripted import ScriptedBot

MAX_LOG_BYTES = 32 << 20


@dataclass(frozen=True)
class Verdict:
    #: The events before the first bad one, and the hash of the last of them.
    events: Sequence[Event]
    head: str | None
    #: The seal of a valid log.
    seal: Seal | None = None
    #: Whether that seal was checked against a key that the caller gave.
    key_checked: bool = False
    failure: Failure | None = None

    @property
    def valid(self) -> bool:
        return self.failure is None

    @property
    def start(self) -> GameStarted | None:
        first = self.events[0] if self.events else None
        return first if isinstance(first, GameStarted) else None

    @property
    def ending(self) -> GameEnded | None:
        last = self.events[-1] if self.events else None
        return last if isinstance(last, GameEnded) else None

    @property
    def proved(self) -> list[str]:
        if not self.valid:
            return []
        claims = [
            "The hash chain is unbroken.",
            "The deal follows from the seed, and every play and landing time from the rules.",
        ]
        if self.seal:
            claims.append(f"The log was sealed by the key {self.seal.key}.")
        return claims

    @property
    def not_proved(self) -> list[str]:
        return self.left_open()

    def left_open(self, about_choices: Sequence[str] | None = None) -> list[str]:
        """`about_choices` is what remains in doubt after running the bots again."""
        if not self.valid:
            return []
        if about_choices is None:
            faulted = ", or that one really faulted" if self.ending and self.ending.fault else ""
            who, them = ("the bot", "it") if _is_live(self.start) else ("these bots", "them")
            about_choices = [
                f"That {who} made these choices{faulted}: only running {them} again shows that."
            ]
        about_person = ["That a person played seat 0, or reached when the log says."]
        return [
            *self._doubts_about_publisher(),
            *about_choices,
            *(about_person if _is_live(self.start) else ()),
            "That the seed was drawn fairly: one game's log can't show that.",
        ]

    def _doubts_about_publisher(self) -> list[str]:
        if not self.seal:
            return ["Who published it: the log is unsealed, so anyone could have written it."]
        if not self.key_checked:
            return ["Whose key that is: it wasn't checked against one obtained separately."]
        return []


def verify_log(data: bytes, key: str | Collection[str] | None = None) -> Verdict:
    """Check a log's bytes. It must be sealed by `key`, or one of several, in hex. Never raises."""
    keys = [each.lower() for each in ([key] if isinstance(key, str) else key or ())]
    file = read_chain(data, _to_event, MAX_LOG_BYTES, guess_events)
    if illegal := _first_illegal(file):
        return _failed(file, illegal)
    if isinstance(file.failure, NewerFailure):
        return _failed(file, _in_chain(data, keys) or file.failure)
    if failure := file.failure or _unfinished(file) or file.check_seal(GAME_DOMAIN, keys):
        return _failed(file, failure)
    return Verdict(file.events, file.head.hex(), file.seal, key_checked=bool(keys))


def _failed(file: ChainFile[Event], failure: Failure) -> Verdict:
    events = file.events[: failure.seq]
    head = file.hashes[len(events) - 1].hex() if events else None
    return Verdict(events, head, failure=failure)


def _in_chain(data: bytes, keys: Collection[str]) -> Failure | None:
    """Something unknown in a log must not excuse a broken chain or seal."""
    file = read_chain(data, _check_format, MAX_LOG_BYTES)
    return file.failure or file.check_seal(GAME_DOMAIN, keys)


def _to_event(fields: Fields, seq: int) -> Event:
    if seq == 0:
        _check_format(fields, seq)
        _require_known(fields, "rules", RULES)
    try:
        event = log.from_fields(fields)
    except ValidationError:
        log.refuse_newer(fields)
        raise
    if _is_live(event):
        _check_terms(event)
    return event


def _is_live(start: Event | None) -> TypeGuard[GameStarted]:
    return type(start) is GameStarted and start.pace == "live"


def _check_terms(start: GameStarted) -> None:
    try:
        terms_of(start)
    except ValidationError as error:
        raise Invalid(f"the live pace needs the field live, with its terms: {error}") from None


def _check_format(fields: Fields, seq: int) -> None:
    if seq > 0:
        return
    if fields.get("type") != "game_started":
        raise Invalid(
            "this isn't a game log, or its start is missing: it must open with game_started"
        )
    _require_known(fields, "format", FORMAT)


def _require_known(fields: Fields, name: str, known: int | str) -> None:
    found = fields.get(name)
    if type(found) is type(known) and found != known:
        raise Newer(f"unknown {name} {printable(repr(found))}: this version reads only {known!r}")


def _unfinished(file: ChainFile[Event]) -> Failure | None:
    if isinstance(file.events[-1], GameEnded):
        return None
    reason = "the log ends early, before the game does"
    return Failure("incomplete", reason, file.lines[-1] + 1, len(file.events))


def _first_illegal(file: ChainFile[Event]) -> Failure | None:
    logged = file.events
    if not logged or 0 < file.guessed == len(logged) - 1:
        return None
    if _is_live(logged[0]):
        found = live.first_illegal(logged)
        return found and Failure("illegal", found[1], file.lines[found[0]], found[0])
    due = _referee(logged)
    if logged == due:
        return None
    due = max(due, _with_forfeit(logged, due), key=lambda events: _agreement(logged, events))
    seq = _agreement(logged, due)
    if seq == len(logged):
        return None
    reason = mismatch.explain(due[:seq], logged[seq], due[seq] if seq < len(due) else None)
    return Failure("illegal", reason, file.lines[seq], seq)


def _referee(logged: Sequence[Event]) -> list[Event]:
    """The game that the referee makes of the logged seed and choices."""
    start = logged[0]
    assert isinstance(start, GameStarted)
    # Only the race pace lets a scripted bot hold a card back. In an even game they burn no fuel.
    events = play_game(replace(start, pace="race"), [ScriptedBot(logged), ScriptedBot(logged)])
    events[0] = replace(start, seq=0, at=0)
    return events


def _with_forfeit(logged: Sequence[Event], due: list[Event]) -> list[Event]:
    """The game if the disputed event is a card that a forfeit left in the air.

    Such a miss is sound even when the `game_ended` after it is damaged or gone.
    """
    seq = _agreement(logged, due)
    if seq == len(logged) or not isinstance(miss := logged[seq], CardMissed):
        return due
    fault: Fault = getattr(logged[-1], "fault", None) or "error"
    return _referee([*logged[: seq + 1], GameEnded(seq + 1, miss.at, miss.seat, "forfeit", fault)])


def _agreement(logged: Sequence[Event], due: Sequence[Event]) -> int:
    """How many events the two share before they differ."""
    pairs = enumerate(zip(logged, due, strict=False))
    return next((seq for seq, (a, b) in pairs if a != b), min(len(logged), len(due)))
