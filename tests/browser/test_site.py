import pytest
from playwright.sync_api import expect

AWKWARD = "<img src=x>Жук" + "W" * 50


@pytest.mark.parametrize(
    "page", [{"viewport": {"width": 375, "height": 700}, "color_scheme": "dark"}], indirect=True
)
def test_from_the_home_page_to_a_replay_on_a_phone(live_server, arena, page):
    arena.finished([arena.version(AWKWARD), arena.version("plain")], name=AWKWARD)
    page.goto(live_server.url)
    for link in (
        ".tile",
        "a.box",
        ".deal a",
        "text=seats swapped",
        "text=preview",
        "text=Open this",
    ):
        expect(page.locator("main")).to_contain_text(AWKWARD)
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        with page.expect_navigation():
            page.locator(link).first.evaluate("link => { link.target = ''; link.click() }")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Game 2: {AWKWARD} vs plain")


@pytest.mark.parametrize("page", [{"java_script_enabled": False}], indirect=True)
def test_without_javascript_each_match_lies_between_its_feeders(live_server, arena, page):
    page.goto(f"{live_server.url}/tournaments/{arena.started(6).slug}/")

    def middle(key):
        box = page.locator(f"#slot-{key} .box").bounding_box()
        return box["y"] + box["height"] / 2

    for key, upper, lower in [("W2-1", "W1-1", "W1-2"), ("W3-1", "W2-1", "W2-2")]:
        assert middle(upper) < middle(key) == pytest.approx((middle(upper) + middle(lower)) / 2)
    expect(page.locator("#slot-W2-1")).to_contain_text("Winner of match 1")
    expect(page.get_by_role("rowheader")).to_have_count(6)
