"""The parts of the API's answers that commands read. Whatever goes into a path has a pattern."""

from typing import Annotated, Any, Generic, TypeVar
from uuid import UUID

from msgspec import Meta, Struct

from engine.chain import Digest
from engine.events import Pace
from engine.limits import Limits

T = TypeVar("T")
Word = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,200}\Z")]


class Problem(Struct):
    code: str
    detail: str


class Root(Struct):
    signup_open: bool
    wasmtime: str


class Login(Struct):
    username: str
    token: Word
    id: Word


class Settings(Struct):
    pace: Pace
    limits: Limits


class Runtime(Struct):
    sha256: Digest


class Season(Struct):
    state: str


class Tournament(Struct):
    slug: Word
    name: str
    entries_per_player: int
    settings: Settings
    runtime: Runtime | None
    season: Season | None = None
    results_held: bool = False


class Result(Struct):
    opponent: str
    games: int
    win_rate: float
    interval: tuple[float, float]


class FailedGame(Struct):
    number: int
    opponent: str
    replay: str


class Trial(Struct):
    results: list[Result]
    load_fuel: int
    decision_fuel: int
    traceback: str
    failed_game: FailedGame | None
    seed: str
    stalled: bool


class Version(Struct):
    id: UUID
    url: str
    name: str
    number: int
    sha256: Digest
    status: str
    error: str | None
    trial: Trial | None


class Entry(Struct):
    number: int
    name: str
    #: A link.
    version: str
    receipt: dict[str, Any] | None = None
    status: str = "entered"
    is_boss: bool = False


class Entries(Struct):
    results: list[Entry]


class Boss(Struct):
    name: str


class Rank(Struct):
    place: int | None
    rating: float | None
    rating_margin: float | None
    provisional: bool | None
    beaten: list[Boss]


class Account(Struct):
    username: str


class Side(Struct):
    name: str
    player: str | None


class Match(Struct):
    id: UUID
    kind: str
    sides: tuple[Side | None, Side | None]
    games_played: int
    #: A link.
    tournament: str | None


class Seal(Struct):
    head: str


class Game(Struct):
    id: int
    number: Annotated[int, Meta(ge=0, le=2**31)]
    #: A side of the match.
    winner: int | None
    seal: Seal


class Page(Struct, Generic[T]):
    next: str | None
    results: list[T]
