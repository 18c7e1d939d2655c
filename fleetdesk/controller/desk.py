"""An open campaign, and the one path that every change takes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from operator import attrgetter
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

import msgspec

from fleetdesk.controller.folders import backups_of
from fleetdesk.rules import jobs, rulings
from fleetdesk.rules.records import Campaign, RealRoll
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.table import Edit, R
from fleetdesk.rules.world import Logged, World
from fleetdesk.store import backups, checks, history, log, migrations, state
from fleetdesk.store.file import CampaignFile
from fleetdesk.store.progress import Pulse, no_pulse
from fleetdesk.store.trouble import GONE, Damaged, plain_errors, reading, storable

P = ParamSpec("P")
RESCUED = "When its file was moved, removed or replaced"


class Change(msgspec.Struct):
    """What a step did."""

    name: str = ""
    edits: dict[Any, list[Edit[Any]]] = {}  # By kind of record.
    logged: list[Logged] = []
    rewound: bool = False  # By undo or redo, so the log may have lost or regained entries.
    reloaded: bool = False  # Another program wrote to the file, so anything may differ.

    def added(self, record: type[R]) -> list[R]:
        return [after for before, after in self.edits.get(record, ()) if before is None and after is not None]

    @property
    def changed_the_date(self) -> bool:
        """Time has moved, or its days have been renamed."""
        when = attrgetter("now", "calendar", "first_day")
        return any(old and new and when(old) != when(new) for old, new in self.edits.get(Campaign, ()))

    def absorb(self, later: "Change") -> None:
        self.name = self.name or later.name
        for record, pairs in later.edits.items():
            self.edits[record] = self.edits.get(record, []) + pairs
        self.logged = self.logged + later.logged
        self.rewound, self.reloaded = self.rewound or later.rewound, self.reloaded or later.reloaded


class RollWanted(Exception):
    """Nothing was changed. Put the roll's total in `world.given`, and try the operation again."""

    def __init__(self, roll: RealRoll, name: str) -> None:
        self.roll, self.name = roll, name  # The vehicle's, which may itself have been taken back.


def _open(path: Path) -> tuple[CampaignFile, World]:
    file = CampaignFile(path)
    try:
        if file.format_version() < migrations.newest():
            with file.held():
                backups.make(file, backups_of(path), "Before the upgrade to a newer Fleetdesk")
                state.upgrade(file)
        with file.transaction("DEFERRED"):
            world = state.load(file)
        with plain_errors(path):
            file.use_rollback_journal()
    except BaseException:
        file.close()
        raise
    return file, world


