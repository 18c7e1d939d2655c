"""An open campaign, and the one path that every change takes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

import msgspec

from fleetdesk.rules import jobs, rulings
from fleetdesk.rules.records import Campaign, RealRoll
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.table import Edit, R
from fleetdesk.rules.world import Logged, World
from fleetdesk.store import history, log, state
from fleetdesk.store.file import CampaignFile

P = ParamSpec("P")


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
    def moved_the_clock(self) -> bool:
        return any(old and new and old.now != new.now for old, new in self.edits.get(Campaign, ()))

    def absorb(self, later: "Change") -> None:
        self.name = self.name or later.name
        for record, pairs in later.edits.items():
            self.edits[record] = self.edits.get(record, []) + pairs
        self.logged = self.logged + later.logged
        self.rewound, self.reloaded = self.rewound or later.rewound, self.reloaded or later.reloaded


class RollWanted(Exception):
    """Nothing was changed. Put the roll's total in `world.given`, and try the operation again."""

    def __init__(self, roll: RealRoll) -> None:
        self.roll = roll


class Desk:
    def __init__(self, path: Path) -> None:
        self.file = CampaignFile(path)
        self.listeners: list[Callable[[Change], None]] = []
        self._rehearsing = False
        self._open_step: history.OpenStep | None = None
        try:
            with self.file.transaction("DEFERRED"):
                self.file.changed_elsewhere()
                self.world = state.load(self.file)
        except BaseException:
            self.close()
            raise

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
        for listener in tuple(self.listeners):
            listener(change)

    def _reload_if_stale(self) -> bool:
        if not self.file.changed_elsewhere():
            return False
        dice, self.world, self._open_step = self.world.dice, state.load(self.file), None
        self.world.dice = dice
        return True

    def catch_up(self) -> None:
        """Show what another program has written."""
        with self.file.transaction("DEFERRED"):
            reloaded = self._reload_if_stale()
        if reloaded:
            self._tell(Change(reloaded=True))

    @contextmanager
    def _writing(self) -> Iterator[Change]:
        """One transaction. If it fails, the world is put back to match the file."""
        change = Change()
        try:
            with self.file.transaction():
                change.reloaded = self._reload_if_stale()
                yield change
        except BaseException:
            self.world.revert()
            if change.reloaded:
                self._tell(Change(reloaded=True))
            raise
        self.world.mark_stored(change.edits)
        self._tell(change)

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
                raise RollWanted(world.wanted[0][1])
            rulings.drop_overtaken(world)
            jobs.settle(world)
            change.edits, change.logged = world.edits(), world.logged
            step = self._store(change, self._open_step if join else None)
        self._open_step = step

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Operations inside this refuse as they would, and their effects can be read, but then all is taken back."""
        self._rehearsing = True
        try:
            yield
        finally:
            self._rehearsing = False
            self.world.revert()

    def _store(self, change: Change, joining: history.OpenStep | None) -> history.OpenStep | None:
        if not change.edits and not change.logged:
            return joining
        first_event = log.next_event(self.file)
        try:
            state.write(self.file, change.edits)
        except msgspec.ValidationError as error:
            raise Refusal(f"That would put a value past its limit ({error}). Nothing was changed.") from error
        log.append(self.file, first_event, change.logged, self.world.paid)
        return history.record(self.file, change.name, change.edits, first_event, joining)

    def _swap(self, *, redo: bool) -> Change:
        with self._writing() as change:
            self._open_step = None
            swapped = history.swap(self.file, self.world, redo=redo)
            if swapped is None:
                raise Refusal(f"There is nothing to {'redo' if redo else 'undo'}.")
            change.name, change.edits, change.rewound = swapped[0], dict(swapped[1]), True
        return change

    def undo(self) -> Change:
        return self._swap(redo=False)

    def redo(self) -> Change:
        return self._swap(redo=True)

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
