"""`fleetdesk print`: sheets to a file, with no window."""

import sys
from functools import cache
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLoggingCategory
from PySide6.QtGui import QFontDatabase, QGuiApplication

from fleetdesk.rules.describe import players_see
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.words import count, listed
from fleetdesk.rules.world import World
from fleetdesk.sheets.documents import DOCUMENTS
from fleetdesk.sheets.output import save, span
from fleetdesk.sheets.pages import PAPERS, paginate, usual_paper
from fleetdesk.sheets.scope import Scope
from fleetdesk.store.file import CampaignFile


@cache
def start_qt() -> QCoreApplication:
    """Fonts need an application. Windows and macOS find their fonts only on their own platform."""
    platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
    QLoggingCategory.setFilterRules("qt.text.font.db=false")  # It reports each font that it passes over.
    application = QGuiApplication.instance() or QGuiApplication(["fleetdesk", *platform])
    if not QFontDatabase.families():
        raise Refusal("This computer has no fonts to print with. Install one, such as DejaVu Sans.")
    return application


def _named(world: World, names: list[str], *, referee: bool) -> list[Vehicle]:
    # Of namesakes, the one still in the fleet.
    known = {each.name.casefold(): each for each in sorted(world.vehicles.values(), key=lambda each: each.present)}
    if unknown := [name for name in names if name.casefold() not in known]:
        raise Refusal(f"No vehicle is called {listed(unknown, 'or')}. `fleetdesk status` lists their names.")
    vehicles = [known[name] for name in dict.fromkeys(map(str.casefold, names))]
    if hidden := [vehicle.name for vehicle in vehicles if not referee and not players_see(world, vehicle)]:
        raise Refusal(f"Hidden from the players: {listed(hidden)}. Add --referee for the referee's version.")
    return vehicles


def print_sheets(
    world: World,
    file: CampaignFile,
    output: Path,
    *,
    referee: bool,
    names: list[str],
    document: str = "status",
    paper: str | None = None,
) -> str:
    """Returns a line that says what was written."""
    if document not in DOCUMENTS:
        raise Refusal(f"There is no document called {document}. Choose {listed(DOCUMENTS, 'or')}.")
    if (paper := (paper or usual_paper()).title()) not in PAPERS:
        raise Refusal(f"There is no paper called {paper}. Choose {listed(PAPERS, 'or')}.")
    scope = Scope(world, file, _named(world, names, referee=referee) if names else None, referee=referee)
    sheets = DOCUMENTS[document].sheets(scope)
    start_qt()
    files, pages = save(paginate(sheets, paper), output, DOCUMENTS[document].heading(scope), file.path)
    return f"Wrote {count(pages, 'page')} for the {'referee' if referee else 'players'}: {span(files)}"
