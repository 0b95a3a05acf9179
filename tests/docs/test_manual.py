"""The manual's commands work as shown, and its links lead somewhere."""

import re
import shlex

import pytest
from console import ROOT, check_page

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")),
         *sorted(ROOT.glob("examples/*/*.md"))]


@pytest.mark.parametrize("page", [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "```console" in page.read_text() and page.name != "tutorial.md"  # It has a test of its own.
], ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(querist, page):
    check_page(page, querist)


def test_the_readmes_command_for_a_person_prints_a_link(querist):
    (command,) = re.findall(r"^querist .*--oracle human .*", (ROOT / "README.md").read_text(), re.M)
    learner = querist.start(*shlex.split(command)[1:], cwd=ROOT)
    assert any("http://127.0.0.1:" in line for line in learner.stderr)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_to_files_and_headings():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken
