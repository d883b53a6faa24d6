"""The bots that a person can face, and running them in a web process."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Lock
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from engine import sandbox
from engine.botfile import BotFile
from engine.chain import growth
from engine.events import Event, GameStarted
from engine.examples import EXAMPLES
from engine.limits import Limits
from engine.live.game import BOT, terms_of
from engine.referee import Bot
from engine.sandbox.bot import SandboxedBot
from engine.sandbox.resuming import resumed
from tournaments.errors import Refused
from tournaments.models import BotSource, BotVersion, VisitorGame
from tournaments.models.player import Visitor
from tournaments.services.catalog import bots
from tournaments.services.store import runtimes

#: A player's bot is quick enough if its trial burned no more, to load and on any decision.
QUICK_LOAD_FUEL = 10**8
QUICK_DECISION_FUEL = 5 * 10**6
LIMITS = Limits(load_fuel=2 * QUICK_LOAD_FUEL, print_bytes=0)
#: For all the decisions of a game. A request may have to make them all again.
GAME_FUEL = 10**9
#: How long a request waits for a player's bot, and for an example.
GUEST_SECONDS, EXAMPLE_SECONDS = 3, 60
#: The most that are listed of a player's own bots, and of other players'.
_LISTED = 20
#: Players' bots run one at a time, so they can keep only one of a process's threads.
_guest_room = Lock()
_KNOCK_SECONDS = 0.1

_ABOUT = {
    "random": "Plays any card that fits.",
    "first-legal": "Plays the first card that fits.",
    "tallest-pile": "Plays from its tallest pile.",
    "blocker": "Tries to leave you without a play.",
    "card-counter": "Remembers the cards that it has seen.",
}


class Speed(NamedTuple):
    id: str
    name: str
    #: See `engine.live.game.Terms`.
    delay: int

    @property
    def seconds(self) -> float:
        return self.delay / 1000


SPEEDS = (
    Speed("gentle", "Gentle", 3000),
    Speed("steady", "Steady", 1500),
    Speed("brisk", "Brisk", 800),
    Speed("fierce", "Fierce", 400),
    Speed("bot", "Bot speed", 0),
)


class Opponent(NamedTuple):
    id: str
    name: str
    about: str


class Busy(Refused):
    """Nothing was done, and the same request may work in a moment."""


def offered_to(user: Visitor, wanted: str = "") -> list[Opponent]:
    """With the `wanted` one if it can be faced, though it be an old version or past the list."""
    examples = [Opponent(name, name, _ABOUT[name]) for name in EXAMPLES]
    if not user.is_authenticated:
        return examples
    quick = _quick(user).select_related("bot__owner__user").order_by("-pk")
    newer = _quick(user).filter(bot=OuterRef("bot"), number__gt=OuterRef("number"))
    newest, is_own = quick.exclude(Exists(newer)), Q(bot__owner__user=user.pk)
    versions = [*newest.filter(is_own)[:_LISTED], *newest.exclude(is_own)[:_LISTED]]
    with suppress(ValueError):
        versions[:0] = quick.filter(uid=UUID(wanted)).exclude(pk__in=[v.pk for v in versions])
    return [*examples, *(Opponent(str(v.uid), str(v), _whose(v, user)) for v in versions)]


def _whose(version: BotVersion, user: Visitor) -> str:
    owner = version.bot.owner
    return "Your own bot." if owner and owner.user_id == user.pk else f"By {owner}."


def too_heavy_of(user: Visitor) -> list[BotVersion]:
    """The newest versions of the user's own bots that are ready, but can't be faced."""
    if not user.is_authenticated:
        return []
    ready = BotVersion.objects.filter(bot__owner__user=user.pk, status=BotVersion.Status.READY)
    newer = ready.filter(bot=OuterRef("bot"), number__gt=OuterRef("number"))
    heavy = ready.exclude(Exists(newer)).exclude(pk__in=_quick(user))
    return list(heavy.select_related("bot").order_by("-pk")[:_LISTED])


def find(user: Visitor, opponent: str) -> BotVersion:
    if opponent in EXAMPLES:
        return bots.example_versions()[opponent]
    with suppress(ValueError):
        if version := _quick(user).filter(uid=UUID(opponent)).select_related("bot").first():
            return version
    raise Refused("no_such_opponent", "That bot can't be played against. Choose another.")


def id_in(game: VisitorGame, start: GameStarted) -> str:
    example = _example_in(start)
    return example.name if example else str(game.version.uid)


def _example_in(start: GameStarted) -> BotFile | None:
    """The bot, if it is the very file that this release ships."""
    example = EXAMPLES.get(start.bots[BOT].name)
    return example if example and example.id == start.bots[BOT] else None


def _quick(user: Visitor) -> QuerySet[BotVersion]:
    if not user.is_authenticated:
        return BotVersion.objects.none()
    return BotVersion.objects.filter(
        Q(bot__owner__user=user.pk) | Q(bot__allows_challenges=True),
        status=BotVersion.Status.READY,
        size__lte=LIMITS.bundle_bytes,
        trial__load_fuel__lte=QUICK_LOAD_FUEL,
        trial__decision_fuel__lte=QUICK_DECISION_FUEL,
    )


def conditions() -> dict[str, Any]:
    """The fields of `game_started` with which a new game's bot can be run again."""
    runtime = runtimes.current().sha256
    # Now, while no clock runs: a machine's first use of a runtime compiles it.
    runtimes.load(runtime)
    return {
        "runtime": {"sha256": runtime, "wasmtime": sandbox.WASMTIME_VERSION},
        "limits": growth.written(LIMITS),
    }


def playing(version: int, events: Sequence[Event]) -> AbstractContextManager[Bot]:
    """The bot of a game in play. Asking it may raise `Busy` or `SandboxError`."""
    start = events[0]
    assert isinstance(start, GameStarted)
    example = _example_in(start)
    seconds = EXAMPLE_SECONDS if example else GUEST_SECONDS

    @contextmanager
    def opened() -> Iterator[SandboxedBot]:
        runtime = runtimes.load(start.extra["runtime"]["sha256"])
        limits = growth.convert(start.extra["limits"], Limits)
        with (
            nullcontext(example) if example else _guest(version) as file,
            sandbox.open_bot(runtime, file, limits, seconds) as bot,
        ):
            yield bot

    return resumed(events, opened, terms_of(start).fuel, seconds)


@contextmanager
def _guest(version: int) -> Iterator[BotFile]:
    if not _guest_room.acquire(timeout=_KNOCK_SECONDS):
        raise Busy("server_busy", "Another player's bot is thinking. Try again in a moment.")
    try:
        try:
            file = BotVersion.objects.select_related("bot").get(pk=version).load_file()
        except BotSource.DoesNotExist:
            raise sandbox.SandboxError("The bot's file was erased.") from None
        if not sandbox.compiles_within(file, GUEST_SECONDS):
            raise sandbox.SandboxError("The bot is too slow to compile.")
        yield file
    finally:
        _guest_room.release()