class Desk:
    def __init__(self, path: Path) -> None:
        self.file, self.world = _open(path)
        self.listeners: list[Callable[[Change], None]] = []
        self.tallies: dict[object, Any] = {}  # Of the log. They can be added to for as long as it only grows.
        self._rehearsing = False
        self._open_step: history.OpenStep | None = None
        self._rescued: object = None

    @property
    def path(self) -> Path:
        return self.file.path

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> "Desk":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _tell(self, change: Change) -> None:
        if change.rewound or change.reloaded:
            self.tallies.clear()
        for listener in tuple(self.listeners):
            listener(change)

    def reload(self) -> None:
        """On a new connection. If that fails, all stays as it was, and each write tries again first."""
        file, world = _open(self.path)
        self.file.close()
        world.dice, world.given = self.world.dice, self.world.given
        self.file, self.world, self._open_step = file, world, None
        self._tell(Change(reloaded=True))

    def _rescue(self) -> None:
        """The open connection may be all that is left of the campaign."""
        if self._rescued != self.file.stamp:
            with suppress(Damaged):
                backups.make(self.file, backups_of(self.path), RESCUED)
            self._rescued = self.file.stamp

    def catch_up(self) -> bool:
        """Show what another program has written, if any has. Refuses if this is no longer the same file."""
        if not self.file.touched:
            with self.file.transaction("DEFERRED"):
                if not state.is_stale(self.file):
                    return False
        seed, adrift = self.world.campaign.seed, self.file.adrift
        if adrift:
            self._rescue()
            refuse(None if self.path.exists() else f"{self.path.name} {GONE}")
        self.reload()
        if adrift or seed != self.world.campaign.seed:
            kept = " What it held before is among the backups, in the File menu." * adrift
            raise Refusal(f"{self.path.name} was replaced by another file, which is now open.{kept}")
        return True

    @contextmanager
    def _locked(self) -> Iterator[bool]:
        """A transaction in which the world matches the file. Yields whether it had to be reloaded."""
        reloaded = self.file.touched and self.catch_up()
        try:
            with self.file.transaction():
                if state.is_stale(self.file):
                    self.file.format_version()
                    dice, self.world, self._open_step = self.world.dice, state.load(self.file), None
                    self.world.dice, reloaded = dice, True
                yield reloaded
        finally:
            self.file.note_own_write()

    @contextmanager
    def _writing(self) -> Iterator[Change]:
        """One transaction. If it fails, the world is put back to match the file."""
        change = Change()
        try:
            with self._locked() as change.reloaded:
                yield change
        except BaseException:
            self.world.revert()
            self.tallies.clear()
            if change.reloaded:
                self._tell(Change(reloaded=True))
            raise
        self.world.mark_stored(change.edits)

    @contextmanager
    def step(self, name: str = "", *, join: bool = False) -> Iterator[Change]:
        """Change `self.world` inside this. It is one undo step or, with `join`, more of the last."""
        if self._rehearsing:
            yield Change()
            self.world.memo.clear()
            return
        with self._writing() as change:
            change.name = name
            yield change
            world = self.world
            if world.wanted:
                roll = world.wanted[0][1]
                raise RollWanted(roll, world.vehicles[roll.vehicle].name)
            world.memo.clear()  # It may name crew who have just left.
            rulings.drop_overtaken(world)
            jobs.settle(world)
            change.edits, change.logged = world.edits(), world.logged
            step = self._store(change, self._open_step if join else None)
        self._open_step = step
        self._tell(change)

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Operations inside this refuse as they would, and their effects can be read, but then all is taken back."""
        rehearsing_already, self._rehearsing = self._rehearsing, True
        try:
            yield
        finally:
            self._rehearsing = rehearsing_already
            self.world.revert()

    def _store(self, change: Change, joining: history.OpenStep | None) -> history.OpenStep | None:
        if not change.edits and not change.logged:
            return joining
        first_event = log.next_event(self.file)
        with storable():
            state.write(self.file, change.edits)
            checks.check_storable(self.world, checks.changed_rows(self.world, change.edits))
            log.append(self.file, first_event, change.logged, self.world.paid)
            return history.record(self.file, change.name, change.edits, first_event, joining)

    def _swap(self, pulse: Pulse, *, redo: bool) -> Change:
        # An image that breaks a reference is found only as it is committed.
        with reading(self.path), self._writing() as change:
            if change.reloaded:
                raise Refusal("Another program has changed the campaign. See what its last step is, and press again.")
            self._open_step = None
            swapped = history.swap(self.file, self.world, pulse, redo=redo)
            if swapped is None:
                raise Refusal(f"There is nothing to {'redo' if redo else 'undo'}.")
            change.name, change.edits, change.rewound = swapped[0], dict(swapped[1]), True
        self._tell(change)
        return change

    def undo(self, pulse: Pulse = no_pulse) -> Change:
        return self._swap(pulse, redo=False)

    def redo(self, pulse: Pulse = no_pulse) -> Change:
        return self._swap(pulse, redo=True)

    def step_names(self) -> tuple[str | None, str | None]:
        """What undo and redo would take."""
        return history.names(self.file)


def operation(act: Callable[Concatenate[World, P], str]) -> Callable[Concatenate[Desk, P], Change]:
    """Make a function that changes the world, and returns a name for what it did, into one undo step.

    It takes ids and not records, since the world is reloaded first if another program has written.
    """

    @wraps(act)
    def run(desk: Desk, /, *arguments: P.args, **keywords: P.kwargs) -> Change:
        with desk.step() as change:
            change.name = act(desk.world, *arguments, **keywords)
        return change

    return run
