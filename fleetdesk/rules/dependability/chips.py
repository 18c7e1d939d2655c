"""Two kinds of money: the credits of official business, and the outlawed chips."""

from typing import Annotated

from msgspec import Struct

from fleetdesk.rules.dependability.records import CHIPS, CURRENCY, DependabilityRules, Purse
from fleetdesk.rules.events import Booked
from fleetdesk.rules.fields import about
from fleetdesk.rules.records import Group, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.report import Fact
from fleetdesk.rules.words import money
from fleetdesk.rules.world import World

COLOURS = {colour: 10**n for n, colour in enumerate(("red", "orange", "yellow", "blue", "green", "indigo", "violet"))}
RARITY = {"blue": "rare"} | dict.fromkeys(("green", "indigo", "violet"), "very rare")
ABOUT = (
    "Chips are outlawed, but the black market and most minor worlds run on them. They cannot be traced or forged. "
    "Credits are tied to their owner's DNA, and official business takes nothing else."
)


class Payment(Struct, frozen=True):
    purse: Annotated[Purse, about("Paid in")] = Purse.CREDITS
    official: Annotated[bool, about("This is official business", hint="Official business refuses chips.")] = False

    @property
    def currency(self) -> str:
        return CURRENCY[self.purse]


def check_official(payment: Payment) -> None:
    if payment.official and payment.purse is Purse.CHIPS:
        refuse("Official business refuses chips. Pay in credits, or change the chips at a bank.")


def require_funds(world: World, vehicle: Vehicle, cost: int, payment: Payment, *, waive: bool) -> None:
    check_official(payment)
    world.require(vehicle, [world.cannot_pay(vehicle.group, cost, payment.currency)], waive=waive)


def by_colour(amount: int) -> dict[str, int]:
    """The fewest chips that make it, highest first."""
    stack, left = {}, max(0, amount)
    for colour, worth in reversed(COLOURS.items()):
        stack[colour], left = divmod(left, worth)
    return stack


def colour_words(amount: int) -> str:
    return ", ".join(f"{held:,} {colour}" for colour, held in by_colour(amount).items() if held)


def chip_facts(world: World, group: int) -> list[Fact]:
    held = world.purse(group, CHIPS)
    if not held:
        return []
    return [Fact("Chips", f"{held:,}: {colour_words(held)}" if held > 0 else f"{-held:,} owed", ABOUT)]


def credits_for(world: World, chips: int) -> int:
    return chips * world.single(DependabilityRules).bank_rate // 100


def change_at_bank(world: World, group: Group, chips: int, *, waive: bool) -> None:
    held, given = world.purse(group.id, CHIPS), credits_for(world, chips)
    refuse(f"{group.name} has no chips. Enter some as income." if held <= 0 else None)
    refuse(
        None if 1 <= chips <= held else f"{group.name} can change from 1 to {money(held, CHIPS)}, not {chips:,}.",
        f"{group.name} runs without costs, and so keeps no accounts. Edit the group." if group.without_costs else None,
    )
    travelling = group.arrives is not None
    world.require(group, [f"{group.name} is travelling. A bank must wait until it arrives." * travelling], waive=waive)
    world.log(group, Booked(f"A bank takes {money(chips, CHIPS)} ({colour_words(chips)})."), chips, CHIPS)
    world.log(group, Booked(f"The bank gives {money(given)} for the chips."), -given)
