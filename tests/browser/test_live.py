"""What the reader has done to a page outlasts its updates, on the site and in the admin."""

import pytest
from playwright.sync_api import expect

from tests.support.arena import BROKEN, PASSWORD
from tournaments.models import Job
from tournaments.services.organizing import entries, holding, lifecycle
from tournaments.services.store import ledger

BOX = "element => element.getBoundingClientRect().toJSON()"


@pytest.fixture
def update(page):
    """Let the page's timer run out, until `locator` shows."""
    page.clock.install()

    def until(locator):
        for _ in range(150):
            page.clock.fast_forward(31_000)
            page.wait_for_timeout(200)
            if locator.is_visible():
                return
        pytest.fail(f"{locator} never shows")

    return until


@pytest.fixture
def overview(live_server, arena, page, update):
    def visit(**choices):
        cup = arena.draft(4, owner=arena.organizer("teacher"), **choices)
        page.goto(f"{live_server.url}/admin/tournaments/tournament/{cup.pk}/")
        page.get_by_label("Username").fill("teacher")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        expect(page.get_by_role("heading", name="4 entries")).to_be_visible()
        return cup

    return visit


def test_a_half_typed_search_lasts_with_or_without_the_focus(live_server, arena, page, update):
    cup = arena.started(4, format="round-robin")
    page.goto(f"{live_server.url}/tournaments/{cup.slug}/?q=r")
    search = page.get_by_role("searchbox")
    search.fill("random")
    search.evaluate("field => field.setSelectionRange(1, 3)")
    cup.change(name="Renamed")
    update(page.get_by_role("heading", name="Renamed"))
    expect(search).to_be_focused()
    state = "field => [field.value, field.selectionStart, field.selectionEnd]"
    assert search.evaluate(state) == ["random", 1, 3]

    search.blur()
    arena.work()
    update(page.locator(".champion"))
    expect(search).to_have_value("random")


def test_an_unsent_form_is_left_alone_until_it_is_of_no_use(arena, page, overview, update):
    cup = overview()
    page.get_by_label("Seed for blocker 4").fill("1")
    page.get_by_label("card-counter").uncheck()
    with ledger.writing(cup) as writer:
        entries.enter_with(writer, arena.version())
    cup.change(name="Renamed")
    update(page.get_by_role("heading", name="Renamed"))
    expect(page.get_by_role("heading", name="4 entries")).to_be_visible()
    expect(page.get_by_label("Seed for blocker 4")).to_have_value("1")
    expect(page.get_by_label("card-counter")).not_to_be_checked()

    lifecycle.start(cup)
    update(page.get_by_role("heading", name="Standings", level=2))
    expect(page.get_by_label("card-counter")).to_have_count(0)


def test_the_overview_keeps_open_details_focus_and_scroll(arena, page, overview, update):
    page.set_viewport_size({"width": 375, "height": 600})
    lifecycle.start(overview(format="round-robin"))
    Job.objects.filter(pk=Job.objects.first().pk).update(status="parked", error="Why\nDisk full")
    update(page.get_by_text("1 job is failing"))
    page.locator("summary").click()
    Job.objects.update(status="parked", error="Why\nDisk full")
    update(page.get_by_text("jobs are failing"))
    expect(page.locator("details[open]")).to_have_count(1)
    expect(page.locator("details[open] summary")).to_be_focused()

    rows, sheet = page.get_by_role("rowheader"), page.locator(".sheet")
    before, link = rows.all_inner_texts(), page.get_by_role("link", name="random 2")
    link.focus()
    sheet.evaluate("sheet => sheet.scrollLeft = 40")
    Job.objects.update(status="waiting")
    arena.work()
    update(page.get_by_role("heading", name="Final table"))
    assert rows.all_inner_texts().index("random 2") != before.index("random 2")
    expect(link).to_be_focused()
    assert sheet.evaluate("sheet => sheet.scrollLeft") == 40
    updated = page.locator("#content").inner_text()
    page.reload()
    assert page.locator("#content").inner_text() == updated


def test_the_overview_says_when_it_is_logged_out_and_recovers(page, overview, update):
    cup, cookies = overview(), page.context.cookies()
    notice = page.get_by_text("This page has stopped updating")
    page.context.clear_cookies()
    update(notice)
    page.context.add_cookies(cookies)
    cup.change(name="Renamed")
    update(page.get_by_role("heading", name="Renamed"))
    expect(notice).to_be_hidden()


@pytest.mark.parametrize(
    "lose", [lambda route: route.abort("aborted"), lambda _: None], ids=["cut", "hung"]
)
def test_a_tournament_says_when_its_connection_is_lost(live_server, arena, page, update, lose):
    cup = arena.started(2)
    page.goto(f"{live_server.url}/tournaments/cup/")
    notice = page.get_by_text("This page has stopped updating")
    expect(notice).to_be_hidden()
    page.route(page.url, lose)
    update(notice)
    expect(notice).to_be_in_viewport()
    page.unroute(page.url)
    cup.change(name="Renamed")
    update(page.get_by_role("heading", name="Renamed"))
    expect(notice).to_be_hidden()


@pytest.mark.parametrize(
    "page", [{"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}], indirect=True
)
def test_a_match_s_lead_is_drawn_as_it_grows(live_server, arena, page, update):
    cup = arena.started([arena.version(source=BROKEN), arena.version()], games=100, lead=40)
    page.goto(f"{live_server.url}/matches/{cup.matches.get().pk}/")
    arena.work()
    update(page.get_by_text("led by up to 40"))
    half = page.locator(".lead-chart svg.seat-1")
    line, frame = half.locator("polyline").evaluate(BOX), half.evaluate(BOX)
    assert line["width"] == pytest.approx(frame["width"], abs=3)
    assert line["height"] / frame["height"] == pytest.approx(40 / 45, abs=0.05)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_results_that_are_revealed_arrive_without_a_reload(live_server, arena, page, update):
    cup = arena.finished(2, results_held=True)
    page.goto(f"{live_server.url}/tournaments/cup/")
    expect(page.get_by_role("heading", name="The results are held back for now")).to_be_visible()
    holding.release(cup)
    update(page.locator("#banner.champion"))
    expect(page.locator("#held")).to_have_count(0)
