from pathlib import Path

import pytest
from django.core.signals import request_started

from engine import seed
from tests.browser.play.person import Person
from tournaments.services.live import clock, games


@pytest.fixture
def server_clock(monkeypatch):
    """The server's clock is the page's, which world.js sends with each request."""
    began, passed = clock.now(), [0]

    def read(environ, **_):
        passed[0] = int(environ.get("HTTP_X_NOW", passed[0]))

    monkeypatch.setattr(clock, "now", lambda: began + passed[0])
    request_started.connect(read)
    yield
    request_started.disconnect(read)


@pytest.fixture
def sit_down(live_server, arena, page, server_clock, monkeypatch):
    """Start a game from /play/, at the gentle speed. `delay` is that of a round trip."""
    page.add_init_script(path=Path(__file__).with_name("world.js"))

    def sit_down(cards, delay=0):
        monkeypatch.setattr(games, "new_seed", lambda: seed.from_text(cards))
        page.goto(f"{live_server.url}/play/")
        page.get_by_role("radio", name="first-legal").check()
        page.get_by_role("button", name="Deal the cards").click()
        person = Person(page)
        person.arrive()
        page.evaluate("delay => sessionStorage.delay = delay", delay)
        person.wait(1000)
        return person

    return sit_down
