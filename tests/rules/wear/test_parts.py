import pytest

from fleetdesk.controller import groups, vehicles, wear, workshop
from fleetdesk.rules.calendar import HOUR
from fleetdesk.rules.records import ToolKind
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.wear.battle import Access
from fleetdesk.rules.wear.breakdown import Severity
from fleetdesk.rules.wear.records import Spare
from fleetdesk.rules.wear.state import highest_wear
from fleetdesk.rules.wear.tasks import Difficulty
from tests.support import SHIP, log, run_day, script

IDLE = {"days_a_week": 0, "on_breakdown": "best crew"}


def short_of_a_part(garage, missing=3):
    garage.edit_place(sells_parts=False)
    ship = garage.add(SHIP, values=IDLE)
    wear.overrule_system(garage.desk, ship, "PP", {"unreplaced": missing})
    script(garage.desk, shortage=missing, time=1)
    wear.force_breakdown(garage.desk, ship, "PP", Severity.MAJOR)
    return ship


def donor_with_hits(garage, majors):
    donor = garage.add(SHIP, values={"mothballed": True, "on_breakdown": "leave it"})
    if majors:
        wear.take_hits(garage.desk, donor, {"PP": (majors, 0)})
    return donor


def test_a_group_restocks_after_a_repair_where_it_can(garage):
    ship = garage.add(SHIP, values=IDLE)
    script(garage.desk, major_parts=4, repair=1, time=1)
    wear.force_breakdown(garage.desk, ship, "PP", Severity.MAJOR)
    run_day(garage.desk)
    assert garage.system(ship, "PP").unreplaced == 0
    assert garage.purse == -5 * 1000  # The plant is a quarter of Cr40,000,000, and a part 0.01% of that.


def test_a_group_that_cannot_pay_does_not_restock_and_is_told_why(garage):
    garage.edit_group(debt_allowed=False)
    truck = garage.add(values=IDLE)
    script(garage.desk, major_parts=4, repair=1, time=1)
    wear.force_breakdown(garage.desk, truck, "PP", Severity.MAJOR)
    run_day(garage.desk)
    assert garage.system(truck, "PP").unreplaced == 5
    with pytest.raises(Refusal, match="costs Cr250 and Crew has Cr0"):
        wear.restock(garage.desk, [truck])
    wear.restock(garage.desk, [truck], waive=True)
    assert garage.purse == -250
    assert "waived" in log(garage.desk, "ruling")[-1].event.text()


@pytest.mark.parametrize(("needs_parts", "shortage", "short"), [(1, 3, True), (1, 4, False), (10, 1, False)])
def test_the_shortage_roll_is_only_for_a_repair_that_needs_parts(garage, needs_parts, shortage, short):
    garage.edit_place(sells_parts=False)
    truck = garage.add(values=IDLE)
    wear.overrule_system(garage.desk, truck, "PP", {"unreplaced": 3})
    script(garage.desk, needs_parts=needs_parts, shortage=shortage)
    wear.force_breakdown(garage.desk, truck, "PP", Severity.MINOR)
    assert garage.system(truck, "PP").short == short


def test_a_job_waits_for_its_part_and_says_which(garage):
    ship = short_of_a_part(garage)
    run_day(garage.desk)
    assert "power plant part" in garage.jobs()[0].waiting
    with pytest.raises(Refusal, match="No parts are sold"):
        wear.buy_parts(garage.desk, ship, "PP", 1)
    garage.edit_place(sells_parts=True)
    wear.buy_parts(garage.desk, ship, "PP", 1)
    assert garage.jobs()[0].due is not None


def test_the_last_spare_goes_to_one_job_only(garage):
    desk, ships = garage.desk, [garage.add(SHIP, values=IDLE) for _ in range(2)]
    wear.buy_parts(desk, ships[0], "PP", 1)
    garage.edit_place(sells_parts=False)
    script(desk, shortage=1)
    for ship in ships:
        wear.overrule_system(desk, ship, "PP", {"unreplaced": 3})
        wear.force_breakdown(desk, ship, "PP", Severity.MAJOR)
    assert [garage.system(ship, "PP").short for ship in ships] == [False, True]
    assert not garage.world.table(Spare)


@pytest.mark.parametrize(("intact", "adapt", "found"), [(26, 20, True), (25, 6, True), (25, 7, False)])
def test_a_donor_plant_with_four_of_sixteen_hits(garage, intact, adapt, found):
    ship, donor = short_of_a_part(garage), donor_with_hits(garage, 4)
    script(garage.desk, intact=intact, adapt=adapt)
    wear.salvage_parts(garage.desk, ship, donor, "PP")
    assert garage.rolls("intact")[0].target == 25
    assert (garage.system(ship, "PP").short, garage.system(donor, "PP").taken) == (not found, found)


