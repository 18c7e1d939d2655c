"""Formats. A released format never changes: the next one is a function added to `STEPS`."""

from collections.abc import Callable
from typing import Any

import peewee as pw

from fleetdesk.store.schema import Image, Step

# The first turns format 1 into format 2. Each has the form of an `up` in playhouse.migrations, and names its tables
# and columns itself, since the models will go on changing. That module's runner is not used: it commits each step
# apart, and loads them from loose files, which a frozen build does not have.
STEPS: list[Callable[[Any, pw.SqliteDatabase], None]] = []


def newest() -> int:
    return 1 + len(STEPS)


def apply(db: pw.SqliteDatabase, version: int) -> None:
    """Inside a transaction."""
    if version == newest():
        return
    from playhouse.migrate import SqliteMigrator  # type: ignore[import-untyped]

    with db.manual_commit():
        for up in STEPS[version - 1 :]:
            up(SqliteMigrator(db), db)
    # Undo images hold rows in their old shapes. The backup from before the upgrade has them still.
    db.execute(Image.delete())
    db.execute(Step.delete())
    db.pragma("user_version", newest())
