"""Modules and pods: vehicles under Wear Value that ride in the berths of a carrier, which may follow any rules."""

from collections.abc import Sequence

from msgspec.structs import replace

from fleetdesk.rules import fleet
from fleetdesk.rules.card import CARRIED, Card
from fleetdesk.rules.extension import Extension, held_up
from fleetdesk.rules.modules import design, problems, state, swapping
from fleetdesk.rules.modules import surface as surface  # Its throws must be known to the log.
from fleetdesk.rules.modules.figures import KEY, Aboard, figures, with_figures
from fleetdesk.rules.modules.records import LoadoutLine, ModuleRules, Mounting
from fleetdesk.rules.modules.report import carrier_sections, module_sections, slots
from fleetdesk.rules.records import Fate, Group, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.report import Glance, Report, Tone
from fleetdesk.rules.system import SYSTEMS, RuleSystem
from fleetdesk.rules.table import Settings
from fleetdesk.rules.wear import state as wear
from fleetdesk.rules.world import World


class Modules(Extension):
    def applies(self, card: Card) -> bool:
        return card.craft in CARRIED or KEY in card.extras

    def manual(self, card: Card) -> str:
        return KEY if card.craft in CARRIED else ""

    def card_problems(self, card: Card, system: RuleSystem) -> list[str]:
        found, aboard = problems.card_problems(card), figures(card).aboard
        if card.craft in CARRIED and system.key != wear.KEY:
            found.append(f"{card.name} is a {card.craft}, and so must follow Wear Value.")
        fit = {each.berth: (each.name, each.card) for each in aboard}
        if len(fit) < len(aboard):
            found.append(f"{card.name} has two modules in one berth.")
        found = found or problems.fit_problems(card, fit).impossible
        for each in aboard if not found else ():
            fleet.check_card(each.card, SYSTEMS[wear.KEY])
        return found

    def staffing(self, card: Card) -> float:
        return sum(SYSTEMS[wear.KEY].staffing(each.card) for each in figures(card).aboard)

    def full_card(self, world: World, vehicle: Vehicle, card: Card) -> Card:
        aboard = tuple(
            Aboard(
                berth=berth,
                name=module.name,
                wear=wear.plain_wear(world, module),
                hidden=module.hidden,
                masked=module.masked,
                card=world.card(module),
            )
            for berth, module in state.aboard(world, vehicle).items()
        )
        return with_figures(card, replace(figures(card), aboard=aboard))

    def added(self, world: World, vehicle: Vehicle) -> None:
        stated = state.figures_of(world, vehicle)
        if state.is_module(world, vehicle):
            swapping.lay_up(world, vehicle)
        if stated.aboard:
            vehicle.design = fleet.design_for(world, with_figures(world.card(vehicle), replace(stated, aboard=()))).id
        for each in stated.aboard:
            group, name = world.groups[vehicle.group], next(fleet.free_names(world, each.name))
            module = fleet.add_vehicle(world, group, each.card, SYSTEMS[wear.KEY], name, {"wear": each.wear})
            module.hidden, module.masked = each.hidden, each.masked
            swapping.mount(world, vehicle, each.berth, module)

    def edited(self, world: World, vehicle: Vehicle, old_card: Card) -> None:
        carrier = world.vehicles[vehicle.carrier or vehicle.id]
        if any(getattr(vehicle, name) != getattr(carrier, name) for name in swapping.SHARED):
            refuse(f"{vehicle.name} shares the week of {carrier.name}. Change that ship's use, or detach it.")
        for module in self.carried(world, vehicle):
            swapping.share_week(world, module, vehicle)
        if world.card(vehicle) is not old_card:
            self._check_fit(world, carrier, vehicle, old_card)
            berths = {berth.name for berth in state.figures_of(world, vehicle).berths}
            for line in [line for line in world.table(LoadoutLine).of(vehicle.id) if line.berth not in berths]:
                world.remove(line)

    def _check_fit(self, world: World, carrier: Vehicle, changed: Vehicle, old_card: Card) -> None:
        """A new card must not spoil what is fitted."""
        modules = state.aboard(world, carrier)
        fit = state.fit_of(world, modules)
        old_fit = {at: (each.name, old_card) if each is changed else fit[at] for at, each in modules.items()}
        card = world.card(carrier)
        refuse(*problems.briefly(problems.spoiled(old_card if carrier is changed else card, old_fit, card, fit)))

    def house_ruled(self, world: World, old: Settings) -> None:
        if not isinstance(old, ModuleRules):
            return
        for mounting in world.table(Mounting).values():
            module, carrier = world.vehicles[mounting.module], world.vehicles[mounting.vehicle]
            before = design.divisor(state.figures_of(world, module), state.figures_of(world, carrier), old)
            swapping.rescale_plan(world, module, before)

    def passed_on(self, world: World, vehicle: Vehicle) -> None:
        carrier = world.vehicles[vehicle.carrier or vehicle.id]
        if (vehicle.group, vehicle.fate) != (carrier.group, carrier.fate):
            swapping.release(world, vehicle, at_once=vehicle.fate in (Fate.WRECK, Fate.LOST))
        for module in self.carried(world, vehicle):
            if module.group != vehicle.group:
                fleet.move_vehicle(world, module, world.groups[vehicle.group])
            if module.fate is not vehicle.fate:
                fleet.set_fate(world, module, vehicle.fate)
                swapping.note(world, module, vehicle, f"Shares the fate of {vehicle.name}: {vehicle.fate}.")

    def carried(self, world: World, vehicle: Vehicle) -> Sequence[Vehicle]:
        return list(state.aboard(world, vehicle).values())

    def unload(self, world: World, vehicle: Vehicle) -> None:
        for module in self.carried(world, vehicle):
            swapping.release(world, module)

    def grounding(self, world: World, vehicle: Vehicle) -> str | None:
        if why := state.unfitness(world, vehicle):
            return why
        if ends := [job.due or 0 for job in state.swaps(world, vehicle).values()]:
            return f"a swap is under way until {world.campaign.moment(max(ends))}"
        return None

    def upkeep_hours(self, world: World, vehicle: Vehicle, hours: float) -> float:
        return design.divided(hours, state.divisor_of(world, vehicle))

    def hindrances(self, world: World, group: Group) -> list[str]:
        members = [vehicle for vehicle in world.vehicles.of(group.id) if vehicle.fate is Fate.OWNED]
        loose = [vehicle for vehicle in members if vehicle.carrier is None and state.is_module(world, vehicle)]
        return [f"{module.name} is in no berth. Attach it, or move it to a group that stays." for module in loose]

    def glance(self, world: World, vehicle: Vehicle, found: Glance) -> Glance:
        if vehicle.carrier is not None:
            return replace(found, status="idle") if found.tone is Tone.GOOD and held_up(world, vehicle) else found
        if state.is_module(world, vehicle) and vehicle.mothballed and vehicle.fate is Fate.OWNED:
            damaged = any(system.out for system in wear.systems(world, vehicle))
            return replace(found, status="spare" + ", damaged" * damaged)
        if found.tone in (Tone.IDLE, Tone.DOWN):
            return found
        if state.unfitness(world, vehicle):
            return replace(found, status="unfit to fly", tone=Tone.DOWN)
        return replace(found, status="swapping", tone=Tone.PLAIN) if state.swaps(world, vehicle) else found

    def report(self, world: World, vehicle: Vehicle, report: Report, *, referee: bool) -> None:
        if state.is_module(world, vehicle):
            now, built = module_sections(world, vehicle)
        elif state.figures_of(world, vehicle).berths:
            shown = slots(world, vehicle, referee=referee)
            now, built = carrier_sections(world, vehicle, shown, referee=referee)
            report.bays = [slot.bay for slot in shown]
        else:
            return
        report.sections = [now, *report.sections, built]
