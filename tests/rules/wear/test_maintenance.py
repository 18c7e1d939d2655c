import pytest

from fleetdesk.controller import groups, running, vehicles
from fleetdesk.rules.calendar import DAY, HOUR
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.skills import Worker
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.wear import tasks
from fleetdesk.rules.wear.tasks import Difficulty
from tests.support import SHIP, TRUCK, add, add_crew, answer, log, run, run_day, script


def test_value_is_price_over_wear(garage):
    truck = garage.world.vehicles[garage.add(wear=8)]
    assert SYSTEMS["wear"].value(garage.world, truck) == 25_000


def test_wear_is_rolled_on_arrival_unless_given(desk):
    script(desk, wear=[7])
    truck = add(desk, wear=None)
    assert SYSTEMS["wear"].status(desk.world, desk.world.vehicles[truck])["wear"] == 7


@pytest.mark.parametrize(
    ("level", "asset", "targets"),
    [(3, 12, [19, 19, 12, 6, 3]), (0, 3, [12, 6, 3, 1, 1]), (None, 9, [18, 9, 4, 2, 1])],
)
def test_task_targets(level, asset, targets):
    assert [tasks.target(Worker(None, level, asset), difficulty) for difficulty in Difficulty] == targets


@pytest.mark.parametrize(("hours", "target", "saves"), [(3, 6, 0), (4, 6, 1), (8, 4, 1), (11, 4, 1), (12, 3, 1)])
def test_only_whole_multiples_count(garage, hours, target, saves):
    garage.add(wear=6, values={"planned_hours": hours, "on_warning": "press on"})
    script(garage.desk, potential=1, save=1)
    run_day(garage.desk)
    assert [roll.target for roll in garage.rolls("potential")] == [target]
    assert len(garage.rolls("save")) == saves
    assert len(garage.kinds("breakdown")) == 1 - saves


def test_fractional_hours_make_whole_multiples(garage):
    truck = garage.add(maintenance_hours=17.86, values={"planned_hours": 53.58})
    run_day(garage.desk)
    assert garage.condition(truck).multiple == 3


def test_extra_hours_can_foolproof_it_except_in_harsh_conditions(garage):
    garage.add(wear=2, values={"planned_hours": 8})
    run(garage.desk)
    assert garage.rolls("potential") == []
    garage.add(wear=2, values={"planned_hours": 8, "harsh": True})
    garage.add(wear=2, values={"planned_hours": 12, "harsh": True})
    script(garage.desk, potential=10)
    run(garage.desk)
    assert [roll.target for roll in garage.rolls("potential")] == [2] * 7


@pytest.mark.parametrize(
    ("card", "hours", "days", "rolls"),
    [
        (TRUCK, 8, 7, 7),
        (TRUCK, 1, 2, 2),
        (TRUCK, 9, 7, 14),
        (TRUCK, 24, 7, 21),
        (TRUCK, 0, 7, 0),
        (SHIP, 24, 7, 7),
        (SHIP, 2, 3, 3),
    ],
)
def test_periods_in_a_week(garage, card, hours, days, rolls):
    garage.add(card, values={"hours_a_day": hours, "days_a_week": days})
    script(garage.desk, potential=10)
    run(garage.desk)
    assert len(garage.rolls("potential")) == rolls


def test_the_mothballed_neither_roll_nor_take_hours(garage):
    garage.add(values={"mothballed": True})
    run(garage.desk)
    assert garage.rolls("potential") == []
    assert garage.world.crew[garage.kesh].worked_this_week == 0


def test_too_few_hours_serve_vehicles_in_full_and_in_order(garage):
    groups.edit_crew(garage.desk, [garage.kesh], {"hours": 15})
    first, second, third = (garage.add(maintenance_hours=hours) for hours in (10.0, 6.0, 4.0))
    run_day(garage.desk)
    assert [garage.condition(key).multiple for key in (first, second, third)] == [1, 0, 1]
    assert garage.world.crew[garage.kesh].spare_minutes == HOUR


def test_priority_changes_who_is_served(garage):
    groups.edit_crew(garage.desk, [garage.kesh], {"hours": 4})
    first, second = garage.add(), garage.add(values={"priority": 1})
    run_day(garage.desk)
    assert [garage.condition(key).multiple for key in (first, second)] == [0, 1]


def test_maintenance_changes_next_week_and_use_changes_now(garage):
    truck = garage.add(wear=6)
    script(garage.desk, potential=10)
    run_day(garage.desk)
    garage.edit(truck, planned_hours=12, hours_a_day=16)
    run(garage.desk)
    run_day(garage.desk)
    assert [roll.target for roll in garage.rolls("potential")] == [6] * 13 + [3] * 2


def test_a_vehicle_that_arrives_mid_week_counts_as_maintained(garage):
    run_day(garage.desk)
    garage.add(values={"planned_hours": 0})
    script(garage.desk, potential=1, save=1)
    run(garage.desk)
    assert garage.kinds("breakdown") == []


def test_the_cascade_is_automatic_until_next_weeks_maintenance(garage):
    garage.add()
    script(garage.desk, potential=[10, 1] + [10] * 7, save=1)
    run(garage.desk, 2)
    assert garage.kinds("quiet", "warning") == ["quiet"] + ["warning"] * 6 + ["quiet"] * 7


