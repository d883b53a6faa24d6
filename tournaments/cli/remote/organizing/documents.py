"""The parts of the organizer's answers that commands read."""

from typing import Annotated

from msgspec import Meta, Struct

from tournaments.cli.remote.documents import Word


class Tournament(Struct):
    slug: Word
    name: str
    status: str
    entry_count: int
    results_held: bool = False


class Row(Struct):
    row: int
    name: str
    player: str
    result: str
    changes: list[str]


class Link(Struct):
    name: str
    email: str
    player: str
    link: str
    expires_at: str


class Import(Struct):
    notes: list[str]
    rows: list[Row]
    links: list[Link]


class Listed(Struct):
    name: str


class Outcome(Struct):
    path: str
    result: str
    reason: str


class Report(Struct):
    files: list[Outcome]
    missing: list[Listed]


class Baseline(Struct):
    number: int
    name: str
    version_number: int
    status: str


class Unproven(Struct):
    entry: int
    name: str
    status: str
    error: str


class FailingJob(Struct):
    status: str
    error: str


class Overview(Struct):
    unproven: list[Unproven]
    failing_jobs: list[FailingJob]
    has_workers: bool
    running_extensions: int
    exports: dict[Annotated[str, Meta(pattern=r"^[a-z]{1,40}\.[a-z]{1,8}\Z")], str]
