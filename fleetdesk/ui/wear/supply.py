"""Dialogs for getting parts: buying, salvage and the shop."""

from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import vehicles, wear
from fleetdesk.rules.fields import about
from fleetdesk.rules.records import CrewId, Fate
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.report import Fact
from fleetdesk.rules.skills import ranked
from fleetdesk.rules.wear import parts, tasks
from fleetdesk.rules.wear import salvage as rules
from fleetdesk.rules.wear.state import KEY, component, components, system_of, systems
from fleetdesk.rules.wear.tasks import Difficulty
from fleetdesk.rules.words import count, money, percent, sentence
from fleetdesk.ui.editors import ask
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.wear.choosing import matching, system_ask
from fleetdesk.ui.wear.port import purse_after

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

Parts = Annotated[int, about("Parts", 1, wear.MAX_PARTS_AT_ONCE)]
MAX_OFFERED = 200
NO_DONOR = "There is no wreck or other vehicle here to take parts from. Choose Upkeep, Roll up a wreck."
PART_PRICE = "House: a share of its system's price, which is set in the house rules."


def _kit(window: "Window", key: int, code: str) -> Fact:
    vehicle = window.world.vehicles[key]
    system, spare = system_of(window.world, vehicle, code, keep=False), parts.spares_for(window.world, vehicle, code)
    words = f"lacks {count(parts.wanted(system), 'part')}" if parts.wanted(system) else "full"
    words += "; a repair waits for one" * system.short + (f"; {spare.count} in the stores" if spare else "")
    return Fact("Its kit", words, "Parts beyond what the kit lacks go to the group's stores.")


def _lacks(window: "Window", key: int, code: str) -> int:
    return parts.wanted(system_of(window.world, window.world.vehicles[key], code, keep=False))


def buy_parts(window: "Window") -> None:
    key = window.vehicle(KEY).id

    def preview(values: Values) -> list[Fact]:
        each = parts.part_price(window.world, window.world.vehicles[key], values["code"])
        price = Fact("Price", f"{money(each * values['parts'])}, at {money(each)} each", PART_PRICE)
        return [_kit(window, key, values["code"]), price, purse_after(window, each * values["parts"])]

    def fill_the_kit(code: str) -> None:
        dialog.editors["parts"].set(_lacks(window, key, code) or 1)

    dialog = FormDialog(
        window,
        f"Buy parts for {window.vehicle(KEY).name}",
        [system_ask(window), ask("parts", Annotated[int, about("Parts", 1, 1000)])],
        submit=lambda values: wear.buy_parts(window.desk, key, values["code"], values["parts"], waive=values["waive"]),
        preview=preview,
        verb="Buy",
    )
    dialog.when_changed("code", fill_the_kit)
    fill_the_kit(dialog.editors["code"].get())
    dialog.open()


def restock(window: "Window") -> None:
    keys = window.vehicle_ids(KEY)

    def preview(_: Values) -> list[Fact]:
        world = window.world
        lines = [
            (each, *line)
            for each in map(world.vehicles.__getitem__, keys)
            for line in parts.to_restock(world, each).items()
        ]
        cost = sum(wanted * parts.part_price(world, vehicle, code) for vehicle, code, wanted in lines)
        bought = count(sum(wanted for _, _, wanted in lines), "part")
        return [Fact("To buy", bought), Fact("Price", money(cost), PART_PRICE), purse_after(window, cost)]

    FormDialog(
        window,
        f"Restock {vehicles.named(window.world, keys)}",
        submit=lambda values: wear.restock(window.desk, keys, waive=values["waive"]),
        preview=preview,
        intro="Every kit is filled: from the group's stores first, and then by buying.",
        verb="Restock",
    ).open()


def _salvage_facts(window: "Window", key: int, donor_id: int, values: Values) -> list[Fact]:
    world, code = window.world, values["code"]
    vehicle, donor = world.vehicles[key], world.vehicles[donor_id]
    damaged, who = rules.damaged_on(world, donor, code), rules.salvager(world, vehicle, code, values["crew"])
    share = "The hits that the donor's system has taken, as a share of its capacity."
    facts = [
        _kit(window, key, code),
        Fact("Each part", f"is damaged on 1–{damaged} of D100" if damaged else "is intact", share),
    ]
    if damaged and who:
        facts.append(Fact("If damaged", f"one try. {tasks.explain(who, Difficulty.FORMIDABLE)}"))
    if donor.fate is Fate.OWNED:
        facts.append(Fact("The donor", f"loses the use of its {component(world, donor, code).name.lower()}"))
    return facts


