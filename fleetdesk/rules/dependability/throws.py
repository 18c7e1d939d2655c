"""The rolls of Dependability."""

from fleetdesk.rules.dice import Throw

PASS_AT = 20

ORIGIN = Throw("vehicle origin", "Origin", 6, rule="A gift, won, stolen, salvaged, earned or bought.")
STATISTIC = Throw("vehicle statistic", "Statistic", 4, rule="The dice depend on the class.")
HIT_DIE = Throw("hit die", "Hit die", 10, rule="The die depends on the class.", for_players=True)
UPKEEP = Throw("daily upkeep", "Daily upkeep", 6, 2, "The day's cost. The dice depend on the class.", for_players=True)
CHECK = Throw(
    "dependability check",
    "Dependability check",
    20,
    rule="With dependability added, 20 or more passes. A 1 always fumbles, and a 20 always passes.",
    for_players=True,
)
SHUTDOWN = Throw("fumble rounds", "Rounds shut down", 6, rule="How long the systems take to reset.", for_players=True)
FAILURE = Throw(
    "dependability failure",
    "Failure table",
    6,
    rule="A house table. Rolled again if the vehicle lacks the system.",
    for_players=True,
)
INITIATIVE = Throw(
    "initiative", "Initiative", 20, rule="House: add the lower of DEX and control. Highest first.", for_players=True
)
CREW_CHECK = Throw("crew check", "Crew check", 20, rule="The character's bonus is added.", for_players=True)
ATTACK = Throw(
    "cannon attack",
    "Attack",
    20,
    rule="Gunner and targeting are added, against defence. A 1 misses, and a 20 is a critical.",
    for_players=True,
)
DAMAGE = Throw("cannon damage", "Cannon damage", 6, 2, "Doubled by a critical, before any soak.", for_players=True)
