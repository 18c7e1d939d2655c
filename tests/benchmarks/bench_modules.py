"""Modules and pods: each of their operations, in a fleet of any size."""

from fleetdesk.controller import modules
from fleetdesk.rules.modules.figures import Berth, Figures
from fleetdesk.ui.fleet_tree import drop
from tests.support import add
from tests.support_modules import add_module, carrier_card, module_card

BERTHS = tuple(Berth(name=name, tons=100, grapples=True) for name in "ABCD")


def measure(bench):
    bench.at_each_size(_operations)


def _operations(bench, size, referee):
    desk, window = referee.desk, referee.window
    group = next(iter(desk.world.groups))
    ship = add(desk, carrier_card(*BERTHS), group)
    old = [add_module(desk, module_card(100), group, (ship, berth.name)) for berth in BERTHS]
    new = {berth.name: add_module(desk, module_card(100), group) for berth in BERTHS}
    acts = {
        "Swap a module": lambda: drop(window, [new["A"]], old[0]),
        "Change a loadout": lambda: modules.refit(desk, ship, new),
        "Change berths": lambda: modules.design_berths(desk, ship, 700.0, Figures(berths=BERTHS, computer=True)),
        "Add a module": lambda: modules.add_modules(desk, module_card(50), group),
        "Surface hit": lambda: modules.surface_hit(desk, ship, 0, 1, old[1]),
    }
    for work, act in acts.items():
        bench.operation(work, size, referee, act, before=lambda: window.fleet.select([ship]))
    for work, key in (("Open the loadout", "loadout"), ("Open the berths", "berths")):
        bench.time(work, size, lambda key=key: window.commands.trigger(key), after=lambda: window.dialog.reject())
