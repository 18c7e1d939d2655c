"""Dialogs for damage: from battle, from landing, and by the referee's ruling."""

from typing import TYPE_CHECKING, Annotated

from PySide6.QtWidgets import QSpinBox

from fleetdesk.controller import wear
from fleetdesk.rules.fields import about
from fleetdesk.rules.records import CrewId
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Fact
from fleetdesk.rules.skills import Skill, ranked, worker
from fleetdesk.rules.wear import battle, tasks
from fleetdesk.rules.wear.breakdown import Severity
from fleetdesk.rules.wear.state import KEY, WEARING, component, components, condition_of, system_of
from fleetdesk.ui.editors import ask, asks
from fleetdesk.ui.fleet.side_buttons import side_button
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.wear.choosing import matching, system_ask
from fleetdesk.ui.widgets import Text, scrolling_table, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

SYSTEM_FIELDS = (
    "majors",
    "minors",
    "work",
    "parts",
    "short",
    "unreplaced",
    "jury_rigs",
    "substandard",
    "taken",
    "destroyed",
)


class BattleDamageDialog(FormDialog):
    def __init__(self, window: "Window") -> None:
        world, vehicle = window.world, window.vehicle(KEY)
        self._vehicle = key = vehicle.id
        self.spins: dict[str, tuple[QSpinBox, QSpinBox]] = {}
        self._fates: dict[str, Text] = {}
        rows = []
        standing = [component(world, vehicle, code) for code in matching(window, lambda system: not system.destroyed)]
        for part in standing:
            majors, minors = (
                set_up(QSpinBox(maximum=battle.MAX_HITS), accessibleName=f"{part.name}, {kind} hits")
                for kind in reversed(Severity)
            )
            fate = set_up(Text(problem=True), minimumWidth=70)
            self.spins[part.code], self._fates[part.code] = (majors, minors), fate
            system = system_of(world, vehicle, part.code, keep=False)
            taken = " ".join(
                f"{n}{mark}" for n, mark in ((system.battle_majors, "H"), (system.battle_minors, "h")) if n
            )
            rating = part.rating + "*" * part.house + f", has taken {taken}" * bool(taken)
            rows.append([Text(part.name, elide=True), Text(rating, muted=True), majors, minors, fate])
        intro = "Enter the hits from the fight. 2H is two major hits; 3h is three minor ones."
        if battle.fragile(world, vehicle):
            intro += " A major hit destroys any of its systems, and any hit destroys electronics."
        if any(part.house for part in standing):
            intro += " * is a house value, where the card gives none; enter your own under Edit, Systems."
        super().__init__(
            window,
            f"Battle damage to {vehicle.name}",
            submit=lambda values: wear.take_hits(window.desk, key, self._hits()),
            intro=intro,
            body=scrolling_table(("System", "Takes", "Major hits", "Minor hits"), rows, 440),
            verb="Apply the hits",
            rehearse=False,
        )
        for spin in (spin for pair in self.spins.values() for spin in pair):
            spin.valueChanged.connect(self._mark_destroyed)
        for action in window.commands.all.values():
            if action.within == "battle_damage" and not window.commands.why_not(action):
                side_button(self, action, self._close_if_blank)
        self.setMinimumWidth(580)

    def _close_if_blank(self) -> None:
        if not any(map(any, self._hits().values())):
            self.reject()

    def _hits(self) -> dict[str, tuple[int, int]]:
        return {code: (majors.value(), minors.value()) for code, (majors, minors) in self.spins.items()}

    def _mark_destroyed(self) -> None:
        world = self.main.world
        for code, hits in self._hits().items():
            self._fates[code].setText("destroyed" * battle.destroys(world, world.vehicles[self._vehicle], code, *hits))


def battle_damage(window: "Window") -> None:
    BattleDamageDialog(window).open()


