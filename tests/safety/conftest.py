from tests.ui.conftest import open_on, referee  # noqa: F401
