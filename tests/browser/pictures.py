"""Takes the manual's pictures of the public site, for `make pictures`."""

import pytest
from playwright.sync_api import expect

from engine.events import CardMissed
from tests.browser.play.conftest import server_clock, sit_down
from tests.browser.test_admin import SCREENSHOTS
from tournaments.services.catalog import bots
from tournaments.services.worker import sweeper

__all__ = ["server_clock", "sit_down"]


def sized(width, height, **options):
    tab = {"viewport": {"width": width, "height": height}, "device_scale_factor": 1.5, **options}
    return pytest.mark.parametrize("page", [tab], indirect=True)


def save(page, name):
    page.screenshot(path=f"{SCREENSHOTS}/{name}.png")


def example_cup(arena, **choices):
    strongest_first = list(bots.example_versions().values())[::-1]
    cup = arena.finished(strongest_first, name="Example Cup", **choices)
    sweeper.sweep()
    return cup


def stop_time(page):
    page.clock.install(time=0)
    page.clock.pause_at(1000)


@sized(1216, 1040)
def test_the_bracket(live_server, arena, page):
    cup = example_cup(arena, format="double-elimination", lead=10, games=10_000)
    page.goto(f"{live_server.url}/tournaments/{cup.slug}/")
    save(page, "bracket")


@sized(1216, 860)
def test_the_replay(live_server, arena, page):
    game = example_cup(arena, games=10).matches.latest("position").games.get(number=1)
    events = game.load_log().events
    lost_race = next(e for e in events[len(events) // 3 :] if isinstance(e, CardMissed))
    stop_time(page)
    page.goto(f"{live_server.url}/games/{game.pk}/#{lost_race.seq - 2}")
    page.wait_for_selector("[data-seq]")
    page.keyboard.press("Space")
    page.clock.run_for(130)
    save(page, "replay")


@sized(1100, 620, color_scheme="dark")
def test_the_show(live_server, arena, page):
    cup = example_cup(arena, games=60)
    stop_time(page)
    page.goto(f"{live_server.url}/tournaments/{cup.slug}/show/#3.0")
    page.wait_for_selector("[data-scene]")
    while not page.locator("[data-scene=race]").count():
        at = page.get_attribute("[data-show]", "data-at")
        page.keyboard.press("PageDown")
        page.wait_for_selector(f"[data-at]:not([data-at='{at}'])")
    while sum(map(int, page.locator("[data-wins]").all_inner_texts())) < 48:
        page.clock.run_for(100)
    page.wait_for_timeout(1000)
    save(page, "show")


@sized(1100, 720)
def test_playing(sit_down, page):
    person = sit_down("0")
    person.play_on(None, lambda: page.keyboard.press("Space"), lambda sight: sight.playable)
    expect(page.locator("[data-mark=fits]").first).to_be_visible()
    save(page, "play")
