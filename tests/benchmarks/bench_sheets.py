"""Printing, the preview and the player view."""

from itertools import islice

from fleetdesk.controller import groups
from fleetdesk.sheets import blocks, lettering, output
from fleetdesk.sheets.documents import DOCUMENTS
from fleetdesk.sheets.pages import paginate
from fleetdesk.sheets.scope import Scope


def measure(bench):
    for size in bench.sizes:
        with bench.window(size) as referee:
            _window(bench, size, referee)
            if size == "wide":
                _sheets(bench, size, referee.desk)


def _forget_layouts():
    for known in (lettering.width_of, lettering.wrap, blocks._head, blocks._system_row):
        known.cache_clear()


def _sheets(bench, size, desk):
    for many, times in ((100, 5), (1000, 1)):

        def save(many=many):
            sheets = islice(DOCUMENTS["status"].sheets(Scope(desk.world, desk.file)), many)
            output.save(paginate(sheets, "A4"), bench.scratch / "sheets.pdf", "Sheets", desk.path)

        work = f"{many:,} status sheets to a PDF"
        bench.time(work, size, save, floor=("pages", many), before=_forget_layouts, times=times)


def _window(bench, size, referee):
    window = referee.window
    bench.time("Open Print", size, lambda: window.commands.trigger("print"), after=lambda: window.dialog.reject())
    window.commands.trigger("print")
    referee.fill(vehicles="The whole fleet")
    chooser = referee.dialog.document
    for document in DOCUMENTS.values():
        bench.time(
            f"Preview the fleet: {document.title.lower()}",
            size,
            lambda title=document.title: chooser.setCurrentText(title),
            before=lambda title=document.title: chooser.setCurrentText(
                "Status sheets" if "Blank" in title else "Blank sheet"
            ),
            times=3,
        )
    referee.dialog.reject()
    window.commands.trigger("player_view")
    group = next(iter(referee.world.groups))
    bench.operation(
        "Income, with the player view open", size, referee, lambda: groups.book_money(referee.desk, group, 500)
    )
