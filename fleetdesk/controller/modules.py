"""Designing, swapping and striking modules and pods."""

from collections.abc import Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from fleetdesk.controller.desk import operation
from fleetdesk.controller.vehicles import edit_vehicle, named
from fleetdesk.rules import fleet
from fleetdesk.rules.card import CARRIED, Card, Power
from fleetdesk.rules.events import Traded
from fleetdesk.rules.fields import checked
from fleetdesk.rules.modules import problems, state, surface, swapping
from fleetdesk.rules.modules.figures import MAX_BERTHS, Figures, with_figures
from fleetdesk.rules.modules.records import LoadoutLine, Mounting
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.wear.state import KEY
from fleetdesk.rules.words import money
from fleetdesk.rules.world import World

MAX_LOADOUTS = 50
OWN_SUPPORT = {"LS": "1H", "CTRL": "1h"}


@operation
def design_berths(
    world: World,
    carrier_id: int,
    tons: float | None,
    stated: Figures,
    renamed: Mapping[str, str] | None = None,
    *,
    waive: bool = False,
) -> str:
    """`tons` is the whole ship, with its berths filled. `renamed` gives new names for old."""
    carrier = world.vehicles[carrier_id]
    refuse(f"A ship has at most {MAX_BERTHS} berths." if len(stated.berths) > MAX_BERTHS else None)
    card = with_figures(replace(world.card(carrier), **checked(Card, {"tons": tons})), stated)
    old_card = world.card(carrier)
    if renamed is not None:
        _rename(world, carrier, renamed)
    fit = state.fit_of(world, state.aboard(world, carrier))
    flaws = [why for why in problems.design_flaws(card) if why not in problems.design_flaws(old_card)]
    if found := [*problems.card_problems(card), *problems.spoiled(old_card, fit, card, fit)]:
        refuse(*problems.briefly([*flaws, *found]))
    world.require(carrier, flaws, waive=waive)
    divisors = [(module, state.divisor_of(world, module)) for module in state.aboard(world, carrier).values()]
    edit_vehicle(world, carrier, {}, card)
    for module, divisor in divisors:
        swapping.rescale_plan(world, module, divisor)
    return f"Change the berths of {carrier.name}"


def _rename(world: World, carrier: Vehicle, names: Mapping[str, str]) -> None:
    """A berth that is not named has been removed."""
    for mounting in world.table(Mounting).of(carrier.id):
        if mounting.berth not in names:
            raise Refusal(f"{mounting.berth} holds {world.vehicles[mounting.module].name}. Detach that first.")
        mounting.berth = names[mounting.berth]
    for line in tuple(world.table(LoadoutLine).of(carrier.id)):
        if line.berth in names:
            line.berth = names[line.berth]
        else:
            world.remove(line)
    for berth, job in state.swaps(world, carrier).items():
        job.option = state.SWAP + names.get(berth, berth)


def module_card(card: Card, stated: Figures) -> Card:
    """With the plant, life support and controls that its figures imply, so that those can break."""
    others = {code: rating for code, rating in card.systems.items() if code not in OWN_SUPPORT}
    systems = OWN_SUPPORT | card.systems if stated.life_support else others
    power = (card.power or (Power.FUSION,)) if stated.makes else ()
    return with_figures(replace(card, rules=KEY, systems=systems, power=power), stated)


@operation
def add_modules(
    world: World,
    card: Card,
    group: int,
    *,
    copies: int = 1,
    wear: int | None = 1,
    berth: tuple[int, str] | None = None,
    buy: bool = False,
    waive: bool = False,
) -> str:
    """The first goes into `berth`, a carrier's, at once. Any others are spares."""
    refuse(
        None if card.craft in CARRIED else f"{card.name} is not a module or a pod.",
        None if 1 <= copies <= MAX_BERTHS else f"Copies must be from 1 to {MAX_BERTHS}.",
        SYSTEMS[KEY].options[0].problem(wear),
    )
    names = islice(fleet.free_names(world, checked(Card, {"name": card.name})["name"], numbered=copies > 1), copies)
    made = [fleet.add_vehicle(world, world.groups[group], card, SYSTEMS[KEY], name, {"wear": wear}) for name in names]
    for module in made if buy else ():
        price = SYSTEMS[KEY].value(world, module)
        world.require(module, [world.cannot_pay(group, price)], waive=waive)
        world.log(module, Traded(f"Bought for {money(price)}."), price)
    if berth is not None:
        swapping.refit(world, world.vehicles[berth[0]], {berth[1]: made[0].id}, at_once=True, waive=waive)
        carrier = world.vehicles[berth[0]]
        for spare in made[1:] if group == carrier.group else ():  # There they would keep the ship from travelling.
            if (depot := swapping.depot_to_take(world, carrier, spare)).id != group:
                fleet.move_vehicle(world, spare, depot)
    return f"{'Buy' if buy else 'Add'} {named(world, [module.id for module in made])}"


