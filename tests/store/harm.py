"""Ways to get at a campaign from outside."""

import sqlite3
import subprocess
import sys
import textwrap
from contextlib import closing

from fleetdesk.controller import groups
from tests.safety.invariants import history, state


def sql(path, script):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(script)


def whole(desk):
    return state(desk.world), history(desk)


def first_group(desk):
    return next(iter(desk.world.groups))


def earn(desk, amount=100, memo=""):
    return groups.book_money(desk, first_group(desk), amount, memo)


def purse(desk):
    return desk.world.purse(first_group(desk))


def spoil_page(path, table):
    """Overwrite the page that holds a table's root."""
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


def in_a_process(code, *arguments):
    """Returns the lines that it printed."""
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code), *arguments], capture_output=True, text=True, check=False
    )
    assert not done.returncode, done.stderr
    return done.stdout.splitlines()
