"""The encounter: who is in it, initiative, rounds, shields and its end."""

from collections.abc import Sequence

from fleetdesk.rules.dependability import events, throws
from fleetdesk.rules.dependability.build import split_problem
from fleetdesk.rules.dependability.classes import Zone
from fleetdesk.rules.dependability.records import Combatant, Encounter
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.describe import players_see
from fleetdesk.rules.fleet import set_fate
from fleetdesk.rules.records import Fate, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.words import count, listed, money
from fleetdesk.rules.world import World

MOST_COMBATANTS = 200


def current(world: World) -> Encounter | None:
    return next(iter(world.table(Encounter).values()), None)


def opened(world: World) -> Encounter:
    if (encounter := current(world)) is None:
        raise Refusal("No encounter is open. Begin one from the Run menu.")
    return encounter


def in_order(world: World) -> list[Standing]:
    """By initiative, and then by speed. Any that have left the fleet meanwhile are passed over."""
    vehicles = (world.vehicles[combatant.vehicle] for combatant in world.table(Combatant).values())
    found = [Standing(world, vehicle) for vehicle in vehicles if vehicle.active]
    return sorted(
        found,
        key=lambda each: (each.combatant.initiative is None, -(each.combatant.initiative or 0), -each.build.speed),
    )


def to_act(world: World) -> list[Standing]:
    """Those whose turn in this round is now or still to come. The crew of one that is shut down have theirs."""
    return [each for each in in_order(world) if each.hit_points and not (each.combatant.acted or each.combatant.away)]


def opponents(attacker: Standing) -> list[int]:
    """Those that it could fire on, outside its group. What is hidden from the players is likeliest one side."""
    world, own = attacker.world, attacker.vehicle
    if attacker.cannot_fire:
        return []
    marks = [each.vehicle for each in in_order(world) if each.hit_points and not each.combatant.away]
    others = [each for each in marks if each.group != own.group]
    across = [each for each in others if players_see(world, each) != players_see(world, own)]
    return [each.id for each in across or others]


def engaged(world: World, vehicle: int) -> Standing:
    standing = Standing(world, world.vehicles[vehicle])
    refuse(None if standing.engaged else f"{standing.vehicle.name} is not in the encounter. Add it first.")
    return standing


def _log_round(world: World, vehicles: Sequence[Vehicle]) -> None:
    """Under a vehicle's name, so that a scene among hidden vehicles stays hidden."""
    if vehicles:
        world.log(max(vehicles, key=lambda each: players_see(world, each)), events.RoundBegan(opened(world).round))


def begin(world: World, vehicles: Sequence[Vehicle]) -> None:
    world.add(Encounter(began=world.campaign.now))
    _log_round(world, vehicles)


def join(standing: Standing) -> None:
    world, vehicle = standing.world, standing.vehicle
    refuse(
        f"{vehicle.name} is in the encounter already." if standing.engaged else None,
        None if vehicle.active else f"{vehicle.name} is not in service. Bring it back first.",
        f"An encounter holds at most {MOST_COMBATANTS} vehicles."
        if len(world.table(Combatant)) >= MOST_COMBATANTS
        else None,
    )
    shields = standing.shields
    combatant = world.add(Combatant(vehicle=vehicle.id))
    for zone, points in shields.items():
        setattr(combatant, zone, points)


def roll_initiative(standing: Standing) -> None:
    world, vehicle, combatant = standing.world, standing.vehicle, standing.combatant
    world.shake(vehicle)
    combatant.initiative = world.roll(vehicle, throws.INITIATIVE, modifier=standing.handling + combatant.on_initiative)
    world.log(vehicle, events.InEncounter(f"Initiative {combatant.initiative}."))


def next_round(world: World) -> None:
    everyone = in_order(world)
    for standing in everyone:
        combatant = standing.combatant
        combatant.acted = False
        if combatant.shut_down:
            combatant.shut_down -= 1
            if not standing.dead:
                world.log(standing.vehicle, events.WentWell("Its systems come back."))
        elif combatant.escape and not standing.dead:
            combatant.escape -= 1
            if not combatant.escape:
                combatant.away = True
                world.log(standing.vehicle, events.WentWell("Gets away."))
    opened(world).round += 1
    _log_round(world, [standing.vehicle for standing in everyone])


def all_to(standing: Standing, zone: Zone) -> list[int]:
    shields = standing.shields
    refuse(None if zone in shields else f"{standing.vehicle.name} has no {zone} shields.")
    return [sum(shields.values()) * (each is zone) for each in shields]


def shift_shields(standing: Standing, split: Sequence[int]) -> None:
    name, shields = standing.vehicle.name, standing.shields
    left = sum(shields.values())
    refuse(None if left else f"{name} has no shields to shift.")
    refuse(
        None if standing.shields_up else f"{name} cannot shift its shields: {standing.dead or 'they have dropped'}.",
        split_problem(standing.build.vehicle_class, split, left),
    )
    for zone, points in zip(shields, split, strict=True):
        setattr(standing.combatant, zone, points)
        if points == left:
            standing.combatant.struck = zone
    now = listed(f"{points} {zone}" for zone, points in standing.shields.items() if points)
    standing.world.log(standing.vehicle, events.InEncounter(f"Shifts its shields: {now}."))


def leave(standing: Standing) -> None:
    """A foe that was made for the scene is retired, unless it has joined another group."""
    world, vehicle = standing.world, standing.vehicle
    for row in (standing.combatant, *standing.failures):
        world.remove(row)
    bill = f" Repairs will cost {money(standing.repair_bill)}." * bool(standing.repair_bill)
    if vehicle.active:
        words = f"Leaves the encounter with {count(standing.hit_points, 'hit point')}.{bill}"
        world.log(vehicle, events.InEncounter(words))
    if vehicle.group == opened(world).foes and vehicle.fate is Fate.OWNED:
        set_fate(world, vehicle, Fate.RETIRED)


def end(world: World) -> None:
    encounter = opened(world)
    for combatant in tuple(world.table(Combatant).values()):
        leave(Standing(world, world.vehicles[combatant.vehicle]))
    if encounter.foes and not any(vehicle.present for vehicle in world.vehicles.of(encounter.foes)):
        world.groups[encounter.foes].disbanded = True
    world.remove(encounter)
