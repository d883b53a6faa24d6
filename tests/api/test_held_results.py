"""Two worlds that differ only in their held-back results give the same answers on every route."""

from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.db.models import Q
from django.middleware import csrf
from django.utils import timezone

from engine.botfile import BotFile
from tests.api import walk
from tests.api.test_leaks import text_of
from tests.api.world import Caller
from tests.support.arena import BROKEN, PASSWORD, SECRET
from tests.support.ladders import SMALL
from tests.tournaments.pages.everything import sign_in
from tournaments.formats import FORMATS
from tournaments.models import Tournament
from tournaments.services.organizing import announcements, control, holding, ladders
from tournaments.services.store import games, ratings

pytestmark = pytest.mark.slow

OF_ADA = Q(entry_a__number__in=[1, 3]) | Q(entry_b__number__in=[1, 3])
CHOICES = {
    "ladder": SMALL,
    "shootout": {"budget": 32},
    "gauntlet": {"baselines": ["random"]},
}
#: Beside one of each format that finishes, these are caught in mid-play.
UNFINISHED = {"midway": {"format": "single-elimination", "auto_advance": False}, "climb": SMALL}
#: They read no tournament, and are slow or differ at every asking.
ALIKE = {"/api/v1/schema/", "/docs/", "/healthz", "/admin/tournaments/tournament/add/"}
QUERIES = {
    "/account/": ["page=2", "page=3"],
    "/api/v1/tournaments/<slug:slug>/entries/": ["mine=true&page_size=1"],
    "/api/v1/matches/": ["mine=true", "round=2", "tournament=swiss"],
    "/api/v1/games/": ["mine=true&winner=0", "reason=forfeit", "tournament=gauntlet"],
}
#: A bracket, and the two formats with pages of their own.
FEW = ("single-elimination", "gauntlet", "ladder")
CUP = "tournaments/single-elimination"
#: Some of the answers that differ once that tournament's results are revealed.
TELLING = {
    *("/", "/tournaments/", "/leaderboard/", "/players/ada/", "/account/?page=2", "/api/v1/games/"),
    *(f"/{CUP}/{tail}" for tail in ("", "entries/1/", "receipt.json", "enter/", "show/1/")),
    *(f"/api/v1/{CUP}/{tail}/" for tail in ("entries", "bracket", "ledger", "archive")),
    *("/matches/single-elimination/", "/games/single-elimination/log.jsonl"),
}
TABLES = ("standings", "results", "gradebook")
#: Parameters that name nothing of a tournament's play.
UNRELATED = [
    *("accessattempt", "accessfailurelog", "accesslog", "authtoken", "group", "user", "r", "<>"),
    *("confirm", "invitations", "organizer", "setup", "tokens", "roster", "webhooks"),
    *("docs", "starters"),
]


