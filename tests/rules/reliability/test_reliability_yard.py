import pytest

from fleetdesk.controller import groups, house, reliability, running, vehicles, workshop
from fleetdesk.rules.calendar import DAY, HOUR
from fleetdesk.rules.records import Port
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.reliability import overhaul, port
from fleetdesk.rules.reliability.events import OverhaulWorked
from fleetdesk.rules.reliability.points import Split, with_split
from fleetdesk.rules.reliability.records import Countdown
from fleetdesk.rules.reliability.settings import ReliabilityOptions, ReliabilityPorts, ReliabilityRepairs
from fleetdesk.rules.travel import Journey
from tests.reliability_support import CORSAIR, MERIDIAN, RAFT, condition, facts, faults, garage, points, report, trip
from tests.support import add, add_crew, add_place, log, run, run_day, script


def worn(desk, card, group=None, *, lost, **card_values):
    key = add(desk, card, group, **card_values)
    left = [most - gone for most, gone in zip(points(desk, key), lost, strict=True)]
    vehicles.overrule(desk, key, dict(zip(Split._fields, left, strict=True)))
    return key


def needs(desk, key):
    return overhaul.needs(desk.world, desk.world.vehicles[key])


def quote(desk, key, port_class):
    return port.quote_overhaul(desk.world, desk.world.vehicles[key], port_class)


def broken(desk, group, roll):
    key = add(desk, MERIDIAN, group, price=100_000)
    vehicles.edit_vehicles(desk, [key], {"on_breakdown": "best crew"})
    reliability.force_malfunction(desk, key, "hydrocarbon", roll)
    return key


def shifts(desk):
    worked = [entry for entry in log(desk, "overhaul") if isinstance(entry.event, OverhaulWorked)]
    return [(entry.at / HOUR, entry.event.hours) for entry in worked]


# In port


def test_parts_and_hours_follow_the_points_lost(desk):
    assert needs(desk, worn(desk, CORSAIR, lost=(4, 3, 0), price=1_000_000)).parts == 7000
    assert needs(desk, worn(desk, CORSAIR, lost=(5, 3, 0), tons=1000.0)).hours == 8000
    assert needs(desk, worn(desk, MERIDIAN, lost=(0, 0, 0))).parts == 77


@pytest.mark.parametrize(("split", "parts"), [((7, 3, 0), 7000), ((20, 10, 20), 1400)])
def test_proportional_cost(desk, split, parts):
    house.set_house_rules(desk, {ReliabilityOptions: {"proportional_cost": True}})
    assert needs(desk, worn(desk, with_split(CORSAIR, Split(*split)), lost=(7, 0, 0), price=1_000_000)).parts == parts


@pytest.mark.parametrize(("tons", "port_class", "staff"), [(2500, "B", 100), (50, "A", 3), (49, "A", 2), (1, "D", 1)])
def test_staff_is_rounded_to_the_nearest_and_at_least_one(desk, tons, port_class, staff):
    assert quote(desk, add(desk, CORSAIR, tons=float(tons)), Port(port_class)).staff == staff


def test_the_corsairs_overhaul(desk):
    group, _ = garage(desk)
    key = worn(desk, CORSAIR, group, lost=(8, 3, 0))
    found = quote(desk, key, Port.A)
    assert (found.parts, found.labour, found.staff, found.takes) == (1_526_140, 484_000, 22, "9 days 4 h")
    reliability.overhaul_in_port(desk, [key], Port.A)
    run(desk)
    assert (points(desk, key), condition(desk, key).wear) == ((0, 1, 8), 0)
    assert report(desk, key).alert == "It cannot run: it is powered down for an overhaul."
    run(desk)
    assert (log(desk, "overhaul")[-1].at, points(desk, key)) == (9 * DAY + 4 * HOUR, (8, 4, 8))
    assert desk.world.purse(group) == 10**9 - 2_010_140


