"""What a carrier holds and where a module is, for the screen and for paper."""

from typing import NamedTuple

from fleetdesk.rules import describe
from fleetdesk.rules.modules import design, state
from fleetdesk.rules.modules.construction import (
    PLUG_RULE,
    build_facts,
    carrier_facts,
    maintenance_fact,
    own_power,
    power_fact,
)
from fleetdesk.rules.modules.figures import Berth, Kind
from fleetdesk.rules.modules.records import ModuleRules
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.report import Bay, Fact, Glance, Section, Tone
from fleetdesk.rules.words import count, number
from fleetdesk.rules.world import World


class Slot(NamedTuple):
    berth: Berth
    module: Vehicle | None = None
    glance: Glance | None = None

    @property
    def bay(self) -> Bay:
        label = f"{self.berth.name} · {'≤' * self.berth.varies}{number(self.berth.tons)} t"
        return Bay(label, self.module.name if self.module else "", self.berth.takes is Kind.MODULE)


def berth_words(berth: Berth) -> str:
    size = (
        f"{berth.takes} up to {number(berth.tons)} tons" if berth.varies else f"{number(berth.tons)}-ton {berth.takes}"
    )
    return size + ", integral" * berth.integral + ", grapples" * berth.grapples


def slots(world: World, carrier: Vehicle, *, referee: bool) -> list[Slot]:
    """To the players, the berth of a hidden module is empty."""
    found, modules = [], state.aboard(world, carrier)
    for berth in state.figures_of(world, carrier).berths:
        module = modules.get(berth.name)
        if module is None or not (referee or describe.players_see(world, module)):
            found.append(Slot(berth))
        elif referee:
            found.append(Slot(berth, module, describe.glance(world, module)))
        else:
            found.append(Slot(berth, module, describe.describe(world, module, referee=False).glance))
    return found


def slot_fact(slot: Slot) -> Fact:
    berth, module, seen = slot
    if module is None or seen is None:
        return Fact(berth.name, f"empty: {berth_words(berth)}", tone=Tone.DOWN if berth.integral else Tone.PLAIN)
    words = ", ".join(filter(None, (module.name, seen.reading, seen.status)))
    return Fact(
        berth.name, words, f"It takes a {berth_words(berth)}.", seen.tone if seen.tone > Tone.GOOD else Tone.PLAIN
    )


def supply_facts(world: World, carrier: Vehicle, modules: dict[str, Vehicle]) -> list[Fact]:
    card = world.card(carrier)
    needed = design.support_needed(card, state.fit_of(world, modules))
    provided = design.support_provided(card, state.figures_of(world, carrier))
    return [
        power_fact(state.power(world, carrier, modules.values())),
        Fact("Life support", f"{number(needed)} of {count(provided, 'ton')} in use", PLUG_RULE),
    ]


def carrier_sections(world: World, carrier: Vehicle, shown: list[Slot], *, referee: bool) -> tuple[Section, Section]:
    """What it carries now, and how it is built."""
    card = world.card(carrier)
    modules = {slot.berth.name: slot.module for slot in shown if slot.module}
    facts = [*map(slot_fact, shown), *supply_facts(world, carrier, modules)]
    if referee and (name := state.loadout_now(world, carrier)):
        facts.insert(0, Fact("Loadout", name))
    return Section("Berths", facts), Section("Construction", carrier_facts(card, world.single(ModuleRules)))


def module_sections(world: World, module: Vehicle) -> tuple[Section, Section]:
    card, stated, mounting = world.card(module), state.figures_of(world, module), state.mounting_of(world, module)
    where, support = "by nothing: it is a spare", "none while it is detached"
    if mounting is not None:
        carrier = world.vehicles[mounting.vehicle].name
        where, support = f"by {carrier}, in {mounting.berth}", f"from {carrier}"
    facts = [
        Fact("Carried", where, "While attached, it shares its carrier's week and crew."),
        Fact("Life support", "its own" if stated.life_support else support, PLUG_RULE),
        maintenance_fact(card, state.divisor_of(world, module)),
        *own_power(stated),
    ]
    return Section("Carriage", facts), Section("Construction", build_facts(card, world.single(ModuleRules)))
