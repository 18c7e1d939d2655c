"""The present state: loading it whole, and writing the rows that changed."""

from collections.abc import Mapping
from typing import Any

from fleetdesk.rules.records import Group, Place
from fleetdesk.rules.table import Edit
from fleetdesk.rules.world import World
from fleetdesk.store import checks, migrations
from fleetdesk.store.file import CampaignFile
from fleetdesk.store.log import last_balance
from fleetdesk.store.schema import SHAPES
from fleetdesk.store.trouble import reading

Edits = Mapping[Any, list[Edit[Any]]]  # By kind of record.


def load(file: CampaignFile) -> World:
    """Inside a transaction. Refuses a file that the rules could not run."""
    with reading(file.path):
        checks.check_layout(file)
        rows = {record: shape.records(file.run(shape.model.select(shape.columns))) for record, shape in SHAPES.items()}
        world = World(rows, lambda group, currency: last_balance(file, group, currency))
        checks.check_loaded(file, world, rows)
        file.data_version = file.db.pragma("data_version")
        return world


def upgrade(file: CampaignFile, *, keep: bool = True) -> World:
    """Bring it to the newest format and load it, in one transaction, so that a failure leaves it as it was."""
    # Rebuilding a table breaks references for a moment, and this cannot be set inside a transaction.
    file.db.pragma("foreign_keys", 0)
    try:
        with reading(file.path), file.transaction("DEFERRED", end="COMMIT" if keep else "ROLLBACK"):
            checks.check_plain(file)
            migrations.apply(file.db, file.format_version())
            checks.check_references(file)
            world = load(file)
    finally:
        file.db.pragma("foreign_keys", 1)
    file.note_own_write()
    return world


def is_stale(file: CampaignFile) -> bool:
    """Inside a transaction: whether another connection has written since the last load that succeeded."""
    return bool(file.db.pragma("data_version") != file.data_version)


def write(file: CampaignFile, edits: Edits) -> None:
    # While any reference is unmet, SQLite reads the whole log for each new group. So places and groups go first.
    for record, pairs in sorted(edits.items(), key=lambda item: (item[0] is not Place, item[0] is not Group)):
        shape = SHAPES[record]
        file.insert(shape.model, shape.rows([after for _, after in pairs if after is not None]), overwrite=True)
        file.delete(shape.model, [before.id for before, after in pairs if after is None and before is not None])
