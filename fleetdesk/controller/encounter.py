"""What the referee can do in an encounter. Each is one undo step."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from fleetdesk.controller import house, reading
from fleetdesk.controller.desk import Change, Desk, operation
from fleetdesk.controller.vehicles import named, ruling_words
from fleetdesk.rules import fleet
from fleetdesk.rules.dependability import attacks, checks, encounter, throws
from fleetdesk.rules.dependability.build import new_card, untraded
from fleetdesk.rules.dependability.checks import Ploy, Trigger
from fleetdesk.rules.dependability.classes import KEY, Stat, VehicleClass, Zone
from fleetdesk.rules.dependability.encounter import MOST_COMBATANTS, engaged
from fleetdesk.rules.dependability.events import RoundBegan
from fleetdesk.rules.dependability.records import CREW_FIELDS, Combatant, DependabilityCondition, SystemFailure
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.events import Entry, Overruled
from fleetdesk.rules.fields import assign
from fleetdesk.rules.genesis import home_port
from fleetdesk.rules.records import Group, RealDice, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.words import sentence
from fleetdesk.rules.world import World

TABLE_THROWS = {throws.CHECK.key, throws.INITIATIVE.key, throws.CREW_CHECK.key}
STORY_LINES = 100


def _make_foes(world: World, group: Group, kind: VehicleClass, number: int) -> list[Vehicle]:
    card = new_card(f"Enemy {kind}", untraded(kind))
    names = islice(fleet.free_names(world, card.name, numbered=number > 1), number)
    return [fleet.add_vehicle(world, group, card, SYSTEMS[KEY], name, {}) for name in names]


@operation
def join(
    world: World,
    vehicles: Sequence[int],
    foe: VehicleClass | None = None,
    foes: int = 1,
    *,
    combat: bool = True,
    initiative: bool = True,
) -> str:
    """Begin an encounter, or add to the open one. Foes take their fixed values, and last as long as it does."""
    refuse(
        None if vehicles or foe else "Tick a vehicle, or choose a foe.",
        None if 1 <= foes <= MOST_COMBATANTS else f"Foes must number from 1 to {MOST_COMBATANTS}.",
    )
    joining, scene = [world.vehicles[key] for key in vehicles], encounter.current(world)
    group = world.groups[scene.foes] if scene and scene.foes else None
    if foe:
        near = joining or [standing.vehicle for standing in encounter.in_order(world)]
        place = world.groups[near[0].group].place if near else home_port(world).id
        group = group or world.add(Group(name="Foes", place=place, hidden=True, without_costs=True))
        group.disbanded = False
        joining += _make_foes(world, group, foe, foes)
    if scene is None:
        encounter.begin(world, joining)
    encounter.opened(world).foes = group.id if group else None
    for standing in [Standing(world, vehicle) for vehicle in joining]:
        encounter.join(standing)
        if combat and not standing.dead:
            checks.check(standing, Trigger.COMBAT)
        if initiative:
            encounter.roll_initiative(standing)
    return f"Add {named(world, [each.id for each in joining])} to the encounter" if scene else "Begin an encounter"


@operation
def roll_initiative(world: World) -> str:
    """For those that have none or, if all have, afresh for all."""
    everyone = encounter.in_order(world)
    refuse(None if everyone else "Nobody is in the encounter. Add a vehicle.")
    for standing in [each for each in everyone if each.combatant.initiative is None] or everyone:
        encounter.roll_initiative(standing)
    return "Roll initiative"


def _next_round(world: World) -> str:
    encounter.next_round(world)
    return f"Begin round {encounter.opened(world).round:,}"


@operation
def next_round(world: World) -> str:
    return _next_round(world)


@operation
def next_turn(world: World) -> str:
    """After the last, the next round begins."""
    waiting = encounter.to_act(world)
    if not waiting[1:]:
        return _next_round(world)
    waiting[0].combatant.acted = True
    return f"End the turn of {waiting[0].vehicle.name}"


@operation
def check(world: World, vehicle: int, trigger: Trigger) -> str:
    standing = engaged(world, vehicle)
    refuse(standing.dead and f"{standing.vehicle.name} is {standing.dead}, and so cannot be pushed.")
    checks.check(standing, trigger)
    return f"Check {standing.vehicle.name} {trigger}"


@operation
def place_boon(world: World, vehicle: int, stat: Stat) -> str:
    checks.place_boon(engaged(world, vehicle), stat)
    return f"Put the natural 20 on {stat.words}"


@operation
def mend(world: World, failure_id: int) -> str:
    failure = world.table(SystemFailure)[failure_id]
    checks.mend(engaged(world, failure.vehicle), failure)
    return f"Try to mend {world.vehicles[failure.vehicle].name}"


@operation
def try_ploy(world: World, vehicle: int, ploy: Ploy) -> str:
    checks.try_ploy(engaged(world, vehicle), ploy)
    return f"{sentence(ploy)} ({world.vehicles[vehicle].name})"


@operation
def shift_shields(world: World, vehicle: int, to: Zone | Sequence[int]) -> str:
    """All to one zone, or so many to each."""
    standing = engaged(world, vehicle)
    encounter.shift_shields(standing, encounter.all_to(standing, to) if isinstance(to, Zone) else to)
    return f"Shift the shields of {standing.vehicle.name}"


@operation
def take_shots(world: World, vehicle: int, typed: str, zone: Zone | None = None) -> str:
    target = engaged(world, vehicle)
    attacks.aim(target, zone)
    for shot in attacks.read_shots(typed):
        attacks.shoot(target, shot)
    return f"Attack {target.vehicle.name}"


@operation
def fire(world: World, attacker: int, vehicle: int, cannons: int, zone: Zone | None = None) -> str:
    target = engaged(world, vehicle)
    attacks.aim(target, zone)
    attacks.fire(engaged(world, attacker), target, cannons)
    return f"Fire on {target.vehicle.name}"


@operation
def rule(world: World, vehicle: int, values: Mapping[str, Any], *, clear_failures: bool = False) -> str:
    """`values` are fields of its Combatant, or its crew's bonuses, which outlast the encounter."""
    standing = engaged(world, vehicle)
    crew = {key: value for key, value in values.items() if key in CREW_FIELDS}
    own = {key: value for key, value in values.items() if key not in crew}
    combatant, bonus = standing.combatant, standing.combatant.on_initiative
    assign(combatant, own)
    assign(standing.condition, crew)
    if combatant.initiative is not None and "initiative" not in own:
        combatant.initiative += combatant.on_initiative - bonus
    for record, changed in ((Combatant, own), (DependabilityCondition, crew)):
        if changed:
            world.log(standing.vehicle, Overruled(ruling_words(record, changed, world)))
    if clear_failures and standing.failures:
        for failure in standing.failures:
            world.remove(failure)
        world.log(standing.vehicle, Overruled("its failures are cleared."))
    return f"Rule on {standing.vehicle.name}"