def test_a_shorter_schedule_and_a_house_rate(desk):
    key = worn(desk, CORSAIR, lost=(8, 3, 0))
    house.set_house_rules(desk, {ReliabilityPorts: {"d_rate": 10}})
    assert (quote(desk, key, Port.D).takes, quote(desk, key, Port.D).labour) == ("151 days 2 h", 48_400)


def test_lodging_and_fuel_cost_money_but_no_time(desk):
    group, _ = garage(desk)
    key = worn(desk, CORSAIR, group, lost=(8, 3, 0))
    with pytest.raises(Refusal, match="tanks hold 120 tons"):
        reliability.overhaul_in_port(desk, [key], Port.A, port.Extras(fuel=121.0))
    reliability.overhaul_in_port(desk, [key], Port.A, port.Extras(lodging=30, fuel=40.0, fuel_price=500))
    assert desk.world.purse(group) == 10**9 - 2_010_140 - 30 * 10 * 10 - 20_000
    assert [job.due for job in desk.world.jobs.values()] == [9 * DAY + 4 * HOUR]


@pytest.mark.parametrize(
    ("where", "card", "why"),
    [
        ({"port": "E"}, {}, "class E, with no engineers"),
        ({"purse": 5}, {}, "Enter income"),
        ({}, {"tons": None}, r"displacement \(tons\)"),
    ],
)
def test_a_port_overhaul_says_what_it_lacks(desk, where, card, why):
    key = add(desk, MERIDIAN, garage(desk, **where)[0], **card)
    with pytest.raises(Refusal, match=why):
        reliability.overhaul_in_port(desk, [key], Port.A)


def test_an_overhaul_cancels_countdowns_but_cures_nothing(desk):
    key = add(desk, with_split(MERIDIAN, Split(1, 1, 1)))
    script(desk, failure_throw=1, malfunction_delay=6)
    vehicles.edit_vehicles(desk, [key], {"on_breakdown": "leave it"})
    trip(desk, key, hydrocarbon=130.5, contact=1500)
    reliability.force_malfunction(desk, key, "contact", 9)
    reliability.overhaul_in_port(desk, [key], Port.A)
    workshop.finish_now(desk, next(iter(desk.world.jobs)))
    state = condition(desk, key)
    assert (state.wear, state.tear, state.hydrocarbon, state.contact) == (0, 0, 0, 0)
    assert (list(desk.world.table(Countdown)), faults(desk, key)) == ([], ["fuel +100%"])


# By the crew


def bartley(desk, **where):
    group, crew = garage(desk, name="Bartley", gravitics=1, tools=12, **where)
    return worn(desk, RAFT, group, lost=(4, 0, 0)), group, crew


def test_bartley_overhauls_the_air_raft_in_eleven_hours(desk):
    key, group, crew = bartley(desk)
    script(desk, overhaul_task=[3, 4, 4, 5], overhaul_time=[3, 3, 4, 1, 1, 2], determination=6)
    reliability.overhaul_by_crew(desk, key, {crew: 1}, rolls_time=True, pushes_on=True)
    run_day(desk)
    assert (shifts(desk), points(desk, key)) == ([(8, 9), (11, 10)], (6, 3, 5))
    assert (desk.world.purse(group), dict(desk.world.jobs)) == (10**9 - 1000, {})


@pytest.mark.parametrize(("grit", "ends"), [([4, 5], [20, 28]), ([4, 4], [20, 39])])
def test_determination_decides_whether_he_works_past_the_day(desk, grit, ends):
    key, _, crew = bartley(desk)
    script(desk, overhaul_task=3, determination=grit)
    running.run_to_next(desk, lambda world: 12 * HOUR, "noon")
    running.run_through(desk)
    reliability.overhaul_by_crew(desk, key, {crew: 1}, pushes_on=True)
    run(desk)
    assert shifts(desk) == [(end, 8) for end in ends]


