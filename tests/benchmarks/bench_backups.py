"""What backups cost the referee, and how long one takes on the side."""

from time import perf_counter

from PySide6.QtTest import QTest

from fleetdesk.controller import backups, groups
from fleetdesk.controller.folders import backups_of
from fleetdesk.ui.backups.keeper import Keeper


def measure(bench):
    bench.at_each_size(_measure)


def _measure(bench, size, referee):
    desk, keeper = referee.desk, Keeper(referee.window)

    def earn():
        groups.book_money(desk, next(iter(desk.world.groups)), 1)

    def make_due():
        for helper in backups._helpers:
            helper.wait()
        earn()
        (backups_of(desk.path) / backups.TRIED).unlink(missing_ok=True)

    bench.time("The window's part in an automatic backup", size, keeper.tick, before=make_due, times=3)
    slowest = 0
    while any(helper.poll() is None for helper in backups._helpers) or not slowest:
        began = perf_counter()
        referee.window.attempt(earn)
        referee.settle()
        slowest = max(slowest, perf_counter() - began)
        QTest.qWait(500)
    bench.report("Slowest click while it is made", size, slowest, bench.floor("click"), "click")
    bench.time("Checkpoint", size, lambda: backups.checkpoint(desk.path, "Timed"), times=1)
    bench.time("Restore", size, lambda: backups.restore(desk, backups.listed(desk.path)[0]), times=1)
    keeper.deleteLater()
    for backup in backups.listed(desk.path):
        backups.remove(backup)
