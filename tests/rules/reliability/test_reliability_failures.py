import pytest

from fleetdesk.controller import campaigns, groups, house, reliability, running, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.describe import for_the_table
from fleetdesk.rules.house import Row
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.reliability import tables
from fleetdesk.rules.reliability.points import Split, with_split
from fleetdesk.rules.reliability.records import Countdown, Hold
from fleetdesk.rules.travel import Journey
from tests.reliability_support import CORSAIR, HYBRID, MERIDIAN, condition, facts, faults, points, report, trip
from tests.support import add, add_place, answer, log, run, run_day, script


def frail(desk, card=MERIDIAN, split=(1, 1, 1), **orders):
    key = add(desk, with_split(card, Split(*split)))
    vehicles.edit_vehicles(desk, [key], {"on_breakdown": "leave it", **orders})
    return key


def pending(desk):
    return [countdown.left for countdown in desk.world.table(Countdown).values()]


@pytest.fixture
def doomed(desk):
    """It has failed a throw, and its engine will shut down in 20 hours."""
    key = frail(desk)
    script(desk, failure_throw=[1, 1, *[6] * 40], malfunction_delay=1, malfunction=4)
    trip(desk, key, hydrocarbon=120)
    return key


@pytest.mark.parametrize(("faces", "delays"), [([1, 2], [70]), ([2, 2], [])])
def test_five_or_less_fails_and_durability_falls_after_the_throw(desk, faces, delays):
    key = frail(desk, split=(10, 5, 10))
    script(desk, failure_throw=faces, malfunction_delay=[3, 4])
    trip(desk, key, hydrocarbon=1200)
    assert (points(desk, key), pending(desk)) == ((0, 5, 9), delays)
    assert log(desk, "failure throw")[0].rolls[0].modifier == 2


def test_a_design_with_no_drivespan_throws_after_its_first_hundred(desk):
    key = frail(desk, split=(1, 0, 1))
    trip(desk, key, contact=99_999)
    assert not log(desk, "failure throw")
    trip(desk, key, contact=1)
    assert (points(desk, key), len(log(desk, "failure throw"))) == ((1, 0, 0), 1)


def test_each_failed_throw_has_its_own_countdown(desk):
    key = frail(desk)
    script(desk, failure_throw=1, malfunction_delay=6)
    trip(desk, key, hydrocarbon=120, contact=100_000)
    trip(desk, key, hydrocarbon=30, contact=5000)
    assert sorted(pending(desk)) == [90, 115]


def test_it_strikes_the_plant_that_earned_the_last_point(desk):
    key = frail(desk, HYBRID, on_warning="press on")
    script(desk, failure_throw=1, malfunction_delay=1)
    trip(desk, key, hydrocarbon=139)
    assert not faults(desk, key)
    trip(desk, key, cell=3)
    assert [entry.event.machine for entry in log(desk, "malfunction")] == ["Cells or batteries"]


def test_the_hydrocarbon_table(desk):
    key = frail(desk)
    for roll in range(2, 13):
        reliability.force_malfunction(desk, key, "hydrocarbon", roll)
    assert faults(desk, key) == [
        *("total failure", "severe damage", "moderate damage", "moderate damage", "minor damage", "minor damage"),
        *("shutdown", "fuel +100%", "fuel +200%", "output −25%", "output −50%"),
    ]


def test_a_house_table_can_be_changed(desk):
    key = frail(desk)
    house.set_house_rules(desk, tables=[(tables.CONTACT, (Row(2, 12, "shutdown", "a flat tyre"),))])
    reliability.force_malfunction(desk, key, "contact")
    assert log(desk, "malfunction")[0].event.text() == "Contact suspension: a flat tyre (shutdown)."


def test_the_run_stops_when_it_falls_due_and_a_dead_engine_drives_no_further(desk, doomed):
    run(desk, unattended=False)
    assert (desk.world.campaign.moment(desk.world.campaign.now), faults(desk, doomed)) == ("118-1201 12:00", [])
    answer(desk, "strike")
    assert (faults(desk, doomed), condition(desk, doomed).wear) == (["shutdown"], 24)
    assert report(desk, doomed).glance.status == "down"
    with pytest.raises(Refusal, match="stopped its hydrocarbon engine"):
        trip(desk, doomed, contact=5)
    with pytest.raises(Refusal, match="cannot travel"):
        groups.set_out(desk, desk.world.vehicles[doomed].group, Journey(add_place(desk), days=2))


def test_an_unattended_run_lets_it_strike(desk, doomed):
    run(desk)
    assert len(log(desk, "malfunction")) == 1


def test_a_dropped_malfunction_never_comes(desk, doomed):
    run(desk, unattended=False)
    answer(desk, "drop")
    run(desk)
    assert (pending(desk), log(desk, "malfunction")) == ([], [])


def test_a_held_malfunction_waits_for_the_referee(desk, doomed):
    run(desk, unattended=False)
    answer(desk, Hold.MOMENT)
    run(desk)
    assert facts(desk, doomed)["Malfunction"] == "Hydrocarbon engine: held for a better moment"
    reliability.decide_pending(desk, doomed, 1, "strike")
    assert faults(desk, doomed) == ["shutdown"]


