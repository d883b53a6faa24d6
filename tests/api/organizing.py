"""A call to each of the organizer's routes that succeeds, for the tests that try every route."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from tests.support.arena import FIRST_LEGAL
from tests.support.ladders import SMALL
from tournaments.roster import Row
from tournaments.services.organizing import control, entries, ladders, roster

#: In the roster, and so for organizers alone.
MARKS = {"NAME-MARK", "email-mark@", "ID-MARK", "COLUMN-MARK"}
LISTED = Row(
    2, "Ada NAME-MARK", "email-mark@example.org", None, ("ID-MARK",), (("S", "COLUMN-MARK"),)
)


class Call(NamedTuple):
    method: str
    #: Under `tournaments/<slug>/`.
    tail: str
    slug: str = "course"
    status: int = 200
    #: What the schema's example can't know.
    body: dict | None = None
    file: tuple[str, bytes] | None = None

    @property
    def route(self):
        return f"/api/v1/tournaments/{{slug}}/{self.tail}"


ANY = {"number": 1, "id": 1, "key": "W1-1", "extension": "csv"}
SOON = (timezone.now() + timedelta(days=3)).isoformat()
CALLS = [
    Call("PATCH", ""),
    Call("GET", "overview/"),
    Call("POST", "entries/", status=201, body={"example": "blocker"}),
    Call("POST", "copy/", status=201),
    *(Call("POST", f"{step}/") for step in ("open", "close", "start", "retry", "cancel")),
    *(Call("POST", f"{step}/", "public") for step in ("hold", "reveal")),
    Call("POST", "freeze/", "beacon"),
    Call("POST", "pause/", "by-hand"),
    Call("POST", "next-round/", "by-hand"),
    Call("POST", "resume/", "paused"),
    Call("POST", "finish/", "ladder"),
    Call("POST", "final/", "season", 201, {"top": 2}),
    Call("POST", "next-season/", "season", 201),
    Call("POST", "entries/{number}/withdraw/", status=204),
    Call("POST", "entries/{number}/disqualify/", "public", 204),
    Call("POST", "matches/{key}/overrule/", "public"),
    *(Call(method, "seeds/") for method in ("GET", "PATCH")),
    Call("GET", "copies/"),
    Call("GET", "baselines/"),
    Call("POST", "baselines/", status=201),
    *(Call(method, "baselines/{number}/") for method in ("GET", "PATCH")),
    Call("GET", "roster/"),
    Call("POST", "roster/", status=201, body={"username": "other"}),
    Call("POST", "roster/import/", file=("class.csv", b"Name\nBo Berg\n")),
    Call("POST", "roster/links/"),
    *(Call(method, "roster/{id}/") for method in ("GET", "PATCH")),
    Call("DELETE", "roster/{id}/", status=204),
    Call("POST", "roster/{id}/link/"),
    Call("POST", "roster/{id}/erase/", status=204),
    Call("POST", "roster/{id}/extension/", body={"until": SOON}),
    Call("DELETE", "roster/{id}/extension/", status=204),
    Call("GET", "emails/"),
    *(Call("POST", f"emails/{tail}/", status=202) for tail in ("invitations", "retry")),
    Call("POST", "emails/results/", "public", 202),
    Call("POST", "uploads/", file=("ID-MARK.py", FIRST_LEGAL)),
    *(Call("GET", f"{table}.{{extension}}", "public") for table in ("standings", "results")),
]
BY_ROUTE = {(call.method, call.route): call for call in CALLS if call.tail != "entries/"}


def examples(schema):
    """The bodies that the browsable docs fill in, by method and route."""
    return {
        (method.upper(), route): content["application/json"]["example"]
        for route, operations in schema["paths"].items()
        for method, operation in operations.items()
        if "application/json" in (content := operation.get("requestBody", {}).get("content", {}))
    }


def body_of(call, examples):
    """The docs' example, which so is shown to work."""
    return call.body or examples.get((call.method, call.route))


def add_course(world):
    """An open gauntlet whose entry 1 is a baseline, with one player on its roster."""
    course = world.arena.open(format="gauntlet", name="Course", owner=world.host)
    entries.enter(course, world.version)
    roster.import_rows(course, [LISTED], world.host)
    return course


def add_stages(world):
    """A tournament at each stage that `CALLS` needs. Returns the arguments for their paths."""
    arena, host, pair = world.arena, world.host, [world.version, world.rival]
    arena.open(pair, name="Beacon", owner=host, beacon_source="dice")
    arena.started(3, name="By hand", owner=host, auto_advance=False)
    ladders.end_season(arena.started(pair, name="Season", owner=host, **SMALL))
    arena.work()
    control.pause(arena.started(pair, name="Paused", owner=host))
    listed = add_course(world).roster.get()
    return ANY | {"id": listed.pk}
