"""Surface hits on a carrier, which may strike a module but never a pod."""

from fleetdesk.rules.dice import Throw
from fleetdesk.rules.modules import design, state
from fleetdesk.rules.modules.records import ModuleNoted, ModuleRules
from fleetdesk.rules.modules.swapping import note
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.wear import battle
from fleetdesk.rules.wear.state import KEY, components, system_of
from fleetdesk.rules.world import World

SURFACE = Throw("module surface", "Surface hit", 100, rule="House: each square metre that is exposed is as likely.")
WITHIN = Throw("module system", "System struck", 6, rule="House: each system that can be struck is as likely.")


def exposed(world: World, carrier: Vehicle) -> list[tuple[Vehicle, int]]:
    """The carrier and all that it carries, each with its whole square metres."""
    rules = world.single(ModuleRules)
    every = (carrier, *state.aboard(world, carrier).values())
    return [(each, round(design.surface(world.card(each), state.figures_of(world, each), rules))) for each in every]


def _locate(world: World, carrier: Vehicle) -> Vehicle:
    areas = exposed(world, carrier)
    roll = world.roll(carrier, SURFACE, sides=max(1, sum(area for _, area in areas)))
    for vehicle, area in areas:
        if (roll := roll - area) <= 0:
            return vehicle
    return carrier


def _damage(world: World, struck: Vehicle, majors: int, minors: int) -> None:
    """All of a module lies close under its shell, but a ship shows only some of its systems."""
    parts = (part for part in components(world, struck).values() if part.outside or state.is_module(world, struck))
    if whole := [part.code for part in parts if not system_of(world, struck, part.code, keep=False).destroyed]:
        world.shake(struck)
        battle.take_hits(world, struck, whole[world.roll(struck, WITHIN, sides=len(whole)) - 1], majors, minors)
    else:
        world.log(struck, ModuleNoted("All that the hit could strike is already destroyed."))


def surface_hit(world: World, carrier: Vehicle, majors: int, minors: int, struck: Vehicle | None = None) -> Vehicle:
    """Returns what was struck. Only Wear Value counts hits, so a carrier under other rules takes none."""
    refuse(None if majors or minors else "Enter at least one hit.")
    if struck is not None and not any(each is struck and area for each, area in exposed(world, carrier)):
        refuse(f"{struck.name} shows no surface on {carrier.name}. A pod rides inside, and takes no surface hits.")
    world.shake(carrier)
    struck = struck or _locate(world, carrier)
    note(world, carrier, struck, f"A surface hit strikes {'the ship itself' if struck is carrier else struck.name}.")
    if struck.rules == KEY:
        _damage(world, struck, majors, minors)
    return struck
