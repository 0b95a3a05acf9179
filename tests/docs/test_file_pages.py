"""The pages on files and results show what their commands print."""

import pytest
from console import ROOT, check_page


@pytest.mark.parametrize("page", ["formats.md", "tables.md", "basis.md", "terms.md", "results.md",
                                  "horn.md", "candidate-elimination.md"])
def test_the_page(querist, page):
    check_page(ROOT / "docs" / page, querist)
