import pytest

from fleetdesk.controller import groups, running, vehicles, wear, workshop
from fleetdesk.rules.calendar import DAY, WEEK, YEAR
from fleetdesk.rules.describe import describe, for_the_table
from fleetdesk.rules.records import Fate
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.travel import Distance, Journey
from fleetdesk.rules.wear import yard
from fleetdesk.rules.wear.tanks import Fuel
from tests.support import SHIP, add_place, answer, log, run, script

IDLE = {"days_a_week": 0, "on_breakdown": "leave it"}


@pytest.mark.parametrize(("to", "cost"), [(5, 50_000), (1, 90_000)])
def test_a_rebuild_costs_five_percent_a_point_and_takes_two_weeks(garage, to, cost):
    truck = garage.add(wear=10)
    vehicles.overrule(garage.desk, truck, {"breakdowns": 9, "worn_out": True})
    wear.rebuild(garage.desk, truck, to)
    assert garage.purse == -cost
    run(garage.desk)
    assert garage.condition(truck).wear == 10
    run(garage.desk)
    condition = garage.condition(truck)
    assert (condition.wear, condition.breakdowns, condition.worn_out) == (to, 0, False)
    assert garage.rolls("potential") == []


def test_a_second_rebuild_reaches_wear_two_at_best(garage):
    truck = garage.add(wear=9, values=IDLE)
    wear.rebuild(garage.desk, truck, 6)
    run(garage.desk, 2)
    with pytest.raises(Refusal, match="wear 2 at best"):
        wear.rebuild(garage.desk, truck, 1)
    with pytest.raises(Refusal, match="at least one point"):
        wear.rebuild(garage.desk, truck, 6)


def test_one_component_can_be_rebuilt_alone(garage):
    ship = garage.add(SHIP, wear=10, values=IDLE | {"by_component": True})
    wear.rebuild(garage.desk, ship, 5, "PP")
    run(garage.desk, 2)
    assert garage.purse == -2_500_000
    assert (garage.system(ship, "PP").wear, garage.system(ship, "JD").wear) == (5, 10)


def test_repairs_cost_their_share_of_the_system_and_come_before_a_rebuild(garage):
    ship = garage.add(SHIP, values=IDLE)
    wear.take_hits(garage.desk, ship, {"PP": (4, 0), "MD": (2, 0)})
    quote = yard.quote_rebuild(garage.world, garage.world.vehicles[ship], 4)
    assert [cost for _, cost in quote.lines] == [2_500_000, 7_000_000, 2_000_000]


def test_a_permanent_repair_never_costs_more_than_the_system(garage):
    ship = garage.add(SHIP, values=IDLE)
    wear.overrule_system(garage.desk, ship, "MD", {"jury_rigs": 5})
    wear.repair_in_yard(garage.desk, ship)
    run(garage.desk)
    assert (garage.purse, garage.system(ship, "MD").jury_rigs) == (-7_000_000, 0)


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ({"port": "C", "rebuilds": True}, "class A or B port of TL 12 or more; Home port is class C"),
        ({"tech_level": 11}, "Home port is TL 11"),
    ],
)
def test_a_starship_is_rebuilt_only_at_a_good_port(garage, place, words):
    ship, truck = garage.add(SHIP), garage.add()
    garage.edit_place(**place)
    with pytest.raises(Refusal, match=words):
        wear.rebuild(garage.desk, ship, 1)
    wear.rebuild(garage.desk, truck, 1)
    assert [job.vehicle for job in garage.jobs()] == [truck]


def test_the_annual_overhaul(garage):
    ship = garage.add(SHIP, values=IDLE)
    assert garage.condition(ship).overhaul_due == YEAR
    wear.overhaul(garage.desk, ship)
    run(garage.desk, 2)
    assert (garage.purse, garage.condition(ship).overhaul_due) == (-40_000, YEAR + 2 * WEEK)


