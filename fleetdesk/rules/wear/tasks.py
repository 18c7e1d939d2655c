"""Tasks, and every throw that these rules make."""

from enum import StrEnum

from fleetdesk.rules.dice import Throw
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.skills import Worker
from fleetdesk.rules.world import World


class Difficulty(StrEnum):
    EASY = "Easy"
    AVERAGE = "Average"
    DIFFICULT = "Difficult"
    FORMIDABLE = "Formidable"
    IMPOSSIBLE = "Impossible"


EIGHTHS_OF_ASSET = dict(zip(Difficulty, (32, 16, 8, 4, 2), strict=True))


def target(who: Worker, difficulty: Difficulty) -> int:
    """The d20 roll to get at or under. The unskilled find all one level harder; a 1 succeeds, and a 20 fails."""
    needs = who.asset * EIGHTHS_OF_ASSET[difficulty] // (16 if who.level is None else 8)
    return 1 if needs < 1 else 19 if needs > 19 else needs


def chance(who: Worker, difficulty: Difficulty) -> float:
    return target(who, difficulty) / 20


def explain(who: Worker, difficulty: Difficulty) -> str:
    skill = f"asset {who.asset}" if who.level is not None else f"no skill, attribute {who.asset}, one level harder"
    return f"{difficulty} for {who.crew.name} ({skill}): {target(who, difficulty)} or less on d20."


def attempt(world: World, vehicle: Vehicle, throw: Throw, who: Worker, how: Difficulty, index: object = "") -> bool:
    needs = target(who, how)
    return world.roll(vehicle, throw, needs, index) <= needs


WEAR = Throw("wear", "Wear", 10, rule="What is acquired has a wear value of 1D10.", for_players=True)
POTENTIAL = Throw(
    "potential", "Potential", 10, 1, "At or under wear, less extra maintenance, is a potential breakdown.", True
)
SAVE = Throw("save", "Save", 20, 1, "A Difficult task averts the breakdown: roll at or under the asset.", True)
STRIKE = Throw(
    "strike", "Where", 10, rule="House: at or under the target strikes the plant, a drive or the suspension."
)
WHICH = Throw("which", "Which", 6, rule="Picks the system: evenly, or in proportion to each one's wear.")
SEVERITY = Throw("severity", "Severity", 10, 1, "At or under the system's working wear is major.", True)
NEEDS_PARTS = Throw("needs parts", "Needs parts", 10, rule="A minor breakdown needs parts on a roll under wear.")
MINOR_PARTS = Throw(
    "minor parts", "Parts", 6, rule="1D6−2 parts, and at least 1 after a breakdown; electronics, twice that."
)
MAJOR_PARTS = Throw("major parts", "Parts", 10, rule="1D10 parts, and one for each major result; electronics, twice.")
TIME = Throw("time", "Time", 6, rule="1D6 person-hours for a major result; 1D6 half-hours for a minor one.")
SHORTAGE = Throw("shortage", "Shortage", 10, 1, "At or under the parts missing from the kit: a part is lacking.", True)
REPAIR = Throw("repair", "Repair", 20, 1, "One task for each result: Difficult, or Formidable. Roll at or under.", True)
INTACT = Throw("intact", "Donor's damage", 100, 1, "At or under the donor's share of hits: the part is damaged.", True)
ADAPT = Throw("adapt", "Make do", 20, 1, "One Formidable attempt to use a damaged part. Roll at or under.", True)
SHOP_HOURS = Throw("shop hours", "Hours", 10, rule="A part takes 1D10 hours in the shop.")
FABRICATE = Throw("fabricate", "Fabricate", 20, 1, "At least Difficult, rolled when the hours are spent.", True)
WRECKED = Throw("wrecked", "Damaged", 10, rule="House: a wreck's system is damaged at or under the target.")
WRECK_HITS = Throw("wreck hits", "Hits", 6, rule="House: a damaged system has lost 1D6 sixths of its capacity.")
STRIPPED = Throw("stripped", "Stripped", 10, rule="House: at or under the target, others have been here first.")
LANDING = Throw("landing", "Landing", 20, 1, "A Formidable Pilot task keeps a forced landing repairable.", True)
MISJUMP = Throw("misjump", "Misjump", 6, 2, "House: at or over the target is a misjump.", True)
DRIVE_FAILURE = Throw(
    "drive failure", "Drives", 6, 2, "House: at or over the target, the plant or a drive fails.", True
)
MISJUMP_DICE = Throw("misjump dice", "Dice of distance", 6, rule="A misjump goes (1D6)D6 parsecs.")
MISJUMP_PARSECS = Throw("misjump parsecs", "Parsecs", 6, rule="A misjump goes (1D6)D6 parsecs.")
DIRECTION = Throw("direction", "Direction", 6, rule="A misjump goes toward one side of the hex.")