class Site:
    """Every tournament has started, and nothing has been played. Ada has two bots in each."""

    def __init__(self, arena, monkeypatch):
        self.arena, self.monkeypatch = arena, monkeypatch
        now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: now)
        monkeypatch.setattr(csrf, "_get_new_csrf_string", lambda: "a" * csrf.CSRF_SECRET_LENGTH)
        self.host, self.ada, bob = arena.organizer("host"), arena.player("ada"), arena.player("bob")
        owners = self.ada, bob, self.ada, bob
        self.field = [arena.version(f"bot {n}", owner=each) for n, each in enumerate(owners, 1)]
        self.spare = arena.version("spare", owner=self.ada)
        # So that there are site-wide ratings and records to disturb.
        ratings.refresh(arena.finished(self.field[:2], name="earlier", secret="e1" * 32))
        kinds = {name: {"format": name} | CHOICES.get(name, {}) for name in FORMATS} | UNFINISHED
        self.cups = {
            name: arena.started(self.field, name=name, owner=self.host, results_held=True, **kind)
            for name, kind in kinds.items()
        }
        self.news = announcements.post(self.cups["swiss"], "Doors open at six.")
        people = {"stranger": None, "entrant": self.ada.user, "organizer": arena.organizer()}
        self.visitors = {role: Caller(user) for role, user in people.items()}
        for caller in filter(lambda each: each.user, self.visitors.values()):
            sign_in(caller, caller.user)
            caller.get("/account/")

    @contextmanager
    def world(self, best_first):
        """In each match the bot that stands later in `best_first` forfeits."""
        rank = {version.pk: n for n, version in enumerate(best_first)}

        def play(match, numbers, watch=None):
            files = [version.load_file() for version in match.versions]
            places = [rank.get(version.pk, 1.5) for version in match.versions]
            loser = places.index(max(places))
            files[loser] = BotFile(files[loser].name, BROKEN)
            runtime = games.runtimes.load(match.runtime_id)
            return games.play_games(runtime, tuple(files), match.seed, numbers, limits=match.limits)

        self.monkeypatch.setattr(games, "play", play)
        with transaction.atomic():
            self.arena.work()
            ladders.end_season(self.cups["ladder"])
            self.arena.work()
            yield
            transaction.set_rollback(True)

    def go_further(self):
        """What happens in only one of the worlds."""
        control.next_round(self.cups["midway"], 1)
        match = self.cups["round-robin"].matches.first()
        control.overrule(match, match.entries[1 - match.winner], self.host, "RULING-MARK")

    def values(self, cups):
        """What stands for each parameter. Ids differ between worlds, so they go by a role."""
        # The lists show that no format's matches are visible, so a few stand for them all.
        few = [cup for cup in cups if cup.slug in FEW]
        matches = {cup.slug: cup.matches.filter(OF_ADA).latest("position") for cup in few}
        played = {name: match.games.latest("pk") for name, match in matches.items()}
        one = self.cups["single-elimination"]
        return {
            "tournaments/<>": [cup.slug for cup in cups],
            "tournament/<>": [one.pk],
            "matches/<>": {name: match.pk for name, match in matches.items()},
            "games/<>": {name: game.pk for name, game in played.items()},
            **{f"{kind}/<>": [1] for kind in ("entries", "ranking", "baselines", "rounds")},
            "play/<>": {"match": matches[one.slug].pk},
            "show/<>": [0, 1, 3],
            "bots/<>": [self.field[0].bot_id],
            **{f"{kind}/<>": [self.field[0].uid] for kind in ("versions", "editor")},
            "players/<>": ["ada"],
            "announcements/<>": [self.news.pk],
            **{f"<>/{table}.<>": [f"{table}.csv"] for table in TABLES},
            "export/<>.<>": ["standings.csv"],
            "admin/<>": ["tournaments"],
            "runtimes/<>": [one.runtime_id],
            **{f"{kind}/<>": [1] for kind in UNRELATED},
            "images/<>.png": ["none.png"],
        }

    def answers(self, role, slugs, only=None):
        """By route: the status, the headers and the body."""
        for cup in Tournament.objects.filter(ratings_stale=True):
            ratings.refresh(cup)
        everywhere = self.values([self.cups[slug] for slug in slugs])
        # Who organizes a tournament doesn't depend on its format.
        once = everywhere | {"tournaments/<>": ["single-elimination"], "matches/<>": ["W2-1"]}
        asked = {
            f"{name}{query}": f"{address}{query}"
            for route, is_for_organizers in walk.routes()
            if route not in ALIKE
            for name, address in walk.addresses(route, once if is_for_organizers else everywhere)
            for query in ("", *(f"?{each}" for each in QUERIES.get(route, ())))
        }
        get = self.visitors[role].get
        return {
            (role, name): told(get(asked[name])).replace(asked[name], name)
            for name in only or asked
        }

    def answers_to_changes(self):
        changes = [
            ("PATCH", "tournaments/climb/entries/1/", {"bot": "spare"}),
            *(("DELETE", f"tournaments/{slug}/entries/1/", None) for slug in self.cups),
            ("POST", "account/erase/", {"password": PASSWORD}),
        ]
        found = {}
        for change in changes:
            with transaction.atomic():
                response = self.visitors["entrant"].call(*change)
                body = response.json() if response.content else {}
                # A ladder's receipt has its event's number in the ledger, which names no winner.
                body.pop("receipt", None)
                found["entrant", " ".join(change[:2])] = f"{response.status_code} {body}"
                transaction.set_rollback(True)
        return found


def told(response):
    response.headers.pop("Expires")
    return f"{response.status_code} {text_of(response)}"


def differing(first, second):
    assert first.keys() == second.keys()
    return sorted(key for key in first if first[key] != second[key])


def test_no_route_tells_two_worlds_apart_until_the_results_are_revealed(arena, monkeypatch):
    site, worlds = Site(arena, monkeypatch), []
    for order in site.field, site.field[::-1]:
        with site.world(order):
            if worlds:
                site.go_further()
            held = site.answers("entrant", site.cups) | site.answers_to_changes()
            # Being another tournament's organizer counts for the same in any format.
            held |= site.answers("stranger", FORMATS) | site.answers("organizer", FEW)
            states = dict(Tournament.objects.values_list("slug", "status"))
            assert {slug for slug in states if states[slug] != "finished"} == UNFINISHED.keys()
            holding.release(site.cups["single-elimination"])
            revealed = site.answers("entrant", ["single-elimination"], TELLING)
            worlds.append(SimpleNamespace(held=held, revealed=revealed))
    first, second = worlds
    assert differing(first.held, second.held) == []
    assert [key for key, answer in first.held.items() if answer.startswith("5")] == []
    # It is the same in both worlds, but gives every game to whoever has the bots.
    assert [key for key, answer in first.held.items() if SECRET in answer] == []

    # The same walk does find results that aren't held back.
    assert {name for _, name in differing(first.revealed, second.revealed)} == TELLING


def test_a_route_with_a_parameter_that_nothing_stands_for_fails_the_walk():
    with pytest.raises(AssertionError, match="not covered"):
        list(walk.addresses("/medals/<int:pk>/", {"games/<>": [1]}))
