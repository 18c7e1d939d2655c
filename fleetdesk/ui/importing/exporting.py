"""Choosing where an export goes."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from fleetdesk.controller import exports
from fleetdesk.rules.card import Card
from fleetdesk.rules.fleet import full_card, outermost
from fleetdesk.rules.words import count
from fleetdesk.ui.campaign.files import choose_files
from fleetdesk.ui.waiting import waiting

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

CSV = "Spreadsheet text (*.csv)"


def _export(window: "Window", title: str, kinds: str, name: str, noun: str, write: Callable[[Path], int]) -> None:
    def save(paths: list[Path]) -> None:
        window.status.setText(f"Exported {count(write(paths[0]), noun)} to {paths[0]}")

    choose_files(window, title, kinds, save, save_as=name)


def designs(window: "Window", chosen: Sequence[Card]) -> None:
    name = chosen[0].name if len({card.name for card in chosen}) == 1 else f"{window.world.campaign.name} designs"
    kinds = "Fleetdesk cards (*.toml)"
    _export(
        window,
        "Export cards",
        kinds,
        f"{name}.toml",
        "design",
        lambda to: exports.export_cards(window.desk, to, chosen),
    )


def cards(window: "Window") -> None:
    designs(window, [full_card(window.world, vehicle) for vehicle in outermost(window.world, window.scope())])


def fleet(window: "Window") -> None:
    name = f"{window.world.campaign.name} fleet.csv"
    _export(window, "Export the fleet", CSV, name, "vehicle", lambda to: exports.export_fleet(window.desk, to))


def ledger(window: "Window") -> None:
    def write(to: Path) -> int:
        with waiting(window, "Exporting the ledger…") as pulse:
            return exports.export_ledger(window.desk, to, pulse)

    name = f"{window.world.campaign.name} ledger.csv"
    _export(window, "Export the ledger", CSV, name, "line", write)
