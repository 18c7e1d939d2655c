import pytest

from tests.rules.wear.garage import Garage


@pytest.fixture
def garage(desk):
    return Garage(desk)
