from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetdesk.controller import groups, house, vehicles, wear
from fleetdesk.rules.wear.maintenance import multiple_of
from fleetdesk.rules.wear.odds import odds_at, planned_multiple
from fleetdesk.rules.wear.records import WearRules
from fleetdesk.rules.wear.suggest import best_choices
from tests.support import SHIP, add, log, run, run_day, script

CONVOY = [(4, 2), (4, 6), (6, 3), (6, 5), (10, 8)]


def planned_odds(world, key):
    return odds_at(world, world.vehicles[key], planned_multiple(world, world.vehicles[key]))


@pytest.mark.parametrize(
    ("wear", "multiple", "odds"),
    [
        (1, 0, (0.5217, 0.5217, 2.3047)),
        (3, 0, (0.9176, 0.9176, 4.8588)),
        (1, 1, (0.5217, 0.4316, 0.9219)),
        (5, 1, (0.9922, 0.9316, 2.4031)),
        (5, 2, (0.9176, 0.8198, 1.9435)),
        (10, 1, (1, 0.9720, 2.8)),
        (2, 2, (0, 0, 0)),
    ],
)
def test_the_odds_of_seven_periods(garage, wear, multiple, odds):
    truck = garage.add(wear=wear, values={"planned_hours": 4 * multiple})
    assert planned_odds(garage.world, truck) == pytest.approx(odds, abs=5e-5)


@pytest.mark.parametrize(("wear", "hours"), [(1, 0), (1, 20), (5, 40)])
def test_a_thousand_ships_run_as_forecast(desk, wear, hours):
    first = add(desk, SHIP, wear=wear, copies=1000)
    groups.edit_crew(desk, list(desk.world.crew), {"headcount": 5000})
    vehicles.edit_vehicles(desk, list(desk.world.vehicles), {"planned_hours": hours})
    odds = planned_odds(desk.world, first)
    script(desk, repair=1, severity=10)  # So that repairs are done within the day, and add no wear.
    run(desk)
    broke = [entry.vehicle for entry in log(desk, "breakdown")]
    assert len(set(broke)) / 1000 == pytest.approx(odds.breakdown, abs=0.045)
    assert len(broke) / 1000 == pytest.approx(odds.expected, rel=0.1)


def test_the_forecast_counts_drive_failure(garage):
    ship = garage.add(SHIP, wear=2, engineers=4, values={"planned_hours": 40})
    assert planned_odds(garage.world, ship).breakdown == pytest.approx(6 / 36)


@pytest.fixture
def convoy(garage):
    groups.edit_crew(garage.desk, [garage.kesh], {"hours": 24})
    return [garage.add(wear=wear, maintenance_hours=float(hours)) for hours, wear in CONVOY]


def multiples(garage, convoy):
    return [planned_multiple(garage.world, garage.world.vehicles[truck]) for truck in convoy]


def test_suggest_halves_the_convoys_breakdowns(garage, convoy):
    world = garage.world
    shares = [multiple_of(24 * hours / 30, hours) for hours, _ in CONVOY]
    pro_rata = sum(
        odds_at(world, world.vehicles[truck], share).expected for truck, share in zip(convoy, shares, strict=True)
    )
    wear.suggest_hours(garage.desk, [garage.group])
    assert multiples(garage, convoy) == [2, 1, 1, 1, 0]
    assert (round(pro_rata, 2), round(sum(planned_odds(world, truck).expected for truck in convoy), 2)) == (
        27.79,
        13.63,
    )


def test_suggest_honours_locks_priorities_and_a_reserve(garage, convoy):
    garage.edit(convoy[0], planned_hours=0, locked=True)
    garage.edit(convoy[4], priority=1)
    wear.suggest_hours(garage.desk, [garage.group], reserve_hours=10)
    assert multiples(garage, convoy) == [0, 1, 0, 0, 1]


@given(
    st.lists(st.tuples(st.integers(1, 9), st.lists(st.floats(0, 7), min_size=1, max_size=4)), max_size=5),
    st.integers(0, 50),
)
def test_suggest_finds_what_trying_everything_finds(vehicles, budget):
    menus = [[(place * hours, cost) for place, cost in enumerate(costs)] for hours, costs in vehicles]
    best = min(sum(cost for _, cost in plan) for plan in product(*menus) if sum(hours for hours, _ in plan) <= budget)
    plan = [menu[choice] for menu, choice in zip(menus, best_choices(menus, budget), strict=True)]
    assert sum(hours for hours, _ in plan) <= budget
    assert sum(cost for _, cost in plan) == pytest.approx(best, abs=1e-6)


def test_quieter_is_about_one_breakdown_a_month(desk):
    add(desk, SHIP, copies=200)
    house.set_house_rules(desk, {WearRules: house.preset(WearRules, quieter=True)})
    run(desk, 13)
    assert 0.8 < len(log(desk, "breakdown")) / 200 / 3 < 1.3
    assert "Periods of use for each roll" in log(desk, "ruling")[0].event.text()


def test_the_forecast_counts_only_the_days_of_use(garage):
    desk, truck = garage.desk, garage.add(wear=10, values={"on_warning": "press on"})
    script(desk, save=1)
    run_day(desk)
    wear.rebuild(desk, truck, 9)
    run(desk, 2)
    assert planned_odds(garage.world, truck).expected == pytest.approx(6 * 0.4)
    wear.suggest_hours(desk, [garage.group])
    assert garage.condition(truck).planned_hours == 4
    groups.pause_group(desk, garage.group, paused=True)
    assert planned_odds(garage.world, truck).expected == 0
