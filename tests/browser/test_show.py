import re
from datetime import timedelta
from itertools import count
from random import Random

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.utils import timezone
from playwright.sync_api import expect

from engine.table import steps
from tests.browser import screen
from tests.browser.test_site import RULES_OF_LOOKS, SERIOUS_FAULTS
from tests.support.arena import PASSWORD
from tests.support.ladders import SMALL
from tests.tournaments.pages.everything import AWKWARD, USERNAME
from tests.tournaments.pages.show.watching import FORMATS, play_out, play_round
from tournaments.services.organizing import control, lifecycle, participation

#: What is on the screen, as a spectator would read it.
READ = """() => {
  const scene = document.querySelector("[data-scene]");
  const all = (selector) => [...scene.querySelectorAll(selector)].map((each) => each.textContent);
  return {
    at: document.querySelector("[data-show]").dataset.at,
    kind: scene.dataset.scene,
    text: document.title + scene.textContent,
    bots: all(".bot > :first-child"),
    winners: all(".won .bot > :first-child"),
    scores: all("[data-wins], .board b").map(Number),
    isSettled: !!document.querySelector("[data-settled]"),
  };
}"""
#: Whatever sticks out of the screen, or on a wide one out of its scene.
OVERFLOW = """() => [...document.querySelectorAll(".scene :is(.title, li, .corner, p, .cloth)")]
  .filter((each) => {
    const { left, right, top, bottom, width } = each.getBoundingClientRect();
    const isTall = top < 0 || bottom > document.documentElement.scrollHeight;
    return width && (left < 0 || right > innerWidth || isTall);
  }).map((each) => each.outerHTML)"""
LINES = """(name) => {
  const range = new Range();
  range.selectNodeContents(name);
  return range.getClientRects().length;
}"""
#: Drawing takes most of the time, so only one bracket and one table move, and are stepped back.
THOROUGH = ("single-elimination", "shootout")
SMALL_SCREEN = {"viewport": {"width": 480, "height": 270}}
LOOKS = [(1920, 1080, "dark", {}), (375, 667, "light", {"runOnly": RULES_OF_LOOKS})]


def watch(page, live_server, tournament, at=""):
    page.goto(f"{live_server.url}/tournaments/{tournament.slug}/show/{at}")
    page.wait_for_selector("[data-scene]")


def stop_time(page):
    page.clock.install(time=0)
    page.clock.pause_at(1000)


def press(page, key, now):
    """Go to another scene, and read it."""
    page.keyboard.press(key)
    page.wait_for_selector(f"[data-at]:not([data-at='{now['at']}'])")
    return page.evaluate(READ)


def names(matches):
    return [[entry.name for entry in match.entries if entry] for match in matches]


def winners(matches):
    decided = (match for match in matches if match.winner is not None and not match.is_bye)
    return [match.entries[match.winner].name for match in decided]


def check(first, last, tournament):
    """A scene as it opens and as it ends, against the tournament's matches."""
    round, kind = int(first["at"].partition(".")[0]), first["kind"]
    matches = list(tournament.matches.select_related("entry_a", "entry_b"))
    current = [match for match in matches if match.round == round]
    if kind in ("pairings", "versus", "race", "results"):
        assert (first["winners"], any(first["scores"])) == ([], False)
        assert set(first["bots"]) <= {name for pair in names(current) for name in pair}
    if kind == "race":
        match = current[names(current).index(first["bots"])]
        assert (last["scores"], last["winners"]) == (list(match.wins), winners([match]))
    if kind == "bracket":
        for seen, upto in (first, round - 1), (last, round):
            known = winners(match for match in matches if match.round <= upto)
            assert all(seen["winners"].count(name) <= known.count(name) for name in seen["winners"])
        assert len(last["winners"]) > len(first["winners"])
    if kind == "podium":
        assert first["bots"] == []
        assert {entry.name for entry in tournament.entries.filter(place=1)} <= set(last["bots"])


@pytest.mark.parametrize("page", [SMALL_SCREEN], indirect=True, ids=[""])
@pytest.mark.parametrize("format", FORMATS)
def test_a_clicker_steps_through_the_show_and_finds_no_result_early(
    live_server, arena, page, format
):
    tournament, fetched = arena.finished(format=format, **FORMATS[format]), []
    page.on("request", lambda asked: fetched.extend(re.findall(r"show/(\d+)/", asked.url)))
    if format not in THOROUGH:
        page.emulate_media(reduced_motion="reduce")
    stop_time(page)
    watch(page, live_server, tournament)
    told = [page.evaluate(READ)]
    while told[-1]["kind"] != "podium":
        first = last = press(page, "PageDown", told[-1])
        assert fetched[-1] == first["at"].partition(".")[0]
        if not first["isSettled"] and first["kind"] != "game":
            page.keyboard.press("PageDown")
            last = page.evaluate(READ)
            assert (last["at"], last["isSettled"]) == (first["at"], True)
        check(first, last, tournament)
        told.append(last)
    assert {"versus", "race", "game"} < {scene["kind"] for scene in told}
    now = told.pop()
    for earlier in reversed(told if format in THOROUGH else []):
        now = press(page, "PageUp", now)
        assert now == earlier or (now["at"], now["kind"]) == (earlier["at"], "game")


