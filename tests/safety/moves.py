"""Finds every operation of the controller, and makes up arguments for it from their names and types."""

import collections.abc as abc
import inspect
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Union, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

import fleetdesk.controller
from fleetdesk.controller import running, vehicles, wear
from fleetdesk.controller.vehicles import Arrival
from fleetdesk.rules import rulings
from fleetdesk.rules.calendar import DAY
from fleetdesk.rules.card import Card, Craft
from fleetdesk.rules.dependability.records import Combatant
from fleetdesk.rules.describe import describe
from fleetdesk.rules.dice import THROWS
from fleetdesk.rules.fields import field, fields_of
from fleetdesk.rules.records import Campaign, Crew, Fate, Group, Place, Vehicle
from fleetdesk.rules.reliability import failures
from fleetdesk.rules.system import SYSTEMS, rules_of
from fleetdesk.rules.systems import import_folders
from fleetdesk.rules.table import Settings, record_types, table_name
from fleetdesk.rules.travel import Journey
from fleetdesk.rules.wear.records import System

AWKWARD = [
    "<b>Bold</b> & <i>co",
    "R&D && 100% %s {0} %1",
    "=SUM(A1)",
    "../../x\\y:z",
    "\"; DROP TABLE vehicle; --'",
    "Ünï 名前 🚀",
    "[*] *a* _b_ `c` &amp;",
]
EDGES = [0, -1, 1, 1000, 10**6, 10**15, 2**63, -(2**63) - 1, 10**30]
# What an id is the id of, where its parameter is not named for the table.
ALIASES = {"donor": "vehicle", "attacker": "vehicle", "carrier": "vehicle", "module": "vehicle", "struck": "vehicle"}
ALIASES |= {"pilot": "crew", "picks": "crew", "workers": "crew", "depot": "group", "roll": "real_roll"}
ALIASES |= {"failure": "system_failure", "changes": "vehicle", "lines": "vehicle", "berth": "vehicle"}
# What the referee may set, of the records that an operation's `values` are for.
SETTABLE = {
    Campaign: ("name", "calendar", "on_warning", "on_breakdown"),
    Group: ("name", "debt_allowed", "without_costs", "restocks", "hidden", "on_warning", "on_breakdown", "notes"),
    Crew: tuple(name for name in fields_of(Crew) if name not in ("id", "group", "busy") and "worked" not in name),
    Place: tuple(fields_of(Place))[1:],
    Vehicle: ("name", "priority", "mothballed", "on_warning", "on_breakdown", "hidden", "masked", "notes"),
}


def operations():
    found = {}
    for module in import_folders(fleetdesk.controller, modules_too=True):
        for name, act in vars(module).items():
            wrapped = hasattr(act, "__wrapped__") and act.__module__ == module.__name__
            if wrapped and list(inspect.signature(act).parameters)[:1] == ["world"]:
                found[f"{module.__name__.rpartition('.')[2]}.{name}"] = act
    return found


def set_the_scene(desk):
    """Gives the sample what some operations need, and chance seldom brings."""
    ship, raft = list(desk.world.vehicles.values())[:2]
    vehicles.edit_vehicles(desk, [raft.id], {}, replace(desk.world.card(raft), craft=Craft.AIRCRAFT))
    vehicles.overrule(desk, ship.id, {"raw_fuel": True})
    for code in ("PP", "MD", "JD", "LS"):
        wear.overrule_system(desk, ship.id, code, {"substandard": 1})


