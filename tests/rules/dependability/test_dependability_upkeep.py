import pytest

from fleetdesk.controller import dependability, groups, house, vehicles
from fleetdesk.controller.career import career_of
from fleetdesk.rules.dependability.build import untraded
from fleetdesk.rules.dependability.chips import Payment, colour_words
from fleetdesk.rules.dependability.classes import Stat, VehicleClass
from fleetdesk.rules.dependability.records import DependabilityRules, Purse
from fleetdesk.rules.describe import describe, for_the_table
from fleetdesk.rules.refusal import Refusal, Waivable
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.travel import Journey
from tests.dependability_support import launch, said, standing
from tests.support import add_group, add_place, answer, log, run, run_day, script

CREDITS, CHIPS = Payment(), Payment(Purse.CHIPS)


def kept(desk, purse=1000, **orders):
    group = add_group(desk, purse=purse)
    key = launch(desk, group=group)
    vehicles.edit_vehicles(desk, [key], orders)
    return key, group


def test_a_week_pays_seven_days_and_makes_no_check(desk):
    key, group = kept(desk)
    script(desk, daily_upkeep=3)
    run(desk)
    assert desk.world.purse(group) == 1000 - 7 * 6
    assert len(set(said(desk, "upkeep"))) > 1
    assert {roll.throw for entry in log(desk) for roll in entry.rolls} == {"daily upkeep"}
    assert standing(desk, key).dependability == 5


@pytest.mark.parametrize(("kind", "most"), list(zip(VehicleClass, (4, 6, 8, 12, 20, 40), strict=True)))
def test_every_cost_of_every_class_has_its_words(desk, kind, most):
    launch(desk, untraded(kind))
    sides = untraded(kind).pattern.upkeep.sides
    for face in (1, sides):
        script(desk, daily_upkeep=face)
        run_day(desk)
    assert said(desk, "upkeep")[-1].endswith(f": Cr{most}.")


def test_skipped_days_add_up_until_each_is_paid(desk):
    key, group = kept(desk, upkeep="skip")
    script(desk, daily_upkeep=[6, 6, 1, 1, 2, 2])
    for _ in range(3):
        run_day(desk)
    vehicles.edit_vehicles(desk, [key], {"upkeep": "pay"})
    script(desk, daily_upkeep=5)
    run_day(desk)
    assert standing(desk, key).dependability == 2
    dependability.pay_arrears(desk, key, 2, CREDITS)
    assert (standing(desk, key).dependability, desk.world.purse(group)) == (4, 1000 - 10 - 2 - 4)
    with pytest.raises(Refusal, match="1 skipped day to pay, not 2"):
        dependability.pay_arrears(desk, key, 2, CREDITS)
    dependability.pay_arrears(desk, key, 1, None)
    assert desk.world.purse(group) == 984
    career = career_of(desk, key)
    assert not career.read_on(desk)
    assert [value for _, value in career.readings] == [5, 4, 3, 2, 4, 5]


def test_double_is_plus_one_until_tomorrow_and_an_empty_purse_skips(desk):
    key, group = kept(desk, 30, upkeep="pay double")
    script(desk, daily_upkeep=3)
    ratings = []
    for _ in range(4):
        run_day(desk)
        ratings.append(standing(desk, key).dependability)
    assert (ratings, desk.world.purse(group)) == ([6, 6, 5, 4], 0)
    assert "did not stretch" in said(desk, "upkeep")[2]
    assert "the purse is empty" in said(desk, "upkeep")[3]
    assert "Days will be skipped" in SYSTEMS["dependability"].plan_note(desk.world, desk.world.groups[group]).value


def test_today_can_be_doubled_once_it_is_known(desk):
    key, group = kept(desk)
    with pytest.raises(Refusal, match="No upkeep has been paid"):
        dependability.double_today(desk, key, CREDITS)
    script(desk, daily_upkeep=[1, 2])
    run_day(desk)
    dependability.double_today(desk, key, CREDITS)
    assert (standing(desk, key).dependability, desk.world.purse(group)) == (6, 994)
    with pytest.raises(Refusal, match="already"):
        dependability.double_today(desk, key, CREDITS)


