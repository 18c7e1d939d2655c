"""A large ship, a long crew list and many rulings all fit a screen of 1280×720."""

from msgspec.structs import replace

from fleetdesk.controller import vehicles, wear
from tests.support import SHIP, add, add_crew, add_group, script

ROOM = 690  # Under the title bar.
CODES = ("PP", "JD", "MD", "LS", "ELS", "FPP", "CG", "SSR", "LSR", "AG", "AEMS", "PEMS", "MFD", "LT", "EMM", "ECM")


def test_a_large_ship_kept_by_component_shows_its_most_worn_and_does_not_stretch_the_window(desk, open_on):
    group = add_group(desk)
    add_crew(desk, group, engineering=3)
    ship = add(desk, replace(SHIP, systems=dict.fromkeys(CODES, "4H")), group, wear=2)
    vehicles.edit_vehicles(desk, [ship], {"by_component": True})
    wear.overrule_system(desk, ship, "ECM", {"wear": 9})
    script(desk, shortage=10)
    wear.take_hits(desk, ship, dict.fromkeys(CODES[:3], (1, 0)))
    referee = open_on(desk)
    referee.window.refuse("Not now.")
    referee.settle()
    shown = referee.window.tabs.condition.gauges.gauges
    assert len(desk.world.rulings) == 3
    assert (len(shown), [gauge.reading for gauge in shown].count("9")) == (14, 2)
    assert referee.window.minimumSizeHint().height() <= ROOM


def test_a_long_crew_list_leaves_the_repair_dialog_room_for_its_buttons(desk, open_on):
    group = add_group(desk)
    for hand in range(30):
        add_crew(desk, group, name=f"Hand {hand}", engineering=3)
    script(desk, shortage=10)
    wear.take_hits(desk, add(desk, SHIP, group), {"PP": (1, 0)})
    referee = open_on(desk)
    referee.menu("repair")
    assert referee.dialog.height() <= 600
