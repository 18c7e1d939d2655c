import pytest
from msgspec.structs import replace

from fleetdesk.controller import groups, reliability, vehicles
from fleetdesk.rules.refusal import Waivable
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.travel import Journey
from tests.reliability_support import CORSAIR, HYBRID, MERIDIAN, facts, report
from tests.support import add, add_place

MINOR, DOUBLE_FUEL, TRIPLE_FUEL, HALF_OUTPUT = 6, 9, 10, 12


def struck(desk, card, **rolls):
    key = add(desk, card)
    vehicles.edit_vehicles(desk, [key], {"on_breakdown": "leave it"})
    for machine, roll in rolls.items():
        reliability.force_malfunction(desk, key, machine, roll)
    return key


def on_the_way(desk, key, journey):
    vehicle = desk.world.vehicles[key]
    return [fact.value for fact in rules_of(vehicle).journey_facts(desk.world, vehicle, journey)]


def test_lost_output_slows_it_and_waste_empties_its_tank(desk):
    van = struck(desk, MERIDIAN, hydrocarbon=DOUBLE_FUEL, contact=MINOR)
    assert (facts(desk, van)["Speed"], facts(desk, van)["Fuel"]) == ("75% of the usual", "×2: a tank lasts 1/2 as long")
    assert on_the_way(desk, van, Journey(0, days=3))[0].startswith("what usually takes 3 days takes it 4; ")


def test_a_plant_that_is_off_wastes_nothing(desk):
    hybrid = struck(desk, HYBRID, cell=TRIPLE_FUEL)
    assert "Fuel" not in facts(desk, hybrid)
    assert report(desk, hybrid).gauges[-1].caption == ""
    assert on_the_way(desk, hybrid, Journey(0, days=3)) == []


@pytest.mark.parametrize(("roll", "reach"), [(MINOR, 3), (HALF_OUTPUT, 2), (DOUBLE_FUEL, 3), (TRIPLE_FUEL, 2)])
def test_an_ailing_jump_drive_reaches_less_far(desk, roll, reach):
    ship = struck(desk, replace(CORSAIR, jump=4, jump_fuel=80.0), jump=roll)
    group, there = desk.world.vehicles[ship].group, add_place(desk)
    assert facts(desk, ship)["Jump range"] == f"{reach} parsecs, not 4"
    with pytest.raises(Waivable, match=f"cuts its jump to {reach} parsecs"):
        groups.set_out(desk, group, Journey(there, parsecs=reach + 1))
    groups.set_out(desk, group, Journey(there, parsecs=reach))
    assert desk.world.groups[group].jumping
