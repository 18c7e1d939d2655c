"""The dialog for a surface hit on a carrier."""

from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import modules
from fleetdesk.rules.fields import about
from fleetdesk.rules.modules import surface
from fleetdesk.rules.report import Fact
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.wear.battle import MAX_HITS
from fleetdesk.rules.wear.state import KEY
from fleetdesk.rules.words import percent
from fleetdesk.ui.editors import ask
from fleetdesk.ui.forms import FormDialog

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def surface_hit_dialog(window: "Window") -> FormDialog:
    carrier = window.vehicle()
    key, areas = carrier.id, surface.exposed(window.world, carrier)
    whole = sum(area for _, area in areas) or 1
    why = "Its exposed surface, and the chance that a hit lands there."
    facts = [
        Fact(each.name, f"{area:,} m², {percent(area / whole)}" if area else "inside the hull: never", why)
        for each, area in areas
    ]
    options = [(each.name, each.id) for each, area in areas if area]
    ship = "The ship takes them on its hull, or on a sensor, communicator or weapon."
    if carrier.rules != KEY:
        ship = f"{rules_of(carrier).title} counts no such hits, so one on the ship itself is only logged."
    return FormDialog(
        window,
        f"Surface hit on {carrier.name}",
        [
            ask("struck", Annotated[int, about("It strikes", blank="roll for it")] | None, None, options),
            ask("majors", Annotated[int, about("Major hits", 0, MAX_HITS)], 0),
            ask("minors", Annotated[int, about("Minor hits", 0, MAX_HITS)], 1),
        ],
        submit=lambda values: modules.surface_hit(
            window.desk, key, values["majors"], values["minors"], values["struck"]
        ),
        preview=lambda values: facts,
        intro=f"A module takes the hits on any one of its systems. {ship}",
        verb="Strike",
        rehearse=False,
    )
