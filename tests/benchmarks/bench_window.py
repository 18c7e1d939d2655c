"""Launch, running, and the presses that every evening is made of."""

import os
import re
import statistics
import sys
from functools import partial
from timeit import timeit

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from fleetdesk.controller import groups, house, running, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.rules import rulings
from fleetdesk.rules.describe import glance
from fleetdesk.rules.report import Tone
from fleetdesk.rules.wear.records import WearRules
from fleetdesk.ui.panels.tabs import CONDITION, PLAN, TITLES
from tests.benchmarks.run import HERE, SIZES, process
from tests.support import run

# The real command, ending once the window has been painted.
LAUNCH = """
import gc, sys
gc.disable()
import fleetdesk.cli, fleetdesk.ui
from PySide6.QtWidgets import QApplication
QApplication.exec = lambda: QApplication.processEvents() or 0
sys.exit(fleetdesk.cli.main(sys.argv[1:]))
"""


def measure(bench):
    for size in bench.sizes:
        _commands(bench, size)
        _stored_week(bench, size)
        with bench.window(size) as referee:
            _week_on_screen(bench, size, referee)
            _presses(bench, size, referee)
    for size, other, work in (
        ("wide", (100, 52), "Ten times the vehicles"),
        ("long", (30, 26), "Year 30 against year 1"),
    ):
        if size in bench.sizes:
            _compare(bench, work, size, other)


def _compare(bench, work, size, other):
    """Turn and turn about, so that both meet the same machine."""
    first = bench.campaign(size).replace(bench.scratch / "first.fleet")
    with Desk(first) as desk, Desk(bench.campaign(other)) as second:
        pairs = [[timeit(partial(run, each), "gc.enable()", number=1) for each in (desk, second)] for _ in range(15)]
    bench.report(work, size, *map(statistics.median, zip(*pairs, strict=True)), "that week")


def _peak_memory(script, *arguments):
    """In MB, on Linux. A child's own figure, since the one that its parent is told counts the parent's."""
    report = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))\n"
    return int(re.search(r"VmHWM:\s*(\d+)", process("-c", report + script, *arguments)[1])[1]) / 1024


def _commands(bench, size):
    path = bench.campaign(size)
    # Turn and turn about, so that both meet the same machine.
    pairs = [(process("-c", LAUNCH, path)[0], process(HERE / "floors.py", "window")[0]) for _ in range(9)]
    bench.report("Launch", size, *map(statistics.median, zip(*pairs, strict=True)), "window")
    if sys.platform == "linux":
        bare = _peak_memory((HERE / "floors.py").read_text(), "window")
        bench.report("Peak memory after launch", size, _peak_memory(LAUNCH, path), bare, "window", "MB")
    for command in ("status", "forecast", "run --weeks 1", "undo"):
        verb, *options = command.split()
        bench.command(f"`{command}`", size, verb, path, *options)
    os.sync()


def _week_floor(size):
    vehicles = SIZES.get(size, size)[0]
    return ("week", vehicles) if vehicles >= 100 else ("click",)


def _stored_week(bench, size):
    """Eight weeks on end, each with its commit and its undo step."""
    with Desk(bench.campaign(size)) as desk:
        fleet = [glance(desk.world, vehicle) for vehicle in desk.world.vehicles.values() if vehicle.present]
        in_use = sum(Tone.GOOD <= each.tone < Tone.DOWN for each in fleet) / len(fleet)
        bench.time(f"Run week, stored, {in_use:.0%} in use", size, lambda: run(desk), floor=_week_floor(size), times=8)


def _week_on_screen(bench, size, referee):
    def week():
        referee.window.attempt(lambda: running.run_weeks(referee.desk, unattended=True))
        referee.settle()

    bench.time("Run week, on screen", size, week, floor=_week_floor(size), times=8)
    bench.time("Undo of a week", size, lambda: referee.window.commands.trigger("undo"), after=referee.desk.redo)


def _presses(bench, size, referee):
    desk, window = referee.desk, referee.window
    keys = [vehicle.id for vehicle in desk.world.vehicles.values() if vehicle.active]
    turn = iter(keys[:5] * 9)
    bench.time("A selection", size, lambda: window.fleet.select([next(turn)]))
    bench.operation("An edit", size, referee, lambda: vehicles.edit_vehicles(desk, keys[:1], {"name": "Renamed"}))
    bench.time("An undo", size, lambda: window.commands.trigger("undo"), before=desk.redo)
    search = window.fleet.search
    bench.time("A search keystroke", size, lambda: QTest.keyClicks(search, "e"), after=search.clear)
    bench.time("A scroll of the log", size, lambda: QTest.keyClick(window.log.grid, Qt.Key.Key_PageDown), times=21)
    kind = window.log.kind
    bench.time(
        "A filter of the log", size, lambda: kind.setCurrentText("Breakdown"), after=lambda: kind.setCurrentIndex(0)
    )
    for title in TITLES[1:]:
        bench.time(
            f"The {title} tab",
            size,
            lambda title=title: window.tabs.turn_to(title),
            after=lambda: window.tabs.turn_to(CONDITION),
        )
    bench.time("The digest", size, lambda: window.commands.trigger("digest"), after=lambda: window.dialog.reject())
    rules = partial(window.commands.trigger, "house_rules")
    bench.time("Open House rules", size, rules, after=lambda: window.dialog.reject())
    quieter = {WearRules: house.preset(WearRules, quieter=True)}
    bench.operation("A house rule", size, referee, lambda: house.set_house_rules(desk, quieter))
    group = window.group_id
    bench.operation(
        "A standing order", size, referee, lambda: groups.edit_group(desk, group, {"on_warning": "press on"})
    )
    _plan(bench, size, referee)
    _rulings(bench, size, referee)


def _plan(bench, size, referee):
    window = referee.window
    window.fleet.select(
        [next(each.id for each in window.world.vehicles.values() if each.rules == "wear" and each.active)]
    )
    grid = window.tabs.turn_to(PLAN).grids["wear"]
    referee.click_cell(grid, 0, 3)
    editor = window.focusWidget()
    bench.time("Odds, as a key is typed", size, lambda: QTest.keyClicks(editor, "9"), after=editor.backspace)
    QTest.keyClick(editor, Qt.Key.Key_Escape)
    window.tabs.turn_to(CONDITION)


def _rulings(bench, size, referee):
    desk, window = referee.desk, referee.window
    for _ in range(50):
        if not rulings.waiting(desk.world):
            referee.press("run_week")
    bench.time("A ruling", size, lambda: window.rulings.rows[0].choose(0), after=desk.undo)
    running.finish_unattended(desk)
    running.run_through(desk)
    house.set_house_rules(desk, real_dice=["potential"])
    referee.press("run_week")
    if rolls := rulings.waiting_rolls(desk.world):
        bench.operation("A real roll", size, referee, lambda: running.give_roll(desk, rolls[0].id, 10))
