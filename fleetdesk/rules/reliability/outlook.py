"""What lies ahead of a craft: in the week plan, and on a journey."""

from math import ceil

from fleetdesk.rules.calendar import WEEK
from fleetdesk.rules.records import Group, Vehicle
from fleetdesk.rules.reliability import impairment, points, tasks, trips
from fleetdesk.rules.reliability.machines import JUMP, POINT, TEAR, WEAR, Track, unstated
from fleetdesk.rules.reliability.pace import Pace, cruising
from fleetdesk.rules.reliability.report import odds, span_words
from fleetdesk.rules.reliability.state import condition_of
from fleetdesk.rules.report import Fact, Tone
from fleetdesk.rules.system import Outlook
from fleetdesk.rules.travel import Journey, rides, travellers
from fleetdesk.rules.words import count, number
from fleetdesk.rules.world import World

COLUMNS = (("Wear", 5), ("Tear", 5), ("Next throw", 10), ("Fails", 6))


def _weekly(track: Track, pace: Pace) -> Fact:
    label = f"{track.pool.capitalize()} Points a week"
    why = f"{label}. Each {track.points} cost a point of {track.span.capitalize()}."
    return Fact(label, number(round(pace.a_week(track) / POINT, 1)), why)


def next_week(world: World, vehicle: Vehicle) -> Outlook:
    pace, durability, now = Pace(world, vehicle), condition_of(world, vehicle).durability, world.campaign.now
    wear, tear, first = pace.a_week(WEAR) / POINT, pace.a_week(TEAR) / POINT, next(pace.all_throws(), None)
    date, chance = first and world.campaign.date(first), tasks.failure_chance(durability)
    when = f"In {span_words(first - now)}, at this pace." if first else "At this pace no failure throw will come."
    facts = [
        *(_weekly(track, pace) for track in (WEAR, TEAR)),
        Fact("Next throw", date or "none", when, Tone.POOR if first and first - now < WEEK else Tone.PLAIN),
        Fact(
            "Chance it fails",
            odds(chance),
            f"5 or less on 2D6, with Durability's DM +{points.failure_dm(durability)}.",
        ),
    ]
    return Outlook(facts, {"next_throw": date, "failure_chance": chance, "wear_a_week": wear, "tear_a_week": tear})


def plan_note(world: World, group: Group) -> Fact | None:
    ours = [vehicle for vehicle in travellers(world, group) if vehicle.rules == points.KEY]
    if bare := [vehicle for vehicle in ours if "power" in world.derived(vehicle, unstated)]:
        names = bare[0].name + (f" and {count(len(bare) - 1, 'other')} gain" if bare[1:] else " gains")
        return Fact("No plant stated", f"{names} no Wear. Name the plant, on the Condition tab.")
    return None


def journey_facts(world: World, vehicle: Vehicle, journey: Journey) -> list[Fact]:
    condition = condition_of(world, vehicle)
    if trips.jumps(world, vehicle, journey):
        throws = condition.drivespan <= 1 and condition.tear + journey.parsecs >= TEAR.points
        risk = [f"a failure throw follows ({odds(tasks.failure_chance(condition.durability))})"] * throws
        words, used = [count(journey.parsecs, "Tear Point"), *risk], [JUMP]
    elif journey.parsecs or rides(world, vehicle):
        return []
    else:
        words, used = [], cruising(world, vehicle)
        if journey.days and 0 < (left := impairment.vigour(world, vehicle, used)) < 1:
            words.append(f"what usually takes {count(journey.days, 'day')} takes it {ceil(journey.days / left):,}")
    words += [f"{fact.label.lower()} {fact.value}" for fact in impairment.effects(world, vehicle, used)]
    return [Fact(vehicle.name, "; ".join(words))] * bool(words)
