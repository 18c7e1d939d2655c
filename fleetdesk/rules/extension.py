"""Rules that add to a vehicle, whichever system it follows. Like a rule system, each is found by its folder."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from fleetdesk.rules.card import Card
from fleetdesk.rules.records import Group, Vehicle
from fleetdesk.rules.report import Glance, Report, Tone
from fleetdesk.rules.system import RuleSystem, rules_of
from fleetdesk.rules.table import Settings
from fleetdesk.rules.world import World

EXTENSIONS: list["Extension"] = []


class Extension(ABC):
    """It hears only of the vehicles whose cards it `applies` to."""

    def __init_subclass__(cls) -> None:
        EXTENSIONS.append(cls())

    @abstractmethod
    def applies(self, card: Card) -> bool: ...

    def manual(self, card: Card) -> str:
        """Its page of the manual, if that says more of such a vehicle than the rule system's."""
        return ""

    @abstractmethod
    def card_problems(self, card: Card, system: RuleSystem) -> list[str]: ...

    @abstractmethod
    def staffing(self, card: Card) -> float:
        """The people that it needs beyond those of its rule system."""

    @abstractmethod
    def full_card(self, world: World, vehicle: Vehicle, card: Card) -> Card:
        """The card with what the vehicle now carries, which `added` makes again."""

    @abstractmethod
    def added(self, world: World, vehicle: Vehicle) -> None: ...

    @abstractmethod
    def edited(self, world: World, vehicle: Vehicle, old_card: Card) -> None:
        """The referee has changed it or its card. Make the rest agree, or refuse."""

    @abstractmethod
    def house_ruled(self, world: World, old: Settings) -> None:
        """A page of house rules, which was `old`, has changed."""

    @abstractmethod
    def passed_on(self, world: World, vehicle: Vehicle) -> None:
        """Its group or its fate has changed. What it carries goes with it."""

    @abstractmethod
    def carried(self, world: World, vehicle: Vehicle) -> Sequence[Vehicle]:
        """Those whose `carrier` it is."""

    @abstractmethod
    def unload(self, world: World, vehicle: Vehicle) -> None:
        """Take off all that it carries, at once."""

    @abstractmethod
    def grounding(self, world: World, vehicle: Vehicle) -> str | None:
        """Why it cannot be used, as a clause that the players may read."""

    @abstractmethod
    def upkeep_hours(self, world: World, vehicle: Vehicle, hours: float) -> float:
        """What becomes of the maintenance hours on its card."""

    @abstractmethod
    def hindrances(self, world: World, group: Group) -> list[str]:
        """To a journey. Asked of every group."""

    @abstractmethod
    def glance(self, world: World, vehicle: Vehicle, found: Glance) -> Glance: ...

    @abstractmethod
    def report(self, world: World, vehicle: Vehicle, report: Report, *, referee: bool) -> None:
        """Add to it."""


def extending(card: Card) -> list[Extension]:
    return [extension for extension in EXTENSIONS if extension.applies(card)]


def extensions_of(world: World, vehicle: Vehicle) -> list[Extension]:
    return world.derived(vehicle, extending)


def carried(world: World, vehicle: Vehicle) -> list[Vehicle]:
    return [each for extension in extensions_of(world, vehicle) for each in extension.carried(world, vehicle)]


def grounding(world: World, vehicle: Vehicle) -> str | None:
    for extension in world.derived(vehicle, extending):
        if why := extension.grounding(world, vehicle):
            return why
    return None


def held_up(world: World, vehicle: Vehicle) -> bool:
    """It gets no use just now, sound as it may be: it is grounded, or its carrier has stopped.

    A rule system asks this before it counts any use. The list, the report and travel are told by the core.
    """
    if vehicle.carrier is None:
        return grounding(world, vehicle) is not None
    carrier = world.vehicles[vehicle.carrier]
    return (
        held_up(world, carrier)
        or any(job.stops for job in world.jobs.of(carrier.id))
        or rules_of(carrier).glance(world, carrier).tone is Tone.DOWN
    )
