"""Making, copying and setting up campaigns."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fleetdesk.controller.desk import operation
from fleetdesk.rules.calendar import DAY, Calendar
from fleetdesk.rules.fields import assign, checked
from fleetdesk.rules.genesis import new_world
from fleetdesk.rules.records import Campaign
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.world import World
from fleetdesk.store import log, state
from fleetdesk.store.drafts import new_file
from fleetdesk.store.file import CampaignFile
from fleetdesk.store.trouble import storable

SUFFIX = ".fleet"


def create(
    path: Path,
    *,
    name: str = "",
    seed: int | None = None,
    calendar: Calendar = Calendar.IMPERIAL,
    date: str = "",
    sample: bool = False,
) -> None:
    """Never overwrites, and leaves no file unless it is whole."""
    values = {
        "name": name or path.stem.encode(errors="replace").decode()[:120].strip() or "Campaign",
        "seed": secrets.randbits(48) if seed is None else seed,
    }
    campaign = Campaign(
        calendar=calendar, first_day=calendar.day(date or calendar.example), **checked(Campaign, values)
    )
    world = new_world(campaign)
    if sample:
        from fleetdesk.controller.sample import populate

        populate(world)
    with new_file(path) as draft:
        file = CampaignFile(draft, create=True)
        try:
            with file.transaction(), storable():
                state.write(
                    file, {kind: [(None, row) for row in table.values()] for kind, table in world.tables.items()}
                )
                log.append(file, 1, world.logged, world.paid)
        finally:
            file.close()


@operation
def edit_campaign(world: World, values: Mapping[str, Any], *, today: str) -> str:
    """`today` names the present day anew. No game time passes."""
    campaign = world.campaign
    assign(campaign, values)
    campaign.first_day = campaign.calendar.day(today) - campaign.now // DAY
    if campaign.first_day < 0:
        raise Refusal("That would put the campaign's first day before the calendar begins. Choose a later date.")
    return "Edit the campaign"
