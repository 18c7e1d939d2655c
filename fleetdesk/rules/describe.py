"""The one description of a vehicle, for the screen and for paper."""

from msgspec.structs import replace

from fleetdesk.rules import jobs
from fleetdesk.rules.card import Card
from fleetdesk.rules.events import Entry, Event
from fleetdesk.rules.extension import extensions_of, grounding
from fleetdesk.rules.party import party_words
from fleetdesk.rules.records import Fate, Job, RealRoll, Vehicle
from fleetdesk.rules.report import Fact, Glance, Report, Section, Tone
from fleetdesk.rules.system import SYSTEMS, rules_of
from fleetdesk.rules.travel import whereabouts
from fleetdesk.rules.words import duration, money, number
from fleetdesk.rules.world import World


def glance(world: World, vehicle: Vehicle) -> Glance:
    found = SYSTEMS[vehicle.rules].glance(world, vehicle)
    if world.rulings.of(vehicle.id) or world.table(RealRoll).of(vehicle.id):
        return replace(found, status="needs a ruling", tone=Tone.DOWN)
    return _qualified(world, vehicle, found)


def _qualified(world: World, vehicle: Vehicle, found: Glance) -> Glance:
    found = _laid_up(world, vehicle, found)
    for extension in extensions_of(world, vehicle):
        found = extension.glance(world, vehicle, found)
    return found


def _laid_up(world: World, vehicle: Vehicle, found: Glance) -> Glance:
    if not vehicle.active:
        return replace(found, status="mothballed" if vehicle.fate is Fate.OWNED else vehicle.fate.value, tone=Tone.IDLE)
    if world.groups[vehicle.group].paused_at is not None:
        return replace(found, status="paused", tone=Tone.IDLE)
    return found


def card_summary(card: Card) -> str:
    kind = " ".join(filter(None, (f"{number(card.tons)}-ton" if card.tons else "", card.craft)))
    return " · ".join(filter(None, (kind, "" if card.tech_level is None else f"TL {card.tech_level}")))


def card_facts(card: Card) -> list[Fact]:
    stated = {
        "Price new": None if card.price is None else money(card.price),
        "Power": ", ".join(card.power),
        "Locomotion": ", ".join(card.locomotion),
        "Jump rating": card.jump and str(card.jump),
        "Crew": card.crew and f"{card.crew:,}",
        **card.figures,
    }
    return [Fact(label, value) for label, value in stated.items() if value]


def job_title(world: World, job: Job) -> str:
    return jobs.task_of(world, job).title


def job_progress(world: World, job: Job, *, referee: bool = True) -> str:
    if job.due is None:
        return f"waiting: {jobs.why_waiting(world, job)}"
    if not referee and world.vehicles[job.vehicle].masked and jobs.task_of(world, job).tells_wear:
        return "under way"
    ends = world.campaign.moment(job.due)
    if not job.by_crew:
        return f"until {ends}"
    more = f", then {duration(job.left)} more of work" if job.left else ""
    return f"{party_words(jobs.party_of(world, job))}, until {ends}{more}"


def describe(world: World, vehicle: Vehicle, *, referee: bool) -> Report:
    card, group = world.card(vehicle), world.groups[vehicle.group]
    report = rules_of(vehicle).report(world, vehicle, referee=referee)
    report.name = vehicle.name
    design = "" if card.name == vehicle.name else card.name
    report.summary = " · ".join(filter(None, (design, card_summary(card), rules_of(vehicle).title)))
    report.whereabouts = f"{group.name} · {whereabouts(world, group)}"
    report.glance = _qualified(world, vehicle, report.glance)
    if not report.alert and vehicle.active and (why := grounding(world, vehicle)):
        report.alert = f"It cannot run: {why}."
    for extension in extensions_of(world, vehicle):
        extension.report(world, vehicle, report, referee=referee)
    report.notes = vehicle.notes if referee else ""
    work = [Fact(job_title(world, job), job_progress(world, job, referee=referee)) for job in world.jobs.of(vehicle.id)]
    sections = [Section("Open jobs", work), *report.sections, Section("Design", card_facts(card))]
    report.sections = [section for section in sections if section.facts]
    return report


def players_see(world: World, vehicle: Vehicle) -> bool:
    if vehicle.carrier is not None and world.vehicles[vehicle.carrier].hidden:
        return False
    return not vehicle.hidden and not world.groups[vehicle.group].hidden


def players_hear(world: World, event: type[Event], group: int | None, vehicle: int | None) -> bool:
    if event.SECRET or (group is not None and world.groups[group].hidden):
        return False
    if vehicle is None:
        return True
    return players_see(world, about := world.vehicles[vehicle]) and not (about.masked and event.TELLS_WEAR)


def for_the_table(world: World, entry: Entry) -> Entry | None:
    """A log entry as the players may see it, if they may."""
    if not players_hear(world, type(entry.event), entry.group, entry.vehicle):
        return None
    # A roll's target would give a hidden wear away.
    return replace(entry, rolls=()) if entry.vehicle is not None and world.vehicles[entry.vehicle].masked else entry


def entry_subject(world: World, entry: Entry) -> str:
    if entry.vehicle is not None:
        return world.vehicles[entry.vehicle].name
    return "" if entry.group is None else world.groups[entry.group].name
