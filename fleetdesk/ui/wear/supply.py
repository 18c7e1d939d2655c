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
from fleetdesk.rules.wear.state import KEY, component, system_of
from fleetdesk.rules.wear.tasks import Difficulty
from fleetdesk.rules.words import count, money, percent, sentence
from fleetdesk.ui.editors import ask
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.wear.choosing import matching, system_ask

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

Parts = Annotated[int, about("Parts", 1, wear.MAX_PARTS_AT_ONCE)]
MAX_DONORS = 200


def _kit(window: "Window", key: int, code: str) -> Fact:
    vehicle = window.world.vehicles[key]
    system, spare = system_of(window.world, vehicle, code, keep=False), parts.spares_for(window.world, vehicle, code)
    words = f"lacks {count(parts.wanted(system), 'part')}" if parts.wanted(system) else "full"
    words += "; a repair waits for one" * system.short + (f"; {spare.count} in the stores" if spare else "")
    return Fact("Its kit", words, "Parts beyond what the kit lacks go to the group's stores.")


def buy_parts(window: "Window") -> None:
    key, system = window.vehicle(KEY).id, system_ask(window)

    def preview(values: Values) -> list[Fact]:
        each = parts.part_price(window.world, window.world.vehicles[key], values["code"])
        return [
            _kit(window, key, values["code"]),
            Fact("Price", f"{money(each * values['parts'])}, at {money(each)} each"),
        ]

    lacking = (
        parts.wanted(system_of(window.world, window.vehicle(KEY), system.value, keep=False)) if system.value else 0
    )
    FormDialog(
        window,
        f"Buy parts for {window.vehicle(KEY).name}",
        [system, ask("parts", Annotated[int, about("Parts", 1, 1000)], lacking or 1)],
        submit=lambda values: wear.buy_parts(window.desk, key, values["code"], values["parts"], waive=values["waive"]),
        preview=preview,
        verb="Buy",
    ).open()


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
        return [Fact("To buy", count(sum(wanted for _, _, wanted in lines), "part")), Fact("Price", money(cost))]

    FormDialog(
        window,
        f"Restock {vehicles.named(window.world, keys)}",
        submit=lambda values: wear.restock(window.desk, keys, waive=values["waive"]),
        preview=preview,
        intro="Every kit is filled: from the group's stores first, and then by buying.",
        verb="Restock",
    ).open()


def salvage(window: "Window") -> None:
    wreck = window.vehicle(KEY).fate is Fate.WRECK
    refuse("Select the vehicle that needs the parts. This wreck will be offered as a donor." if wreck else None)
    key, system = window.vehicle(KEY).id, system_ask(window)

    def donors(code: str) -> list[tuple[str, int]]:
        found = rules.donors(window.world, window.world.vehicles[key], code)[:MAX_DONORS]
        return [(donor.name + (" (in use)" if donor.active else ""), donor.id) for donor in found]

    def preview(values: Values) -> list[Fact]:
        world, code = window.world, values["code"]
        vehicle, donor = world.vehicles[key], world.vehicles[values["donor"]]
        damaged, who = rules.damaged_on(world, donor, code), rules.salvager(world, vehicle, code, values["crew"])
        facts = [
            _kit(window, key, code),
            Fact("Each part", f"is damaged on 1–{damaged} of D100" if damaged else "is intact"),
        ]
        if damaged and who:
            facts.append(Fact("If damaged", f"one try. {tasks.explain(who, Difficulty.FORMIDABLE)}"))
        return [*facts, Fact("The donor", f"loses the use of its {component(world, donor, code).name.lower()}")]

    def submit(values: Values) -> None:
        options = {name: values[name] for name in ("crew", "hours", "waive")}
        wear.salvage_parts(window.desk, key, values["donor"], values["code"], values["parts"], **options)

    first = donors(system.value or (system.options or [("", "")])[0][1])
    refuse(
        None
        if first
        else "No wreck or other vehicle at this place has that system. Add one, and roll it up as a wreck."
    )
    fields = [
        system,
        ask("donor", int, None, first),
        ask("parts", Parts, 1),
        ask("crew", Annotated[CrewId, about("Tried by", blank="the best of the crew")] | None),
        ask("hours", Annotated[int, about("Adapting a damaged part takes", 0, 100, unit="h")], 0),
    ]
    dialog = FormDialog(
        window, f"Salvage for {window.vehicle(KEY).name}", fields, submit=submit, preview=preview, verb="Salvage"
    )
    dialog.when_changed("code", lambda code: dialog.editors["donor"].set_options(donors(code)))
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
