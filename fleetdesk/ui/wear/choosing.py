"""Choosing one of a vehicle's systems in a dialog."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from fleetdesk.rules.fields import about
from fleetdesk.rules.wear import parts
from fleetdesk.rules.wear.records import System
from fleetdesk.rules.wear.state import KEY, components, system_of
from fleetdesk.ui.editors import Ask, ask

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def matching(window: "Window", wanted: Callable[[System], object]) -> list[str]:
    world, vehicle = window.world, window.vehicle(KEY)
    return [code for code in components(world, vehicle) if wanted(system_of(world, vehicle, code, keep=False))]


def system_ask(window: "Window", codes: list[str] | None = None, *, whole: str = "") -> Ask:
    """It starts at the line chosen on the Condition tab, else where a part is most needed. `whole` offers no system."""
    layout = components(window.world, window.vehicle(KEY))
    offered = [""] * bool(whole) + list(layout if codes is None else codes)
    needy = [] if whole else [*matching(window, lambda system: system.short), *matching(window, parts.wanted)]
    first = next(code for code in (window.system_key, *needy, *offered) if code in offered)
    options = [(layout[code].name if code else whole, code) for code in offered]
    return ask("code", Annotated[str, about("System")], first, options)
