"""How soon reaches are answered, while 30 people play and two workers run a tournament."""

import json
import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from statistics import median
from unittest.mock import patch
from urllib.parse import urlsplit

from django.conf import settings

from engine.examples import EXAMPLES
from tests.benchmarks import cups, pages, report
from tests.support.databases import connected_to
from tournaments.cli.hosting.startup import prepare
from tournaments.models import Game, VisitorGame
from tournaments.services.organizing import lifecycle

PEOPLE, SECONDS = 30, 90
#: Close to these people's own speed, which makes for long games and many races.
SPEEDS = "brisk", "fierce"
#: From one look at the table to the next. A card's flight takes up to 0.3.
PAUSE_SECONDS = 0.4, 0.9


class Person:
    """Plays as the page does: it keeps its own clock, and asks again when the server says to."""

    def __init__(self, site, number):
        self.luck, self.cookies = random.Random(number), SimpleCookie()
        self.connection = HTTPConnection(urlsplit(site).netloc, timeout=60)
        self.reaches, self.outcomes = [], Counter()

    def ask(self, path, body=None):
        headers = {"Cookie": "; ".join(f"{name}={c.value}" for name, c in self.cookies.items())}
        if body:
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
            headers["Content-Type"] = "application/json"
        # As behind the proxy, each request has a new connection.
        self.connection.close()
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        response = self.connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        content = response.read()
        assert response.status in (200, 201, 409), content
        return json.loads(content) if body else None

    @property
    def now(self):
        return int(1000 * time.monotonic() + self.offset)

    def send(self, **body):
        started = time.monotonic()
        answer = self.ask(self.url, body)
        if body["do"] == "reach":
            self.reaches.append(1000 * (time.monotonic() - started))
        self.outcomes[answer["error"]["code"] if "error" in answer else body["do"]] += 1
        self.state = answer.get("state", answer)
        self.offset = max(self.offset, self.state["now"] - 1000 * time.monotonic())

    def play_until(self, deadline):
        self.ask("/play/")
        while time.monotonic() < deadline:
            choice = {"opponent": self.luck.choice([*EXAMPLES]), "speed": self.luck.choice(SPEEDS)}
            self.url = f"/play/{self.ask('/play/games/', choice)['id']}/act/"
            self.offset = -float("inf")
            self.send(do="look")
            while not self.state["result"] and time.monotonic() < deadline:
                self._wait(self.now + 1000 * self.luck.uniform(*PAUSE_SECONDS))
                self._act()
        self.connection.close()
        return self

    def _wait(self, until):
        while (due := self.state["next"]) is not None and due < until:
            time.sleep(max(0, due - self.now) / 1000)
            self.send(do="look")
        time.sleep(max(0, until - self.now) / 1000)

    def _act(self):
        now, frames = self.now, self.state["frames"]
        if any(f["start"] <= now < f["end"] and not (f["reach"] and f["seat"]) for f in frames):
            return
        frame = [frame for frame in frames if frame["end"] <= now][-1]
        if frame["legal"]:
            pile, center = self.luck.choice(frame["legal"])
            play = {"pile": pile, "center": center, "card": frame["piles"][pile][-2:]}
            self.send(do="reach", n=self.state["n"], at=now, **play)
        elif frame["stuck"]:
            self.send(do="spit", n=self.state["n"], at=now)


def _measure(label):
    cup = cups.draft(32, "round-robin", games=100)
    with cups.workers(2), pages.served() as site, ThreadPoolExecutor(PEOPLE) as pool:
        lifecycle.start(cup)
        deadline = time.monotonic() + SECONDS
        people = list(pool.map(lambda n: Person(site, n).play_until(deadline), range(PEOPLE)))
        load = os.getloadavg()[0]
    cup.refresh_from_db()
    assert cup.status == "running"
    times = [each for person in people for each in person.reaches]
    played = Game.objects.filter(match__tournament=cup).count()
    finished = [len(game.packed) for game in VisitorGame.objects.filter(expires=None)]
    print(f"  {label}: {played:,} tournament games in {SECONDS} s, ending at a load of {load:.1f}")
    print(f"  {len(finished)} people's games finished, of {median(finished):,.0f} bytes packed")
    print(f"  Requests and refusals: {dict(sum((p.outcomes for p in people), Counter()))}")
    print(f"  {len(times):,} reaches: median {median(times):.0f} ms, slowest {max(times):.0f} ms")
    report.at_most("95th percentile of reaches, ms", pages.p95(times), 150)


def main():
    # Without these two, the programs are set up as under `spit serve`.
    with (
        patch.dict(os.environ, DATABASE_URL="", CELERY_BROKER_URL=""),
        connected_to(f"sqlite:///{settings.SPIT_DATA_DIR}/spit.sqlite3"),
    ):
        prepare()
        _measure("SQLite")
    _measure("PostgreSQL")