def landing(window: "Window") -> None:
    vehicle = window.vehicle(KEY)
    key, pilots = vehicle.id, ranked(window.world, vehicle.group, (Skill.PILOT,))

    def preview(values: Values) -> list[Fact]:
        if values["landing"] is not battle.Landing.FORCED or values["pilot"] is None:
            return []
        who = worker(window.world.crew[values["pilot"]], (Skill.PILOT,))
        return [Fact("Repairable if", tasks.explain(who, tasks.Difficulty.FORMIDABLE))]

    pilot = ask(
        "pilot", Annotated[CrewId, about("Pilot", blank="nobody")] | None, pilots[0].crew.id if pilots else None
    )
    dialog = FormDialog(
        window,
        f"Land {vehicle.name}",
        [ask("landing", battle.Landing, battle.Landing.FORCED), pilot],
        submit=lambda values: wear.land(window.desk, key, values["landing"], values["pilot"]),
        preview=preview,
        intro="A failed forced landing leaves only parts. A crash leaves nothing.",
        verb="Land",
    )
    dialog.when_changed("landing", lambda how: dialog.forms[0].show_field("pilot", how is battle.Landing.FORCED))
    dialog.open()


def roll_wreck(window: "Window") -> None:
    key, name = window.vehicle(KEY).id, window.vehicle(KEY).name
    which = [(f"Another like {name}", True), (f"{name} itself", False)]
    FormDialog(
        window,
        "Roll up a wreck",
        [
            ask("another", Annotated[bool, about("The wreck is")], True, which),
            ask("access", Annotated[battle.Access, about("It lies somewhere")], battle.Access.REMOTE),
        ],
        submit=lambda values: wear.roll_wreck(window.desk, key, values["access"], another=values["another"]),
        preview=lambda values: [Fact("Already stripped", f"on {battle.STRIPPED_ON[values['access']]} or less on d10")],
        intro="Each system is rolled for damage. The wreck stays in the list as a source of parts.",
        verb="Roll",
    ).open()


def force_breakdown(window: "Window") -> None:
    key = window.vehicle(KEY).id
    FormDialog(
        window,
        f"Force a breakdown of {window.vehicle(KEY).name}",
        [
            system_ask(window, whole="Roll for it"),
            ask("severity", Annotated[Severity, about("Severity", blank="roll for it")] | None),
        ],
        submit=lambda values: wear.force_breakdown(window.desk, key, values["code"], values["severity"]),
        verb="Break it",
    ).open()


def cancellable(window: "Window") -> list[str]:
    if codes := matching(window, lambda system: system.majors or system.minors or system.destroyed):
        return codes
    raise Refusal("It has no unrepaired damage.")


def cancel_breakdown(window: "Window") -> None:
    key = window.vehicle(KEY).id
    FormDialog(
        window,
        f"Cancel a breakdown of {window.vehicle(KEY).name}",
        [system_ask(window, cancellable(window))],
        submit=lambda values: wear.cancel_breakdown(window.desk, key, values["code"]),
        intro="The system's unrepaired damage never happened, and does not count toward wear.",
        verb="Take it back",
    ).open()


def overrule_system(window: "Window") -> None:
    vehicle, chooser = window.vehicle(KEY), system_ask(window)
    key, names = vehicle.id, SYSTEM_FIELDS + WEARING * condition_of(window.world, vehicle).by_component

    def present(code: str) -> Values:
        system = system_of(window.world, window.world.vehicles[key], code, keep=False)
        return {name: getattr(system, name) for name in names}

    def submit(values: Values) -> None:
        changes = {name: values[name] for name, value in present(values["code"]).items() if values[name] != value}
        wear.overrule_system(window.desk, key, values["code"], changes)

    def show_system(code: str) -> None:
        for name, value in present(code).items():
            dialog.editors[name].set(value)

    fields = asks(system_of(window.world, vehicle, next(iter(components(window.world, vehicle))), keep=False), *names)
    intro = "What you change is logged as your ruling, and can be undone."
    dialog = FormDialog(
        window, f"Overrule {vehicle.name}", [chooser, *fields], submit=submit, intro=intro, verb="Overrule"
    )
    dialog.when_changed("code", show_system)
    show_system(dialog.editors["code"].get())
    dialog.open()
