"""The present state: loading it whole, and writing the rows that changed."""

from collections.abc import Mapping
from typing import Any

from fleetdesk.rules.table import Edit
from fleetdesk.rules.world import World
from fleetdesk.store.file import CampaignFile, reading
from fleetdesk.store.log import last_balance
from fleetdesk.store.schema import SHAPES

Edits = Mapping[Any, list[Edit[Any]]]  # By kind of record.


def load(file: CampaignFile) -> World:
    with reading(file.path):
        rows = {record: shape.records(file.run(shape.model.select(*shape.columns))) for record, shape in SHAPES.items()}
        return World(rows, lambda group, currency: last_balance(file, group, currency))


def write(file: CampaignFile, edits: Edits) -> None:
    for record, pairs in edits.items():
        shape = SHAPES[record]
        file.upsert(shape.model, shape.rows([after for _, after in pairs if after is not None]))
        file.delete(shape.model, [before.id for before, after in pairs if after is None and before is not None])
