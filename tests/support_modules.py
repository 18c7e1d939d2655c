"""Cards and shortcuts for the tests of modules and pods."""

from msgspec.structs import replace

from fleetdesk.controller import modules
from fleetdesk.rules.card import Card, Craft
from fleetdesk.rules.modules import state
from fleetdesk.rules.modules.figures import Figures, with_figures
from fleetdesk.rules.records import Vehicle
from tests.support import SHIP


def carrier_card(*berths, **stated):
    return with_figures(replace(SHIP, tons=600.0), Figures(berths=berths, **stated))


def module_card(tons, craft=Craft.MODULE, name="Box", **stated):
    card = Card(name=name, craft=craft, tons=float(tons), tech_level=12, price=1_000_000, maintenance_hours=10.0)
    return modules.module_card(card, Figures(**stated))


def add_module(desk, card, group, berth=None, wear=1):
    return modules.add_modules(desk, card, group, berth=berth, wear=wear).added(Vehicle)[0].id


def fitted(desk, carrier):
    """Names, by berth."""
    return {berth: module.name for berth, module in state.aboard(desk.world, desk.world.vehicles[carrier]).items()}