def test_a_failed_task_gives_nothing_and_each_worker_rolls(desk):
    key, group, crew = bartley(desk)
    pair = add_crew(desk, group, "Twins", headcount=2, gravitics=1)
    script(desk, overhaul_task=[1, 3, 2, 3, 1, 1, 6, 6])
    reliability.overhaul_by_crew(desk, key, {crew: 1, pair: 2})
    run(desk)
    assert shifts(desk) == [(8, 0), (8, 8), (8, 0), (39, 11)]
    assert [each.busy for each in desk.world.crew.values()] == [0, 0]


def test_a_port_returns_the_price_of_what_it_has_not_done(desk):
    group, _ = garage(desk)
    key = add(desk, CORSAIR, group)
    vehicles.overrule(desk, key, {"lifespan": 0, "drivespan": 1})
    reliability.overhaul_in_port(desk, [key], Port.A)
    run_day(desk)
    workshop.cancel_jobs(desk, list(desk.world.jobs))
    assert 10**9 - desk.world.purse(group) == 2_010_140 * 24 // 220


def test_work_that_was_called_off_still_counts(desk):
    key, group, crew = bartley(desk)
    script(desk, overhaul_task=3)
    reliability.overhaul_by_crew(desk, key, {crew: 1})
    run_day(desk)
    workshop.cancel_jobs(desk, list(desk.world.jobs))
    reliability.overhaul_by_crew(desk, key, {crew: 1})
    assert (facts(desk, key)["Overhaul"], desk.world.purse(group)) == ("8 h of work to go", 10**9 - 1000)


def test_far_from_a_port_the_materials_must_be_in_the_hold(desk):
    key, group, crew = bartley(desk)
    reliability.buy_materials(desk, group, 1500)
    other = worn(desk, RAFT, group, lost=(4, 0, 0))
    groups.set_out(desk, group, Journey(add_place(desk), days=30))
    reliability.overhaul_by_crew(desk, key, {crew: 1})
    assert desk.world.purse(group) == 10**9 - 1500
    with pytest.raises(Refusal, match="lacks Cr500 of materials, and none are sold here"):
        reliability.overhaul_by_crew(desk, other, {add_crew(desk, group): 1})


def test_nobody_overhauls_two_craft_at_once(desk):
    key, group, crew = bartley(desk)
    other = add(desk, RAFT, group)
    reliability.overhaul_by_crew(desk, key, {crew: 1})
    with pytest.raises(Refusal, match="two jobs at once"):
        reliability.overhaul_by_crew(desk, other, {crew: 1})
    with pytest.raises(Refusal, match="overhauled already"):
        reliability.overhaul_in_port(desk, [key], Port.A)


# Repairs


@pytest.mark.parametrize(
    ("roll", "target", "hours", "parts"),
    [
        (8, 3, 2, 0),
        (9, 7, 2, 0),
        (12, 7, 2, 0),
        (6, 7, 4, 100),
        (4, 11, 6, 500),
        (3, 11, 24, 2000),
        (2, 15, 60, 10_000),
    ],
)
def test_the_house_table_of_repairs(desk, roll, target, hours, parts):
    group, _ = garage(desk, mechanic=2, hours=168, tools=8)
    script(desk, malfunction_hours=2, malfunction_repair=6)
    key = broken(desk, group, roll)
    assert [job.left for job in desk.world.jobs.values()] == [hours * HOUR]
    run(desk, 2)
    (entry,) = log(desk, "repair")
    assert (entry.rolls[0].target, entry.rolls[0].modifier) == (target, 3)
    assert (faults(desk, key), desk.world.purse(group)) == ([], 10**9 - parts)


def test_a_failed_repair_spends_its_time_but_not_its_parts(desk):
    group, crew = garage(desk, mechanic=0)
    house.set_house_rules(desk, {ReliabilityRepairs: {"minor_parts": 3}})
    script(desk, malfunction_hours=1, malfunction_repair=[3, 3, 3, 4])
    broken(desk, group, 6)
    run(desk)
    assert [entry.at for entry in log(desk, "repair")] == [2 * HOUR, 4 * HOUR]
    assert (desk.world.purse(group), desk.world.crew[crew].worked_this_week) == (10**9 - 300, 4 * HOUR)