@operation
def redesign_module(world: World, module_id: int, card: Card) -> str:
    module = world.vehicles[module_id]
    divisor = state.divisor_of(world, module)
    edit_vehicle(world, module, {}, card)
    swapping.rescale_plan(world, module, divisor)
    return f"Redesign {module.name}"


@operation
def attach(
    world: World,
    modules: Sequence[int],
    carrier_id: int,
    berth: str | None = None,
    *,
    at_once: bool = False,
    waive: bool = False,
) -> str:
    """With no berth, each takes the empty one that suits it best. What a named berth held goes to a depot."""
    carrier = world.vehicles[carrier_id]
    refuse("One berth holds one module." if berth is not None and len(modules) > 1 else None)
    for module in [world.vehicles[key] for key in modules]:
        into = berth or swapping.best_berth(world, carrier, module).name
        if berth is None and (held := state.aboard(world, carrier).get(into)):
            raise Refusal(f"{carrier.name} has no empty berth for {module.name}. Put it in place of {held.name}.")
        swapping.refit(world, carrier, {into: module.id}, at_once=at_once, waive=waive)
    return f"Attach {named(world, modules)} to {carrier.name}"


@operation
def detach(
    world: World, modules: Sequence[int], depot: int | None = None, *, at_once: bool = False, waive: bool = False
) -> str:
    """With no group to take them, they go to a depot at that place."""
    for module in [world.vehicles[key] for key in modules]:
        if (mounting := state.mounting_of(world, module)) is None:
            raise Refusal(f"{module.name} is not attached to anything.")
        carrier = world.vehicles[mounting.vehicle]
        swapping.refit(world, carrier, {mounting.berth: None}, depot, at_once=at_once, waive=waive)
    return f"Detach {named(world, modules)}"


@operation
def refit(
    world: World,
    carrier_id: int,
    changes: swapping.Changes,
    depot: int | None = None,
    *,
    at_once: bool = False,
    waive: bool = False,
) -> str:
    carrier = world.vehicles[carrier_id]
    swapping.refit(world, carrier, changes, depot, at_once=at_once, waive=waive)
    loadout = state.loadout_now(world, carrier)
    return f"Fit {carrier.name} as {loadout}" if loadout else f"Refit {carrier.name}"


def _forget(world: World, carrier: Vehicle, name: str) -> None:
    for line in tuple(world.table(LoadoutLine).of(carrier.id)):
        if line.loadout.casefold() == name.casefold():
            world.remove(line)


@operation
def save_loadout(world: World, carrier_id: int, name: str, lines: swapping.Changes) -> str:
    """It replaces any of that name. Its modules need not be at hand, but they must fit."""
    carrier, name = world.vehicles[carrier_id], checked(LoadoutLine, {"loadout": name})["loadout"]
    modules = {berth: world.vehicles[key] for berth, key in lines.items() if key is not None}
    refuse(*problems.fit_problems(world.card(carrier), state.fit_of(world, modules)).impossible)
    refuse(*swapping.doubled(world, lines))
    _forget(world, carrier, name)
    if len(state.loadouts(world, carrier)) >= MAX_LOADOUTS:
        raise Refusal(f"A ship has at most {MAX_LOADOUTS} loadouts. Forget one first.")
    for berth in state.figures_of(world, carrier).berths:
        world.add(LoadoutLine(vehicle=carrier.id, berth=berth.name, loadout=name, module=lines.get(berth.name)))
    return f"Save the loadout {name}"


@operation
def forget_loadout(world: World, carrier_id: int, name: str) -> str:
    carrier = world.vehicles[carrier_id]
    refuse(None if name in state.loadouts(world, carrier) else f"{carrier.name} has no loadout called {name}.")
    _forget(world, carrier, name)
    return f"Forget the loadout {name}"


@operation
def surface_hit(world: World, carrier_id: int, majors: int, minors: int, struck: int | None = None) -> str:
    """Where it strikes is rolled unless given."""
    chosen = None if struck is None else world.vehicles[struck]
    return f"Surface hit on {surface.surface_hit(world, world.vehicles[carrier_id], majors, minors, chosen).name}"
