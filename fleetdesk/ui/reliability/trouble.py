"""The referee's say over malfunctions: those to come, and those that have struck."""

from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import reliability
from fleetdesk.rules.fields import about
from fleetdesk.rules.house import table_for
from fleetdesk.rules.reliability import failures, repair
from fleetdesk.rules.reliability.points import KEY
from fleetdesk.rules.reliability.state import fittings, malfunctions
from fleetdesk.rules.report import Fact
from fleetdesk.rules.words import sentence
from fleetdesk.ui.editors import Options, ask
from fleetdesk.ui.forms import FormDialog

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

Which = Annotated[str, about("Malfunction")]


def pending_malfunctions(window: "Window") -> None:
    world, vehicle = window.world, window.vehicle(KEY)
    key, choices = vehicle.id, {choice.key: choice for choice in failures.choices(world, vehicle)}
    pending = [
        (sentence(failures.pending_words(world, vehicle, each)), each.throw)
        for each in failures.countdowns(world, vehicle)
    ]
    dialog = FormDialog(
        window,
        f"{vehicle.name}: pending malfunctions",
        [
            ask("throw", Annotated[int, about("Malfunction")], None, pending),
            ask("choice", Annotated[str, about("Now")], None, [(each.label, each.key) for each in choices.values()]),
        ],
        submit=lambda values: reliability.decide_pending(window.desk, key, values["throw"], values["choice"]),
        preview=lambda values: [Fact("Then", choices[values["choice"]].hint)],
        intro="For your eyes only. A race or a deadline is a good moment; one that would kill is not. "
        "Remind the players that regular overhauls prevent these.",
        verb="Decide",
    )
    dialog.resize(520, 0)
    dialog.open()


def force_malfunction(window: "Window") -> None:
    vehicle = window.vehicle(KEY)
    key, machines = vehicle.id, fittings(window.world, vehicle).by_key

    def results(kind: str) -> Options:
        rows = table_for(window.world, machines[kind].table).rows
        return [(": ".join(filter(None, (sentence(row.effect), row.words))), row.low) for row in rows]

    chosen = next((kind for kind in machines if window.system_key.startswith(kind)), next(iter(machines)))
    names = [(machine.name, kind) for kind, machine in machines.items()]
    dialog = FormDialog(
        window,
        f"{vehicle.name}: force a malfunction",
        [
            ask("machine", Annotated[str, about("Strikes")], chosen, names),
            ask("roll", Annotated[int, about("Result", blank="roll on its table")] | None, None, results(chosen)),
        ],
        submit=lambda values: reliability.force_malfunction(window.desk, key, values["machine"], values["roll"]),
        preview=lambda values: [],
        verb="Let it strike",
    )
    dialog.when_changed("machine", lambda kind: dialog.editors["roll"].set_options(results(kind)))
    dialog.resize(520, 0)
    dialog.open()


def cancel_malfunction(window: "Window") -> None:
    world, vehicle = window.world, window.vehicle(KEY)
    key, struck = vehicle.id, [(repair.title(world, vehicle, each), each.key) for each in malfunctions(world, vehicle)]
    FormDialog(
        window,
        f"{vehicle.name}: cancel a malfunction",
        [ask("malfunction", Which, window.system_key, struck)],
        submit=lambda values: reliability.cancel_malfunction(window.desk, key, values["malfunction"]),
        intro="It is mended at once and for nothing, as your ruling.",
        verb="Mend it",
    ).open()
