"""The campaign's designs, whether or not a vehicle is built to them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from fleetdesk.controller.desk import operation
from fleetdesk.rules import fleet
from fleetdesk.rules.card import Card
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.wear.records import Spare
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World


def _named(cards: Sequence[Card]) -> str:
    return f"the design {cards[0].name}" if len(cards) == 1 else count(len(cards), "design")


def in_fleet(world: World) -> Counter[int]:
    """How many vehicles there are of each design."""
    return Counter(vehicle.design for vehicle in world.vehicles.values() if vehicle.present)


class Version(NamedTuple):
    """One of several designs of the same name."""

    number: int  # 1 is the oldest.
    changes: list[str]  # What sets it apart from the one before.


def versions(world: World) -> dict[int, Version]:
    """By design. Editing a vehicle's card, or its berths, leaves a namesake of its design."""
    namesakes = defaultdict(list)
    for key in sorted(world.designs):
        namesakes[world.designs[key].card.name.casefold()].append(key)
    found: dict[int, Version] = {}
    for keys in namesakes.values():
        for number, (before, key) in enumerate(pairwise(keys), 2):
            found.setdefault(before, Version(1, []))
            found[key] = Version(number, _changes(world.designs[before].card, world.designs[key].card))
    return found


def _changes(old: Card, new: Card) -> list[str]:
    def values(card: Card) -> dict[str, object]:
        stated = {field.title.lower(): getattr(card, key) for key, field in fields_of(Card).items() if key != "extras"}
        return stated | {key.replace("_", " "): value for own in card.extras.values() for key, value in own.items()}

    before, after = values(old), values(new)
    return [title for title in before | after if before.get(title) != after.get(title)]


def search(world: World, words: str) -> list[int]:
    """The designs whose name, kind, tech level or original text holds every word. Those named so come first."""
    wanted, found = words.casefold().split(), []
    for design in world.designs.values():
        card = design.card
        name = card.name.casefold()
        text = f"{name} {card.craft or ''} tl{card.tech_level} {card.text.casefold()}" if wanted else ""
        if all(word in text for word in wanted):
            found.append((not all(word in name for word in wanted), name, design.id))
    return [key for *_, key in sorted(found)]


@operation
def keep_designs(world: World, cards: Sequence[Card]) -> str:
    held = len(world.designs)
    for card in cards:
        fleet.design_for(world, card)
    refuse(None if len(world.designs) > held else "The library has that already, so there is nothing to add.")
    return f"Import {_named(cards)}"


@operation
def remove_designs(world: World, designs: Sequence[int]) -> str:
    users = {vehicle.design: vehicle for vehicle in world.vehicles.values()}
    if user := next((users[key] for key in designs if key in users), None):
        refuse(
            f"{user.name} is built to {world.card(user).name}. Only a design with no vehicle, past or present, can go."
        )
    for spare in tuple(world.table(Spare).values()):
        if spare.design in designs:
            held = f"{world.groups[spare.group].name} holds spare parts for {world.designs[spare.design].card.name}."
            refuse(f"{held} Only a design that nothing is made to can go." if spare.count else None)
            world.remove(spare)
    cards = [world.designs[key].card for key in designs]
    for key in designs:
        world.remove(world.designs[key])
    return f"Remove {_named(cards)}"
