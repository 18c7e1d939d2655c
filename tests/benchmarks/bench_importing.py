"""Importing: a pasted card, a thousand cards, the library and the exports."""

import re
from itertools import cycle, pairwise
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QGuiApplication

from fleetdesk.controller import exports

MANUAL = Path(__file__).parents[2] / "docs" / "cards.md"


def cards(count):
    """The manual's New Era cards, each under a name of its own."""
    ship, truck = re.findall(r"```text\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[:2]
    return [f"Mark{number} {text}" for number, text in zip(range(count), cycle((ship, truck)))]


def wait_for_review(referee):
    """Returns the longest that the window went without answering."""
    loop, timer, beats = QEventLoop(), QTimer(interval=5), [perf_counter()]

    def beat():
        beats.append(perf_counter())
        if hasattr(referee.dialog, "review") or referee.window.refusal.text():
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    timer.stop()
    assert not referee.window.refusal.text()
    return max(later - earlier for earlier, later in pairwise(beats))


def measure(bench):
    (bench.scratch / "card.txt").write_text(cards(1)[0], encoding="utf-8")
    bench.command("fleetdesk cards", "1 card", "cards", bench.scratch / "card.txt", "--json")
    for size in bench.sizes:
        with bench.window(size) as referee:
            _in_the_window(bench, size, referee)


def _in_the_window(bench, size, referee):
    desk, trigger, stalls = referee.desk, referee.window.commands.trigger, []

    def paste():
        trigger("paste")
        stalls.append(wait_for_review(referee))

    def import_all():
        paste()
        began = perf_counter()
        referee.confirm()
        stalls.append(perf_counter() - began)

    def close():
        referee.dialog.reject()

    QGuiApplication.clipboard().setText(cards(1)[0])
    bench.time("Paste a card", size, paste, after=close)
    QGuiApplication.clipboard().setText("\n\n".join(cards(1000)))
    bench.time("Read and store 1,000 cards", size, import_all, floor=("window",), after=desk.undo, times=3)
    bench.report("Longest pause in that", size, max(stalls), bench.floor("window"), "window")
    QGuiApplication.clipboard().clear()
    bench.time("Open the library", size, lambda: trigger("library"), after=close)
    bench.time("Export the fleet", size, lambda: exports.export_fleet(desk, bench.scratch / "fleet.csv"))
    bench.time("Export the ledger", size, lambda: exports.export_ledger(desk, bench.scratch / "ledger.csv"), times=3)
