"""Reads a show's chapters as its script does, and plays tournaments without games."""

import html
import re
from typing import NamedTuple

from django.utils.html import strip_tags

from tests.support import results

#: Small, and with a bye or a rest wherever the format has one.
FORMATS = {
    "single-elimination": {"entrants": 3},
    "double-elimination": {"entrants": 3},
    "round-robin": {"entrants": 3},
    "swiss": {"entrants": 7, "rounds": 2},
    "groups": {"entrants": 4, "groups": 2, "qualifiers": 1},
    "shootout": {"entrants": 3, "budget": 24},
    "gauntlet": {"entrants": 2},
}


class Scene(NamedTuple):
    kind: str
    #: The words of each.
    beats: list[str]


class Chapter(NamedTuple):
    html: str
    #: The `data-` attributes of the whole.
    facts: dict[str, str]
    scenes: list[Scene]

    @property
    def kinds(self):
        return [scene.kind for scene in self.scenes]

    def told(self, kind):
        """The words with which the last scene of this kind ends."""
        return [scene for scene in self.scenes if scene.kind == kind][-1].beats[-1]


def _words(markup):
    return " ".join(html.unescape(strip_tags(markup.replace("<", " <"))).split())


def chapter(client, tournament, number):
    response = client.get(f"/tournaments/{tournament.slug}/show/{number}/")
    assert response.status_code == 200
    text = response.text
    facts = dict(re.findall(r'data-(\w+)(?:="(\d+)")?', text.partition(">")[0]))
    scenes = [
        Scene(kind, [_words(beat) for beat in re.findall(r"(?s)<template>(.*?)</template>", body)])
        for kind, body in re.findall(r'(?s)<section data-kind="(\w+)">(.*?)</section>', text)
    ]
    return Chapter(text, facts, scenes)


def whole(client, tournament):
    chapters = [chapter(client, tournament, 0)]
    while number := chapters[-1].facts.get("next"):
        chapters.append(chapter(client, tournament, number))
    return chapters


def play_round(tournament, luck):
    for match in results.ready(tournament):
        results.record(match, luck)
    tournament.refresh_from_db()


def play_out(tournament, luck):
    tournament.refresh_from_db()
    while not tournament.ended_at:
        play_round(tournament, luck)
    return tournament
