"""Tasks, and every throw that these rules make."""

from fleetdesk.rules.dice import Throw
from fleetdesk.rules.records import Crew, ToolKind
from fleetdesk.rules.reliability.points import failure_dm
from fleetdesk.rules.reliability.settings import Difficulty, ReliabilityOptions
from fleetdesk.rules.skills import Skills
from fleetdesk.rules.world import World

TARGETS = dict(zip(Difficulty, (3, 7, 11, 15), strict=True))
FAILS_ON, BEST_ROLL = 5, 12


def chance(target: int, dm: int) -> float:
    """Of the target or more on 2D6."""
    return sum(6 - abs(roll - 7) for roll in range(2, BEST_ROLL + 1) if roll + dm >= target) / 36


def failure_chance(durability: int) -> float:
    return 1 - chance(FAILS_ON + 1, failure_dm(durability))


def level(crew: Crew, skills: Skills) -> int:
    return max(getattr(crew, skill.field) or 0 for skill in skills)


def workshop_dm(world: World, group: int) -> int:
    has_shop = any(tool.kind is ToolKind.MACHINE_SHOP for tool in world.tools.of(group))
    return world.single(ReliabilityOptions).workshop * has_shop


def task_dm(world: World, crew: Crew, skills: Skills) -> int:
    return level(crew, skills) + workshop_dm(world, crew.group)


def least_level(world: World, group: int, how: Difficulty) -> int:
    """The lowest skill with which the task can succeed."""
    short = TARGETS[how] - BEST_ROLL
    return max(0, short - workshop_dm(world, group)) if short > 0 else 0


def explain(world: World, crew: Crew, skills: Skills, how: Difficulty) -> str:
    shop = workshop_dm(world, crew.group)
    where = f"+{shop} for the machine shop" if shop else "no machine shop"
    return f"{how} for {crew.name}: {TARGETS[how]} or more on 2D6, with +{level(crew, skills)} for skill and {where}."


FAILURE = Throw(
    "failure throw", "Failure throw", 6, 2, "With Durability ÷ 5 as its DM, 5 or less means a malfunction to come."
)
DELAY = Throw("malfunction delay", "Delay", 6, 2, "The malfunction comes 2D6 × 10 Wear or Tear Points later.")
MALFUNCTION = Throw("malfunction", "Malfunction", 6, 2, "On the table of the plant or drive in use.", True)
REPAIR_HOURS = Throw("malfunction hours", "Hours", 6, rule="House: the person-hours that a try at the repair takes.")
REPAIR = Throw(
    "malfunction repair", "Malfunction repair", 6, 2, "House: the target or more, with skill and workshop as DMs.", True
)
OVERHAUL = Throw(
    "overhaul task", "Overhaul task", 6, 2, "Routine: 8 engineer-hours, and one for each 2 over the target.", True
)
OVERHAUL_TIME = Throw("overhaul time", "Overhaul time", 6, 3, "3D6 hours less the DMs, and at least 3.", True)
DETERMINATION = Throw(
    "determination", "Determination", 6, 2, "Difficult, with (Endurance + Intelligence) ÷ 5, to go straight on.", True
)
