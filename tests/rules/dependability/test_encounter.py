from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetdesk.controller import dependability, encounter, house, running, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.dependability.attacks import read_shots
from fleetdesk.rules.dependability.build import untraded
from fleetdesk.rules.dependability.checks import Trigger
from fleetdesk.rules.dependability.chips import Payment
from fleetdesk.rules.dependability.classes import Stat, VehicleClass, Zone
from fleetdesk.rules.dependability.encounter import current, in_order
from fleetdesk.rules.dependability.records import FAILURES, Combatant, SystemFailure
from fleetdesk.rules.dependability.state import pass_chance, total
from fleetdesk.rules.describe import for_the_table
from fleetdesk.rules.house import Row
from fleetdesk.rules.records import Fate
from fleetdesk.rules.refusal import Refusal
from tests.dependability_support import PRINCESS, launch, said, standing
from tests.support import add, log, run, script, snapshot


def engage(desk, build=PRINCESS, **changes):
    key = launch(desk, build, **changes)
    encounter.join(desk, [key], combat=False, initiative=False)
    return key, standing(desk, key)


def push(desk, key, face, *failures):
    script(desk, dependability_check=[face, 19], dependability_failure=list(failures), fumble_rounds=2, hit_die=7)
    encounter.check(desk, key, Trigger.PRESSURE)


def checks_made(desk):
    return sum(roll.throw == "dependability check" for entry in log(desk) for roll in entry.rolls)


@pytest.mark.parametrize(("rating", "chance"), [(5, 0.3), (10, 0.55), (-4, 0.05), (30, 0.95)])
def test_the_odds_are_those_of_the_check(desk, rating, chance):
    key, _ = engage(desk, dependability=rating)
    passed = 0
    for face in range(1, 21):
        with desk.rehearsal():
            push(desk, key, face, 1)
            passed += standing(desk, key).combatant.passed
    assert passed / 20 == pass_chance(rating) == chance


def test_entering_combat_checks_each_and_orders_them(desk):
    keys = [launch(desk), launch(desk, control=-2)]
    script(desk, dependability_check=15, initiative=[9, 12])
    encounter.join(desk, keys)
    assert checks_made(desk) == 2
    assert [(each.vehicle.id, each.combatant.initiative) for each in in_order(desk.world)] == [
        (keys[1], 10),
        (keys[0], 9),
    ]
    encounter.rule(desk, keys[0], {"on_initiative": 4})
    assert in_order(desk.world)[0].combatant.initiative == 13


def test_a_fumble_stops_all_until_its_rounds_are_counted_down(desk):
    key, ship = engage(desk)
    encounter.rule(desk, key, {"escape": 1, "dexterity": 2})
    push(desk, key, 1)
    assert (ship.speed, ship.defence, ship.cannot_fire) == (0, 15, "shut down for 2 rounds")
    encounter.take_shots(desk, key, "7")
    assert (ship.hit_points, ship.shields[Zone.FORE]) == (22, 8)
    encounter.next_round(desk)
    with pytest.raises(Refusal, match="shut down for 1 round"):
        encounter.shift_shields(desk, key, Zone.AFT)
    encounter.next_round(desk)
    assert (ship.speed, ship.defence, ship.combatant.away) == (10, 16, False)
    encounter.next_round(desk)
    assert ship.combatant.away


@pytest.mark.parametrize(
    ("face", "effect"),
    [
        (1, lambda ship: ship.speed == 5),
        (2, lambda ship: ship.defence == 14),
        (3, lambda ship: not ship.shields_up),
        (4, lambda ship: ship.cannons == 1),
        (5, lambda ship: total(ship.attack_terms) == -2),
    ],
)
def test_a_failure_lasts_until_an_engineer_makes_15(desk, face, effect):
    key, ship = engage(desk)
    encounter.rule(desk, key, {"engineering": 3})
    push(desk, key, 14, face)
    script(desk, crew_check=[11, 12])
    encounter.mend(desk, ship.failures[0].id)
    assert effect(ship)
    encounter.mend(desk, ship.failures[0].id)
    assert not effect(ship)