def salvage(window: "Window") -> None:
    """From either end: she selects the vehicle that needs the parts, or the wreck that has them."""
    world, selected = window.world, window.vehicle(KEY)
    key, gives, near = selected.id, selected.fate is Fate.WRECK, rules.at_hand(world, selected)[:MAX_OFFERED]
    codes = [code for code in components(world, selected) if any(code in components(world, each) for each in near)]
    none = "No vehicle at this place could use its parts." if gives else NO_DONOR
    refuse(None if codes else none)
    system = system_ask(window, codes)
    if gives and not window.system_key:
        lacking = [row for each in near for row in systems(world, each) if row.code in codes and parts.wanted(row)]
        system.value = max(lacking, key=lambda row: row.short).code if lacking else system.value
    names = {each.id: each.name + " (in use)" * (each.active and not gives) for each in near}

    def offer_others(code: str) -> None:
        found = [other for other in names if code in components(window.world, window.world.vehicles[other])]
        dialog.editors["other"].set_options([(names[other], other) for other in found])
        if gives:
            dialog.editors["other"].set(next((other for other in found if _lacks(window, other, code)), None))

    def ends(values: Values) -> tuple[int, int]:
        return (values["other"], key) if gives else (key, values["other"])

    def submit(values: Values) -> None:
        options = {name: values[name] for name in ("crew", "hours", "waive")}
        wear.salvage_parts(window.desk, *ends(values), values["code"], values["parts"], **options)

    fields = [
        system,
        ask("other", Annotated[int, about("For" if gives else "Donor")], None, []),
        ask("parts", Parts, 1),
        ask("crew", Annotated[CrewId, about("Tried by", blank="the best of the crew")] | None),
        ask("hours", Annotated[int, about("Adapting a damaged part takes", 0, 100, unit="h")], 0),
    ]
    dialog = FormDialog(
        window,
        f"Salvage {'from' if gives else 'for'} {selected.name}",
        fields,
        submit=submit,
        preview=lambda values: _salvage_facts(window, *ends(values), values),
        verb="Salvage",
    )
    dialog.when_changed("code", offer_others)
    offer_others(system.value)
    dialog.setMinimumWidth(520)
    dialog.open()


def fabricate(window: "Window") -> None:
    key = window.vehicle(KEY).id

    def preview(values: Values) -> list[Fact]:
        world = window.world
        part = component(world, world.vehicles[key], values["code"])
        facts = [_kit(window, key, part.code), Fact("Each part", f"takes 1D10 hours in the {rules.shop_for(part)}")]
        for who in ranked(world, world.vehicles[key].group, rules.shop_task(part, rules.FABRICATE).skills)[:1]:
            how = rules.eased(values["difficulty"], substandard=values["substandard"])
            facts.append(Fact("Chance", f"{percent(tasks.chance(who, how))}. {tasks.explain(who, how)}"))
        return facts

    def submit(values: Values) -> None:
        options = {name: values[name] for name in ("difficulty", "substandard", "waive")}
        wear.fabricate(window.desk, key, values["code"], values["parts"], **options)

    remake = about("Remanufacture the old part", hint="One level easier, but it adds 1 to wear until it is replaced.")
    fields = [
        system_ask(window),
        ask("parts", Parts, 1),
        ask("difficulty", Difficulty, None, [(sentence(each), each) for each in list(Difficulty)[2:]]),
        ask("substandard", Annotated[bool, remake]),
    ]
    dialog = FormDialog(
        window, f"Make parts for {window.vehicle(KEY).name}", fields, submit=submit, preview=preview, verb="Start"
    )
    dialog.setMinimumWidth(520)
    dialog.open()


def substandard(window: "Window") -> list[str]:
    if codes := matching(window, lambda system: system.substandard):
        return codes
    raise Refusal("It has no substandard parts.")


def replace_substandard(window: "Window") -> None:
    key = window.vehicle(KEY).id
    FormDialog(
        window,
        "Replace substandard parts",
        [system_ask(window, substandard(window))],
        submit=lambda values: wear.replace_substandard(window.desk, key, values["code"], waive=values["waive"]),
        preview=lambda values: [
            Fact("A new part", money(parts.part_price(window.world, window.world.vehicles[key], values["code"])))
        ],
        intro="Good parts come from the group's stores first, and are then bought.",
        verb="Replace",
    ).open()
