"""Swapping modules and pods, and living with them."""

import random
from contextlib import suppress
from importlib.resources import files

import pytest
from msgspec.structs import replace

from fleetdesk.cards.own import read_cards, write_card
from fleetdesk.controller import groups, house, modules, vehicles, wear
from fleetdesk.controller.desk import Desk
from fleetdesk.rules import describe, fleet, travel
from fleetdesk.rules.card import Craft
from fleetdesk.rules.modules import state, surface
from fleetdesk.rules.modules.figures import Berth, Kind
from fleetdesk.rules.modules.records import ModuleRules, Mounting
from fleetdesk.rules.records import Fate, Vehicle
from fleetdesk.rules.refusal import Refusal, Waivable
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.wear.maintenance import needed_hours, next_week
from fleetdesk.rules.wear.state import components, condition_of, systems
from tests.support import add, add_group, add_place, log, run, run_day, script, snapshot
from tests.support_modules import add_module, carrier_card, fitted, module_card

BERTHS = (
    Berth(name="Core", tons=50, integral=True),
    Berth(name="Rack", tons=100, varies=True, grapples=True),
    Berth(name="Hold", tons=20, takes=Kind.POD),
)


class Yard:
    """A ship with a reactor that it needs, a box and a pod. A lab waits in a store at the same place."""

    def __init__(self, desk):
        self.desk = desk
        self.ship = add(desk, carrier_card(*BERTHS, computer=True, makes=10, draws=50), wear=1)
        self.group = desk.world.vehicles[self.ship].group
        self.store = add_group(desk, "Store")
        self.reactor = add_module(desk, module_card(50, name="Reactor", makes=60), self.group, (self.ship, "Core"))
        self.box = add_module(desk, module_card(100), self.group, (self.ship, "Rack"), wear=5)
        self.pod = add_module(desk, module_card(20, Craft.POD, "Pod"), self.group, (self.ship, "Hold"))
        self.lab = add_module(desk, module_card(60, name="Lab", draws=5), self.store, wear=5)

    def __getitem__(self, key):
        return self.desk.world.vehicles[key]

    def status(self, key):
        return describe.glance(self.desk.world, self[key]).status

    def report(self, key, *, referee=True):
        return describe.describe(self.desk.world, self[key], referee=referee)

    def facts(self, key, title, *, referee=True):
        (section,) = (each for each in self.report(key, referee=referee).sections if each.title == title)
        return {fact.label: fact.value for fact in section.facts}

    def rolls(self, key):
        return sum(roll.throw == "potential" for each in log(self.desk) if each.vehicle == key for roll in each.rolls)

    def hindrances(self):
        return travel.hindrances(self.desk.world, self.desk.world.groups[self.group], travel.Journey(0, days=1))


@pytest.fixture
def yard(desk):
    script(desk, potential=10)
    return Yard(desk)


def test_a_swap_leaves_the_old_module_at_the_depot_and_takes_an_hour_with_grapples(desk, yard):
    modules.attach(desk, [yard.lab], yard.ship, "Rack")
    assert fitted(desk, yard.ship)["Rack"] == "Lab"
    assert (yard[yard.lab].group, yard[yard.box].group, yard[yard.box].carrier) == (yard.group, yard.store, None)
    assert [job.due for job in desk.world.jobs.values()] == [60]
    assert (yard.status(yard.ship), yard.status(yard.box)) == ("swapping", "spare")
    assert "a swap is under way" in yard.hindrances()[0]
    run_day(desk)
    assert (yard.status(yard.ship), yard.hindrances()) == ("running", [])


def test_a_swap_without_grapples_takes_eight_hours(desk, yard):
    modules.detach(desk, [yard.pod])
    assert [job.due for job in desk.world.jobs.values()] == [480]


def test_a_depot_is_made_where_there_is_none(desk, yard):
    groups.edit_group(desk, yard.store, {"place": add_place(desk)})
    modules.detach(desk, [yard.box, yard.pod])
    assert desk.world.groups[yard[yard.box].group].name == "Depot at Home port"
    assert yard[yard.pod].group == yard[yard.box].group


def test_a_module_moves_from_ship_to_ship_with_its_damage(desk, yard):
    other = add(desk, carrier_card(BERTHS[1]), name="Egret")
    wear.take_hits(desk, yard.box, {"HULL": (0, 1)})
    modules.attach(desk, [yard.box], other)
    assert (fitted(desk, other), "Rack" in fitted(desk, yard.ship)) == ({"Rack": "Box"}, False)
    assert [system.destroyed for system in systems(desk.world, yard[yard.box])] == [True]
    assert {job.vehicle for job in desk.world.jobs.values()} == {yard.ship, other}


