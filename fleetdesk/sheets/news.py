"""The part of the log that is worth handing out."""

from functools import cache

from msgspec.structs import replace

from fleetdesk.rules.events import EVENTS, Entry, WeekBegan
from fleetdesk.rules.report import Tone
from fleetdesk.rules.world import World
from fleetdesk.store import log
from fleetdesk.store.file import CampaignFile


@cache
def _left_out(referee: bool) -> tuple[str, ...]:
    """Quiet days are left out, since a gap among them would mark a secret throw."""
    return tuple(
        name
        for name, event in EVENTS.items()
        if event.TONE is Tone.IDLE or event is WeekBegan or (event.SECRET and not referee)
    )


def news(world: World, file: CampaignFile, only: log.Filter, limit: int, *, referee: bool) -> list[Entry]:
    """Newest first."""
    only = replace(only, without=_left_out(referee))
    return log.entries(file, only, limit=limit) if referee else log.table_entries(file, world, only, limit)
