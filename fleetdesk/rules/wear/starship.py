"""Starships: misjump, drive failure and engineers."""

from itertools import product
from math import ceil

from fleetdesk.rules.calendar import WEEK
from fleetdesk.rules.fleet import move_vehicle, set_fate
from fleetdesk.rules.records import Fate, Group, Place, Port, Vehicle
from fleetdesk.rules.report import Choice, Fact, Question
from fleetdesk.rules.travel import Distance, Journey, rides, travellers
from fleetdesk.rules.wear import events, tasks
from fleetdesk.rules.wear.breakdown import Severity, break_down, pick_system
from fleetdesk.rules.wear.records import WearCondition, WearRules
from fleetdesk.rules.wear.state import KEY, components, condition_of, stoppage
from fleetdesk.rules.wear.tanks import jump_fuel, works
from fleetdesk.rules.words import count, number, percent
from fleetdesk.rules.world import World

PERIL, SURVIVES, LOST = "peril", "survives", "lost"
TOO_CLOSE = {Distance.NEAR: 5, Distance.CLOSE: 15}
PERIL_OVER_TROUBLE = 3
MAX_FOR_OVERDUE = 3

Modifiers = dict[str, int]


def missing_engineers(world: World, vehicle: Vehicle) -> int:
    """A group's engineers go to its starships in order."""
    key = (missing_engineers, vehicle.group)
    if key not in world.memo:
        left = sum(crew.headcount for crew in world.crew.of(vehicle.group) if crew.engineering is not None)
        missing = world.memo[key] = {}
        for ship in sorted(travellers(world, world.groups[vehicle.group]), key=lambda ship: ship.priority):
            card = world.card(ship)
            needs = (card.engineers or 0) if card.jumps and ship.rules == KEY else 0
            missing[ship.id], left = max(0, needs - left), max(0, left - needs)
    return int(world.memo[key].get(vehicle.id, 0))


def weeks_overdue(condition: WearCondition, at: int) -> int:
    return max(0, ceil((at - condition.overhaul_due) / WEEK))


def _present(modifiers: Modifiers) -> Modifiers:
    return {why: modifier for why, modifier in modifiers.items() if modifier}


def drive_modifiers(world: World, vehicle: Vehicle, at: int) -> Modifiers:
    condition = condition_of(world, vehicle)
    overdue = min(MAX_FOR_OVERDUE, weeks_overdue(condition, at))
    missing = missing_engineers(world, vehicle)
    return _present(
        {"unpurified fuel": int(condition.raw_fuel), "missing engineers": missing, "overdue overhaul": overdue}
    )


def misjump_modifiers(world: World, vehicle: Vehicle, distance: Distance) -> Modifiers:
    condition = condition_of(world, vehicle)
    overdue = min(1, weeks_overdue(condition, world.campaign.now))
    near = TOO_CLOSE.get(distance, 0)
    return _present({"unpurified fuel": int(condition.raw_fuel), "overdue overhaul": overdue, distance.value: near})


def explain(modifiers: Modifiers) -> str:
    return ", ".join(f"{modifier:+} {why}" for why, modifier in modifiers.items())


def trouble_rule(world: World) -> str:
    return f"House: trouble comes on {world.single(WearRules).trouble_on} or more on 2D6, with its modifiers."


def trouble_chance(world: World, modifiers: Modifiers) -> float:
    needs = world.single(WearRules).trouble_on - sum(modifiers.values())
    return sum(sum(dice) >= needs for dice in product(range(1, 7), repeat=2)) / 36


def check_drives(world: World, vehicle: Vehicle, condition: WearCondition) -> bool:
    """Once in each week of use. True if the ship has stopped."""
    condition.drives_checked = True
    if not world.card(vehicle).jumps:
        return False
    target = world.single(WearRules).trouble_on
    modifier = sum(drive_modifiers(world, vehicle, world.campaign.now).values())
    if 12 + modifier < target:
        return False
    if world.roll(vehicle, tasks.DRIVE_FAILURE, target, modifier=modifier) < target:
        world.log(vehicle, events.DrivesHeld())
        return False
    part = pick_system(world, vehicle, "drives", movers_only=True)
    break_down(world, vehicle, part, Severity.MAJOR, index="drives", event=events.DriveFailed)
    return part.vital