@pytest.mark.parametrize("page", [{"reduced_motion": "reduce", "has_touch": True}], indirect=True)
def test_it_runs_by_itself_through_a_reload_and_shows_the_real_game(live_server, arena, page):
    tournament = arena.finished(2, games=6)
    stop_time(page)
    watch(page, live_server, tournament)
    page.get_by_label("Pace").select_option("fast")
    page.touchscreen.tap(900, 500)
    page.wait_for_selector("[data-scene=versus]")
    page.get_by_label("Run by itself").click()
    page.reload()
    page.wait_for_selector("[data-scene=versus]")
    scores = set()
    while (now := page.evaluate(READ))["kind"] != "game":
        scores.add(sum(now["scores"]))
        assert page.evaluate("document.getAnimations().length") == 0
        page.clock.run_for(250)
    assert scores == {0, 2, 4, 6}

    page.keyboard.press("p")
    page.clock.run_for(30_000)
    game = tournament.matches.get().games.get(number=re.search(r"Game (\d+)", now["text"])[1])
    *_, (_, table) = steps(game.load_log().events)
    assert screen.on_screen(page) == screen.expected(table)
    page.touchscreen.tap(50, 500)
    expect(page.locator(".outcome .verdict")).to_contain_text(tournament.entries.first().name)

    tournament.entries.filter(place=1).update(name="Snapdragonfly")
    page.evaluate("location.hash = '2.0'")
    page.wait_for_selector("[data-scene=podium]")
    page.keyboard.press("PageDown")
    assert page.get_by_text("Snapdragonfly").evaluate(LINES) == 1


def test_a_room_follows_the_entries_and_waits_for_each_round(live_server, arena, page):
    def soon(text):
        page.clock.run_for(2500)
        expect(page.get_by_role("main")).to_contain_text(text, timeout=15_000)

    tournament = arena.open(1, closes_at=timezone.now() + timedelta(minutes=90))
    stop_time(page)
    watch(page, live_server, tournament)
    expect(page.locator("time")).to_have_text(re.compile(r"^1:(2\d|30):\d\d$"))
    ada = arena.player()
    participation.enter(ada.user, tournament, arena.version("latecomer", owner=ada))
    soon("latecomer")
    lifecycle.start(tournament)
    soon("2 bots")
    page.keyboard.press("ArrowRight")
    page.get_by_role("main").get_by_text("Waiting for the next round").wait_for()
    play_round(tournament, Random(1))
    soon("Seed 2")


def test_every_kind_of_scene_fits_and_passes_axe_and_the_podium_reveals(live_server, arena, page):
    organizer, numbers = arena.organizer("olga"), count(10)
    player = arena.player(USERNAME)
    field = [arena.version(f"{next(numbers)}{AWKWARD}"[:64], owner=player) for _ in range(26)]
    choices = {"name": AWKWARD + "W" * 50, "owner": organizer}
    league = arena.started(field, format="swiss", rounds=1, results_held=True, **choices)
    control.disqualify(play_out(league, Random(1)).entries.last(), organizer, "Late")
    bracket = play_out(arena.started(field[:16], format="single-elimination", **choices), Random(1))
    pair, ladder = arena.finished(field[:2], **choices), arena.started(3, **SMALL, **choices)
    arena.work()
    lobby = arena.open(field, closes_at=timezone.now() + timedelta(hours=30), **choices)
    page.add_init_script(AXE_SCRIPT)
    page.emulate_media(reduced_motion="reduce")
    page.clock.install()
    found, kinds, looks = [], set(), LOOKS.copy()

    def look():
        now = page.evaluate(READ)
        if not now["isSettled"] and now["kind"] != "game":
            page.clock.run_for(6000)
        kinds.add(now["kind"])
        looks.reverse()  # The screen still has the last one's size.
        for width, height, scheme, options in looks:
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme)
            faults = page.evaluate(OVERFLOW) + page.evaluate(SERIOUS_FAULTS, options)
            found.extend((now["kind"], width, fault) for fault in faults)
        return now

    for tournament, at in (
        (league, ""),
        (lobby, ""),
        (ladder, ""),
        (pair, "#1.2"),
        (bracket, "#1.6"),
    ):
        watch(page, live_server, tournament, at)
        look()
    page.goto(f"{live_server.url}/login/?next=/tournaments/{league.slug}/show/")
    page.get_by_label("Username").fill("olga")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_selector("[data-scene]")
    while (now := look())["kind"] != "podium":
        press(page, "ArrowRight", now)
    assert found == []
    assert len(kinds) == 13

    page.get_by_role("main").get_by_role("button", name="Reveal to everyone").click()
    page.get_by_role("button", name="Reveal the results").click()
    expect(page.get_by_role("button", name="Reveal")).to_have_count(0)
    league.refresh_from_db()
    assert not league.results_held
