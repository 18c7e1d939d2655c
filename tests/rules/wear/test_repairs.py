import pytest
from msgspec.structs import replace

from fleetdesk.controller import groups, vehicles, wear, workshop
from fleetdesk.rules import jobs, party, rulings
from fleetdesk.rules.calendar import DAY, HOUR
from fleetdesk.rules.card import Craft
from fleetdesk.rules.describe import describe
from fleetdesk.rules.records import Fate, ToolKind
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.wear.battle import Landing
from fleetdesk.rules.wear.breakdown import Severity
from fleetdesk.rules.wear.layout import layout, prices
from fleetdesk.rules.wear.state import highest_wear
from tests.support import SHIP, TRUCK, add_crew, log, run, run_day, script

IDLE = {"days_a_week": 0, "on_breakdown": "leave it"}


def test_unlisted_systems_get_house_capacities():
    ratings = {
        code: (part.rating, part.house)
        for code, part in layout(replace(SHIP, tons=1200.0, systems={"JD": "9H"})).items()
    }
    assert (ratings["PP"], ratings["JD"], ratings["COMP"]) == (("3H", True), ("9H", False), ("1h", False))


def test_the_price_is_shared_and_rescaled_for_what_is_absent():
    assert prices(TRUCK, 25, 35, 15, 25) == {
        "PP": 50_000,
        "SUSP": 70_000,
        "HULL": 30_000,
        "CTRL": 25_000,
        "COMM": 25_000,
    }
    assert prices(replace(TRUCK, craft=Craft.PLANT, price=65_000), 25, 35, 15, 25) == {
        "PP": 25_000,
        "CTRL": 25_000,
        "HULL": 15_000,
    }


@pytest.mark.parametrize(("strike", "which", "code"), [(8, 1, "PP"), (1, 2, "SUSP"), (9, 1, "CTRL"), (10, 2, "COMM")])
def test_where_a_breakdown_strikes(garage, strike, which, code):
    truck = garage.add(values=IDLE)
    script(garage.desk, strike=strike, which=which)
    wear.force_breakdown(garage.desk, truck)
    assert garage.system(truck, code).out


@pytest.mark.parametrize(
    ("code", "dice", "expected"),
    [
        ("PP", {"severity": 5, "major_parts": 7, "time": 3}, (1, 0, 8, 3 * HOUR)),
        ("PP", {"severity": 6, "needs_parts": 5, "time": 3}, (0, 1, 0, 90)),
        ("PP", {"severity": 6, "needs_parts": 4, "minor_parts": 6, "time": 1}, (0, 1, 4, 30)),
        ("PP", {"severity": 6, "needs_parts": 4, "minor_parts": 1, "time": 1}, (0, 1, 1, 30)),
        ("COMM", {"severity": 1, "major_parts": 2, "time": 1}, (1, 0, 6, HOUR)),
    ],
)
def test_severity_parts_and_time_at_wear_five(garage, code, dice, expected):
    truck = garage.add(values=IDLE)
    script(garage.desk, **dice)
    wear.force_breakdown(garage.desk, truck, code)
    system = garage.system(truck, code)
    assert (system.majors, system.minors, system.parts, system.work) == expected
    assert not system.destroyed


@pytest.mark.parametrize(("code", "rolls"), [("PP", 0), ("COMM", 7)])
def test_it_stops_only_if_it_needs_the_system_to_move(garage, code, rolls):
    truck = garage.add(values={"on_breakdown": "leave it"})
    wear.force_breakdown(garage.desk, truck, code)
    script(garage.desk, potential=10)
    run(garage.desk)
    assert len(garage.rolls("potential")) == rolls


def test_the_tenth_breakdown_adds_wear_after_its_own_rolls(garage):
    truck = garage.add(values=IDLE)
    vehicles.overrule(garage.desk, truck, {"breakdowns": 9})
    script(garage.desk, severity=6)
    wear.force_breakdown(garage.desk, truck, "PP")
    assert garage.system(truck, "PP").minors == 1
    assert (garage.condition(truck).wear, garage.condition(truck).breakdowns) == (6, 0)
    wear.cancel_breakdown(garage.desk, truck, "PP")
    assert (garage.condition(truck).wear, garage.condition(truck).breakdowns) == (5, 9)


