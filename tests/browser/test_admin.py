import csv
import os
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.support.waiting import wait_until
from tournaments.models import Tournament, Worker
from tournaments.services.people import setup_link
from tournaments.services.worker import sweeper

PASSWORD = "plum-kettle-42"
#: The folder that `make pictures` fills.
SCREENSHOTS = os.environ.get("SCREENSHOTS")


def shoot(page, name):
    if SCREENSHOTS:
        page.screenshot(path=Path(SCREENSHOTS, f"admin-{name}.png"), full_page=True)


def click(page, name, role="button"):
    page.get_by_role(role, name=name).click()
    page.wait_for_load_state()


def has_finished():
    return Tournament.objects.filter(status="finished").exists()


def sign_up(page, url):
    page.goto(url)
    page.get_by_label("Username").fill("teacher")
    page.get_by_label("Password:").fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    click(page, "Create organizer")


def create_a_round_robin(page):
    click(page, "New tournament", "link")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    page.get_by_label("Name:").fill("Class 9b Cup")
    page.get_by_role("radio", name="Swiss").check()
    expect(page.get_by_label("Swiss rounds")).to_be_visible()
    page.get_by_role("radio", name="Round robin Everyone").check()
    expect(page.get_by_label("Swiss rounds")).to_be_hidden()
    expect(page.get_by_label("Play a match for third place")).to_be_hidden()
    expect(page.get_by_role("radio", name="Standard")).to_be_checked()
    expect(page.get_by_label("Games a match")).to_be_hidden()
    page.get_by_role("radio", name="Exact numbers").check()
    page.get_by_label("Games a match").fill("20" if SCREENSHOTS else "2")
    click(page, "Create the draft")


@pytest.mark.parametrize(
    "page",
    [{"timezone_id": "Europe/Berlin", "viewport": {"width": 1100, "height": 600}}],
    indirect=True,
)
def test_from_an_empty_site_to_an_exported_final_table(live_server, start_worker, page):
    page.set_default_timeout(60_000)
    sign_up(page, live_server.url + setup_link.issue())
    assert User.objects.get().is_superuser
    create_a_round_robin(page)
    expect(page.get_by_text("No worker is running")).to_be_visible()
    start_worker()

    page.get_by_label("card-counter").uncheck()
    click(page, "Enter example bots")
    page.get_by_label("Seed for blocker").fill("1")
    click(page, "Save the seeding")
    expect(page.get_by_text("The seeding is saved.")).to_be_visible()
    wait_until(Worker.objects.exists)
    expect(page.get_by_text("No worker is running")).to_be_hidden(timeout=60_000)
    shoot(page, "before")

    overview = page.url
    click(page, "Start the tournament", "link")
    page.get_by_role("button", name="Start now").dblclick()
    page.wait_for_url(overview)
    wait_until(has_finished)
    sweeper.sweep()
    # Nobody reloads the page.
    expect(page.get_by_role("heading", name="Final table")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("±")).to_have_count(4, timeout=60_000)
    shoot(page, "after")

    with page.expect_download() as download:
        click(page, "Download the final table", "link")
    assert download.value.suggested_filename == "class-9b-cup-standings.csv"
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["place"] for row in rows] == ["1", "2", "3", "4"]
    assert [row["name"] for row in rows] == page.get_by_role("rowheader").all_inner_texts()
    seeds = {row["name"]: row["seed"] for row in rows}
    assert seeds == {"blocker": "1", "random": "2", "first-legal": "3", "tallest-pile": "4"}
    assert sum(float(row["points"]) for row in rows) == 6

    click(page, "Overrule a match", "link")
    page.get_by_label("Bots or players").fill("random v blocker")
    click(page, "Find")
    click(page, "Overrule…", "link")
    expect(page.get_by_text("This is permanent.")).to_be_visible()
    shoot(page, "ruling")
