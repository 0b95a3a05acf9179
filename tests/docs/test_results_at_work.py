"""The pages on putting a result to work show what their commands print."""

import pytest
from console import ROOT, check_page


@pytest.mark.parametrize("page", ["using-results.md", "constraint-files.md", "walk-throughs.md"])
def test_the_page(querist, page):
    check_page(ROOT / "docs" / page, querist)
