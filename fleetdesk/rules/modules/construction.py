"""What the design rules make of a carrier, a module or a pod, in words."""

from fleetdesk.rules.card import Card, Craft
from fleetdesk.rules.modules import design, state
from fleetdesk.rules.modules.figures import Berth, Figures, Kind, figures
from fleetdesk.rules.modules.records import ModuleRules
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.report import Fact, Tone
from fleetdesk.rules.words import money, number
from fleetdesk.rules.world import World

PLUG_RULE = "At 30% of the whole or less, it may plug into its carrier's life support, gravity and controls."

POWER_RULE = "Power flows either way between a carrier and what it carries. A module that is down gives none."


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


def build_facts(card: Card, rules: ModuleRules) -> list[Fact]:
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


def maintenance_fact(card: Card, divisor: int) -> Fact:
    hours = card.maintenance_hours or 0
    if divisor == 1:
        return Fact(
            "Maintenance", f"{number(hours)} h a week", "No divisor: only a carrier's extra computer gives one."
        )
    return Fact(
        "Maintenance", f"{number(hours / divisor)} h a week: {number(hours)} ÷ {divisor}", "By its carrier's computer."
    )


def own_power(stated: Figures) -> list[Fact]:
    flows = [f"{verb} {number(mw)} MW" for verb, mw in (("makes", stated.makes), ("draws", stated.draws)) if mw]
    return [Fact("Its power", ", ".join(flows), POWER_RULE)] if flows else []


def module_facts(world: World, card: Card, carrier: Vehicle | None, berth: Berth | None, key: int | None) -> list[Fact]:
    """A design as it would be in a berth. `key` is the vehicle that it is for, if that exists yet."""
    rules, stated, tons = world.single(ModuleRules), figures(card), card.tons or 0
    facts = build_facts(card, rules)
    if carrier is None or berth is None:
        smallest = f"none: it plugs into a ship of {number(tons / design.PLUGS_IN_UP_TO)} tons or more"
        support = Fact("Life support", "its own" if stated.life_support else smallest, PLUG_RULE)
        return [*facts, support, maintenance_fact(card, 1), *own_power(stated)]
    ship, whole = state.figures_of(world, carrier), world.card(carrier).tons or 0
    who = "may plug into the ship's" if design.may_plug_in(tons, whole) else "must have its own"
    reason = card.craft is Craft.MODULE and design.grapples_reason(berth, ship)
    others = [each for at, each in state.aboard(world, carrier).items() if at != berth.name and each.id != key]
    flows = [(stated, True), *((state.figures_of(world, each), True) for each in others)]
    return [
        *facts,
        Fact("Life support", f"{number(100 * tons / whole)}% of the whole, so it {who}", PLUG_RULE),
        Fact("Grapples", f"needed, as {reason}" if reason else "not needed"),
        maintenance_fact(card, design.divisor(stated, ship, rules)),
        power_fact(state.balance(ship, flows)),
    ]