def test_a_module_elsewhere_is_refused_unless_waived(desk, yard):
    groups.edit_group(desk, yard.store, {"place": add_place(desk)})
    before = snapshot(desk)
    with pytest.raises(Waivable, match="Lab is not at the same place as Heron"):
        modules.attach(desk, [yard.lab], yard.ship, "Rack")
    assert snapshot(desk) == before
    modules.attach(desk, [yard.lab], yard.ship, "Rack", waive=True)
    assert fitted(desk, yard.ship)["Rack"] == "Lab"


def test_what_is_too_big_cannot_be_waived(desk, yard):
    with pytest.raises(Refusal, match="too big for Core"):
        modules.attach(desk, [yard.lab], yard.ship, "Core", waive=True)


def test_a_missing_integral_module_grounds_the_ship(desk, yard):
    modules.detach(desk, [yard.reactor], at_once=True)
    assert yard.status(yard.ship) == "unfit to fly"
    assert yard.report(yard.ship).alert == "It cannot run: Core is integral, and empty."
    assert yard.hindrances() == ["Heron cannot travel: Core is integral, and empty."]
    assert SYSTEMS["wear"].outlook(desk.world, yard[yard.box]).figures["breakdown_chance"] == 0
    run(desk)
    assert (yard.rolls(yard.ship), yard.rolls(yard.box)) == (0, 0)


def test_a_broken_power_module_takes_its_power_away_until_it_is_mended(desk, yard):
    assert yard.facts(yard.ship, "Berths")["Power"] == "20 MW spare: 70 made, 50 drawn"
    wear.force_breakdown(desk, yard.reactor, "PP")
    assert yard.facts(yard.ship, "Berths")["Power"] == "40 MW short: 10 made, 50 drawn, 60 lost to damage"
    assert (yard.status(yard.ship), yard.status(yard.box)) == ("unfit to fly", "idle")
    wear.cancel_breakdown(desk, yard.reactor, "PP")
    assert yard.status(yard.ship) == "running"


@pytest.mark.parametrize("rules", sorted(SYSTEMS.keys() - {"wear"}))
def test_a_carrier_may_follow_any_rules(sample, rules):
    world = sample.world
    ship = next(each for each in world.vehicles.values() if each.rules == rules and each.active)
    stated = replace(state.figures_of(world, ship), berths=(Berth(name="Core", tons=1, integral=True),))
    vehicles.edit_vehicles(sample, [ship.id], {"hours_a_day": 8.0, "days_a_week": 7})
    modules.design_berths(sample, ship.id, max(10.0, world.card(ship).tons or 0), stated)
    assert describe.glance(world, ship).status == "unfit to fly"
    module = add_module(sample, module_card(1), ship.group, (ship.id, "Core"))
    assert describe.glance(world, ship).status != "unfit to fly"
    run(sample)
    assert any(roll.throw == "potential" for each in log(sample) if each.vehicle == module for roll in each.rolls)


def test_attached_it_shares_the_week_and_a_spare_rests(desk, yard):
    vehicles.edit_vehicles(desk, [yard.box, yard.ship], {"days_a_week": 3})
    run(desk)
    assert [yard.rolls(key) for key in (yard.ship, yard.box, yard.pod, yard.lab)] == [3, 3, 3, 0]
    with pytest.raises(Refusal, match="shares the week of Heron"):
        vehicles.edit_vehicles(desk, [yard.box], {"days_a_week": 7})


def test_it_rests_while_its_carrier_is_down(desk, yard):
    wear.take_hits(desk, yard.ship, {"MD": (2, 0)})
    run(desk)
    assert yard.rolls(yard.box) == 0


def test_the_computer_divides_its_hours_while_it_is_attached(desk, yard):
    def hours(key):
        return needed_hours(desk.world, yard[key]), condition_of(desk.world, yard[key]).planned_hours

    vehicles.edit_vehicles(desk, [yard.box], {"planned_hours": 5.0})
    assert hours(yard.box) == (2.5, 5)
    assert next_week(desk.world, yard.group).grants[yard.box].multiple == 2
    modules.detach(desk, [yard.box])
    assert hours(yard.box) == (10, 20)
    assert yard.facts(yard.box, "Carriage")["Life support"] == "none while it is detached"
    modules.redesign_module(desk, yard.pod, module_card(20, Craft.POD, "Pod", computer=True))
    assert hours(yard.pod) == (10, 10)
    modules.design_berths(
        desk, yard.ship, 600.0, replace(state.figures_of(desk.world, yard[yard.ship]), computer=False)
    )
    assert hours(yard.reactor) == (10, 10)