def test_the_tenth_at_wear_ten_is_beyond_repair(garage):
    truck = garage.add(wear=10, values={"on_breakdown": "best crew"})
    vehicles.overrule(garage.desk, truck, {"breakdowns": 9})
    wear.force_breakdown(garage.desk, truck, "COMM")
    run(garage.desk)
    assert garage.condition(truck).worn_out
    assert garage.kinds("repair", "quiet", "warning") == []
    with pytest.raises(Refusal, match="Rebuild it"):
        wear.repair_in_yard(garage.desk, truck)


def test_two_engineers_jury_rig_two_major_hits_in_four_hours(garage):
    ship = garage.add(SHIP, wear=2, values=IDLE)
    mate = add_crew(garage.desk, garage.group, "Mate", engineering=1)
    script(garage.desk, time=[3, 5], major_parts=[4], repair=1)
    wear.take_hits(garage.desk, ship, {"PP": (2, 0)})
    assert (garage.system(ship, "PP").work, garage.system(ship, "PP").parts) == (8 * HOUR, 6)
    workshop.repair(garage.desk, ship, "PP", {garage.kesh: (1, 0), mate: (1, 0)})
    run_day(garage.desk)
    assert [entry.at for entry in log(garage.desk, "repair")] == [4 * HOUR]
    assert len(garage.rolls("repair")) == 2
    assert highest_wear(garage.world, garage.condition(ship)) == 4


def test_leads_of_five_and_two_make_a_party_of_nine(garage):
    desk, ship = garage.desk, garage.add(SHIP, values=IDLE)
    five, two = (add_crew(desk, garage.group, f"Lead {level}", engineering=level) for level in (5, 2))
    hands = add_crew(desk, garage.group, "Hands", headcount=20)
    script(desk, time=6, repair=1)
    wear.take_hits(desk, ship, {"PP": (6, 0)})
    with pytest.raises(Refusal, match="7 helpers, not 8"):
        workshop.repair(desk, ship, "PP", {five: (1, 0), two: (1, 0), hands: (0, 8)})
    workshop.repair(desk, ship, "PP", {five: (1, 0), two: (1, 0), hands: (0, 7)})
    run_day(desk)
    assert [entry.at for entry in log(desk, "repair")] == [4 * HOUR]


@pytest.mark.parametrize(
    ("code", "tools", "target", "hours"),
    [
        ("PP", {}, 12, 2),
        ("PP", {ToolKind.MECHANICAL: 6}, 6, 4),
        ("SUSP", {ToolKind.HEAVY: 1}, 12, 2),
        ("SUSP", {ToolKind.HEAVY: None}, 6, 4),
        ("HULL", {ToolKind.WELDING: None}, 6, 4),
        ("COMM", {}, 6, 2),
        ("COMM", {ToolKind.ELECTRONIC: None}, 6, 4),
    ],
)
def test_wrong_tools_and_electronics_are_formidable(garage, code, tools, target, hours):
    truck = garage.add(values=IDLE)
    groups.set_tools(garage.desk, garage.group, tools)
    script(garage.desk, time=2, repair=1)
    wear.force_breakdown(garage.desk, truck, code, Severity.MAJOR)
    workshop.repair(garage.desk, truck, code)
    run_day(garage.desk)
    (done,) = log(garage.desk, "repair")
    assert (done.rolls[0].target, done.at) == (target, hours * HOUR)


def test_a_failed_repair_spends_its_time_but_not_its_parts(garage):
    truck = garage.add(values=IDLE)
    garage.edit_group(restocks=False)
    script(garage.desk, time=[2, 3], major_parts=4, repair=[20, 1])
    wear.force_breakdown(garage.desk, truck, "PP", Severity.MAJOR)
    workshop.repair(garage.desk, truck, "PP")
    run_day(garage.desk)
    assert [entry.at for entry in log(garage.desk, "repair")] == [2 * HOUR, 5 * HOUR]
    assert garage.system(truck, "PP").unreplaced == 5


