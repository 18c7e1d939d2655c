"""What the dialogs here share."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from fleetdesk.rules.fields import about
from fleetdesk.rules.modules import report, state, swapping
from fleetdesk.rules.records import GroupId, Vehicle
from fleetdesk.rules.report import Fact
from fleetdesk.rules.travel import together
from fleetdesk.rules.words import duration
from fleetdesk.rules.world import World
from fleetdesk.ui.editors import Ask, ask
from fleetdesk.ui.forms import FormDialog
from fleetdesk.ui.widgets import STRETCH, column, holding


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holding(column(layout, STRETCH)))
    return area


def tab_through(widgets: Iterable[QWidget]) -> None:
    """For widgets that join a dialog after its buttons."""
    for first, second in pairwise(widgets):
        QWidget.setTabOrder(first, second)


def keep_to_the_top(dialog: FormDialog) -> None:
    """For a preview that stands beside its form, and so has height to spare."""
    if (grid := dialog.facts.layout()) is not None:
        grid.setAlignment(Qt.AlignmentFlag.AlignTop)


def at_once_ask() -> Ask:
    return ask("at_once", Annotated[bool, about("It takes no time", hint="For setting up, or by your ruling.")])


def depot_ask(world: World, carrier: Vehicle) -> Ask:
    depot = swapping.depot_for(world, carrier)
    usual = depot.name if depot else f"a new {swapping.depot_name(world, carrier)}"
    near = [each for each in world.groups.values() if not each.disbanded and together(world, each.id, carrier.group)]
    options = [(each.name, each.id) for each in near if each is not depot]
    return ask("depot", Annotated[GroupId, about("What comes off goes to", blank=usual)] | None, None, options)


def outcome(world: World, carrier: Vehicle) -> list[Fact]:
    """How a carrier stands, read while a swap is rehearsed."""
    ends = max((job.due or 0 for job in state.swaps(world, carrier).values()), default=0)
    takes = f"{duration(ends - world.campaign.now)}, until {world.campaign.moment(ends)}" if ends else "no time"
    unfit = state.unfitness(world, carrier)
    return [
        Fact("Takes", takes, "The ship is out of use meanwhile. Grapples make a swap quicker."),
        *report.supply_facts(world, carrier, state.aboard(world, carrier)),
        Fact("Afterwards", f"Unfit to fly: {unfit}." if unfit else "Fit to fly."),
    ]
