import pytest


@pytest.fixture(autouse=True)
def fonts(qapp):
    """The window's tests need a QApplication, so printing must not start a lesser one first."""
