"""What wasted fuel and lost output come to, until they are repaired."""

from collections.abc import Iterable
from math import ceil

from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.reliability.machines import JUMP, TEAR, WEAR, Machine
from fleetdesk.rules.reliability.state import malfunctions, output
from fleetdesk.rules.reliability.tables import HARM
from fleetdesk.rules.report import Fact, Tone
from fleetdesk.rules.words import count, number, percent
from fleetdesk.rules.world import World

CHARGED = "Upkeep ▸ Pay for fuel charges for the waste."


def thirst(world: World, vehicle: Vehicle, used: Iterable[Machine]) -> int:
    """How many times its usual fuel it burns."""
    keys = {machine.key for machine in used}
    return 1 + sum(HARM[fault.effect].waste for fault in malfunctions(world, vehicle) if fault.machine in keys) // 100


def vigour(world: World, vehicle: Vehicle, used: Iterable[Machine]) -> float:
    """The best of these plants, times the worst of these drives."""
    faults, machines = malfunctions(world, vehicle), list(used)
    plants, drives = ([output(faults, each) for each in machines if each.track is track] for track in (WEAR, TEAR))
    return max(plants, default=1) * min(drives, default=1)


def jump_range(world: World, vehicle: Vehicle) -> int | None:
    """The parsecs that it can jump, if the card gives its rating."""
    card = world.card(vehicle)
    if not card.jump:
        return None
    reach, times = ceil(card.jump * output(malfunctions(world, vehicle), JUMP)), thirst(world, vehicle, [JUMP])
    if times > 1 and card.fuel and card.jump_fuel:
        return min(reach, int(card.jump * card.fuel / (card.jump_fuel * times)))
    return reach


def effects(world: World, vehicle: Vehicle, used: Iterable[Machine]) -> list[Fact]:
    """Of the malfunctions of these plants and drives. The jump drive's are told apart."""
    machines = list(used)
    others, facts = [each for each in machines if each is not JUMP], []
    if 0 < (left := vigour(world, vehicle, others)) < 1:
        facts.append(Fact("Speed", f"{percent(left)} of the usual", "House: it follows the output.", Tone.POOR))
    if (times := thirst(world, vehicle, others)) > 1:
        facts.append(Fact("Fuel", f"×{times}: a tank lasts 1/{times} as long", CHARGED, Tone.POOR))
    return facts + (_jump_effects(world, vehicle) if JUMP in machines else [])


def _jump_effects(world: World, vehicle: Vehicle) -> list[Fact]:
    card, reach, facts = world.card(vehicle), jump_range(world, vehicle), []
    if (times := thirst(world, vehicle, [JUMP])) > 1:
        tons = f": {number(card.jump_fuel * times)} tons for a full jump" if card.jump_fuel else ""
        facts.append(Fact("Jump fuel", f"×{times}{tons}", CHARGED, Tone.POOR))
    if reach is not None and reach != card.jump:
        why = "House: its rating times the drive's output, rounded up, and no further than its tanks allow."
        facts.append(Fact("Jump range", f"{count(reach, 'parsec')}, not {card.jump}", why, Tone.POOR))
    return facts
