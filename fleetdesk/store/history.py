"""Undo and redo. A step keeps one image of each row that it changed; undoing swaps the images for the rows."""

from collections import defaultdict
from contextlib import closing
from typing import Any, NamedTuple

import msgspec
import peewee as pw

from fleetdesk.rules.world import World
from fleetdesk.store import checks, log, state
from fleetdesk.store.file import CampaignFile
from fleetdesk.store.progress import Pulse
from fleetdesk.store.schema import BY_NAME, SHAPES, Event, EventRow, Image, Ledger, LedgerRow, Step
from fleetdesk.store.trouble import reading

MAX_BYTES = 32 * 2**20
LEAST_BYTES = 32 * 2**10  # What even a small step counts as, which bounds their number too.
PART = 5_000  # Events in one image.


class Stored(msgspec.Struct):
    rows: dict[str, dict[int, Any]]  # By table and id. None is a row that did not exist.
    events: list[EventRow] = []  # Only in an undone step, which holds what it had appended.
    lines: list[LedgerRow] = []


class OpenStep(NamedTuple):
    """The newest step, which further slices of a run may join."""

    id: int
    imaged: set[int]


def _images(edits: state.Edits, imaged: set[int]) -> dict[str, dict[int, Any]]:
    """Ids are unique across tables, so one set tells which rows have their image already."""
    found = {}
    for record, pairs in edits.items():
        befores = {(before or after).id: before for before, after in pairs}  # type: ignore[union-attr]
        found[SHAPES[record].name] = {key: row for key, row in befores.items() if key not in imaged}
        imaged.update(befores)
    return found


def _keep(file: CampaignFile, step: int, stored: Stored) -> int:
    rows = msgspec.msgpack.encode(stored)
    file.insert(Image, [(None, step, rows)])
    return len(rows)


def record(file: CampaignFile, name: str, edits: state.Edits, first_event: int, joining: OpenStep | None) -> OpenStep:
    if joining is not None:
        imaged = set(joining.imaged)
        size = _keep(file, joining.id, Stored(_images(edits, imaged)))
        file.run(Step.update(size=Step.size + size).where(Step.id == joining.id))
        return OpenStep(joining.id, imaged)
    with reading(file.path):
        step = OpenStep((file.scalar(Step.select(pw.fn.MAX(Step.id))) or 0) + 1, set())
    size = max(LEAST_BYTES, _keep(file, step.id, Stored(_images(edits, step.imaged))))
    _make_room(file, size)
    file.insert(Step, [(step.id, name, False, first_event, size)])
    return step


def _make_room(file: CampaignFile, needed: int) -> None:
    """What was undone goes, and then the oldest."""
    with reading(file.path):
        excess, going = file.scalar(Step.select(pw.fn.TOTAL(Step.size))) + needed - MAX_BYTES, []
        first = Step.select(Step.id, Step.size, Step.undone).order_by(Step.undone.desc(), Step.id)
        with closing(file.run(first)) as steps:
            for key, size, undone in steps:
                if excess <= 0 and not undone:
                    break
                going.append(key)
                excess -= size
    file.delete(Image, going, by="step")
    file.delete(Step, going)


def _next(file: CampaignFile, *, undone: bool) -> Any:
    query = Step.select(Step.id, Step.name, Step.first_event).where(Step.undone == undone)
    return file.run(query.order_by(Step.id if undone else Step.id.desc()).limit(1)).fetchone()


def names(file: CampaignFile) -> tuple[str | None, str | None]:
    """Of the steps that undo and redo would take."""
    with reading(file.path):
        undo, redo = _next(file, undone=False), _next(file, undone=True)
        return undo and str(undo[1]), redo and str(redo[1])


def _take_out_log(file: CampaignFile, step: int, first_event: int, pulse: Pulse) -> int:
    """Move a step's events and ledger lines into its images, a part at a time, since a run may hold millions."""
    size, end = 0, log.next_event(file)
    while events := file.run(Event.select().where(Event.id >= first_event).order_by(Event.id).limit(PART)).fetchall():
        part = events[0][0], events[-1][0]
        lines = file.run(Ledger.select().where(Ledger.id.between(*part))).fetchall()
        size += _keep(file, step, Stored({}, events, lines))
        file.run(Ledger.delete().where(Ledger.id.between(*part)))
        file.run(Event.delete().where(Event.id.between(*part)))
        pulse((part[1] - first_event) / (end - first_event))
    return size


def _use_up(file: CampaignFile, step: int, pulse: Pulse) -> dict[str, dict[int, Any]]:
    """What a step's images hold of the log goes back into the file. Returns their rows."""
    rows: defaultdict[str, dict[int, Any]] = defaultdict(dict)
    keys = file.run(Image.select(Image.id).where(Image.step == step).order_by(Image.id)).fetchall()
    for done, (key,) in enumerate(keys):
        image = msgspec.msgpack.decode(file.scalar(Image.select(Image.rows).where(Image.id == key)), type=Stored)
        for table, found in image.rows.items():
            rows[table].update(found)
        file.insert(Event, image.events)
        file.insert(Ledger, image.lines)
        pulse(done / len(keys))
    file.delete(Image, [step], by="step")
    return rows


def swap(file: CampaignFile, world: World, pulse: Pulse, *, redo: bool) -> tuple[str, state.Edits] | None:
    """Take back the last step, or make it again. The world changes only after the last pulse, which may paint it."""
    with reading(file.path):
        if (found := _next(file, undone=redo)) is None:
            return None
        step, name, first_event = msgspec.convert(found, tuple[int, str, int])
        rows = _use_up(file, step, pulse)
        size = 0 if redo else _take_out_log(file, step, first_event, pulse)
        for table, images in rows.items():
            kind = BY_NAME[table].record
            world.table(kind).restore(msgspec.convert(images, dict[int, kind | None]))  # type: ignore[valid-type]
        world.forget()
        edits = world.edits()
        checks.check_loaded(file, world, checks.changed_rows(world, edits))
        size += _keep(file, step, Stored(_images(edits, set())))
        state.write(file, edits)
        file.insert(Step, [(step, name, not redo, first_event, max(LEAST_BYTES, size))], overwrite=True)
    return name, edits