def test_buying_and_selling_are_at_true_value(garage):
    vehicles.add_vehicles(garage.desk, [vehicles.Arrival(SHIP, options={"wear": 8})], garage.group, buy=True)
    assert garage.purse == -5_000_000
    vehicles.sell_vehicles(garage.desk, [garage.add(wear=3)])
    assert garage.purse == -5_000_000 + 66_666


@pytest.mark.parametrize(
    ("fuel", "purifier", "cost", "raw"),
    [
        (Fuel.REFINED, False, 5000, False),
        (Fuel.UNREFINED, False, 1000, True),
        (Fuel.SKIMMED, False, 0, True),
        (Fuel.SKIMMED, True, 0, False),
    ],
)
def test_fuel(garage, fuel, purifier, cost, raw):
    ship = garage.add(SHIP, purifier=purifier)
    vehicles.overrule(garage.desk, ship, {"fuel": 50.0})
    with pytest.raises(Refusal, match="room for 10 tons"):
        wear.refuel(garage.desk, ship, fuel, 11)
    wear.refuel(garage.desk, ship, fuel, 10)
    assert (garage.purse, garage.condition(ship).fuel, garage.condition(ship).raw_fuel) == (-cost, 60, raw)


def jump(garage, parsecs=1, distance=Distance.SAFE):
    there = add_place(garage.desk, "Vesper")
    groups.set_out(garage.desk, garage.group, Journey(there, parsecs, distance=distance))
    return there


def test_a_jump_takes_a_week_burns_fuel_and_counts_as_use(garage):
    ship, _ = garage.add(SHIP, values=IDLE), garage.add(values=IDLE)
    script(garage.desk, potential=10)
    there = jump(garage, 2)
    with pytest.raises(Refusal, match="on a journey"):
        wear.buy_parts(garage.desk, ship, "PP", 1)
    run(garage.desk)
    assert (garage.world.groups[garage.group].place, garage.condition(ship).fuel) == (there, 20)
    assert len(garage.rolls("potential")) == 7


def test_all_that_stands_in_the_way_of_a_jump_is_named(garage):
    ship = garage.add(SHIP, values=IDLE)
    wear.force_breakdown(garage.desk, ship, "JD")
    vehicles.overrule(garage.desk, ship, {"fuel": 5.0})
    with pytest.raises(
        Refusal, match=r"can jump 2 parsecs, not 3\.\n.*jump drive.*\n.*needs 60 tons of fuel and has 5"
    ):
        jump(garage, 3)


@pytest.mark.parametrize(
    ("state", "distance", "modifier"),
    [
        ({}, Distance.SAFE, 0),
        ({"raw_fuel": True, "overhaul_due": 0}, Distance.SAFE, 2),
        ({}, Distance.NEAR, 5),
        ({}, Distance.CLOSE, 15),
    ],
)
def test_misjump_modifiers(garage, state, distance, modifier):
    ship = garage.add(SHIP, values=IDLE)
    run(garage.desk)
    vehicles.overrule(garage.desk, ship, state)
    jump(garage, distance=distance)
    assert [(roll.modifier, roll.target) for roll in garage.rolls("misjump")] == [(modifier, 13)]


def test_a_misjump_is_secret_until_the_ship_comes_out(garage):
    world, ship = garage.world, garage.add(SHIP, values=IDLE)
    script(garage.desk, misjump=4, misjump_dice=2, misjump_parsecs=[3, 6], direction=5, potential=10)
    jump(garage, distance=Distance.NEAR)
    told = [entry.event.text() for entry in log(garage.desk) if for_the_table(world, entry)]
    assert "direction" not in str(told) + str(describe(world, world.vehicles[ship], referee=False))
    run(garage.desk)
    assert world.places[world.groups[garage.group].place].name == "9 parsecs in direction 5 from Home port"


def test_one_of_two_ships_misjumps_alone(garage):
    first, second = garage.add(SHIP, values=IDLE), garage.add(SHIP, values=IDLE)
    script(garage.desk, misjump=[4, 4, 1, 1], potential=10)
    there = jump(garage, distance=Distance.NEAR)
    run(garage.desk)
    places = [garage.world.place_of(garage.world.vehicles[ship]).id for ship in (first, second)]
    assert places[0] != places[1] == there


