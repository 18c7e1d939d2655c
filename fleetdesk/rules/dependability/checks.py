"""Dependability checks, and what comes of them."""

from enum import StrEnum

from fleetdesk.rules.dependability import events, throws
from fleetdesk.rules.dependability.build import past_limit, rate
from fleetdesk.rules.dependability.classes import Stat
from fleetdesk.rules.dependability.records import FAILURES, Mishap, SystemFailure
from fleetdesk.rules.dependability.state import Standing, passes
from fleetdesk.rules.house import Row, look_up, table_for
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.words import count, sentence

MOST_REROLLS = 200


class Trigger(StrEnum):
    COMBAT = "on entering combat"
    PRESSURE = "under pressure"
    DAMAGE = "past half damage"


class Ploy(StrEnum):
    """What a character may try. The referee rules on the total."""

    TALK = "talk for time"
    JURY_RIG = "jury-rig"


JURY_RIG = {"on_initiative": 4, "waived": 1, "guns_offline": True}


def check(standing: Standing, trigger: Trigger) -> None:
    world, vehicle, combatant = standing.world, standing.vehicle, standing.combatant
    if combatant.waived:
        combatant.waived -= 1
        world.log(vehicle, events.InEncounter(f"Its check {trigger} is waived."))
        return
    world.shake(vehicle)
    rating = standing.dependability
    face = world.roll(vehicle, throws.CHECK, throws.PASS_AT, modifier=rating) - rating
    combatant.passed = passes(face, rating)
    if face == 1:
        combatant.shut_down = max(combatant.shut_down, world.roll(vehicle, throws.SHUTDOWN))
        words = f"Fumbles its check {trigger}: all but the basics shut down for {count(combatant.shut_down, 'round')}."
        world.log(vehicle, events.Fumbled(words))
    elif face == throws.CHECK.sides:
        combatant.boons += 1
        world.log(vehicle, events.WentWell(f"A natural 20 {trigger}: it has a point to place for this encounter."))
    elif combatant.passed:
        world.log(vehicle, events.WentWell(f"Passes its check {trigger}."))
    else:
        _fail(standing, f"Fails its check {trigger}.")


def _can_suffer(standing: Standing, row: Row) -> bool:
    match Mishap(row.effect):
        case Mishap.SHIELDS:
            return any(standing.shields.values()) and not standing.suffers(Mishap.SHIELDS)
        case Mishap.CANNON | Mishap.ATTACKS:
            return standing.cannons > 0
    return True


def _roll_failure(standing: Standing) -> Row | None:
    world = standing.world
    if any(_can_suffer(standing, row) for row in table_for(world, FAILURES).rows):
        for index in range(MOST_REROLLS):
            row = look_up(world, FAILURES, world.roll(standing.vehicle, throws.FAILURE, index=index))
            if _can_suffer(standing, row):
                return row
    return None


def _fail(standing: Standing, opening: str) -> None:
    world, vehicle = standing.world, standing.vehicle
    row = _roll_failure(standing) or Row(0, 0, Mishap.STORY, "Nothing on the table can go wrong with it")
    mishap, damage = Mishap(row.effect), 0
    effect = standing.mishap_words(mishap)
    if mishap is Mishap.DAMAGE:
        damage = world.roll(vehicle, throws.HIT_DIE, sides=standing.build.hit_die)
        effect = f"{damage} damage, past shields and hull"
    elif mishap is Mishap.STORY:
        effect = "" if row.words else "the referee says what goes wrong"
    else:
        world.add(SystemFailure(vehicle=vehicle.id, mishap=mishap))
    told = sentence(": ".join(filter(None, (row.words.rstrip("."), effect))))
    world.log(vehicle, events.CheckFailed(f"{opening} {told}."))
    hurt(standing, damage)


def hit_points_after(standing: Standing, damage: int) -> int:
    return max(0, standing.hit_points - max(0, damage - standing.combatant.extra_hit_points))


def hurt(standing: Standing, damage: int) -> None:
    """Damage that has passed shields and hull."""
    combatant, was_past_half, had = standing.combatant, standing.past_half, standing.hit_points
    standing.condition.damage += had - hit_points_after(standing, damage)
    combatant.extra_hit_points = max(0, combatant.extra_hit_points - damage)
    if had and not standing.hit_points:
        standing.world.log(standing.vehicle, events.Disabled("Disabled, at 0 hit points."))
    elif standing.past_half and not was_past_half:
        check(standing, Trigger.DAMAGE)


def boon_problem(standing: Standing, stat: Stat) -> str | None:
    """The limits of a trade hold for a natural 20's point too."""
    build, combatant = standing.build, standing.combatant
    extra = {Stat.HIT_DICE: combatant.extra_dice, Stat.SHIELDS: 0}.get(stat)
    held = build.amount(stat) + (getattr(combatant, stat) if extra is None else extra)
    low = build.amount(stat)  # A ruling may have taken it below its range, which is no bar to raising it.
    return past_limit(build.vehicle_class, stat, max(low, held + rate(stat, standing.rules)))


def place_boon(standing: Standing, stat: Stat) -> None:
    world, vehicle, combatant = standing.world, standing.vehicle, standing.combatant
    refuse(boon_problem(standing, stat) if combatant.boons else f"{vehicle.name} has no natural 20 to place.")
    combatant.boons -= 1
    gain, field, what = rate(stat, standing.rules), stat.value, stat.words
    if stat is Stat.HIT_DICE:
        world.shake(vehicle)
        gain = world.roll(vehicle, throws.HIT_DIE, sides=standing.build.hit_die)
        field, what = "extra_hit_points", "hit points"
        combatant.extra_dice += 1
    elif stat is Stat.SHIELDS:
        field, what = combatant.struck.value, f"shields {combatant.struck}"
    setattr(combatant, field, getattr(combatant, field) + gain)
    world.log(vehicle, events.WentWell(f"The natural 20 gives +{gain} {what} until the encounter ends."))


def mend(standing: Standing, failure: SystemFailure) -> None:
    world, vehicle, target = standing.world, standing.vehicle, standing.rules.mend_target
    world.shake(vehicle)
    what = standing.mishap_words(failure.mishap)
    if world.roll(vehicle, throws.CREW_CHECK, target, modifier=standing.condition.engineering) >= target:
        world.remove(failure)
        world.log(vehicle, events.WentWell(f"The engineer mends the failure ({what})."))
    else:
        world.log(vehicle, events.InEncounter(f"The engineer cannot mend the failure yet ({what})."))


def try_ploy(standing: Standing, ploy: Ploy) -> None:
    world, vehicle, condition = standing.world, standing.vehicle, standing.condition
    world.shake(vehicle)
    name, bonus = ("A CHA", condition.charisma) if ploy is Ploy.TALK else ("An engineering", condition.engineering)
    result = world.roll(vehicle, throws.CREW_CHECK, modifier=bonus)
    world.log(vehicle, events.InEncounter(f"{name} check to {ploy} makes {result}."))
