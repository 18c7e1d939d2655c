"""What is to be printed, and for whom. Every document sees the campaign through this alone."""

from collections.abc import Iterable
from typing import Any

from fleetdesk.rules.describe import describe, players_see
from fleetdesk.rules.records import Group, Vehicle
from fleetdesk.rules.report import Gauge, Report
from fleetdesk.rules.travel import whereabouts
from fleetdesk.rules.world import World
from fleetdesk.sheets.sheet import Block, Sheet
from fleetdesk.store.file import CampaignFile

ROW_OF_GAUGES = 7
MAX_ROWS = 5_000  # Of one history or ledger: about a hundred pages.
CUT_SHORT = f"Only the latest {MAX_ROWS:,} are printed."


def main_gauges(report: Report) -> list[Gauge]:
    """If there are too many for a row, those of single systems go: their lines say the same."""
    if len(report.gauges) <= ROW_OF_GAUGES:
        return report.gauges
    systems = {line.name for line in report.systems}
    return [gauge for gauge in report.gauges if gauge.label not in systems]


class Scope:
    def __init__(
        self,
        world: World,
        file: CampaignFile,
        vehicles: Iterable[Vehicle] | None = None,
        groups: Iterable[Group] = (),
        *,
        referee: bool = False,
        since: int | None = None,
    ) -> None:
        """With no `vehicles`, the whole fleet. A history or a ledger begins at the game time `since`."""
        self.world, self.file, self.referee, self.since = world, file, referee, since
        if vehicles is None:
            vehicles = (vehicle for vehicle in world.vehicles.values() if vehicle.present)
            groups = (group for group in world.groups.values() if not group.disbanded)
        chosen = list(vehicles)
        # In the order that they joined: an order by condition would give a hidden wear away.
        self.vehicles = sorted(
            (vehicle for vehicle in chosen if referee or players_see(world, vehicle)),
            key=lambda vehicle: (vehicle.group, vehicle.id),
        )
        self.withheld = len(chosen) - len(self.vehicles)
        self.by_group: dict[int, list[Vehicle]] = {group.id: [] for group in groups if referee or not group.hidden}
        for vehicle in self.vehicles:
            self.by_group.setdefault(vehicle.group, []).append(vehicle)

    def groups(self) -> list[tuple[Group, list[Vehicle]]]:
        return [(self.world.groups[key], vehicles) for key, vehicles in sorted(self.by_group.items())]

    def period(self, title: str) -> str:
        return f"{title} since {self.world.campaign.date(self.since)}" if self.since else title

    def report(self, vehicle: Vehicle) -> Report:
        return describe(self.world, vehicle, referee=self.referee)

    def group_sheet(self, kind: str, group: Group, blocks: list[Block], stamps: dict[str, str]) -> Sheet:
        return self.sheet(kind, group.name, blocks, stamps, summary=whereabouts(self.world, group))

    def sheet(self, kind: str, title: str, blocks: list[Block], stamps: dict[str, str], **words: Any) -> Sheet:
        campaign = self.world.campaign
        return Sheet(
            kind=kind,
            title=title,
            stamps={"Date": campaign.date(campaign.now), **stamps},
            campaign=campaign.name,
            referee=self.referee,
            blocks=blocks,
            **words,
        )
