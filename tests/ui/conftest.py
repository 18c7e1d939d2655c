import pytest

from tests.ui.driving import open_window


@pytest.fixture
def open_on(qtbot):
    """Opens the window on a desk, and returns the referee who works it."""
    opened = []

    def open_on(desk):
        opened.append(open_window(desk))
        qtbot.addWidget(opened[-1].window)
        return opened[-1]

    yield open_on
    for referee in opened:
        referee.desk.close()


@pytest.fixture
def referee(open_on, sample):
    """At the sample campaign."""
    return open_on(sample)
