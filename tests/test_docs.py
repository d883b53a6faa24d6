"""The README's commands run, and every link between the docs leads somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support.commands import finish

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}


def test_the_readmes_commands_end_with_a_valid_archive(start_spit, own_folder):
    for line in re.findall(r"^spit (.*)", PAGES[0].read_text(), re.MULTILINE):
        done = finish(start_spit(*shlex.split(line, comments=True), env=own_folder))
        assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("Valid")
