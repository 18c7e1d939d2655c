"""Who is good at what."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from fleetdesk.rules.records import Crew
from fleetdesk.rules.words import listed
from fleetdesk.rules.world import World


class Skill(StrEnum):
    MECHANIC = "Mechanic"
    ENGINEERING = "Ship's Engineering"
    ELECTRONICS = "Electronics"
    GRAVITICS = "Gravitics"
    MACHINIST = "Machinist"
    PILOT = "Pilot"
    OTHER = "Other skill"

    @property
    def field(self) -> str:
        """Its name on a crew entry."""
        return self.name.lower()


Skills = tuple[Skill, ...]  # Any one of them will do.
ATTRIBUTES = {Skill.MECHANIC: "strength", Skill.MACHINIST: "agility", Skill.PILOT: "agility"}


class Worker(NamedTuple):
    crew: Crew
    level: int | None  # None: unskilled.
    asset: int  # Attribute plus skill.


def worker(crew: Crew, skills: Skills) -> Worker:
    """The entry with its best skill among these."""
    options = []
    for skill in skills:
        level = getattr(crew, skill.field)
        options.append(Worker(crew, level, getattr(crew, ATTRIBUTES.get(skill, "education")) + (level or 0)))
    return max(options, key=merit)


def merit(option: Worker) -> tuple[bool, int, int]:
    return option.level is not None, option.asset, option.level or 0


def ranked(world: World, group: int, skills: Skills) -> list[Worker]:
    """A group's crew, best first."""
    found: list[Worker] | None = world.memo.get((group, skills))
    if found is None:
        workers = (worker(crew, skills) for crew in world.crew.of(group))
        found = world.memo[group, skills] = sorted(workers, key=merit, reverse=True)
    return found


def skills_of(crew: Crew) -> str:
    levels = ((skill, getattr(crew, skill.field)) for skill in Skill)
    return ", ".join(f"{skill} {level}" for skill, level in levels if level is not None)


def either(skills: Iterable[Skill]) -> str:
    return listed(skills, "or")