def test_on_sixteen_the_referee_says_whether_it_is_lost(garage):
    ship = garage.add(SHIP, values=IDLE)
    script(garage.desk, misjump=[5, 6])
    jump(garage, distance=Distance.NEAR)
    answer(garage.desk, "lost")
    assert garage.world.vehicles[ship].fate is Fate.LOST


def test_drive_failure_counts_fuel_engineers_and_weeks_overdue(garage):
    ship = garage.add(SHIP, engineers=3, values={"on_breakdown": "leave it"})
    vehicles.overrule(garage.desk, ship, {"raw_fuel": True, "overhaul_due": 0})
    script(garage.desk, potential=10, drive_failure=[1] * 8 + [3, 4])
    run(garage.desk, 5)
    assert [roll.modifier for roll in garage.rolls("drive failure")] == [4, 5, 6, 6, 6]
    assert [entry.event.severity for entry in log(garage.desk, "breakdown")] == ["major"]


def test_time_stands_still_for_a_paused_group(garage):
    ship = garage.add(SHIP)
    wear.overhaul(garage.desk, ship)
    groups.pause_group(garage.desk, garage.group, paused=True)
    run(garage.desk, 3)
    groups.pause_group(garage.desk, garage.group, paused=False)
    assert garage.jobs()[0].due == 5 * WEEK
    assert garage.kinds("maintenance", "quiet", "warning") == []


def test_a_background_group_has_no_costs(garage):
    garage.edit_group(without_costs=True, debt_allowed=False)
    wear.rebuild(garage.desk, garage.add(), 1)
    assert garage.purse == 0


def test_an_ordinary_journey_takes_its_days(garage):
    garage.add(values=IDLE)
    script(garage.desk, potential=10)
    there = add_place(garage.desk, "Ford")
    groups.set_out(garage.desk, garage.group, Journey(there, days=3))
    running.run_to_next(garage.desk, running.next_arrival, "arrival")
    running.run_through(garage.desk)
    assert (garage.world.campaign.now, garage.world.groups[garage.group].place) == (3 * DAY, there)
    assert len(garage.rolls("potential")) == 3


@pytest.mark.parametrize(("tows", "arrives"), [(False, 9 * DAY), (True, None)])
def test_a_journey_waits_for_a_dead_truck_unless_it_is_towed(garage, tows, arrives):
    truck = garage.add(values=IDLE)
    garage.edit_group(tows=tows)
    groups.set_out(garage.desk, garage.group, Journey(add_place(garage.desk, "Ford"), days=2))
    wear.take_hits(garage.desk, truck, {"PP": (1, 0)})
    run(garage.desk)
    assert garage.world.groups[garage.group].arrives == arrives


def test_a_card_with_only_its_jump_fuel_has_tanks_for_that(garage):
    ship = garage.add(SHIP, fuel=None)
    jump(garage)
    assert garage.condition(ship).fuel == 20


def test_a_mothballed_ship_cannot_slip_along_on_a_jump(garage):
    garage.add(SHIP), garage.add(SHIP, values={"mothballed": True})
    with pytest.raises(Refusal, match="mothballed"):
        jump(garage)


def test_a_yard_mends_only_what_it_quoted_and_refunds_what_is_called_off(garage):
    truck = garage.add(wear=9)
    wear.rebuild(garage.desk, truck, 1)
    with pytest.raises(Refusal, match="in the yard"):
        wear.take_hits(garage.desk, truck, {"PP": (1, 0)})
    run(garage.desk)
    workshop.cancel_jobs(garage.desk, list(garage.world.jobs))
    assert garage.purse == -40_000


def test_a_wreck_has_no_true_value(garage):
    truck = garage.add()
    vehicles.set_fate(garage.desk, [truck], Fate.WRECK)
    vehicles.sell_vehicles(garage.desk, [truck])
    assert garage.purse == 0