def test_a_failure_is_rolled_again_for_a_system_that_is_lacking(desk):
    key, car = engage(desk, untraded(VehicleClass.CAR), hit_dice=(6, 6, 6))
    push(desk, key, 2, 3, 4, 5, 6)
    assert (car.hit_points, car.failures) == (11, [])


def test_a_house_table_with_nothing_that_applies_ends(desk):
    house.set_house_rules(desk, tables=[(FAILURES, (Row(1, 6, "a cannon jams"),))])
    key, _ = engage(desk, untraded(VehicleClass.CAR))
    push(desk, key, 2)
    assert "Nothing on the table" in said(desk, "failure")[0]


def test_the_damage_check_comes_once_past_half_and_again_after_repair(desk):
    key, ship = engage(desk, shields=0, split=(0, 0, 0, 0), hull=0)
    script(desk, dependability_check=19)
    counts = []
    for hit in ("11", "1", "3"):
        encounter.take_shots(desk, key, hit)
        counts.append(checks_made(desk))
    dependability.repair(desk, key, 4, Payment(), waive=True)
    encounter.take_shots(desk, key, "1")
    assert [*counts, checks_made(desk)] == [0, 1, 1, 2]
    encounter.take_shots(desk, key, "500")
    assert (ship.hit_points, ship.dead, ship.repair_bill) == (0, "disabled", 575)


def test_a_natural_20_places_one_point_for_the_encounter(desk):
    key, ship = engage(desk, dependability=-5, control=4)
    for stat in (Stat.HULL, Stat.SHIELDS, Stat.HIT_DICE, Stat.ARMOR_CLASS, Stat.SPEED):
        push(desk, key, 20)
        with pytest.raises(Refusal, match=r"at most \+4"):
            encounter.place_boon(desk, key, Stat.CONTROL)
        encounter.place_boon(desk, key, stat)
    ship = standing(desk, key)
    assert (ship.hull, ship.shields[Zone.FORE], ship.defence, ship.speed, ship.dependability) == (9, 11, 16, 11, -5)
    with pytest.raises(Refusal, match="no natural 20"):
        encounter.place_boon(desk, key, Stat.HULL)
    encounter.take_shots(desk, key, str(11 + 9 + 7 + 2))
    encounter.end(desk)
    assert (ship.hit_points, ship.hull, ship.defence, list(ship.shields.values())) == (21, 6, 15, [8, 2, 2, 2])


def test_shots_meet_defence_and_only_the_zone_that_they_strike(desk):
    key, ship = engage(desk)
    encounter.take_shots(desk, key, "14:9p 15:9 3s")
    assert (ship.hit_points, list(ship.shields.values())) == (22, [8, 0, 0, 2])
    script(desk, cannon_attack=[1, 11, 12, 20], cannon_damage=2)
    encounter.take_shots(desk, key, "+30:9 +3:2d6+3s x3")
    assert ship.hit_points == 22 - 1 - 8


@pytest.mark.parametrize("typed", ["", "seven", "7 q", "-3", "7v", "1d0", "7 x101", "99999", "٧", "7:"])
def test_a_bad_entry_changes_nothing(desk, typed):
    key, _ = engage(desk)
    before = snapshot(desk)
    with pytest.raises(Refusal):
        encounter.take_shots(desk, key, f"9 {typed}" if typed else "")
    assert snapshot(desk) == before


@given(st.text("0123456789d+-:!xafpv ,", max_size=12))
def test_any_entry_is_read_or_refused(typed):
    with suppress(Refusal):
        assert 1 <= len(read_shots(typed)) <= 100


