"""Finds the rule systems. Each folder here is imported, which registers its system, records, events and throws."""

import importlib
import pkgutil
from types import ModuleType

import fleetdesk.rules
from fleetdesk.rules import clock as clock  # The core's own records and events must be registered too.
from fleetdesk.rules import house as house
from fleetdesk.rules.system import SYSTEMS as SYSTEMS


def import_folders(package: ModuleType, *, modules_too: bool = False) -> list[ModuleType]:
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(module.name) for module in found if module.ispkg or modules_too]


import_folders(fleetdesk.rules)
