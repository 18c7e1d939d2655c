"""How carriers, modules and pods are described: in the design dialogs, on screen and on paper."""

from typing import NamedTuple

from fleetdesk.rules import describe
from fleetdesk.rules.card import Card, Craft
from fleetdesk.rules.modules import design, state
from fleetdesk.rules.modules.figures import Berth, Figures, Kind, figures
from fleetdesk.rules.modules.records import ModuleRules
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.report import Bay, Fact, Glance, Section, Tone
from fleetdesk.rules.words import count, money, number
from fleetdesk.rules.world import World

PLUG_RULE = "At 30% of the whole or less, it may plug into its carrier's life support, gravity and controls."
POWER_RULE = "Power flows either way between a carrier and what it carries. A module that is down gives none."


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


def _volume_why(card: Card, stated: Figures) -> str:
    if stated.material_volume:
        return "The figure that you typed."
    if design.shell_tons(card, stated) in design.BOOK_VOLUMES:
        return "The book's figure for that size."
    return "House figure: a 1 cm shell on a sphere of 14 m³ a ton. You may type the book's instead."


def power_fact(found: state.Balance | None) -> Fact:
    if found is None:
        return Fact("Power", "taken as ample", f"The carrier's card states no power. {POWER_RULE}")
    left = f"{number(abs(found.spare))} MW {'short' if found.spare < 0 else 'spare'}"
    lost = f", {number(found.lost)} lost to damage" if found.lost else ""
    sums = f"{number(found.made)} made, {number(found.drawn)} drawn{lost}"
    return Fact("Power", f"{left}: {sums}", POWER_RULE, Tone.DOWN if found.spare < 0 else Tone.PLAIN)


def _grapple_facts(stated: Figures) -> list[Fact]:
    needed: dict[str, list[str]] = {}
    spared: dict[str, list[str]] = {}
    for berth in stated.berths:
        reason = design.grapples_reason(berth, stated)
        why_not = "a pod" if berth.takes is Kind.POD else "integral, " * berth.integral + "always one size"
        (needed if reason else spared).setdefault(reason or why_not, []).append(berth.name)
    facts = [
        Fact(label, "; ".join(f"{design.some_of(names)} ({why})" for why, names in reasons.items()))
        for label, reasons in (("Grapples needed", needed), ("No grapples needed", spared))
        if reasons
    ]
    if fitted := [design.grapple(berth, stated.hull) for berth in stated.berths if berth.grapples]:
        volume, price, surface = (sum(each) for each in zip(*fitted, strict=True))
        share, rate = design.GRAPPLES[stated.hull]
        why = f"This hull takes {share} of each module's volume, at a tonne and {money(rate)} a m³."
        sums = f"{number(volume)} m³, {number(volume)} tonnes, {money(price)}, {surface:,.0f} m² of surface"
        facts.append(Fact("Grapples fitted", sums, f"{why} The surface is each module's length squared."))
    return facts


def _support_fact(card: Card, stated: Figures) -> Fact:
    whole = card.tons or 0
    large = [berth for berth in stated.berths if not design.may_plug_in(berth.tons, whole)]
    served = whole - sum(berth.tons for berth in large)
    words = f"the ship needs it, with gravity and controls, for {number(served)} tons"
    if design.support_provided(card, stated) < served:
        words += f", and has it for {number(design.support_provided(card, stated))}"
    if large:
        words += f". {design.some_of([berth.name for berth in large])}: over 30%, so what fills it brings its own"
    return Fact("Life support", words, PLUG_RULE)