def test_each_part_has_one_try_which_is_remembered(garage):
    ship, donor = short_of_a_part(garage, missing=2), donor_with_hits(garage, 4)
    script(garage.desk, intact=1, adapt=20)
    wear.salvage_parts(garage.desk, ship, donor, "PP", 2)
    assert len(garage.rolls("adapt")) == 2
    with pytest.raises(Refusal, match="one try"):
        wear.salvage_parts(garage.desk, ship, donor, "PP")


def test_a_sound_donor_gives_its_part_without_a_roll_and_loses_the_system(garage):
    ship, donor = short_of_a_part(garage), donor_with_hits(garage, 0)
    wear.salvage_parts(garage.desk, ship, donor, "PP")
    assert garage.rolls("intact") == []
    assert garage.system(donor, "PP").out
    wear.restock(garage.desk, [donor], waive=True)
    assert not garage.system(donor, "PP").out


def test_adapting_a_part_may_take_hours(garage):
    ship, donor = short_of_a_part(garage), donor_with_hits(garage, 4)
    script(garage.desk, intact=1, adapt=1, repair=1)
    wear.salvage_parts(garage.desk, ship, donor, "PP", hours=3)
    assert garage.system(ship, "PP").short
    run_day(garage.desk)
    assert [entry.at for entry in log(garage.desk, "repair")] == [4 * HOUR]


@pytest.mark.parametrize(("access", "roll", "stripped"), [(Access.EASY, 8, True), (Access.HIDDEN, 2, False)])
def test_a_wreck_is_rolled_up_and_may_have_been_stripped(garage, access, roll, stripped):
    wreck = garage.add(SHIP)
    script(garage.desk, wrecked=5, wreck_hits=3, stripped=roll)
    wear.roll_wreck(garage.desk, wreck, access)
    assert (garage.system(wreck, "PP").majors, garage.system(wreck, "AEMS").out) == (8, False)
    assert garage.condition(wreck).stripped == stripped


def test_a_stripped_or_different_donor_is_refused(garage):
    ship, donor = short_of_a_part(garage), garage.add(SHIP, name="Other")
    vehicles.overrule(garage.desk, donor, {"stripped": True})
    with pytest.raises(Refusal, match=r"same design[\s\S]*nothing left"):
        wear.salvage_parts(garage.desk, ship, donor, "PP")


@pytest.mark.parametrize(("roll", "made"), [(6, True), (7, False)])
def test_a_part_is_made_and_then_rolled_for(garage, roll, made):
    ship = short_of_a_part(garage)
    script(garage.desk, shop_hours=5, fabricate=roll, repair=1)
    wear.fabricate(garage.desk, ship, "PP", difficulty=Difficulty.FORMIDABLE)
    run_day(garage.desk)
    assert log(garage.desk, "parts")[-1].at == 5 * HOUR
    assert [entry.at for entry in log(garage.desk, "repair")] == [6 * HOUR] * made


@pytest.mark.parametrize(("code", "shop"), [("PP", ToolKind.MACHINE_SHOP), ("AEMS", ToolKind.ELECTRONICS_SHOP)])
def test_making_a_part_needs_the_right_shop(garage, code, shop):
    ship = garage.add(SHIP)
    groups.set_tools(garage.desk, garage.group, {shop: None})
    with pytest.raises(Refusal, match=shop):
        wear.fabricate(garage.desk, ship, code)


def test_a_remanufactured_part_is_easier_and_adds_wear_until_replaced(garage):
    ship = short_of_a_part(garage)
    script(garage.desk, shop_hours=1, fabricate=12, repair=1)
    wear.fabricate(garage.desk, ship, "PP", difficulty=Difficulty.FORMIDABLE, substandard=True)
    run_day(garage.desk)
    assert highest_wear(garage.world, garage.condition(ship)) == 5 + 1 + 1  # The jury-rig, and the part.
    wear.replace_substandard(garage.desk, ship, "PP", waive=True)
    assert highest_wear(garage.world, garage.condition(ship)) == 6


def test_mend_all_names_what_it_cannot_mend(garage):
    ship = short_of_a_part(garage)
    wear.take_hits(garage.desk, ship, {"AEMS": (1, 0)})
    reasons = " ".join(why for _, why in workshop.cannot_mend(garage.world, [ship]))
    assert "Active sensors is destroyed" in reasons
    assert "lacks a power plant part" in reasons


def test_restocking_draws_on_the_stores_before_it_buys(garage):
    ship = garage.add(SHIP, values=IDLE)
    wear.buy_parts(garage.desk, ship, "PP", 7)
    script(garage.desk, major_parts=4, repair=1, time=1)
    wear.force_breakdown(garage.desk, ship, "PP", Severity.MAJOR)
    run_day(garage.desk)
    assert ([spare.count for spare in garage.world.table(Spare).values()], garage.purse) == ([2], -7000)