def test_a_loadout_changes_the_mission_in_one_step(desk, yard):
    modules.save_loadout(desk, yard.ship, "Science", {"Core": yard.reactor, "Rack": yard.lab})
    before = snapshot(desk)
    change = modules.refit(desk, yard.ship, state.loadouts(desk.world, yard[yard.ship])["Science"])
    assert (change.name, fitted(desk, yard.ship)) == ("Fit Heron as Science", {"Core": "Reactor", "Rack": "Lab"})
    desk.undo()
    assert snapshot(desk) == before


def test_a_berth_may_be_renamed_but_not_spoiled_while_it_is_filled(desk, yard):
    stated = state.figures_of(desk.world, yard[yard.ship])
    same = {berth.name: berth.name for berth in BERTHS}
    shrunk = replace(stated, berths=(BERTHS[0], replace(BERTHS[1], tons=80, grapples=False), BERTHS[2]))
    with pytest.raises(Refusal, match=r"(?s)has no grapples.*too big for Rack"):
        modules.design_berths(desk, yard.ship, 600.0, shrunk, same, waive=True)
    with pytest.raises(Refusal, match="Hold holds Pod"):
        modules.design_berths(
            desk, yard.ship, 600.0, replace(stated, berths=BERTHS[:2]), {"Core": "Core", "Rack": "Rack"}
        )
    with pytest.raises(Refusal, match="Over 30%"):
        vehicles.edit_vehicles(desk, [yard.ship], {}, replace(desk.world.card(yard[yard.ship]), tons=300.0))
    renamed = replace(stated, berths=(replace(BERTHS[0], name="Heart"), *BERTHS[1:]))
    modules.design_berths(desk, yard.ship, 600.0, renamed, same | {"Core": "Heart"})
    assert fitted(desk, yard.ship)["Heart"] == "Reactor"


def test_surface_hits_strike_modules_and_never_pods(desk, yard):
    areas = {each.name: area for each, area in surface.exposed(desk.world, yard[yard.ship])}
    assert (areas["Box"], areas["Pod"]) == (180, 0)
    assert "HULL" not in components(desk.world, yard[yard.pod])
    script(desk, module_surface=[areas["Heron"], sum(areas.values())], module_system=2)
    assert [modules.surface_hit(desk, yard.ship, 0, 1).name for _ in "ab"] == [
        "Surface hit on Heron",
        "Surface hit on Box",
    ]
    assert [system.code for system in systems(desk.world, yard[yard.box])] == ["HULL"]
    with pytest.raises(Refusal, match="takes no surface hits"):
        modules.surface_hit(desk, yard.ship, 0, 1, yard.pod)


def test_a_surface_hit_on_the_ship_strikes_only_what_it_shows(desk, yard):
    for _ in range(4):
        modules.surface_hit(desk, yard.ship, 1, 0, yard.ship)
    assert {each.code for each in systems(desk.world, yard[yard.ship]) if each.destroyed} == {"HULL", "COMM", "AEMS"}
    assert log(desk)[-1].event.text() == "All that the hit could strike is already destroyed."


def test_a_surface_hit_waits_for_the_yard(desk, yard):
    wear.rebuild(desk, yard.box, 1, waive=True)
    with pytest.raises(Refusal, match="Box is in the yard"):
        modules.surface_hit(desk, yard.ship, 0, 1, yard.box)


def test_a_carrier_is_sold_with_its_modules_or_without(desk, yard):
    vehicles.sell_vehicles(desk, [yard.box, yard.ship])
    assert desk.world.purse(yard.group) == 40_000_000 + 2 * 1_000_000 + 200_000
    assert yard[yard.pod].fate is Fate.SOLD
    vehicles.set_fate(desk, [yard.ship], Fate.OWNED)
    assert yard.status(yard.pod) == "running"
    vehicles.set_fate(desk, [yard.ship], Fate.LOST, unload=True)
    assert (fitted(desk, yard.ship), yard.status(yard.pod)) == ({}, "spare")


def test_a_spare_does_not_travel_loose(desk, yard):
    vehicles.move_vehicles(desk, [yard.lab], yard.group)
    assert yard.hindrances() == ["Lab is in no berth. Attach it, or move it to a group that stays."]


