"""Faults that the seeded trials found, each by its shortest road."""

import pytest
from msgspec.structs import replace

from fleetdesk.controller import groups, library, vehicles, wear
from fleetdesk.rules import jobs
from fleetdesk.rules.records import Fate
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.skills import ranked
from fleetdesk.rules.travel import Journey
from tests.safety.invariants import check_all
from tests.support import SHIP, TRUCK, add, add_crew, add_group, add_place, run, run_day


def test_retired_crew_are_not_put_back_on_their_job(desk):
    group = add_group(desk)
    crew, truck = add_crew(desk, group, mechanic=2), add(desk, group=group, wear=1)
    run_day(desk)
    wear.service(desk, [truck])
    ranked(desk.world, group, jobs.task_of(desk.world, desk.world.jobs.only()).skills)  # As the workshop tab does.
    groups.retire_crew(desk, [crew])
    assert not desk.world.hands
    check_all(desk)


def test_a_ports_work_keeps_its_time_left_when_it_leaves_a_paused_group(desk):
    ship, other = add(desk, SHIP), add_group(desk)
    wear.overhaul(desk, ship)
    job = desk.world.jobs.only()
    left = job.due
    groups.pause_group(desk, desk.world.vehicles[ship].group, paused=True)
    run(desk, 3)
    vehicles.move_vehicles(desk, [ship], other)
    assert job.due == desk.world.campaign.now + left


def test_nobody_works_on_a_wreck_that_was_left_behind(desk):
    group = add_group(desk, debt_allowed=True)
    add_crew(desk, group, machinist=2, mechanic=2)
    wreck = add(desk, group=group, wear=1)
    run_day(desk)
    wear.fabricate(desk, wreck, "PP", waive=True)
    assert desk.world.hands
    vehicles.set_fate(desk, [wreck], Fate.WRECK)
    with pytest.raises(Refusal, match="not in the fleet"):
        wear.fabricate(desk, wreck, "PP", waive=True)
    groups.set_out(desk, group, Journey(add_place(desk), days=2), waive=True)
    assert not desk.world.hands


def test_a_design_stays_while_spares_are_held_for_it(desk):
    truck = add(desk)
    design = desk.world.vehicles[truck].design
    wear.buy_parts(desk, truck, "PP", 2)
    vehicles.edit_vehicles(desk, [truck], {}, replace(TRUCK, price=1000))
    with pytest.raises(Refusal, match="spare parts"):
        library.remove_designs(desk, [design])
