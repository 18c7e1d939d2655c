import pytest
from msgspec.structs import replace

from fleetdesk.controller import campaigns, groups, house, reliability, running, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.calendar import DAY, YEAR
from fleetdesk.rules.card import Locomotion, Power
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.reliability.events import FailureThrown
from fleetdesk.rules.reliability.pace import Pace
from fleetdesk.rules.reliability.points import Split, with_split
from fleetdesk.rules.reliability.settings import ReliabilityOptions
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.travel import Journey
from tests.reliability_support import CORSAIR, HYBRID, MERIDIAN, RAFT, condition, points, report, trip
from tests.support import add, add_place, log, run, run_day, script


def pools(desk, key):
    return condition(desk, key).wear, condition(desk, key).tear


def option(desk, **values):
    house.set_house_rules(desk, {ReliabilityOptions: values})


@pytest.mark.parametrize(
    ("power", "kind", "wear"),
    [
        (Power.HYDROCARBON, "hydrocarbon", 90),
        (Power.NUCLEAR, "nuclear", 45),
        (Power.FUSION, "fusion", 36),
        (Power.CELL, "cell", 30),
        (Power.SOLAR, "cell", 30),
    ],
)
def test_each_plant_wears_at_its_own_rate(desk, power, kind, wear):
    key = add(desk, MERIDIAN, power=(power,))
    trip(desk, key, **{kind: 90})
    assert pools(desk, key) == (wear, 0)


@pytest.mark.parametrize(("drive", "distance"), [("contact", 7000), ("thrust", 35_000), ("maneuver", 7), ("jump", 7)])
def test_each_drive_tears_at_its_own_rate(desk, drive, distance):
    key = add(desk, MERIDIAN, locomotion=(Locomotion(drive),))
    trip(desk, key, **{drive: distance})
    assert pools(desk, key) == (0, 7)


def test_two_plants_fill_one_pool(desk):
    key = add(desk, HYBRID)
    trip(desk, key, cell=75, hydrocarbon=50)
    assert pools(desk, key) == (75, 0)


def test_remainders_are_kept_by_drive(desk):
    key = add(desk, HYBRID)
    trip(desk, key, contact=500, maneuver=0.5)
    assert pools(desk, key) == (0, 0)
    trip(desk, key, contact=500, maneuver=0.5)
    assert pools(desk, key) == (0, 2)


def test_fractional_points_add_up_across_drives(desk):
    key = add(desk, HYBRID)
    option(desk, fractional=True)
    trip(desk, key, contact=500, maneuver=0.5)
    assert pools(desk, key) == (0, 1)


def test_tenths_add_up_exactly(desk):
    key = add(desk, CORSAIR)
    for _ in range(10):
        assert pools(desk, key) == (0, 0)
        trip(desk, key, fusion=0.25, maneuver=0.1)
    assert pools(desk, key) == (1, 1)


@pytest.mark.parametrize(
    ("kind", "hours", "load", "wear"), [("hydrocarbon", 100, 40, 40), ("hydrocarbon", 100, 4, 10), ("cell", 300, 4, 4)]
)
def test_wear_follows_load_down_to_idle(desk, kind, hours, load, wear):
    key = add(desk, HYBRID)
    trip(desk, key, load, **{kind: hours})
    assert pools(desk, key) == (wear, 0)


def test_load_can_be_ruled_out(desk):
    key = add(desk, MERIDIAN)
    option(desk, by_load=False)
    trip(desk, key, 40, hydrocarbon=100)
    assert pools(desk, key) == (100, 0)


def test_the_meridian_at_eight_hours_a_day(desk):
    key = add(desk, MERIDIAN)
    run(desk, 21)
    assert (points(desk, key), log(desk, "failure throw")) == ((1, 5, 10), [])
    run(desk)
    assert points(desk, key) == (0, 5, 9)
    assert pools(desk, key) == (22 * 56 - 1200, 44)


def test_a_new_plan_has_the_house_distances(desk):
    ship, raft = add(desk, CORSAIR), add(desk, RAFT)
    run(desk, 5)
    assert (points(desk, ship), pools(desk, ship)) == ((6, 4, 8), (96, 15))
    assert pools(desk, raft) == (93, 10)


def test_an_idle_craft_goes_nowhere(desk):
    key = add(desk, MERIDIAN)
    vehicles.edit_vehicles(desk, [key], {"hours_a_day": 0.0})
    run(desk, 3)
    assert (pools(desk, key), report(desk, key).glance.status) == ((0, 0), "idle")