def test_a_hidden_module_stays_hidden(desk, yard):
    vehicles.edit_vehicles(desk, [yard.lab], {"hidden": True})
    modules.attach(desk, [yard.lab], yard.ship, "Rack")
    modules.save_loadout(desk, yard.ship, "Lab run", {"Core": yard.reactor, "Rack": yard.lab, "Hold": yard.pod})
    modules.surface_hit(desk, yard.ship, 0, 1, yard.lab)
    seen = [describe.for_the_table(desk.world, entry) for entry in log(desk)]
    assert "Lab" not in repr(yard.report(yard.ship, referee=False)) + " ".join(e.event.text() for e in seen if e)
    assert yard.facts(yard.ship, "Berths", referee=False)["Power"] == "20 MW spare: 70 made, 50 drawn"
    assert yard.facts(yard.ship, "Berths")["Rack"].startswith("Lab, wear 5")


def test_a_masked_modules_wear_is_not_on_its_carriers_sheet(desk, yard):
    vehicles.edit_vehicles(desk, [yard.box], {"masked": True})
    assert yard.facts(yard.ship, "Berths", referee=False)["Rack"] == "Box, running"


def test_an_exported_carrier_brings_its_modules(desk, yard):
    (reading,) = read_cards(write_card(fleet.full_card(desk.world, yard[yard.ship])))
    ship, *others = vehicles.add_vehicles(desk, [vehicles.Arrival(reading.card)]).added(Vehicle)
    assert fitted(desk, ship.id) == {"Core": "Reactor 2", "Rack": "Box 2", "Hold": "Pod 2"}
    assert [each.design for each in (ship, *others)] == [
        yard[key].design for key in (yard.ship, yard.reactor, yard.box, yard.pod)
    ]
    assert condition_of(desk.world, others[1]).wear == 5


def test_a_copy_of_a_carrier_has_copies_of_its_modules(desk, yard):
    ship, *others = vehicles.copy_vehicles(desk, [yard.ship, yard.box]).added(Vehicle)
    assert [each.carrier for each in others] == [ship.id] * 3


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_done_berths_and_carriers_agree(desk, yard, seed):
    chance, other = random.Random(seed), add(desk, carrier_card(*BERTHS), name="Egret")
    ships, parts = [yard.ship, other], [yard.reactor, yard.box, yard.pod, yard.lab]
    acts = (
        lambda: modules.attach(desk, [chance.choice(parts)], chance.choice(ships), chance.choice(BERTHS).name),
        lambda: modules.attach(desk, chance.sample(parts, 2), chance.choice(ships)),
        lambda: modules.detach(desk, [chance.choice(parts)]),
        lambda: vehicles.move_vehicles(desk, chance.sample(ships + parts, 2), chance.choice([yard.group, yard.store])),
        lambda: vehicles.set_fate(desk, [chance.choice(ships + parts)], Fate.WRECK, unload=chance.random() < 0.5),
        lambda: vehicles.set_fate(desk, chance.sample(ships + parts, 4), Fate.OWNED),
        lambda: vehicles.edit_vehicles(desk, [chance.choice(ships)], {"mothballed": chance.random() < 0.3}),
        lambda: run_day(desk),
        desk.undo,
    )
    for _ in range(60):
        with suppress(Refusal):
            chance.choice(acts)()
        mountings = list(desk.world.table(Mounting).values())
        carried = sorted((each.carrier, each.id) for each in desk.world.vehicles.values() if each.carrier)
        assert sorted((each.vehicle, each.module) for each in mountings) == carried
        assert len({(each.vehicle, each.berth) for each in mountings}) == len(mountings)
        for carrier, module in carried:
            for name in ("group", "fate", "mothballed", "days_a_week"):
                assert getattr(yard[module], name) == getattr(yard[carrier], name)
    with Desk(desk.path) as again:
        assert snapshot(again) == snapshot(desk)


def test_the_card_in_the_manual_makes_a_carrier(desk):
    page = (files("fleetdesk.manual") / "modules.md").read_text(encoding="utf-8")
    (reading,) = read_cards(page.split("```")[1].removeprefix("toml"))
    cutter = desk.world.vehicles[add(desk, reading.card)]
    assert state.unfitness(desk.world, cutter) == "Midships is integral, and empty"


def test_a_plan_keeps_its_multiple_through_a_house_rule_or_a_copy(desk, yard):
    house.set_house_rules(desk, {ModuleRules: {"computer_divisor": 3}})
    assert next_week(desk.world, yard.group).grants[yard.box][:2] == (3.3334, 1)
    (copy,) = vehicles.copy_vehicles(desk, [yard.box]).added(Vehicle)
    assert condition_of(desk.world, copy).planned_hours == 10


def test_a_swap_in_a_paused_group_takes_its_hour_once_it_resumes(desk, yard):
    groups.pause_group(desk, yard.group, paused=True)
    run_day(desk)
    modules.detach(desk, [yard.box])
    groups.pause_group(desk, yard.group, paused=False)
    assert [job.due - desk.world.campaign.now for job in desk.world.jobs.values()] == [60]
