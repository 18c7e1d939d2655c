"""Journeys between places."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Struct

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import DAY, WEEK
from fleetdesk.rules.events import Event
from fleetdesk.rules.extension import EXTENSIONS, grounding
from fleetdesk.rules.fields import about
from fleetdesk.rules.records import Fate, Group, Place, PlaceId, Port, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.report import Tone
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World

REFINED_PRICE, UNREFINED_PRICE = 500, 100


class Distance(StrEnum):
    """From the nearest world, when the jump begins."""

    SAFE = "beyond 100 diameters"
    NEAR = "within 100 diameters"
    CLOSE = "within 10 diameters"


class Journey(Struct, frozen=True):
    to: Annotated[PlaceId, about("Destination")]
    parsecs: Annotated[int, about("Jump", 0, 36, "A jump takes seven days. 0 is any other journey.", unit="pc")] = 0
    days: Annotated[int, about("Takes", 0, 3650, "For a journey with no jump.", unit="days")] = 0
    distance: Annotated[Distance, about("Jumping from")] = Distance.SAFE

    @property
    def minutes(self) -> int:
        return WEEK if self.parsecs else self.days * DAY


class Departed(Event, frozen=True):
    KIND: ClassVar[str] = "travel"
    origin: str
    destination: str
    parsecs: int

    def text(self) -> str:
        how = f"Jumps {count(self.parsecs, 'parsec')} from" if self.parsecs else "Leaves"
        return f"{how} {self.origin} for {self.destination}."


class Arrived(Event, frozen=True):
    KIND: ClassVar[str] = "travel"
    place: str

    def text(self) -> str:
        return f"Arrives at {self.place}."


class HeldUp(Event, frozen=True):
    KIND: ClassVar[str] = "travel"
    TONE: ClassVar[Tone] = Tone.POOR

    def text(self) -> str:
        return "It cannot move, and the journey loses a day."


def usual_services(port: Port) -> dict[str, bool | int | None]:
    """House: what a new place of that class sells, until the referee says otherwise."""
    sells = port not in (Port.E, Port.X)
    refined = REFINED_PRICE if port in (Port.A, Port.B) else None
    return {"sells_parts": sells, "refined": refined, "unrefined": UNREFINED_PRICE if sells else None}


def place_words(place: Place) -> str:
    return f"{place.name}, class {place.port}, TL {place.tech_level}"


def whereabouts(world: World, group: Group) -> str:
    if group.arrives is None or group.bound_for is None:
        return place_words(world.places[group.place])
    to = world.places[group.bound_for].name
    return f"{'In jump' if group.jumping else 'Travelling'} to {to}, due {world.campaign.date(group.arrives)}"


def travellers(world: World, group: Group) -> list[Vehicle]:
    return [vehicle for vehicle in world.vehicles.of(group.id) if vehicle.active]


def rides(world: World, vehicle: Vehicle) -> bool:
    """It need not be able to move: it has a carrier, or goes aboard one of its group's starships."""
    if vehicle.carrier is not None:
        return True
    if (rides, vehicle.group) not in world.memo:
        members = world.vehicles.of(vehicle.group)
        world.memo[rides, vehicle.group] = any(each.active and world.card(each).jumps for each in members)
    return bool(world.memo[rides, vehicle.group]) and not world.card(vehicle).jumps


def hindrances(world: World, group: Group, journey: Journey) -> list[str]:
    """What stands in the way, all of which the referee may waive."""
    vehicles = travellers(world, group)
    found = [
        f"{vehicle.name} is in the yard. Wait for it, or move it to another group."
        for vehicle in world.vehicles.of(group.id)
        if any(job.stops and not job.by_crew for job in world.jobs.of(vehicle.id))
    ]
    found += [
        f"{vehicle.name} is mothballed, and cannot jump. Bring it back, or move it to another group."
        for vehicle in world.vehicles.of(group.id)
        if journey.parsecs and vehicle.fate is Fate.OWNED and vehicle.mothballed and world.card(vehicle).jumps
    ]
    if journey.parsecs and not any(world.card(vehicle).jumps for vehicle in vehicles):
        found.append(f"{group.name} has no starship. Make it a journey with no jump.")
    for vehicle in vehicles:
        card = world.card(vehicle)
        if card.jump and journey.parsecs > card.jump:
            found.append(f"{vehicle.name} can jump {count(card.jump, 'parsec')}, not {journey.parsecs}.")
        if (why := grounding(world, vehicle)) and not rides(world, vehicle):
            found.append(f"{vehicle.name} cannot travel: {why}.")
        found += rules_of(vehicle).hindrances(world, vehicle, journey)
    return found + [why for extension in EXTENSIONS for why in extension.hindrances(world, group)]


def cannot_leave(group: Group) -> str | None:
    if group.arrives is not None:
        return f"{group.name} is already travelling. Run until it arrives."
    return None if group.paused_at is None else f"{group.name} is paused. Resume it first."


def depart(world: World, group: Group, journey: Journey, *, waive: bool = False) -> None:
    origin, destination = world.places[group.place], world.places[journey.to]
    refuse(
        cannot_leave(group),
        f"{group.name} is already at {origin.name}. Choose or add another place." if origin is destination else None,
    )
    world.require(group, hindrances(world, group, journey), waive=waive)
    group.tows = group.tows or (waive and not journey.parsecs and _stopped(world, group) is not None)
    _leave_wrecks(world, group)
    group.bound_for, group.arrives = destination.id, world.campaign.now + journey.minutes
    group.jumping = bool(journey.parsecs)
    world.log(group, Departed(origin.name, destination.name, journey.parsecs))
    for vehicle in travellers(world, group):
        rules_of(vehicle).depart(world, vehicle, journey)
    if not journey.minutes:
        arrive(world, group)


def _stopped(world: World, group: Group) -> Vehicle | None:
    """One that must move by itself, and cannot."""
    onward = Journey(group.place)
    return next((each for each in travellers(world, group) if rules_of(each).hindrances(world, each, onward)), None)


def wait_for_the_stopped(world: World, group: Group) -> bool:
    """A day that ends with a vehicle stopped is lost to the journey. Nothing delays a jump."""
    now = world.campaign.now
    if group.arrives is None or group.jumping or group.tows or world.memo.get((HeldUp, group.id)) == now:
        return False
    if (vehicle := _stopped(world, group)) is None:
        return False
    world.memo[HeldUp, group.id], group.arrives = now, group.arrives + DAY
    world.log(vehicle, HeldUp())
    return True


def _leave_wrecks(world: World, group: Group) -> None:
    wrecks = [vehicle for vehicle in world.vehicles.of(group.id) if vehicle.fate is Fate.WRECK]
    if wrecks:
        name = f"Wrecks at {world.places[group.place].name}"[:120]
        left = world.add(Group(name=name, place=group.place, hidden=group.hidden))
        for wreck in wrecks:
            for job in world.jobs.of(wreck.id):
                jobs.stand_down(world, job)
            world.vehicles.move(wreck, left.id)


def arrive(world: World, group: Group) -> None:
    for vehicle in travellers(world, group):
        rules_of(vehicle).approach(world, vehicle)
    group.place = group.bound_for or group.place
    group.bound_for, group.arrives, group.jumping = None, None, False
    world.log(group, Arrived(world.places[group.place].name))
    for vehicle in travellers(world, group):
        rules_of(vehicle).arrive(world, vehicle)


def together(world: World, first: int, second: int) -> bool:
    """Whether two groups can hand things to each other."""
    one, other = world.groups[first], world.groups[second]
    return one is other or (one.place == other.place and one.arrives is None and other.arrives is None)