@operation
def leave(world: World, vehicle: int) -> str:
    encounter.leave(engaged(world, vehicle))
    if not world.table(Combatant):
        encounter.end(world)
    return f"Take {world.vehicles[vehicle].name} out of the encounter"


@operation
def end(world: World) -> str:
    encounter.end(world)
    return "End the encounter"


def _real_dice(world: World) -> set[str]:
    return {kind.throw for kind in world.table(RealDice).values()}


def table_rolls(world: World) -> bool:
    """Whether checks and initiative are rolled with real dice."""
    return _real_dice(world) >= TABLE_THROWS


def set_table_rolls(desk: Desk, *, real: bool) -> Change:
    throws = _real_dice(desk.world)
    return house.set_house_rules(desk, real_dice=sorted(throws | TABLE_THROWS if real else throws - TABLE_THROWS))


def story(desk: Desk) -> list[Entry]:
    """The latest of what has happened in the open encounter, or in one just ended. Newest first."""
    scene = encounter.current(desk.world)
    names = [*reading.names_of("encounter", "failure"), Overruled.__name__]
    only = reading.Filter(names=names, since=scene.began if scene else desk.world.campaign.now)
    entries = reading.entries(desk, only, limit=STORY_LINES)
    start = next((place for place, entry in enumerate(entries) if entry.event == RoundBegan(1)), None)
    return entries if start is None else entries[: start + 1]