def hindrances(world: World, vehicle: Vehicle, journey: Journey) -> list[str]:
    card, condition = world.card(vehicle), condition_of(world, vehicle)
    found = []
    if (why := stoppage(world, vehicle, condition)) and not rides(world, vehicle):
        found.append(f"{vehicle.name} cannot travel: {why}. Mend it, or move it to another group.")
    if journey.parsecs and card.jumps:
        if "JD" in components(world, vehicle) and not works(world, vehicle, "JD"):
            found.append(f"{vehicle.name} cannot jump until its jump drive is mended.")
        if (needs := jump_fuel(card, journey.parsecs)) > condition.fuel:
            found.append(
                f"{vehicle.name} needs {number(needs)} tons of fuel and has {number(condition.fuel)}. Refuel it."
            )
    return found


def jump_facts(world: World, vehicle: Vehicle, journey: Journey) -> list[Fact]:
    modifiers = misjump_modifiers(world, vehicle, journey.distance)
    risk = f"misjump {percent(trouble_chance(world, modifiers))}" + (f" ({explain(modifiers)})" if modifiers else "")
    fuel = "burns no fuel, as its card gives no jump fuel"
    if burns := jump_fuel(world.card(vehicle), journey.parsecs):
        fuel = f"burns {number(burns)} of its {count(condition_of(world, vehicle).fuel, 'ton')}"
    return [Fact(vehicle.name, f"{fuel}; {risk}", trouble_rule(world))]


def jump(world: World, vehicle: Vehicle, journey: Journey) -> None:
    condition, target = condition_of(world, vehicle), world.single(WearRules).trouble_on
    modifiers = misjump_modifiers(world, vehicle, journey.distance)
    if burnt := min(condition.fuel, jump_fuel(world.card(vehicle), journey.parsecs)):
        condition.fuel = round(condition.fuel - burnt, 2)
        world.log(vehicle, events.Fuelled(f"Burns {count(burnt, 'ton')} of fuel; {number(condition.fuel)} left."))
    world.shake(vehicle)
    total = world.roll(vehicle, tasks.MISJUMP, target, modifier=sum(modifiers.values()))
    why = f" ({explain(modifiers)})" if modifiers else ""
    if total < target:
        world.log(vehicle, events.Jumped(f"The jump is true{why}."))
        return
    parsecs = world.roll(vehicle, tasks.MISJUMP_PARSECS, count=world.roll(vehicle, tasks.MISJUMP_DICE))
    course = f"{count(parsecs, 'parsec')} in direction {world.roll(vehicle, tasks.DIRECTION)}"
    world.log(vehicle, events.Misjumped(f"Misjump{why}: it will come out {course}."))
    condition.astray = f"{course} from {world.places[world.groups[vehicle.group].place].name}"[:120]
    if total >= target + PERIL_OVER_TROUBLE:
        world.ask(vehicle, PERIL)


def come_out(world: World, vehicle: Vehicle) -> None:
    """A ship that misjumped is somewhere else: with its whole group if no other starship is in it."""
    condition, group = condition_of(world, vehicle), world.groups[vehicle.group]
    if not condition.astray:
        return
    place = world.add(Place(name=condition.astray, port=Port.X, tech_level=0, sells_parts=False, unrefined=None))
    if any(ship is not vehicle and world.card(ship).jumps for ship in travellers(world, group)):
        apart = world.add(Group(name=f"{vehicle.name}, astray"[:120], place=place.id, hidden=group.hidden))
        move_vehicle(world, vehicle, apart)
        world.log(vehicle, events.Jumped("It is in a group of its own. Move to it the crew who were aboard."))
    else:
        group.bound_for = place.id
    world.log(vehicle, events.CameOutAstray(f"Misjump! It comes out {condition.astray}."))
    condition.astray = ""


def peril_question() -> Question:
    choices = [
        Choice(SURVIVES, "It survives", "It comes out astray."),
        Choice(LOST, "It is lost", "It leaves the fleet."),
    ]
    return Question("The misjump is grave. Is the ship lost?", choices)


def _lose(world: World, vehicle: Vehicle) -> None:
    """With no other starship, nothing of the group arrives. What becomes of its crew is for the referee."""
    group = world.groups[vehicle.group]
    set_fate(world, vehicle, Fate.LOST)
    if not any(world.card(each).jumps for each in travellers(world, group)):
        for carried in [each for each in world.vehicles.of(group.id) if each.present]:
            set_fate(world, carried, Fate.LOST)
        group.bound_for, group.arrives, group.jumping = None, None, False


def answer_peril(world: World, vehicle: Vehicle, choice: str) -> None:
    if choice == LOST:
        condition_of(world, vehicle).astray = ""
        _lose(world, vehicle)
    world.log(vehicle, events.Jumped("It is lost in jumpspace." if choice == LOST else "It survives the misjump."))
