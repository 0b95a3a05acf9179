"""The pages on people show what their commands print."""

import pytest
from console import ROOT, check_page


@pytest.mark.parametrize("page", ["people.md", "partial-questions.md"])
def test_the_page(querist, page):
    check_page(ROOT / "docs" / page, querist)
