import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.arena import FIRST_LEGAL, PASSWORD
from tests.tournaments.pages import everything
from tournaments.services.play import trials

#: What axe finds that can depend on the width or the colors. Its other rules need only one look.
RULES_OF_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
#: Colors don't depend on the width, nor the layout on the colors, so two looks cover all four.
LOOKS = [(1280, "light", {}), (375, "dark", {"runOnly": RULES_OF_LOOKS})]
SERIOUS_FAULTS = """async (options) => {
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""


def faults(page):
    for width, scheme, options in LOOKS:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        if page.evaluate("document.documentElement.scrollWidth") > width:
            yield page.url, width, "wider than the screen"
        for fault in page.evaluate(SERIOUS_FAULTS, options):
            yield page.url, width, fault


def test_every_page_fits_and_passes_axe_with_awkward_names(live_server, arena, page):
    (_, public, own), found = everything.build(arena, 3), []
    page.add_init_script(AXE_SCRIPT)
    for url in ["/signup/", "/login/"]:
        page.goto(live_server.url + url)
        found += faults(page)
    page.get_by_label("Username").fill(everything.USERNAME)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("**/account/")
    for url in [*public, *own, "/play/"]:
        assert page.goto(live_server.url + url).ok
        found += faults(page)
    assert found == []


def tab_to(page, name):
    for _ in range(40):
        page.keyboard.press("Tab")
        focused = page.evaluate(
            "(document.activeElement.labels?.[0] ?? document.activeElement).textContent"
        )
        if focused.startswith(name):
            return
    pytest.fail(f"Tab never reaches {name!r} on {page.url}")


def press(page, name):
    tab_to(page, name)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_from_signing_up_to_an_entry_by_keyboard(live_server, arena, page, monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 1)
    tournament = arena.open()
    page.goto(f"{live_server.url}/signup/")
    tab_to(page, "Username")
    for text in "ada", PASSWORD, PASSWORD:
        page.keyboard.insert_text(text)
        page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    press(page, "Upload a bot")
    file = {"name": "mine.py", "mimeType": "text/x-python", "buffer": FIRST_LEGAL}
    page.locator("[type=file]").set_input_files(file)
    tab_to(page, "Name")
    press(page, "Upload")
    expect(page.get_by_role("status")).to_contain_text("On trial")
    arena.work()
    expect(page.get_by_role("status")).to_contain_text("Ready", timeout=40_000)
    press(page, "Enter Cup")
    press(page, "Enter")
    assert tournament.entries.get().name == "mine"


def test_a_live_bracket_fills_in_and_keeps_focus_and_scroll(live_server, arena, page):
    tournament = arena.started(4, format="double-elimination")
    page.clock.install()
    page.set_viewport_size({"width": 375, "height": 500})
    page.goto(f"{live_server.url}/tournaments/{tournament.slug}/")
    final, link = page.locator("#slot-W2-1"), page.locator("#entry-4 a")
    expect(final).to_contain_text("Winner of match 1")
    link.focus()
    page.evaluate("drawing.scrollLeft = 120; window.sameDocument = true")

    def watch(locator, text):
        page.clock.fast_forward(31_000)
        expect(locator).to_contain_text(text, timeout=40_000)

    while tournament.round == 1:
        arena.work(tournament, jobs=1)
    watch(final, "playing")
    expect(final).to_contain_text(tournament.matches.get(key="W2-1").entry_a.name)
    arena.work()
    watch(page.locator(".champion"), tournament.entries.get(place=1).name)
    expect(link).to_be_focused()
    assert page.evaluate("[drawing.scrollLeft, sameDocument, scrollY > 0]") == [120, True, True]
    updated = page.locator("main").inner_text()
    page.reload()
    assert page.locator("main").inner_text() == updated


@pytest.mark.parametrize("page", [{"java_script_enabled": False}], indirect=True)
def test_without_javascript_each_match_lies_between_its_feeders(live_server, arena, page):
    page.goto(f"{live_server.url}/tournaments/{arena.started(7).slug}/")

    def middle(key):
        box = page.locator(f"#slot-{key} .box").bounding_box()
        return box["y"] + box["height"] / 2

    for key, upper, lower in [("W2-2", "W1-3", "W1-4"), ("W3-1", "W2-1", "W2-2")]:
        assert middle(upper) < middle(key) == pytest.approx((middle(upper) + middle(lower)) / 2)
    expect(page.locator("#slot-W2-1")).to_contain_text("Winner of match 1")
    expect(page.get_by_role("rowheader")).to_have_count(7)


def test_a_double_elimination_of_eight_fits_a_laptop_to_its_last_match(live_server, arena, page):
    tournament = arena.started(8, format="double-elimination")
    page.goto(f"{live_server.url}/tournaments/{tournament.slug}/")
    expect(page.locator("#slot-F2")).to_contain_text("Match 15")
    assert page.evaluate("drawing.scrollWidth") == page.evaluate("drawing.clientWidth")