class Inventor:
    """Arguments for one call. Most are sensible, and some are at or past the edge."""

    def __init__(self, chance, world, name):
        self.chance, self.world = chance, world
        self.module, self.name = name.split(".")
        rules = {"encounter": "dependability"}.get(self.module, self.module)
        fleet = list(world.vehicles.values())
        suitable = [each for each in fleet if each.present and (each.rules == rules or rules not in SYSTEMS)]
        if self.module == "encounter" and self.name != "join":
            suitable = [each for each in suitable if self.rows_of(each.id, "combatant")] or suitable
        if self.module == "modules":
            suitable = [each for each in suitable if "modules" in world.card(each).extras] or suitable
        self.vehicles = suitable if suitable and self.often(0.95) else fleet
        self.vehicle = None  # The first that was picked.

    def often(self, chance):
        return self.chance.random() < chance

    def pick(self, among, otherwise=0):
        among = list(among)
        return self.chance.choice(among) if among else otherwise

    def table(self, name):
        return next((rows for kind, rows in self.world.tables.items() if table_name(kind) == name), None)

    def rows_of(self, vehicle, table=None):
        tables = [rows for kind, rows in self.world.tables.items() if table in (None, table_name(kind))]
        return [row for rows in tables for row in rows.values() if getattr(row, "vehicle", None) == vehicle]

    def arguments(self, act):
        hints, found = get_type_hints(act, include_extras=True), {}
        for name, parameter in list(inspect.signature(act).parameters.items())[1:]:
            if parameter.default is parameter.empty or self.often(0.5):
                special = getattr(self, f"the_{name}", None)
                value = special() if special else NotImplemented
                found[name] = self.value(name, hints[name]) if value is NotImplemented else value
        return found

    def value(self, name, hint):
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self.in_range(field(name, hint))
        if origin in (Union, UnionType):
            return self.value(name, self.pick([part for part in parts if part is not NoneType] * 3 + list(parts)))
        if origin in (abc.Mapping, dict):
            key, kind = parts
            own = name if key is str else "number"
            return {self.value(name, key): self.value(own, kind) for _ in range(self.pick([1, 1, 2, 3]))}
        if origin is tuple and ... not in parts:
            return tuple(self.value(name if name == "berth" else "number", part) for part in parts)
        if origin in (abc.Sequence, abc.Collection, list, tuple):
            items = [self.value(name, parts[0]) for _ in range(self.pick([1, 1, 1, 2, 3, 4]))]
            return tuple(dict.fromkeys(items)) if self.ids(name) is not None else tuple(items)
        if hint is NoneType:
            return None
        if hint is bool:
            return self.often(0.5)
        if hint in (int, float):
            return hint(self.number(name))
        if hint is str:
            return self.word(name)
        if issubclass(hint, Enum):
            return self.pick(hint)
        if hint is Card:
            return self.card()
        if issubclass(hint, Struct):
            given = [each for each in inspect.signature(hint).parameters.values() if each.default is each.empty]
            names = [key for key in fields_of(hint) if key in [each.name for each in given] or self.often(0.5)]
            return hint(**{key: self.value(key, fields_of(hint)[key].annotation) for key in names})
        raise TypeError(f"{self.name} takes {name}: {hint}. Add `the_{name}` to the Inventor.")

    def in_range(self, spec):
        if spec.optional and self.often(0.2):
            return None
        if spec.refers:
            return self.pick(self.table(spec.refers))
        if spec.kind not in (int, float) or spec.low is None or spec.high is None:
            return self.value(spec.name, spec.kind)
        usual = self.chance.randint(int(spec.low), int(min(spec.high, max(spec.low, 0) + 12)))
        return spec.kind(usual if self.often(0.9) else self.pick([spec.low, spec.high]))

    def ids(self, name):
        name = name.removesuffix("_ids").removesuffix("_id")
        for each in (name, name.removesuffix("s")):
            if (table := self.table(ALIASES.get(each, each))) is not None:
                return table
        return None

    def number(self, name):
        table = self.ids(name)
        if table is self.world.vehicles and table:
            others = self.vehicles if self.vehicle is None or self.often(0.5) else table.of(self.vehicle.group)
            picked = self.pick(others)
            self.vehicle = self.vehicle or picked
            return picked.id
        if table is self.world.crew and self.vehicle and self.often(0.9):
            return self.pick(crew.id for crew in table.of(self.vehicle.group))
        if table is not None:
            return self.pick(table)
        return self.pick([0, 1, 1, 1, 2, 2, 3, 5, 8, 50, 5000]) if self.often(0.95) else self.pick(EDGES)

    def word(self, name):
        """Mostly a key that the vehicle knows."""
        vehicle, known = self.vehicle, []
        if vehicle and name not in ("name", "memo", "notes", "verb") and self.often(0.95):
            known = [line.key for line in describe(self.world, vehicle, referee=True).systems]
            mending = [task.subject for task in rules_of(vehicle).repairs(self.world, vehicle)]
            known = mending if mending and self.often(0.5) else known
            if name in ("berth", "changes", "lines"):
                known = [each["name"] for each in self.world.card(vehicle).extras.get("modules", {}).get("berths", ())]
        return self.pick(known or AWKWARD)

    def card(self):
        card = self.world.card(self.vehicle if self.vehicle and self.often(0.7) else self.pick(self.vehicles))
        names = self.chance.sample(["name", "tech_level", "price", "tons", "maintenance_hours"], self.pick([0, 1, 2]))
        return replace(card, **{name: self.in_range(fields_of(Card)[name]) for name in names})

    def some_of(self, record, names):
        names = [name for name in names if name in fields_of(record)]
        chosen = self.chance.sample(names, min(len(names), self.pick([1, 2, 3])))
        return {name: self.value(name, fields_of(record)[name].annotation) for name in chosen}

    # Parameters whose types do not say enough

    def the_values(self):
        for record, names in SETTABLE.items():
            if self.name.endswith(f"_{table_name(record)}"):
                return {"name": self.word("name")} | self.some_of(record, names)
        system = rules_of(self.vehicle)
        if self.name == "overrule_system":
            return self.some_of(System, ("wear", "majors", "minors", "jury_rigs", "substandard", "unreplaced", "parts"))
        if self.module == "encounter":
            return self.some_of(
                Combatant, [key for key in fields_of(Combatant) if key.startswith(("on_", "init", "boons"))]
            )
        if self.name == "overrule":
            return self.some_of(system.condition, system.overrule_fields(self.world.card(self.vehicle)))
        names = (*SETTABLE[Vehicle], *system.plan_fields, *system.setting_fields)
        return self.some_of(self.pick([Vehicle, system.condition]), names)

    def the_arrivals(self):
        return [Arrival(self.card(), self.pick([None, None, *SYSTEMS]), self.pick([1, 1, 2]))]

    def the_fate(self):
        return self.pick([Fate.OWNED, Fate.OWNED, Fate.RETIRED, Fate.WRECK, Fate.LOST])

    def the_weeks(self):
        return self.pick([1, 1, 1, 2, 4, 0, 10**30])

    def the_date(self):
        return self.world.campaign.date(self.world.campaign.now + self.pick([0, 1, 2, 9, 20]) * DAY)

    the_today = the_date

    def the_find(self):
        return running.next_arrival

    def the_currency(self):
        return self.pick(["Cr", *(each for system in SYSTEMS.values() for each in system.currencies)])

    def the_choices(self):
        waiting = rulings.waiting(self.world)
        some = waiting if self.often(0.7) else waiting[:1]
        return {ruling.id: self.pick(rulings.question(self.world, ruling).choices).key for ruling in some}

    def the_roll_id(self):
        self.roll = self.pick(rulings.waiting_rolls(self.world), None)
        return self.roll.id if self.roll else 0

    def the_total(self):
        return self.total_for(self.roll) if self.roll and self.often(0.7) else None

    def total_for(self, roll):
        return self.chance.randint(roll.count, roll.count * roll.sides)

    def the_pages(self):
        page = self.pick(record_types(Settings))
        return {page: self.some_of(page, tuple(fields_of(page))[1:])}

    def the_tables(self):
        spec = self.pick(spec for system in SYSTEMS.values() for spec in system.tables)
        return [(spec, tuple(replace(row, effect=self.pick(spec.effects)) for row in spec.rows))]

    def the_real_dice(self):
        share = self.pick([0, 0.3, 1])
        return [key for key, throw in sorted(THROWS.items()) if throw.for_players and self.often(share)]

    def the_journey(self):
        jump = self.pick([0, 0, 1, 2])
        return Journey(self.pick(self.world.places), jump, self.pick([0, 1, 3]))

    def the_throw(self):
        return self.pick(row.throw for row in self.rows_of(self.vehicle.id, "countdown"))

    def the_choice(self):
        return self.pick(failures.choices(self.world, self.vehicle)).key if self.vehicle.rules == self.module else ""

    def the_typed(self):
        return self.pick(["3", "5 9", "12, 4, 30", "0", "x", "9" * 30])
