"""Reading what is in which berth, and what comes of it."""

from collections.abc import Iterable
from typing import NamedTuple

from fleetdesk.rules import jobs
from fleetdesk.rules.card import CARRIED
from fleetdesk.rules.modules import design
from fleetdesk.rules.modules.figures import Berth, Figures, figures
from fleetdesk.rules.modules.records import LoadoutLine, ModuleRules, Mounting
from fleetdesk.rules.records import Job, Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.wear.state import condition_of, stoppage
from fleetdesk.rules.words import listed
from fleetdesk.rules.world import World

SWAP = "Swap in "


class Balance(NamedTuple):
    """In MW."""

    made: float
    drawn: float
    lost: float  # To modules that are down.

    @property
    def spare(self) -> float:
        return round(self.made - self.drawn, 6)


def figures_of(world: World, vehicle: Vehicle) -> Figures:
    return world.derived(vehicle, figures)


def is_module(world: World, vehicle: Vehicle) -> bool:
    """Or a pod."""
    return world.card(vehicle).craft in CARRIED


def berth_named(world: World, carrier: Vehicle, name: str) -> Berth:
    for berth in figures_of(world, carrier).berths:
        if berth.name == name:
            return berth
    raise Refusal(f"{carrier.name} has no berth called {name}.")


def aboard(world: World, carrier: Vehicle) -> dict[str, Vehicle]:
    """By berth."""
    return {each.berth: world.vehicles[each.module] for each in world.table(Mounting).of(carrier.id)}


def mounting_of(world: World, module: Vehicle) -> Mounting | None:
    return next((each for each in world.table(Mounting).of(module.carrier or 0) if each.module == module.id), None)


def fit_of(world: World, modules: dict[str, Vehicle]) -> design.Fit:
    return {berth: (module.name, world.card(module)) for berth, module in modules.items()}


def loadouts(world: World, carrier: Vehicle) -> dict[str, dict[str, int | None]]:
    """By name, then by berth. A berth that was added since is left empty."""
    found: dict[str, dict[str, int | None]] = {}
    names = [berth.name for berth in figures_of(world, carrier).berths]
    for line in world.table(LoadoutLine).of(carrier.id):
        found.setdefault(line.loadout, dict.fromkeys(names))[line.berth] = line.module
    return found


def loadout_now(world: World, carrier: Vehicle) -> str | None:
    fitted = {berth: module.id for berth, module in aboard(world, carrier).items()}
    saved = loadouts(world, carrier).items()
    return next((name for name, lines in saved if all(fitted.get(at) == key for at, key in lines.items())), None)


def divisor_of(world: World, module: Vehicle) -> int:
    if module.carrier is None:
        return 1
    carrier = figures_of(world, world.vehicles[module.carrier])
    return design.divisor(figures_of(world, module), carrier, world.single(ModuleRules))


def balance(carrier: Figures, modules: Iterable[tuple[Figures, bool]]) -> Balance | None:
    """Each module comes with whether it works. None if the carrier's card gives no power, which is then ample."""
    if carrier.makes is None and carrier.draws is None:
        return None
    made, drawn, lost = carrier.makes or 0, carrier.draws or 0, 0.0
    for stated, works in modules:
        drawn += stated.draws or 0
        if works:
            made += stated.makes or 0
        else:
            lost += stated.makes or 0
    return Balance(made, drawn, lost)


def power(world: World, carrier: Vehicle, modules: Iterable[Vehicle]) -> Balance | None:
    working = ((figures_of(world, each), not stoppage(world, each, condition_of(world, each))) for each in modules)
    return balance(figures_of(world, carrier), working)


def swaps(world: World, carrier: Vehicle) -> dict[str, Job]:
    """Those under way, by berth."""
    under_way = (job for job in world.jobs.of(carrier.id) if job.kind == jobs.DELAY and job.option.startswith(SWAP))
    return {job.option.removeprefix(SWAP): job for job in under_way}


def unfitness(world: World, carrier: Vehicle) -> str | None:
    """Why it cannot fly as it is fitted. This names no module, since one may be hidden."""
    if not (berths := figures_of(world, carrier).berths):
        return None
    modules = aboard(world, carrier)
    if empty := [berth.name for berth in berths if berth.integral and berth.name not in modules]:
        return f"{listed(empty)} {'are' if empty[1:] else 'is'} integral, and empty"
    found = power(world, carrier, modules.values())
    return "it draws more power than it has" if found and found.spare < 0 else None