def test_a_long_job_takes_eight_hours_a_day_and_ends_when_quoted(garage):
    desk, ship = garage.desk, garage.add(SHIP, values=IDLE)
    run_day(desk)
    script(desk, time=5, repair=1)
    wear.take_hits(desk, ship, {"PP": (4, 0)})
    task = rulings.repair_task(garage.world, garage.world.vehicles[ship], "PP")
    quoted = party.finish_time(garage.world, [party.Member(garage.world.crew[garage.kesh], 1, 0)], task.work)
    workshop.repair(desk, ship, "PP", {garage.kesh: (1, 0)})
    run(desk)
    assert [entry.at for entry in log(desk, "repair")] == [quoted]
    assert quoted == 3 * DAY + 11 * HOUR  # Eight hours on each of two days, and four from 07:00 on the next.


def test_one_person_does_one_job_at_a_time_and_the_urgent_one_first(garage):
    desk, first, second = garage.desk, garage.add(values=IDLE), garage.add(values=IDLE)
    script(desk, time=2, repair=1)
    wear.force_breakdown(desk, first, "COMM", Severity.MAJOR)
    wear.force_breakdown(desk, second, "PP", Severity.MAJOR)
    workshop.mend_all(desk, [first, second])
    run_day(desk)
    assert [(entry.vehicle, entry.at) for entry in log(desk, "repair")] == [(second, 2 * HOUR), (first, 4 * HOUR)]


def test_someone_on_a_job_cannot_be_picked_for_another(garage):
    desk, first, second = garage.desk, garage.add(values=IDLE), garage.add(values=IDLE)
    for truck in (first, second):
        wear.force_breakdown(desk, truck, "PP")
    workshop.repair(desk, first, "PP", {garage.kesh: (1, 0)})
    with pytest.raises(Refusal, match="two jobs at once"):
        workshop.repair(desk, second, "PP", {garage.kesh: (1, 0)})


def test_without_spare_hours_a_job_waits_or_takes_next_weeks(garage):
    desk, truck = garage.desk, garage.add(values=IDLE)
    groups.edit_crew(desk, [garage.kesh], {"hours": 4})
    script(desk, time=3, repair=1)
    wear.force_breakdown(desk, truck, "COMM", Severity.MAJOR)
    workshop.repair(desk, truck, "COMM")
    run(desk)
    (job,) = garage.jobs()
    assert jobs.why_waiting(garage.world, job) == jobs.NO_HOURS
    workshop.borrow_hours(desk, [job.id])
    run(desk, 2)
    assert len(log(desk, "repair")) == 1
    assert garage.condition(truck).multiple == 0


def test_the_unskilled_are_not_set_to_a_job_that_can_wait(garage):
    truck = garage.add(values={"days_a_week": 0, "on_breakdown": "best crew"})
    groups.edit_crew(garage.desk, [garage.kesh], {"electronics": None, "mechanic": None, "engineering": None})
    for code in ("COMM", "PP"):
        wear.force_breakdown(garage.desk, truck, code)
    assert [job.subject for job in garage.jobs()] == ["PP"]


@pytest.mark.parametrize(
    ("card", "code", "hits", "destroyed"),
    [
        (SHIP, "MD", (1, 3), False),
        (SHIP, "MD", (1, 4), True),
        (SHIP, "MD", (2, 0), True),
        (SHIP, "AEMS", (0, 1), False),
        (SHIP, "AEMS", (0, 2), True),
        (SHIP, "AEMS", (1, 0), True),
        (replace(TRUCK, systems={"PP": "5H", "COMM": "3h"}), "PP", (1, 0), True),
        (replace(TRUCK, systems={"PP": "5H", "COMM": "3h"}), "PP", (0, 3), False),
        (replace(TRUCK, systems={"PP": "5H", "COMM": "3h"}), "COMM", (0, 1), True),
    ],
)
def test_what_battle_destroys(garage, card, code, hits, destroyed):
    vehicle = garage.add(card, values=IDLE)
    wear.take_hits(garage.desk, vehicle, {code: hits})
    assert garage.system(vehicle, code).destroyed == destroyed


def test_minor_battle_damage_may_need_no_parts(garage):
    ship = garage.add(SHIP, values=IDLE)
    script(garage.desk, minor_parts=[1, 5])
    wear.take_hits(garage.desk, ship, {"PP": (0, 2)})
    assert garage.system(ship, "PP").parts == 3


