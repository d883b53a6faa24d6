"""A visitor who plays through the routes of /play/, on a clock that the test moves."""

import pytest
from django.test import Client

from engine import seed
from engine.verifier import verify_log
from tournaments.models import VisitorGame
from tournaments.models.visitor_game import VisitorBatch
from tournaments.services.live import clock, games


class Refusal(AssertionError):
    pass


class Time:
    def __init__(self):
        self.now = 1_800_000_000_000

    def passes(self, ms):
        self.now += ms


class Visitor:
    """Knows only what the server has told it. `answers` has all of that."""

    def __init__(self, time, **defaults):
        self.time, self.client, self.answers = time, Client(**defaults), []

    def post(self, url, body):
        self.answers.append(self.client.post(url, body, "application/json"))
        return self.answers[-1]

    def ask_to_start(self, opponent="first-legal", speed="gentle"):
        return self.post("/play/games/", {"opponent": opponent, "speed": speed})

    def start(self, *choices, **named):
        """Waits for the cards to be laid out."""
        self.id = self.ask_to_start(*choices, **named).json()["id"]
        self.url, self.began = f"/play/{self.id}/", self.time.now
        self.wait(1000)
        return self

    @property
    def now(self):
        return self.time.now - self.began

    @property
    def frame(self):
        return [frame for frame in self.state["frames"] if frame["end"] <= self.now][-1]

    @property
    def row(self):
        return VisitorGame.objects.get(pk=self.id)

    def send(self, body):
        """The code of the refusal, if there is one."""
        answer = self.post(f"{self.url}act/", body).json()
        if "error" in answer:
            self.state = answer.get("state") or self.state
            return answer["error"]["code"]
        self.state = answer
        return None

    def do(self, body):
        if code := self.send(body):
            raise Refusal(code)

    def wait(self, ms):
        self.time.passes(ms)
        self.do({"do": "look"})

    def spit(self, **changes):
        return {"do": "spit", "n": self.state["n"], "at": self.now, **changes}

    def reach(self, **changes):
        pile, center = self.frame["legal"][0]
        play = {"pile": pile, "center": center, "card": self.frame["piles"][pile][-2:]}
        return self.spit(do="reach") | play | changes

    def play(self, until=lambda visitor: False, pause=550):
        """Like the page, it asks again only when the server has said to."""
        while not (self.state["result"] or until(self)):
            later = [frame for frame in self.state["frames"] if frame["end"] > self.now]
            if any(frame["start"] <= self.now and not frame["reach"] for frame in later):
                pass
            elif self.frame["legal"]:
                self.do(self.reach())
            elif self.frame["stuck"]:
                self.do(self.spit())
            self.time.passes(pause)
            if self.state["next"] is not None and self.state["next"] <= self.now:
                self.wait(0)
        return self

    def until_it_can_play(self):
        return self.play(lambda visitor: visitor.frame["legal"])

    def log(self):
        return self.client.get(f"{self.url}log/").content

    def verified_events(self):
        verdict = verify_log(self.log(), self.row.key)
        assert verdict.failure is None
        return verdict.events


def everything_stored():
    return [list(model.objects.values()) for model in (VisitorGame, VisitorBatch)]


@pytest.fixture
def visitors(arena, monkeypatch):
    """Makes visitors, who all get the same cards."""
    time = Time()
    monkeypatch.setattr(clock, "now", lambda: time.now)
    monkeypatch.setattr(games, "new_seed", lambda: seed.from_text("0"))
    return lambda **defaults: Visitor(time, **defaults)
