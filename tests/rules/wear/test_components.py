import pytest
from msgspec.structs import replace

from fleetdesk.rules.wear.layout import layout
from tests.support import SHIP


@pytest.mark.parametrize(
    ("name", "electronic", "outside"),
    [
        ("EMS Jammer", True, True),
        ("Fire computer", True, False),
        ("MT", False, True),
        ("Fuel systems", False, False),
        ("Accommodation", False, False),
        ("Cargo compartment", False, False),
    ],
)
def test_a_system_is_known_by_its_name(name, electronic, outside):
    part = layout(replace(SHIP, systems={name: "1h"}))[name]
    assert (part.electronic, part.outside) == (electronic, outside)
