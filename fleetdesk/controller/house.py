"""House rules. A change applies from now on, and is logged."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from fleetdesk.controller.desk import operation
from fleetdesk.controller.vehicles import ruling_words
from fleetdesk.rules.dice import THROWS
from fleetdesk.rules.events import HouseRuled
from fleetdesk.rules.extension import EXTENSIONS
from fleetdesk.rules.fields import assign
from fleetdesk.rules.house import Row, TableSpec, table_for
from fleetdesk.rules.records import RealDice, RealRoll
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.table import Settings
from fleetdesk.rules.words import listed
from fleetdesk.rules.world import World


def preset(page: type[Settings], *, quieter: bool) -> dict[str, Any]:
    """The rules as written, or just those settings that make them gentler."""
    return page.QUIETER if quieter else {name: value for name, value in asdict(page()).items() if name != "id"}


@operation
def set_house_rules(
    world: World,
    pages: Mapping[type[Settings], Mapping[str, Any]] = {},
    tables: Sequence[tuple[TableSpec, tuple[Row, ...]]] = (),
    real_dice: Collection[str] | None = None,
) -> str:
    refuse(*(problem for spec, rows in tables for problem in spec.problems(rows)))
    for page, values in pages.items():
        settings = world.single(page)
        if changed := {key: value for key, value in values.items() if getattr(settings, key) != value}:
            old = replace(settings)
            assign(settings, changed)
            for extension in EXTENSIONS:
                extension.house_ruled(world, old)
            world.log(None, HouseRuled(f"{page.TITLE}: {ruling_words(page, changed, world)}"))
    for spec, rows in tables:
        table = table_for(world, spec)
        if table.rows != rows:
            table.rows = rows
            world.log(None, HouseRuled(f"The table “{spec.title}” is changed."))
    if real_dice is not None:
        _set_real_dice(world, real_dice)
    return "Change the house rules"


def _set_real_dice(world: World, throws: Collection[str]) -> None:
    kinds = world.table(RealDice)
    if {kind.throw for kind in kinds.values()} == set(throws):
        return
    rows: list[RealDice | RealRoll] = [*kinds.values(), *world.table(RealRoll).values()]
    for row in rows:
        if row.throw not in throws or isinstance(row, RealDice):
            world.remove(row)
    for key in throws:
        world.add(RealDice(throw=key))
    world.log(None, HouseRuled(f"Real dice for {listed(THROWS[key].label for key in throws) or 'no rolls'}."))
