"""The tutorial shows what its commands print and draw."""

import re
from xml.etree import ElementTree

import pytest
from console import ROOT, check_page, matches


def words_of(picture):
    """Versions of Graphviz lay a diagram out differently, but write the same words."""
    nodes = ElementTree.parse(picture).iter("{http://www.w3.org/2000/svg}text")
    return sorted(node.text or "" for node in nodes)


def test_the_tutorial(querist):
    page = ROOT / "docs/tutorial.md"
    check_page(page, querist)
    pictures = re.findall(r"\(images/(.*?)\)", page.read_text())
    assert sorted(pictures) == sorted(path.name for path in querist.folder.glob("*.svg"))
    for name in pictures:
        assert words_of(querist.folder / name) == words_of(ROOT / "docs/images" / name), name
    assert (querist.folder / "coverage.svg").read_text() == (
        ROOT / "docs/images/coverage.svg").read_text()


def test_dots_stand_for_text_or_lines():
    assert matches(["a ... d", "...", "z"], "a b c d\n1\n2\nz\n")
    assert not matches(["a ..."], "a b\nmore\n")


@pytest.mark.parametrize("block", ["$ echo one\ntwo", "$ echo one", "$ false", "$ true # exit 4"])
def test_a_page_that_is_wrong_fails(querist, block):
    with pytest.raises(AssertionError, match="page.md:2"):
        check_page(querist.write("page.md", f"```console\n{block}\n```\n"), querist)