def test_a_distance_needs_its_drive(desk):
    key = add(desk, MERIDIAN)
    with pytest.raises(Refusal, match="states no jump drive"):
        vehicles.edit_vehicles(desk, [key], {"parsecs": 2.0})
    with pytest.raises(Refusal, match="states no fusion plant"):
        trip(desk, key, fusion=1)


@pytest.mark.parametrize("hours", [0, -1, float("nan"), float("inf"), 10_001])
def test_an_absurd_trip_is_refused(desk, hours):
    key = add(desk, MERIDIAN)
    with pytest.raises(Refusal, match=r"hours|at most 10,000 h"):
        trip(desk, key, hydrocarbon=hours)


def test_a_jump_replaces_the_planned_distances(desk):
    key = add(desk, CORSAIR)
    groups.set_out(desk, desk.world.vehicles[key].group, Journey(add_place(desk), parsecs=2))
    run(desk)
    assert pools(desk, key) == (67, 2)


def test_a_journey_has_no_days_off(desk):
    key = add(desk, MERIDIAN)
    vehicles.edit_vehicles(desk, [key], {"days_a_week": 2})
    groups.set_out(desk, desk.world.vehicles[key].group, Journey(add_place(desk), days=6))
    run(desk)
    assert pools(desk, key) == (48, 6)


@pytest.mark.parametrize("fractional", [False, True])
def test_the_foretold_throws_are_the_ones_that_come(desk, fractional):
    key = add(desk, with_split(HYBRID, Split(2, 1, 2)))
    option(desk, fractional=fractional)
    script(desk, failure_throw=6)
    plan = {"days_a_week": 3, "contact_km": 9123.4, "au": 3.3}
    reliability.plan_use(desk, key, plan, {"hydrocarbon": (7.3, 83), "cell": (5.1, 61)})
    run_day(desk)
    coming = Pace(desk.world, desk.world.vehicles[key]).all_throws()
    foretold = [next(coming) for _ in range(8)]
    run(desk, 52)
    assert [entry.at for entry in log(desk, "failure throw")][:8] == foretold


def test_the_forecast_odds_agree_with_a_seeded_fleet(desk):
    key = add(desk, with_split(MERIDIAN, Split(1, 5, 5)), copies=900)
    figures = rules_of(desk.world.vehicles[key]).outlook(desk.world, desk.world.vehicles[key]).figures
    running.run_to_date(desk, "131-1201", unattended=True)
    running.run_through(desk)
    throws = [entry for entry in log(desk, "failure throw") if isinstance(entry.event, FailureThrown)]
    assert {desk.world.campaign.date(entry.at) for entry in throws} == {figures["next_throw"]}
    assert figures["failure_chance"] == pytest.approx(6 / 36)
    assert sum(entry.event.delay > 0 for entry in throws) / 900 == pytest.approx(6 / 36, abs=0.035)


def test_a_run_to_the_overhaul_stops_before_the_first_throw(desk):
    key = add(desk, MERIDIAN)
    running.run_to_next(desk, running.next_overhaul, "overhaul")
    running.run_through(desk)
    assert (desk.world.campaign.now, points(desk, key)) == (149 * DAY, (1, 5, 10))


def test_only_craft_with_default_points_need_an_annual_overhaul(desk):
    add(desk, MERIDIAN, tech_level=5, extras={})
    assert running.next_overhaul(desk.world) is None
    vehicles.edit_vehicles(desk, [add(desk, MERIDIAN)], {"hours_a_day": 1.0})
    assert running.next_overhaul(desk.world) == YEAR


def test_a_year_at_once_is_a_year_day_by_day(tmp_path):
    ends = []
    for days in (364, 1):
        campaigns.create(path := tmp_path / f"{days}.fleet", seed=7)
        with Desk(path) as desk:
            keys = [add(desk, card, extras={}) for card in (HYBRID, CORSAIR, RAFT)]
            for day in range(days, 365, days):
                running.run_to_date(desk, desk.world.campaign.date(day * DAY), unattended=True)
                running.run_through(desk)
            story = [(entry.at, entry.vehicle, entry.event, entry.rolls) for entry in log(desk)]
            ends.append(([(replace(condition(desk, key)), report(desk, key)) for key in keys], story))
            assert log(desk, "malfunction")
    assert ends[0] == ends[1]
