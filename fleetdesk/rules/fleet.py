"""Vehicles joining, moving within and leaving the fleet."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from fleetdesk.rules import jobs
from fleetdesk.rules.card import Card
from fleetdesk.rules.extension import extending, extensions_of
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.records import Design, Fate, Group, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.system import SYSTEMS, RuleSystem
from fleetdesk.rules.words import listed
from fleetdesk.rules.world import World

MAX_VEHICLES = 20_000
FALLBACK_RULES = "reliability"


def rules_for(card: Card, key: str | None = None) -> RuleSystem:
    """The rules asked for, else the card's own game."""
    key = key or card.rules or FALLBACK_RULES
    if key not in SYSTEMS:
        raise Refusal(f"There are no rules called {key}. Choose {listed(SYSTEMS, 'or')}.")
    return SYSTEMS[key]


def lacking(card: Card, system: RuleSystem) -> list[str]:
    return [key for key in system.needs if getattr(card, key) is None]


def check_card(card: Card, system: RuleSystem) -> None:
    if keys := lacking(card, system):
        values = listed(f"{fields_of(Card)[key].title.lower()} ({key})" for key in keys)
        raise Refusal(f"{card.name}: {system.title} needs its {values}, which the card does not give.")
    refuse(*system.card_problems(card), *(why for each in extending(card) for why in each.card_problems(card, system)))


def design_for(world: World, card: Card) -> Design:
    """The campaign holds each design once."""
    by_name: dict[str, list[Design]] | None = world.memo.get(design_for)
    if by_name is None:
        by_name = world.memo[design_for] = {}
        for design in world.designs.values():
            by_name.setdefault(design.card.name, []).append(design)
    namesakes = by_name.setdefault(card.name, [])
    if not any(design.card == card for design in namesakes):
        namesakes.append(world.add(Design(card=card)))
    return next(design for design in namesakes if design.card == card)


def free_names(world: World, name: str, *, numbered: bool = False) -> Iterator[str]:
    """Names that no vehicle has: the name itself, then with a number."""
    taken: set[str] = world.memo.get(free_names) or {vehicle.name.casefold() for vehicle in world.vehicles.values()}
    world.memo[free_names] = taken
    for number in count(world.memo.get((free_names, name), 1)):
        world.memo[free_names, name] = number
        option = f"{name[:112]} {number}" if numbered or number > 1 else name
        if option.casefold() not in taken:
            taken.add(option.casefold())
            yield option


def add_vehicle(
    world: World, group: Group, card: Card, system: RuleSystem, name: str, options: Mapping[str, Any]
) -> Vehicle:
    check_card(card, system)
    if len(world.vehicles) >= MAX_VEHICLES:
        raise Refusal(f"A campaign holds at most {MAX_VEHICLES:,} vehicles.")
    vehicle = Vehicle(group=group.id, design=design_for(world, card).id, rules=system.key, name=name)
    vehicle.hours_a_day = 24.0 if card.continuous else 8.0
    system.start(world, world.add(vehicle), options)
    for extension in extensions_of(world, vehicle):
        extension.added(world, vehicle)
    return vehicle


def full_card(world: World, vehicle: Vehicle) -> Card:
    """For a copy or an export: its card, with whatever it carries."""
    card = world.card(vehicle)
    for extension in extensions_of(world, vehicle):
        card = extension.full_card(world, vehicle, card)
    return card


def outermost(world: World, vehicles: Sequence[int]) -> list[Vehicle]:
    """Without those that another of them carries, which go with it."""
    chosen = {key: world.vehicles[key] for key in vehicles}
    return [vehicle for vehicle in chosen.values() if vehicle.carrier not in chosen]


def move_vehicle(world: World, vehicle: Vehicle, group: Group) -> None:
    """Its jobs go with it, and wait for its new crew."""
    # A paused group's clock stands still, and a port's work is due by that clock.
    clocks = (group.paused_at, world.groups[vehicle.group].paused_at)
    new, old = (world.campaign.now if paused_at is None else paused_at for paused_at in clocks)
    for job in world.jobs.of(vehicle.id):
        jobs.stand_down(world, job)
        job.due = None if job.due is None else job.due + new - old
    world.vehicles.move(vehicle, group.id)
    world.memo.clear()
    _pass_on(world, vehicle)


def set_fate(world: World, vehicle: Vehicle, fate: Fate) -> None:
    vehicle.fate = fate
    world.memo.clear()
    if fate is not Fate.OWNED:
        jobs.cancel_all(world, vehicle)
        world.withdraw(vehicle)
    _pass_on(world, vehicle)


def _pass_on(world: World, vehicle: Vehicle) -> None:
    for extension in extensions_of(world, vehicle):
        extension.passed_on(world, vehicle)