def test_a_foe_fires_unseen_and_is_gone_at_the_end(desk):
    key, ship = engage(desk)
    encounter.join(desk, [], VehicleClass.CRUISER, combat=False)
    foe = next(each.vehicle for each in in_order(desk.world) if each.vehicle.id != key)
    encounter.rule(desk, foe.id, {"gunner": 1, "targeting": 2})
    script(desk, cannon_attack=[11, 12, 2, 2], cannon_damage=5)
    encounter.fire(desk, foe.id, key, 4)
    assert ship.hit_points == 22
    encounter.rule(desk, key, {"guns_offline": True})
    with pytest.raises(Refusal, match="guns offline"):
        encounter.fire(desk, key, foe.id, 1)
    encounter.end(desk)
    assert foe.fate is Fate.RETIRED
    assert desk.world.groups[foe.group].disbanded
    seen = [entry for entry in log(desk) if for_the_table(desk.world, entry)]
    assert not any("Enemy" in repr(entry) or entry.vehicle == foe.id for entry in seen)


def test_an_encounter_is_in_the_file_and_undo_keeps_its_luck(desk):
    key, _ = engage(desk)
    encounter.take_shots(desk, key, "+3:2d6x4")
    after = snapshot(desk)
    with Desk(desk.path) as again:
        assert snapshot(again) == after
        again.undo()
        encounter.take_shots(again, key, "+3:2d6x4")
        assert snapshot(again) == after


def test_the_clock_waits_for_an_encounter_but_an_unattended_run_ends_it(desk):
    key = launch(desk)
    script(desk, dependability_check=2, dependability_failure=1)
    encounter.join(desk, [key], VehicleClass.CAR)
    with pytest.raises(Refusal, match="An encounter is open"):
        running.run_weeks(desk)
    run(desk)
    assert (current(desk.world), desk.world.table(Combatant), desk.world.table(SystemFailure)) == (None, {}, {})
    assert {entry.vehicle for entry in log(desk, "upkeep")} == {key}


def test_who_may_take_part(desk):
    key, _ = engage(desk)
    with pytest.raises(Refusal, match="already"):
        encounter.join(desk, [key])
    with pytest.raises(Refusal, match="does not follow"):
        encounter.join(desk, [add(desk)])
    vehicles.sell_vehicles(desk, [key])
    assert in_order(desk.world) == []
    encounter.next_round(desk)
    encounter.end(desk)
    assert not desk.world.table(Combatant)


def test_whatever_happens_the_books_hold_and_undo_takes_it_all_back(desk):
    keys = [launch(desk, untraded(kind), name=kind.value) for kind in VehicleClass]
    before, chance, steps = snapshot(desk), Random(5), 1
    encounter.join(desk, keys)
    for _ in range(250):
        key, other, zone = chance.choice(keys), chance.choice(keys), chance.choice(list(Zone))
        failure = next(iter(desk.world.table(SystemFailure)), 0)
        act, *arguments = chance.choice(
            [
                (encounter.check, key, Trigger.PRESSURE),
                (encounter.take_shots, key, "+5:d8", zone),
                (encounter.fire, other, key, 1),
                (encounter.shift_shields, key, zone),
                (encounter.place_boon, key, chance.choice(list(Stat))),
                (encounter.mend, failure),
                (encounter.next_round,),
            ]
        )
        with suppress(Refusal):
            steps += bool(act(desk, *arguments).name)
        for each in in_order(desk.world):
            assert 0 <= each.hit_points <= each.build.hit_points
            assert 0 <= each.cannons <= each.build.pattern.cannons
            assert min(each.shields.values(), default=0) >= 0
    assert steps > 100
    encounter.end(desk)
    assert [list(standing(desk, key).shields.values()) for key in keys] == [
        list(untraded(kind).split) for kind in VehicleClass
    ]
    for _ in range(steps + 1):
        desk.undo()
    assert snapshot(desk) == before


def test_a_volley_ends_when_its_target_is_disabled(desk):
    key = launch(desk)
    script(desk, cannon_attack=20, cannon_damage=6)
    encounter.join(desk, [key], VehicleClass.CARRIER, combat=False)
    encounter.fire(desk, max(desk.world.vehicles), key, 10)
    assert [line[:12] for line in said(desk, "encounter")[-3:]] == ["Fires 10 can", "Critical hit", "Disabled, at"]
