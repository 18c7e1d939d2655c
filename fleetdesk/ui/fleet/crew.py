"""Crew and tools."""

from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import groups
from fleetdesk.rules.card import TechLevel
from fleetdesk.rules.fields import about, fields_of
from fleetdesk.rules.records import Crew, ToolKind
from fleetdesk.rules.skills import Skill
from fleetdesk.rules.words import sentence
from fleetdesk.ui.editors import Ask, ask, asks_of_all
from fleetdesk.ui.fleet.parting import group_options
from fleetdesk.ui.forms import FormDialog

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

ATTRIBUTES = ("strength", "agility", "endurance", "intelligence", "education")
ASSETS = (
    "An asset is a skill plus its attribute: Strength for Mechanic, Agility for Machinist and Pilot, else Education."
)


def _columns(*crew: Crew) -> tuple[list[Ask | str], list[Ask | str]]:
    who = asks_of_all(crew, *["name"] * (len(crew) == 1), "headcount", "hours")
    skills = asks_of_all(crew, *(skill.field for skill in Skill))
    return ["Who", *who, "Attributes", *asks_of_all(crew, *ATTRIBUTES)], ["Skills", *skills]


def add_crew(window: "Window") -> None:
    group = window.group().id
    dialog: FormDialog = FormDialog(
        window,
        "Add crew",
        *_columns(Crew(group=group, name="Mechanic", mechanic=2)),
        submit=lambda values: groups.add_crew(window.desk, group, {key: values[key] for key in dialog.editors}),
        verb="Add",
        intro=ASSETS,
    )
    dialog.setMinimumWidth(560)
    dialog.open()


def edit_crew(window: "Window", keys: list[int]) -> None:
    first = window.world.crew[keys[0]]
    dialog: FormDialog = FormDialog(
        window,
        f"Edit {len(keys)} crew entries" if keys[1:] else f"Edit {first.name}",
        *_columns(*(window.world.crew[key] for key in keys)),
        submit=lambda values: groups.edit_crew(window.desk, keys, dialog.changes(values)),
        intro=ASSETS,
    )
    dialog.setMinimumWidth(560)
    dialog.open()


def move_crew(window: "Window", keys: list[int]) -> None:
    FormDialog(
        window,
        "Move crew",
        [Ask(fields_of(Crew)["group"], None, group_options(window, window.group().id))],
        submit=lambda values: groups.move_crew(window.desk, keys, values["group"], waive=values["waive"]),
        preview=lambda values: [],
        verb="Move",
    ).open()


def edit_tools(window: "Window") -> None:
    group = window.group().id
    held = {tool.kind: tool.tech_level for tool in window.world.tools.of(group)}
    level = {kind: Annotated[TechLevel, about(sentence(kind), unit="TL", blank="none")] | None for kind in ToolKind}
    dialog: FormDialog = FormDialog(
        window,
        f"{window.group().name}: tools and shops",
        [ask(kind, level[kind], held.get(kind)) for kind in ToolKind],
        submit=lambda values: groups.set_tools(
            window.desk, group, {ToolKind(k): v for k, v in dialog.changes(values).items()}
        ),
        intro="Give the tech level of each that the group has. Tools below a vehicle's own level are the wrong tools.",
    )
    dialog.open()
