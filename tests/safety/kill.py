"""Kills a real process with SIGKILL in the middle of its work, and looks at what is left.

python -m tests.safety.kill FIRST_SEED LAST_SEED

A moment is a seeded fraction of the time that the work takes. Every other seed waits on from there until a journal
shows that the file is being written, since most of the time goes on working out what to write.
"""

import os
import random
import shutil
import signal
import time
import traceback
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from fleetdesk.controller import backups, campaigns, running, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.calendar import DAY, WEEK
from fleetdesk.store import backups as stored
from tests.safety import invariants, seeds
from tests.store.harm import whole
from tests.support import run

WEEKS = 3


def run_weeks(desk):
    with patch.object(running, "FIRST_SLICE", 0):
        running.run_weeks(desk, WEEKS, unattended=True)
    while running.can_go_on(desk.world):
        running.run_slice(desk, 0)


def import_cards(desk):
    cards = [desk.world.card(vehicle) for vehicle in desk.world.vehicles.values() if vehicle.carrier is None]
    vehicles.add_vehicles(desk, [vehicles.Arrival(card, copies=15) for card in cards])


def back_up(desk):
    backups.checkpoint(desk.path, "Killed?")


def restore(desk):
    backups.restore(desk, backups.listed(desk.path)[-1])


WORKS = {"run": run_weeks, "import": import_cards, "undo": Desk.undo, "backup": back_up, "restore": restore}


@cache
def _start():
    """The sample as it began, and as it is after some weeks."""
    with TemporaryDirectory() as folder:
        campaigns.create(path := Path(folder, "a.fleet"), seed=1, sample=True)
        began = path.read_bytes()
        with Desk(path) as desk:
            run(desk, 6)
        return began, path.read_bytes()


def _lay_out(path):
    began, played = _start()
    path.write_bytes(began)
    backups.checkpoint(path, "The beginning")
    path.write_bytes(played)
    return path


def _spawn(path, work):
    """Forked, so that no time goes on starting Python. Returns once the campaign is open."""
    wait, tell = os.pipe()
    if child := os.fork():
        os.close(tell)
        os.read(wait, 1)
        os.close(wait)
        return child
    try:
        desk = Desk(path)
        os.close(tell)
        work(desk)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


_unharmed = {}


def unharmed(folder, name):
    """The campaign before and after work that nobody kills, and how long that takes."""
    if name not in _unharmed:
        path = _lay_out(folder / "unharmed.fleet")
        with Desk(path) as desk:
            before = whole(desk)
        child, began = _spawn(path, WORKS[name]), time.perf_counter()
        assert os.waitpid(child, 0)[1] == 0
        taken = time.perf_counter() - began
        with Desk(path) as desk:
            _unharmed[name] = before, whole(desk), taken
        shutil.rmtree(backups.backups_of(path))
    return _unharmed[name]


def _kill(path, work, delay, *, writing):
    """Whether it was still at work."""
    child = _spawn(path, work)
    time.sleep(delay)
    while writing and work is not back_up and not Path(f"{path}-journal").exists():
        if os.waitpid(child, os.WNOHANG)[0]:
            return False
    time.sleep(delay / 100 * writing)
    os.kill(child, signal.SIGKILL)
    status = os.waitpid(child, 0)[1]
    assert status in (0, signal.SIGKILL)
    return bool(status)


def trial(folder, seed, moves=None):
    chance, name = random.Random(seed), list(WORKS)[seed % len(WORKS)]
    before, after, taken = unharmed(folder, name)
    path, delay = _lay_out(folder / "killed.fleet"), chance.random() * taken
    while not _kill(path, WORKS[name], delay, writing=seed % 2):  # Too late: try again, sooner.
        shutil.rmtree(backups.backups_of(path))
        path, delay = _lay_out(path), delay / 2
    half_written = Path(f"{path}-journal").exists()
    with Desk(path) as desk:
        invariants.check_sqlite(path)
        invariants.check_all(desk)
        left = whole(desk)
        if name == "run" and left != before:
            campaign = desk.world.campaign
            assert 6 * WEEK < campaign.now <= (6 + WEEKS) * WEEK
            assert campaign.now % DAY == 0 or desk.world.rulings
            running.run_through(desk)
        else:
            assert left in (before, after), "half applied"
            if left != after:
                WORKS[name](desk)
        assert whole(desk) == after, "going on gives another history"
    for backup in backups.listed(path):
        stored.examine(backup.path)
    return {name: 1, "left a journal": half_written}


if __name__ == "__main__":
    seeds.main(trial, 0)
