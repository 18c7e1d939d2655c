"""Parts and materials for the crew's own work: from the hold first, and the rest bought where parts are sold."""

from fleetdesk.rules.records import Group
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.reliability.events import MaterialsStowed
from fleetdesk.rules.reliability.records import Materials
from fleetdesk.rules.words import money
from fleetdesk.rules.world import World


def in_hold(world: World, group: int) -> int:
    return sum(each.worth for each in world.table(Materials).of(group))


def _sold_here(world: World, group: Group) -> bool:
    return group.arrives is None and world.places[group.place].sells_parts


def lack(world: World, group: int, worth: int) -> str | None:
    """Why so much cannot be had, as a clause."""
    if (short := worth - in_hold(world, group)) <= 0:
        return None
    if not _sold_here(world, world.groups[group]):
        return f"the hold lacks {money(short)} of materials, and none are sold here"
    return f"the group cannot pay {money(short)} for materials" if world.cannot_pay(group, short) else None


def draw(world: World, group: int, worth: int) -> int:
    """Take what the hold has. Returns the price of the rest."""
    for materials in world.table(Materials).of(group):
        taken = min(worth, materials.worth)
        materials.worth, worth = materials.worth - taken, worth - taken
    return worth


def stow(world: World, group: Group, worth: int, *, waive: bool) -> None:
    refuse(None if worth > 0 else "Enter how much to buy.")
    unsold = None if _sold_here(world, group) else "No parts are sold here. Travel to where they are."
    world.require(group, [unsold, world.cannot_pay(group.id, worth)], waive=waive)
    rows = world.table(Materials).of(group.id)
    (rows[0] if rows else world.add(Materials(group=group.id))).worth += worth
    world.log(group, MaterialsStowed(f"Stows {money(worth)} of parts and materials."), worth)