def test_a_task_that_cannot_succeed_is_not_tried(desk):
    group, weak = garage(desk, mechanic=2, strength=15)
    key = broken(desk, group, 2)
    assert not desk.world.jobs
    ((_, why),) = workshop.cannot_mend(desk.world, [key])
    assert "Formidable, and takes Mechanic 3 or a port" in why
    master = add_crew(desk, group, "Master", mechanic=3, strength=2)
    with pytest.raises(Refusal, match="cannot succeed"):
        workshop.repair(desk, key, "hydrocarbon 1", {weak: (1, 0)})
    workshop.mend_all(desk, [key])
    script(desk, malfunction_repair=6)
    run(desk, 4)
    assert [entry.event.who for entry in log(desk, "repair")] == [desk.world.crew[master].name]


def test_two_repairs_cannot_share_one_set_of_parts(desk):
    group, _ = garage(desk, mechanic=3, headcount=2, sells_parts=False)
    reliability.buy_materials(desk, group, 100, waive=True)
    script(desk, malfunction_hours=1, malfunction_repair=6)
    first, second = broken(desk, group, 6), broken(desk, group, 6)
    run(desk)
    assert (faults(desk, first), faults(desk, second)) == ([], ["minor damage"])
    assert ["lacks Cr100" in job.waiting for job in desk.world.jobs.values()] == [True]
    reliability.buy_materials(desk, group, 100, waive=True)
    run_day(desk)
    assert not faults(desk, second)


def test_a_port_repairs_with_no_roll_at_its_overhaul_rate(desk):
    group, _ = garage(desk, port="C")
    script(desk, malfunction_hours=2)
    key = broken(desk, group, 2)
    reliability.force_malfunction(desk, key, "contact", 9)
    reliability.repair_in_port(desk, key, Port.C)
    assert desk.world.purse(group) == 10**9 - 10_000 - 62 * 120
    run(desk)
    assert [(entry.at, entry.rolls) for entry in log(desk, "repair")] == [(5 * DAY, ()), (5 * DAY + 2 * HOUR, ())]
    assert not faults(desk, key)


def test_the_referee_can_cancel_a_malfunction_and_its_job(desk):
    key = broken(desk, garage(desk, mechanic=1)[0], 8)
    reliability.cancel_malfunction(desk, key, "hydrocarbon 1")
    assert (faults(desk, key), dict(desk.world.jobs)) == ([], {})


# Warranties


def test_a_warranty_gives_one_overhaul_and_then_only_repairs(desk):
    group, _ = garage(desk)
    key = worn(desk, MERIDIAN, group, lost=(5, 0, 0))
    reliability.set_warranty(desk, [key], reliability.Terms(10.0, 1e6))
    vehicles.edit_vehicles(desk, [key], {"on_breakdown": "leave it"})
    for lifespan in (10, 3):
        reliability.force_malfunction(desk, key, "contact", 4)
        reliability.repair_in_port(desk, key, Port.A)
        run(desk)
        assert (points(desk, key)[0], faults(desk, key), desk.world.purse(group)) == (lifespan, [], 10**9)
        vehicles.overrule(desk, key, {"lifespan": 3, "wear": 0})
    assert quote(desk, key, Port.A).cost > 0


@pytest.mark.parametrize("terms", [reliability.Terms(14 / 365, 1e6), reliability.Terms(10.0, 20_000.0)])
def test_a_warranty_ends_with_its_first_limit(desk, terms):
    key = add(desk, RAFT)
    reliability.set_warranty(desk, [key], terms)
    run(desk)
    assert quote(desk, key, Port.A).cost == 0
    run(desk)
    assert quote(desk, key, Port.A).cost > 0
    assert "Warranty" not in facts(desk, key)
