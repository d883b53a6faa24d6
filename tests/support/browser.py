"""A real Chromium, as the fixture `page`."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

# The headless shell is the same engine, and opens a tab for half the CPU time.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LOCAL_HOSTS = {"localhost", "127.0.0.1"}


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip(f"browser tests need one of {', '.join(NAMES)} on PATH")
    # Playwright runs an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


def _is_fault(line):
    """Chromium logs every refusal, though in a game against a bot they are part of playing."""
    is_refusal = "/play/" in line.location["url"] and re.search("status of 4[02]9", line.text)
    return line.type == "error" and not is_refusal


@pytest.fixture
def page(browser, request):
    """A tab that fails its test on a console error or a request to another host.

    Parametrize it indirectly with options for the browser's context.
    """
    options = {"viewport": {"width": 1280, "height": 900}} | getattr(request, "param", {})
    context = browser.new_context(**options)
    context.set_default_timeout(15_000)
    page, problems = context.new_page(), []

    def refuse(route):
        problems.append(f"request to {route.request.url}")
        route.abort()

    context.route(lambda url: urlsplit(url).hostname not in LOCAL_HOSTS, refuse)
    page.on("console", lambda line: problems.append(line.text) if _is_fault(line) else None)
    page.on("pageerror", lambda error: problems.append(str(error)))
    yield page
    context.close()
    assert problems == []
