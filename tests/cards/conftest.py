import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "cards.md"


@pytest.fixture(scope="session")
def examples():
    """The manual's example of each format, by its heading, so that the manual cannot go stale."""
    sections = re.findall(r"^### ([^\n]+)\n.*?^```\w*\n(.*?)^```", MANUAL.read_text("utf-8"), re.M | re.S)
    return dict(sections)