def test_one_held_on_a_journey_falls_due_on_arrival(desk, doomed):
    groups.set_out(desk, desk.world.vehicles[doomed].group, Journey(add_place(desk), days=5))
    run(desk, unattended=False)
    answer(desk, Hold.ARRIVAL)
    assert desk.world.campaign.moment(desk.world.campaign.now) == "121-1201 00:00"
    answer(desk, "strike")
    assert faults(desk, doomed) == ["shutdown"]


def test_none_strikes_in_combat(desk, doomed):
    vehicles.edit_vehicles(desk, [doomed], {"in_combat": True, "on_warning": "press on"})
    trip(desk, doomed, hydrocarbon=25)
    run(desk)
    with pytest.raises(Refusal, match="in combat"):
        reliability.decide_pending(desk, doomed, 1, "strike")
    with pytest.raises(Refusal, match="in combat"):
        reliability.force_malfunction(desk, doomed, "contact")
    assert not faults(desk, doomed)
    vehicles.edit_vehicles(desk, [doomed], {"in_combat": False})
    assert faults(desk, doomed) == ["shutdown"]


@pytest.mark.parametrize(("choice", "wear", "tear"), [("strike", 20, 2), ("drop", 100, 10)])
def test_a_trip_waits_for_the_ruling_and_ends_only_if_the_craft_stops(desk, doomed, choice, wear, tear):
    trip(desk, doomed, hydrocarbon=100, contact=10_000)
    with Desk(desk.path) as reopened:
        script(reopened, malfunction=4)
        answer(reopened, choice)
        assert (condition(reopened, doomed).wear, condition(reopened, doomed).tear) == (wear, tear)
        assert ("cut short, 20% of the way" in log(reopened)[-1].event.text()) == (choice == "strike")


def test_losses_of_output_multiply_and_shorten_the_week(desk):
    key = frail(desk)
    vehicles.edit_vehicles(desk, [key], {"contact_km": 8000.0})
    reliability.force_malfunction(desk, key, "hydrocarbon", 11)
    reliability.force_malfunction(desk, key, "contact", 12)
    reliability.force_malfunction(desk, key, "contact", 10)
    gauge = report(desk, key).gauges[-1]
    assert (gauge.level, gauge.caption) == (0.375, "fuel +200%")
    vehicles.edit_vehicles(desk, [key], {"days_a_week": 4, "on_breakdown": "leave it"})
    run(desk, unattended=False)
    assert condition(desk, key).tear == 3


def test_a_ship_with_a_dead_jump_drive_keeps_its_plant_but_cannot_jump(desk):
    key = frail(desk, CORSAIR, (8, 4, 8))
    reliability.force_malfunction(desk, key, "jump", 3)
    run(desk, unattended=False)
    assert (condition(desk, key).wear, condition(desk, key).tear) == (67, 2)
    with pytest.raises(Refusal, match="stopped its jump drive"):
        groups.set_out(desk, desk.world.vehicles[key].group, Journey(add_place(desk), parsecs=1))


def test_a_second_plant_gets_it_moving(desk):
    key = frail(desk, HYBRID)
    reliability.force_malfunction(desk, key, "hydrocarbon", 2)
    assert report(desk, key).glance.status == "down"
    reliability.plan_use(desk, key, {}, {"cell": (6.0, 100)})
    run_day(desk)
    assert (report(desk, key).glance.status, condition(desk, key).wear) == ("damaged", 2)


def test_a_run_can_stop_at_the_next_malfunction(desk, doomed):
    running.run_to_milestone(desk, running.Milestone.BREAKDOWN, unattended=True)
    running.run_through(desk)
    assert desk.world.campaign.now == log(desk, "malfunction")[0].at


def test_players_cannot_tell_a_failed_throw_from_a_passed_one(tmp_path):
    seen, secrets = [], []
    for face in (1, 6):
        campaigns.create(path := tmp_path / f"{face}.fleet", seed=1)
        with Desk(path) as desk:
            key = frail(desk, split=(1, 6, 6))
            script(desk, failure_throw=face, malfunction_delay=3)
            for _ in range(6):
                run(desk, unattended=False)
                while desk.world.rulings:
                    answer(desk, Hold.MOMENT)
            entries = filter(None, (for_the_table(desk.world, entry) for entry in log(desk)))
            seen.append((report(desk, key, referee=False), [(each.at, each.event, each.rolls) for each in entries]))
            secrets.append(pending(desk))
    assert seen[0] == seen[1]
    assert secrets == [[0, 0], []]


def test_hidden_wear_is_not_in_the_players_report(desk):
    key = frail(desk, split=(2, 1, 2), masked=True)
    script(desk, failure_throw=6)
    before = report(desk, key, referee=False)
    trip(desk, key, hydrocarbon=400)
    assert report(desk, key, referee=False) == before