def test_the_players_can_choose_each_day(desk):
    key, group = kept(desk, upkeep="ask each day")
    script(desk, daily_upkeep=2)
    run(desk, unattended=False)
    answer(desk, "skip")
    answer(desk, "pay double")
    assert (standing(desk, key).skipped_days, desk.world.purse(group)) == (1, 992)
    run(desk)
    assert desk.world.purse(group) == 992 - 5 * 4


def test_the_outlook_agrees_with_the_weeks_that_are_run(desk):
    key, group = kept(desk, 10_000)
    expected = SYSTEMS["dependability"].outlook(desk.world, desk.world.vehicles[key]).figures
    run(desk, 60)
    assert (10_000 - desk.world.purse(group)) / 60 == pytest.approx(expected["expected_upkeep"], rel=0.05)
    assert expected["pass_chance"] == 0.3


@pytest.mark.parametrize(("points", "bill"), [(2, 50), (80, 2000)])
def test_a_hit_point_costs_25(desk, points, bill):
    key = launch(desk, untraded(VehicleClass.CRUISER), hit_dice=(12,) * 8)
    vehicles.overrule(desk, key, {"damage": 80})
    dependability.repair(desk, key, points, CREDITS)
    assert desk.world.purse(desk.world.vehicles[key].group) == -bill
    assert standing(desk, key).hit_points == 16 + points


def test_a_disabled_ship_goes_nowhere(desk):
    key, group = kept(desk)
    with pytest.raises(Refusal, match="only 23 hit points"):
        vehicles.overrule(desk, key, {"damage": 24})
    vehicles.overrule(desk, key, {"damage": 23})
    with pytest.raises(Waivable, match="disabled"):
        groups.set_out(desk, group, Journey(add_place(desk), days=1))


def test_an_upgrade_buys_a_point_that_may_be_traded(desk):
    key, group = kept(desk)
    twin = launch(desk, group=group)
    script(desk, hit_die=9)
    dependability.upgrade(desk, key, 3, {Stat.SHIELDS: 1, Stat.HIT_DICE: 1}, CREDITS)
    build = standing(desk, key).build
    assert (build.dependability, build.split, build.hit_points) == (6, (11, 2, 2, 2), 32)
    assert (desk.world.purse(group), standing(desk, twin).build.shields) == (250, 14)
    with pytest.raises(Waivable, match="It costs Cr500"):
        dependability.upgrade(desk, key, 2, {}, CREDITS)
    vehicles.overrule(desk, key, {"damage": 30})
    with pytest.raises(Refusal, match="Repair it before"):
        dependability.upgrade(desk, key, 0, {Stat.HIT_DICE: -1}, CREDITS)


def test_chips_are_a_purse_of_their_own(desk):
    key, group = kept(desk, purse=1000)
    vehicles.edit_vehicles(desk, [key], {"purse": "chips"})
    groups.book_money(desk, group, 500, "Cargo", "chips")
    script(desk, daily_upkeep=5)
    run_day(desk)
    with pytest.raises(Refusal, match="Official business refuses chips"):
        dependability.pay_bill(desk, group, 40, "Fine", Payment(Purse.CHIPS, official=True), waive=True)
    dependability.pay_bill(desk, group, 40, "Bribe", CHIPS)
    with pytest.raises(Refusal, match="1 to 450 chips, not 451"):
        dependability.change_chips(desk, group, 451)
    dependability.change_chips(desk, group, 200)
    house.set_house_rules(desk, {DependabilityRules: {"bank_rate": 75}})
    dependability.change_chips(desk, group, 101)
    assert (desk.world.purse(group), desk.world.purse(group, "chips")) == (1275, 149)


def test_chips_by_colour():
    assert colour_words(275) == "2 yellow, 7 orange, 5 red"
    assert colour_words(12_111_000) == "12 violet, 1 indigo, 1 green, 1 blue"


def test_a_masked_rating_is_kept_from_the_players(desk):
    key, _ = kept(desk, upkeep="skip", masked=True)
    run_day(desk)
    seen = [entry.event.text() for entry in log(desk) if for_the_table(desk.world, entry)]
    for text in (repr(describe(desk.world, desk.world.vehicles[key], referee=False)), *seen):
        assert "+4" not in text
        assert "+5" not in text
        assert "16 or more" not in text
    assert "+4" in repr(describe(desk.world, desk.world.vehicles[key], referee=True))