def test_neither_a_repair_nor_a_week_without_hours_ends_the_cascade(garage):
    garage.add(values={"planned_hours": 0, "days_a_week": 2})
    script(garage.desk, potential=[1], repair=1)
    run(garage.desk, 2)
    assert len(garage.kinds("breakdown")) == 4
    assert len(garage.rolls("potential")) == 1
    assert garage.rolls("save") == []


def test_the_first_save_is_the_maintainers_and_later_ones_the_best(garage):
    novice = add_crew(garage.desk, garage.group, "Novice", strength=6, mechanic=1)
    garage.add(values={"keeper": novice, "days_a_week": 2})
    script(garage.desk, potential=1, save=1)
    run(garage.desk)
    assert [roll.target for roll in garage.rolls("save")] == [7, 12]
    assert garage.world.crew[novice].worked_this_week == 4 * HOUR


def _warned(garage, **values):
    truck = garage.add(values=values)
    running.run_weeks(garage.desk)
    running.run_through(garage.desk)
    assert [ruling.kind for ruling in garage.world.rulings.values()] == ["warning"]
    return truck


def test_pressing_on_holds_until_something_breaks(garage):
    script(garage.desk, potential=1, save=[1, 1, 20], strike=1, repair=1)
    _warned(garage, on_breakdown="best crew")
    answer(garage.desk, "press on")
    assert garage.world.campaign.now // DAY == 3
    assert garage.kinds("warning", "breakdown") == ["warning"] * 3 + ["breakdown", "warning"]


def test_reduced_load_puts_the_save_off_for_eight_hours_of_use(garage):
    script(garage.desk, potential=1, save=1)
    _warned(garage, hours_a_day=5)
    answer(garage.desk, "reduce load")
    assert garage.rolls("save") == []
    answer(garage.desk, "press on")
    late = next(entry for entry in log(garage.desk) if "no longer" in entry.event.text())
    assert late.at == DAY + 10 * HOUR  # Five hours of use on the first day, and three from 07:00 on the second.
    assert len(garage.rolls("save")) == 7


def test_a_save_is_put_off_only_once(garage):
    script(garage.desk, potential=1)
    _warned(garage, hours_a_day=2)
    answer(garage.desk, "reduce load")
    with pytest.raises(Refusal, match="only once"):
        answer(garage.desk, "reduce load")


def test_full_maintenance_cancels_a_save_that_was_put_off(garage):
    script(garage.desk, potential=[1] + [10] * 9)
    _warned(garage, hours_a_day=1, days_a_week=1)
    answer(garage.desk, "reduce load")
    run(garage.desk, 9)
    assert garage.rolls("save") == []


def test_a_service_avoids_the_roll_and_ends_the_cascade(garage):
    script(garage.desk, potential=[1] + [10] * 6)
    truck = _warned(garage)
    answer(garage.desk, "service")
    assert garage.rolls("save") == []
    assert not garage.condition(truck).cascade
    assert garage.world.crew[garage.kesh].worked_this_week == 8 * HOUR
    assert next(entry.at for entry in log(garage.desk) if "Serviced" in entry.event.text()) == 11 * HOUR


def test_standing_orders_come_from_the_vehicle_then_its_group(garage):
    garage.edit_group(on_warning="press on")
    garage.add(), garage.add(values={"on_warning": "stop and service"})
    script(garage.desk, potential=1, save=1)
    run_day(garage.desk)
    assert not garage.world.rulings
    assert len(garage.rolls("save")) == 1
    assert sum("Serviced" in entry.event.text() for entry in log(garage.desk)) == 1


def test_trouble_without_warning_asks_nothing_and_tells_nobody(garage):
    garage.add(values={"sudden": True})
    script(garage.desk, potential=1, save=1)
    run_day(garage.desk)
    assert not garage.world.rulings
    assert [entry.event.SECRET for entry in log(garage.desk, "save", "warning")] == [True]


def test_rulings_due_together_appear_together(garage):
    vehicles.add_vehicles(garage.desk, [vehicles.Arrival(TRUCK, copies=3)], garage.group)
    script(garage.desk, potential=1)
    run_day(garage.desk)
    assert len(garage.world.rulings) == 3


def test_an_old_weeks_maintenance_does_not_come_back_out_of_mothballs(garage):
    truck = garage.add(values={"planned_hours": 20})
    run(garage.desk)
    garage.edit(truck, mothballed=True)
    run(garage.desk)
    assert garage.condition(truck).multiple == 1


def test_mothballing_does_not_dodge_a_ruling(garage):
    script(garage.desk, potential=1)
    with pytest.raises(Refusal, match="waits for a ruling"):
        garage.edit(_warned(garage), mothballed=True)


def test_an_expert_answers_only_for_the_work_that_she_can_oversee(garage):
    groups.edit_crew(garage.desk, [garage.kesh], {"hours": 2})
    cooks = add_crew(garage.desk, garage.group, "Cooks")
    trucks = [garage.add(values={"days_a_week": 0}) for _ in range(3)]
    run_day(garage.desk)
    assert [garage.condition(truck).kept_by for truck in trucks] == [garage.kesh, garage.kesh, cooks]