def carrier_facts(card: Card, rules: ModuleRules) -> list[Fact]:
    """For a card that has no `card_problems`."""
    stated = figures(card)
    volume, tons = number(design.volume_of(card, stated)), number(design.shell_tons(card, stated))
    less = "less its modules" if design.shell_tons(card, stated) != card.tons else "the whole"
    pods = [design.material_volume(berth.tons) for berth in stated.berths if berth.takes is Kind.POD]
    again = f". Its pods take {number(sum(pods))} m³ more, as structure" if pods else ""
    hull = f"100 × {volume} × {number(stated.multiplier or rules.box_multiplier)}, and any grapples."
    divides = f"÷ {rules.computer_divisor} for each module and pod" if stated.computer else "no divisor for its modules"
    return [
        Fact("Material volume", f"{volume} m³, for {tons} tons ({less})", _volume_why(card, stated)),
        Fact("Pays for", f"shell and structure at {volume} m³{again}"),
        _support_fact(card, stated),
        *_grapple_facts(stated),
        Fact("Surface", f"{design.surface(card, stated, rules):,.0f} m² of its own", hull),
        Fact("Maintenance", divides, "They use the carrier's extra computer, and need none of their own."),
    ]


def _build_facts(card: Card, rules: ModuleRules) -> list[Fact]:
    stated = figures(card)
    volume, pod = number(design.volume_of(card, stated)), card.craft is Craft.POD
    sum_ = f"100 × {volume} × {number(rules.box_multiplier)} ÷ 4: a box, mostly covered by what is beside it."
    return [
        Fact("Material volume", f"{volume} m³, for its own {number(card.tons or 0)} tons", _volume_why(card, stated)),
        Fact("Pays for", "structure only: it rides inside" if pod else "shell and structure: it rides outside"),
        Fact("Exposed surface", "none, so no surface hits", "Its carrier's hull protects it.")
        if pod
        else Fact("Exposed surface", f"{design.surface(card, stated, rules):,.0f} m²", sum_),
    ]


def _maintenance_fact(card: Card, divisor: int) -> Fact:
    hours = card.maintenance_hours or 0
    if divisor == 1:
        return Fact(
            "Maintenance", f"{number(hours)} h a week", "No divisor: only a carrier's extra computer gives one."
        )
    return Fact(
        "Maintenance", f"{number(hours / divisor)} h a week: {number(hours)} ÷ {divisor}", "By its carrier's computer."
    )


def _own_power(stated: Figures) -> list[Fact]:
    flows = [f"{verb} {number(mw)} MW" for verb, mw in (("makes", stated.makes), ("draws", stated.draws)) if mw]
    return [Fact("Its power", ", ".join(flows), POWER_RULE)] if flows else []


def module_facts(world: World, card: Card, carrier: Vehicle | None, berth: Berth | None, key: int | None) -> list[Fact]:
    """A design as it would be in a berth. `key` is the vehicle that it is for, if that exists yet."""
    rules, stated, tons = world.single(ModuleRules), figures(card), card.tons or 0
    facts = _build_facts(card, rules)
    if carrier is None or berth is None:
        smallest = f"none: it plugs into a ship of {number(tons / design.PLUGS_IN_UP_TO)} tons or more"
        support = Fact("Life support", "its own" if stated.life_support else smallest, PLUG_RULE)
        return [*facts, support, _maintenance_fact(card, 1), *_own_power(stated)]
    ship, whole = state.figures_of(world, carrier), world.card(carrier).tons or 0
    who = "may plug into the ship's" if design.may_plug_in(tons, whole) else "must have its own"
    reason = design.grapples_reason(berth, ship)
    others = [each for at, each in state.aboard(world, carrier).items() if at != berth.name and each.id != key]
    flows = [(stated, True), *((state.figures_of(world, each), True) for each in others)]
    return [
        *facts,
        Fact("Life support", f"{number(100 * tons / whole)}% of the whole, so it {who}", PLUG_RULE),
        Fact("Grapples", f"needed, as {reason}" if reason else "not needed"),
        _maintenance_fact(card, design.divisor(stated, ship, rules)),
        power_fact(state.balance(ship, flows)),
    ]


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
        _maintenance_fact(card, state.divisor_of(world, module)),
        *_own_power(stated),
    ]
    return Section("Carriage", facts), Section("Construction", _build_facts(card, world.single(ModuleRules)))
