"""The one interface for a rule system. The clock, the list, the log and the printer know only this."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from fleetdesk.rules.card import Card
from fleetdesk.rules.fields import Field
from fleetdesk.rules.records import Group, Job, Ruling, Vehicle
from fleetdesk.rules.report import Fact, Glance, Question, Report
from fleetdesk.rules.skills import Skills, Worker
from fleetdesk.rules.table import Record
from fleetdesk.rules.words import CREDITS
from fleetdesk.rules.world import World

if TYPE_CHECKING:
    from fleetdesk.rules.house import TableSpec
    from fleetdesk.rules.travel import Journey

# Filled as each folder under `rules` is imported: see `systems.py`.
SYSTEMS: dict[str, "RuleSystem"] = {}


class Task(Struct, frozen=True, gc=False):
    """What a job is. `kind`, `subject` and `option` mean what its rule system wants them to."""

    kind: str
    subject: str
    title: str
    skills: Skills = ()
    work: int = 0  # Person-minutes.
    blocked: str | None = None  # What it waits for, such as a part.
    option: str = ""
    stops: bool = False
    urgent: bool = False  # The vehicle cannot move until it is done, so it goes first.
    solo: bool = False  # More hands do not make it quicker.
    tells_wear: bool = False  # How long it takes is a secret if the vehicle's wear is hidden.
    least_level: int | None = None  # Where skill counts and attributes do not: the lowest level that can succeed.


class Prospect(Struct, frozen=True):
    """How a task looks with a certain lead."""

    difficulty: str
    chance: float
    why: str = ""
    parts: str = "none"


class Outlook(Struct, frozen=True):
    """What next week holds for a vehicle."""

    facts: list[Fact]  # One for each of the system's `outlook_columns`.
    figures: dict[str, Any]  # For `fleetdesk forecast --json`.


class RuleSystem(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    needs: ClassVar[tuple[str, ...]]  # The fields of a card that it cannot do without.
    options: ClassVar[tuple[Field, ...]] = ()  # What the referee may choose for a new vehicle.
    condition: ClassVar[type[Record]]  # Its own record, one for each vehicle.
    plan_fields: ClassVar[tuple[str, ...]] = ()  # The week plan's columns: fields of Vehicle or of `condition`.
    setting_fields: ClassVar[tuple[str, ...]] = ()  # Fields of `condition` in the Edit dialog.
    outlook_columns: ClassVar[tuple[tuple[str, int], ...]] = ()  # Titles, and widths in letters.
    currencies: ClassVar[tuple[str, ...]] = ()  # Any that it uses beside credits.
    manual: ClassVar[str] = ""  # Its page of the manual.
    throws: ModuleType  # Where its `Throw`s are.
    tables: ClassVar[tuple["TableSpec", ...]] = ()

    def __init_subclass__(cls) -> None:
        SYSTEMS[cls.key] = cls()

    # Coming and changing

    @abstractmethod
    def start(self, world: World, vehicle: Vehicle, options: Mapping[str, Any]) -> None:
        """Add a new vehicle's condition, and log its arrival."""

    def card_problems(self, card: Card) -> list[str]:
        """What else is wrong with a card that has all that it `needs`."""
        return []

    @abstractmethod
    def overrule_fields(self, card: Card) -> tuple[str, ...]:
        """The fields of `condition` that the referee may set outright."""

    def card_doubts(self, card: Card) -> dict[str, str]:
        """By key: what the card leaves out that it can run without, but probably should not."""
        return {}

    def options_like(self, world: World, vehicle: Vehicle) -> dict[str, Any]:
        """The options that make a copy of it."""
        return {}

    def staffing(self, card: Card) -> float:
        """How many people keep one running, with hours to spare for repairs."""
        return 0.5

    def edited(self, world: World, vehicle: Vehicle, old_card: Card, old: Any) -> None:
        """The referee has changed it, its card or its condition, which was `old`. Make the rest agree."""
        return

    @abstractmethod
    def value(self, world: World, vehicle: Vehicle) -> int:
        """What it would fetch."""

    # Time. Only active vehicles in groups that are not paused are passed in.

    def holds_clock(self, world: World) -> str | None:
        """Why the referee cannot begin a run now."""
        return None

    def open_week(self, world: World, group: Group, vehicles: list[Vehicle]) -> None:
        return

    def planned_work(self, world: World, group: Group) -> Mapping[int, int]:
        """By crew entry: the person-minutes that opening the next week will take."""
        return {}

    @abstractmethod
    def moments(self, world: World, vehicle: Vehicle) -> Collection[int]:
        """The minutes of today, from 1 to 1439, at which it acts."""

    @abstractmethod
    def act(self, world: World, vehicle: Vehicle) -> None: ...

    def skip_time(self, world: World, vehicle: Vehicle, minutes: int) -> None:
        """Its group was paused for so long. Put off any dates."""
        return

    def next_service(self, world: World, vehicle: Vehicle) -> int | None:
        """When an overhaul falls due."""
        return None

    def hindrances(self, world: World, vehicle: Vehicle, journey: "Journey") -> list[str]:
        return []

    def journey_facts(self, world: World, vehicle: Vehicle, journey: "Journey") -> list[Fact]:
        """What the journey would cost it, and risk."""
        return []

    def depart(self, world: World, vehicle: Vehicle, journey: "Journey") -> None:
        return

    def approach(self, world: World, vehicle: Vehicle) -> None:
        """The journey is about to end. This is the last chance to change where."""
        return

    def arrive(self, world: World, vehicle: Vehicle) -> None:
        return

    # Rulings

    def question(self, world: World, vehicle: Vehicle, ruling: Ruling) -> Question:
        raise NotImplementedError

    def answer(self, world: World, vehicle: Vehicle, ruling: Ruling, choice: str) -> None:
        raise NotImplementedError

    # Jobs

    def repairs(self, world: World, vehicle: Vehicle) -> list[Task]:
        """What is broken. The kind of each is `jobs.REPAIR`, and its subject is the key of a SystemLine."""
        return []

    def beyond_repair(self, world: World, vehicle: Vehicle) -> list[str]:
        """What is broken that the crew cannot mend, and what would."""
        return []

    def task(self, world: World, vehicle: Vehicle, job: Job) -> Task:
        raise NotImplementedError

    def prospect(self, world: World, vehicle: Vehicle, task: Task, lead: Worker) -> Prospect:
        raise NotImplementedError

    def finish(self, world: World, vehicle: Vehicle, job: Job, lead: Worker | None) -> int:
        """The job's time is up. Returns the person-minutes of another try, or 0. A port's job has no lead."""
        raise NotImplementedError

    # Describing

    @abstractmethod
    def glance(self, world: World, vehicle: Vehicle) -> Glance:
        """For the referee's list, so it must be quick."""

    @abstractmethod
    def report(self, world: World, vehicle: Vehicle, *, referee: bool) -> Report:
        """Its glance, gauges, systems and sections. `describe` adds what all vehicles share."""

    @abstractmethod
    def status(self, world: World, vehicle: Vehicle) -> dict[str, Any]:
        """Its condition in the game's words, for `fleetdesk status --json`."""

    @abstractmethod
    def outlook(self, world: World, vehicle: Vehicle) -> Outlook: ...

    def plan_note(self, world: World, group: Group) -> Fact | None:
        """A line above the group's week plan. Its tone is poor if something must give."""
        return None

    def stores(self, world: World, group: Group) -> list[Fact]:
        """What the group carries for vehicles under these rules."""
        return []


def rules_of(vehicle: Vehicle) -> RuleSystem:
    return SYSTEMS[vehicle.rules]


def currencies() -> list[str]:
    return [CREDITS, *(currency for system in SYSTEMS.values() for currency in system.currencies)]
