import os

import pytest
from hypothesis import HealthCheck, settings

from fleetdesk.controller import campaigns
from fleetdesk.controller.desk import Desk

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("FLEETDESK_HOME", str(tmp_path / "home"))


@pytest.fixture
def desk(tmp_path):
    """An empty campaign."""
    campaigns.create(tmp_path / "test.fleet", seed=1)
    with Desk(tmp_path / "test.fleet") as desk:
        yield desk


@pytest.fixture
def sample(tmp_path):
    campaigns.create(tmp_path / "sample.fleet", seed=1, sample=True)
    with Desk(tmp_path / "sample.fleet") as desk:
        yield desk