@pytest.mark.parametrize(
    ("landing", "roll", "fate", "stripped"),
    [
        (Landing.SAFE, 20, Fate.OWNED, False),
        (Landing.FORCED, 6, Fate.OWNED, False),
        (Landing.FORCED, 7, Fate.WRECK, False),
        (Landing.CRASH, 1, Fate.WRECK, True),
    ],
)
def test_landings(garage, landing, roll, fate, stripped):
    plane = garage.add(craft=Craft.AIRCRAFT)
    script(garage.desk, landing=roll)
    wear.land(garage.desk, plane, landing, garage.kesh)
    assert (garage.world.vehicles[plane].fate, garage.condition(plane).stripped) == (fate, stripped)
    shown = describe(garage.world, garage.world.vehicles[plane], referee=False)
    assert {line.status for line in shown.systems} == {"out: destroyed" if landing is Landing.CRASH else "sound"}


def test_by_component_the_highest_wear_rolls_and_the_pick_is_in_proportion(garage):
    desk, truck = (
        garage.desk,
        garage.add(wear=1, values={"by_component": True, "planned_hours": 0, "on_breakdown": "leave it"}),
    )
    wear.overrule_system(desk, truck, "SUSP", {"wear": 7, "breakdowns": 9})
    script(desk, potential=7, which=8)
    run_day(desk)
    assert [(roll.target, roll.sides) for roll in garage.rolls("potential") + garage.rolls("which")] == [
        (7, 10),
        (None, 10),
    ]
    assert (garage.system(truck, "SUSP").wear, garage.system(truck, "PP").wear) == (8, 1)
    garage.edit(truck, by_component=False)
    assert garage.condition(truck).wear == 8


def test_nobody_works_two_days_on_end(garage):
    desk, ships = garage.desk, [garage.add(SHIP, values=IDLE) for _ in range(2)]
    script(desk, time=4, repair=1)
    for ship in ships:
        wear.take_hits(desk, ship, {"PP": (2, 0)})
    workshop.mend_all(desk, ships)
    run(desk)
    assert [entry.at for entry in log(desk, "repair")] == [8 * HOUR, DAY + 15 * HOUR]


def test_broken_vehicles_leave_the_hours_to_mend_them(garage):
    desk, trucks = garage.desk, [garage.add(values=IDLE) for _ in range(2)]
    groups.edit_crew(desk, [garage.kesh], {"hours": 8})
    script(desk, time=2, repair=1)
    wear.force_breakdown(desk, trucks[0], "PP", Severity.MAJOR)
    workshop.mend_all(desk, trucks)
    run(desk)
    assert [garage.condition(truck).multiple for truck in trucks] == [0, 1]
    assert len(log(desk, "repair")) == 1


def test_an_unattended_run_picks_up_damage_that_has_no_job(garage):
    truck = garage.add(values=IDLE)
    script(garage.desk, repair=1)
    wear.force_breakdown(garage.desk, truck, "PP")
    garage.edit(truck, on_breakdown=None)
    run(garage.desk)
    assert not garage.system(truck, "PP").out


def test_a_ship_that_is_mended_later_in_the_day_still_rolls_for_it(garage):
    ship = garage.add(SHIP, values={"on_breakdown": "best crew"})
    script(garage.desk, time=4, repair=1, potential=10)
    wear.take_hits(garage.desk, ship, {"PP": (2, 0)})
    run_day(garage.desk)
    assert [entry.at for entry in log(garage.desk, "quiet")] == [8 * HOUR]


def test_new_damage_keeps_the_party_that_she_chose(garage):
    ship, mate = garage.add(SHIP, values=IDLE), add_crew(garage.desk, garage.group, "Mate", engineering=1)
    wear.take_hits(garage.desk, ship, {"PP": (1, 0)})
    workshop.repair(garage.desk, ship, "PP", {mate: (1, 0)})
    wear.take_hits(garage.desk, ship, {"PP": (1, 0)})
    assert [hand.crew for hand in garage.world.hands.values()] == [mate]


def test_a_mothballed_vehicle_is_not_said_to_be_used_or_due_for_maintenance(garage):
    truck = garage.add(values={"mothballed": True})
    shown = describe(garage.world, garage.world.vehicles[truck], referee=False)
    upkeep = {
        fact.label: fact.value for section in shown.sections if section.title == "Upkeep" for fact in section.facts
    }
    assert upkeep.keys() == {"Worth", "Use"}
    assert upkeep["Use"] == "none while it is mothballed"
