"""An import under review: what was read, what the referee has made of it, and what still stands in its way."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.cards import values
from fleetdesk.cards.lists import FleetList
from fleetdesk.cards.readers import Unmatched
from fleetdesk.cards.reading import Reading
from fleetdesk.controller import library
from fleetdesk.controller.desk import Change, Desk
from fleetdesk.controller.vehicles import Arrival, add_vehicles
from fleetdesk.rules import fleet
from fleetdesk.rules.card import Card
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.system import SYSTEMS, RuleSystem
from fleetdesk.rules.words import count, listed
from fleetdesk.rules.world import World

EXTRAS = "extras"
TAKES = values.EXPECTED | {EXTRAS: "what only the chosen rules use, as name: value; name: value"}


class Source(Struct, frozen=True):
    """What came of one file, or of one paste."""

    name: str
    readings: Sequence[Reading] = ()
    problem: str = ""
    unmatched: FleetList | None = None


def read_source(name: str, read: Callable[[], Sequence[Reading]]) -> Source:
    try:
        return Source(name, read())
    except Refusal as refusal:
        return Source(name, (), str(refusal), refusal.fleet_list if isinstance(refusal, Unmatched) else None)


def title_of(key: str) -> str:
    if key == EXTRAS:
        return "For these rules"
    return fields_of(Card)[key].title if key in fields_of(Card) else key.capitalize()


class Candidate:
    """One design, and how it is to join the fleet."""

    def __init__(self, reading: Reading, origin: str) -> None:
        self.reading, self.origin, self.card = reading, origin, reading.card
        self.doubts = dict(reading.doubts)  # Those that she has not yet settled.
        self.mistyped: dict[str, str] = {}  # By key: what she typed that will not do.
        wanted = self.card.rules or fleet.FALLBACK_RULES
        rules = wanted if wanted in SYSTEMS else next(iter(SYSTEMS))
        # The rules, the copies, and the options of any rule system, by name.
        self.choices: dict[str, Any] = {"rules": rules, "copies": reading.copies or 1, "wear": reading.wear}
        self.wanted = True
        self._asked: dict[str, str] = {}
        self._ask_for_the_rules()
        self._judged: tuple[object, list[str]] = None, []

    def _ask_for_the_rules(self) -> None:
        """The doubts of the chosen rules replace those of the rules before."""
        read = {key: why for key, why in self.doubts.items() if self._asked.get(key) != why}
        self._asked = self.system.card_doubts(self.card)
        self.doubts = self._asked | read

    @property
    def system(self) -> RuleSystem:
        return SYSTEMS[self.choices["rules"]]

    def shown(self, key: str) -> str:
        if key in self.mistyped:
            return self.mistyped[key]
        return (
            values.show_rule_values(self.card, self.system.key) if key == EXTRAS else values.show_value(self.card, key)
        )

    def correct(self, key: str, typed: str) -> None:
        try:
            if key == EXTRAS:
                self.card = values.set_rule_values(self.card, self.system.key, typed)
            else:
                self.card = values.set_value(self.card, key, typed)
        except Refusal:
            self.mistyped[key] = typed
        else:
            self.mistyped.pop(key, None)
            self.doubts.pop(key, None)

    def choose(self, key: str, value: Any) -> None:
        self.choices[key] = value
        self.doubts.pop(key, None)
        if key == "rules":
            self._ask_for_the_rules()

    def faults(self, *, as_vehicle: bool) -> dict[str, str]:
        """By key: what stops the import."""
        found = {}
        if as_vehicle:
            found = dict.fromkeys(fleet.lacking(self.card, self.system), f"Missing: {self.system.title} needs this.")
            for problem in self.system.card_problems(self.card) if not found else ():
                if named := re.search(rf"\b{self.system.key}\.(\w+)", problem):
                    found[EXTRAS] = f"Type “{named[1]}:” here, and its value."
        return found | {key: f"This takes {TAKES[key]}." for key in self.mistyped}

    def problems(self, *, as_vehicle: bool = True) -> list[str]:
        """Each key pressed asks this of every design, so the answer is kept while its grounds stand."""
        grounds = (self.card, as_vehicle, self.choices.copy(), self.mistyped.copy())
        if grounds != self._judged[0]:
            self._judged = grounds, self._problems(as_vehicle=as_vehicle)
        return self._judged[1]

    def _problems(self, *, as_vehicle: bool) -> list[str]:
        found = [f"{title_of(key)} cannot be “{typed[:40]}”." for key, typed in self.mistyped.items()]
        if not as_vehicle:
            return found
        if keys := [key for key in fleet.lacking(self.card, self.system) if key not in self.mistyped]:
            wanted = listed(title_of(key).lower() for key in keys)
            return [*found, f"{self.system.title} needs its {wanted}. Fill that in, or choose other rules."]
        if found:
            return found
        chosen = (
            option.problem(self.options[option.name]) for option in self.system.options if option.name in self.options
        )
        try:
            fleet.check_card(self.card, self.system)
        except Refusal as refusal:
            found.append(str(refusal).removeprefix(f"{self.card.name}: "))
        return [*found, *filter(None, chosen)]

    @property
    def options(self) -> dict[str, Any]:
        return {
            one.name: self.choices[one.name] for one in self.system.options if self.choices.get(one.name) is not None
        }


def _substance(card: Card) -> Card:
    """The same design may come with other prose around it."""
    return replace(card, text="", name=card.name.casefold())


class Review:
    def __init__(self, world: World, sources: Iterable[Source]) -> None:
        self.candidates: list[Candidate] = []
        self.failures: list[Source] = []
        self._held: dict[str, list[Card]] = {}
        for design in world.designs.values():
            self._held.setdefault(design.card.name.casefold(), []).append(_substance(design.card))
        self._twins: dict[Candidate, Candidate] = {}
        self.add(sources)

    def add(self, sources: Iterable[Source]) -> None:
        """A duplicate is left out until she ticks it, unless there is nothing else."""
        new = []
        for source in sources:
            new += [Candidate(reading, source.name) for reading in source.readings]
            self.failures += [source] * bool(source.problem)
        self.candidates += new
        first: dict[bytes, Candidate] = {}
        self._twins = {}
        for one in self.candidates:
            # Two like rows of a list are two vehicles.
            if (
                one.reading.table is None
                and (twin := first.setdefault(msgspec.json.encode(_substance(one.card)), one)) is not one
            ):
                self._twins[one] = twin
        for one in new:
            one.wanted = not self.duplicate(one)
        if not self.wanted:
            for one in new:
                one.wanted = one not in self._twins

    def rematch(self, old: FleetList, new: FleetList, origin: str) -> None:
        """Read a list again, with other columns."""
        readings = new.readings()
        refuse(None if readings else "No row of the list has anything in those columns.")
        self.candidates = [one for one in self.candidates if one.reading.table is not old]
        self.failures = [source for source in self.failures if source.unmatched is not old]
        self.add([Source(origin, readings)])

    @property
    def wanted(self) -> list[Candidate]:
        return [one for one in self.candidates if one.wanted]

    def duplicate(self, one: Candidate) -> str:
        if _substance(one.card) in self._held.get(one.card.name.casefold(), ()):
            return "The campaign has this design already. Importing it adds more vehicles of it."
        if (twin := self._twins.get(one)) and _substance(twin.card) == _substance(one.card):
            return f"The same design comes earlier in this import, from {twin.origin}."
        return ""

    def remark(self, one: Candidate) -> str:
        namesake = one.card.name.casefold() in self._held
        return self.duplicate(one) or "The campaign has a design of this name, with other values." * namesake

    def check(self, *, as_vehicles: bool = True) -> None:
        refuse(None if self.wanted else "Tick at least one design.")
        stuck = [(one, problems) for one in self.wanted if (problems := one.problems(as_vehicle=as_vehicles))]
        if stuck:
            (one, problems), others = stuck[0], len(stuck) - 1
            more = f" {count(others, 'other design')} cannot be imported yet either." * bool(others)
            raise Refusal(f"{one.card.name}: {' '.join(problems)}{more}")

    def add_vehicles(self, desk: Desk, group: int | None, *, buy: bool, waive: bool, verb: str) -> Change:
        self.check()
        arrivals = [Arrival(one.card, one.system.key, one.choices["copies"], one.options) for one in self.wanted]
        return add_vehicles(desk, arrivals, group, buy=buy, waive=waive, verb=verb)

    def keep_designs(self, desk: Desk) -> Change:
        self.check(as_vehicles=False)
        return library.keep_designs(desk, [one.card for one in self.wanted])
