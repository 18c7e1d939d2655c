"""How a vehicle under Wear Value is described."""

from fleetdesk.rules.card import SPACEGOING
from fleetdesk.rules.records import Fate, Group, Vehicle
from fleetdesk.rules.report import Fact, Gauge, Glance, Report, Section, SystemLine, Tone, tone_of
from fleetdesk.rules.system import Outlook
from fleetdesk.rules.wear import parts, starship, tanks
from fleetdesk.rules.wear.layout import MINORS_A_MAJOR, Component
from fleetdesk.rules.wear.maintenance import in_order, needed_hours, next_week, potential_target
from fleetdesk.rules.wear.odds import odds_at, planned_multiple
from fleetdesk.rules.wear.records import BREAKDOWNS_A_POINT, MAX_WEAR, System, WearCondition
from fleetdesk.rules.wear.state import (
    components,
    condition_of,
    highest_wear,
    hits_in_minors,
    holder,
    holders,
    plain_wear,
    stoppage,
    system_of,
    system_prices,
    systems,
    true_value,
    working_wear,
)
from fleetdesk.rules.words import count, money, number, percent, sentence
from fleetdesk.rules.world import World


def _level(wear: int) -> float:
    return (MAX_WEAR + 1 - wear) / MAX_WEAR


def _reading(plain: int, working: int) -> str:
    return f"{plain}+{working - plain}" if working > plain else str(plain)


def _trouble(world: World, vehicle: Vehicle, condition: WearCondition, *, open_wear: bool) -> tuple[str, Tone] | None:
    if stoppage(world, vehicle, condition):
        stops = [job for job in world.jobs.of(vehicle.id) if job.stops]
        if stops:
            return "being serviced" if stops[0].by_crew else "in the yard", Tone.PLAIN
        return "worn out" if condition.worn_out and open_wear else "down", Tone.DOWN
    if any(system.out for system in world.table(System).of(vehicle.id)):
        return "damaged", Tone.POOR
    if not condition.multiple:
        return "unmaintained", Tone.POOR
    # With no warning given, only the referee knows of the cascade; so the list does not show it either.
    if condition.cascade and not condition.sudden:
        return "in a cascade", Tone.FAIR
    if condition.overhaul_due < world.campaign.now and world.card(vehicle).jumps:
        return "overhaul overdue", Tone.FAIR
    return None


def glance(world: World, vehicle: Vehicle, *, open_wear: bool = True) -> Glance:
    condition = condition_of(world, vehicle)
    running = "running" if vehicle.hours_a_day and vehicle.days_a_week else "idle"
    if not open_wear:
        return Glance(None, "", *(_trouble(world, vehicle, condition, open_wear=open_wear) or (running, Tone.PLAIN)))
    working = highest_wear(world, condition)
    plain = plain_wear(world, vehicle) if condition.by_component else condition.wear
    status, tone = _trouble(world, vehicle, condition, open_wear=open_wear) or (running, Tone.GOOD)
    return Glance(_level(working), f"wear {_reading(plain, working)}", status, tone)


def _wear_sum(condition: WearCondition, system: System) -> str:
    terms = [str(holder(condition, system).wear)]
    terms += [
        count(n, what) for n, what in ((system.jury_rigs, "jury-rig"), (system.substandard, "substandard part")) if n
    ]
    return f"wear {working_wear(condition, system)}" + (f" = {' + '.join(terms)}, at most 10" if terms[1:] else "")


def _wear_gauge(label: str, plain: int, working: int, why: str) -> Gauge:
    return Gauge(label, _reading(plain, working), "of 10", working / MAX_WEAR, tone_of(_level(working)), why, MAX_WEAR)


def _wear_gauges(world: World, vehicle: Vehicle, condition: WearCondition) -> list[Gauge]:
    rows, working = systems(world, vehicle), highest_wear(world, condition)
    worst = max(rows, key=lambda system: working_wear(condition, system), default=None)
    why = f"Wear {working}."
    if worst is not None and (condition.by_component or working > condition.wear):
        why = f"{components(world, vehicle)[worst.code].name}: {_wear_sum(condition, worst)}. The highest counts."
    target = potential_target(working, condition.multiple, harsh=condition.harsh)
    why += f" Trouble comes on {target} or less on d10." if target else " Extra maintenance holds the roll at 0."
    broken = max(holders(world, vehicle), key=lambda each: each.breakdowns)
    tally = BREAKDOWNS_A_POINT if broken.worn_out else broken.breakdowns
    tenth = "wears it out" if broken.wear == MAX_WEAR else "adds a point of wear"
    level = tally / BREAKDOWNS_A_POINT
    return [
        _wear_gauge("Wear", plain_wear(world, vehicle), working, why),
        Gauge("Breakdowns", str(tally), "of 10", level, tone_of(1 - level), f"The tenth {tenth}.", BREAKDOWNS_A_POINT),
    ]


def _upkeep_gauges(world: World, vehicle: Vehicle, condition: WearCondition) -> list[Gauge]:
    card, needed = world.card(vehicle), needed_hours(world, vehicle)
    coming = world.campaign.between_weeks
    multiple = planned_multiple(world, vehicle) if coming else condition.multiple
    why = f"{'The coming' if coming else 'This'} week: {multiple} × its {number(needed)} hours. "
    why += "Unmaintained, it gets no warning and no save." if not multiple else "Twice the hours take 2 off the roll."
    hours, tone = f"of {number(needed)} h", Tone.GOOD if multiple else Tone.POOR
    rows = systems(world, vehicle)
    lacking = sum(system.unreplaced for system in rows)
    worst = max((system.unreplaced for system in rows), default=0)
    kit = f"A repair that needs parts finds one lacking on d10 up to the number missing from that kit (worst: {worst})."
    kit_level = max(0, 1 - worst / 10)
    gauges = [
        Gauge("Maintenance", f"×{multiple}", hours, min(1, multiple), tone, why),
        Gauge("Parts kits", str(lacking or "full"), "missing" * bool(lacking), kit_level, tone_of(kit_level), kit),
    ]
    if card.tanks and card.craft in SPACEGOING:
        level, state = min(1, condition.fuel / card.tanks), "unpurified" if condition.raw_fuel else "clean"
        tone = Tone.POOR if condition.raw_fuel else tone_of(level)
        why = f"{number(condition.fuel)} of {number(card.tanks)} tons, {state}."
        gauges.append(
            Gauge("Fuel", f"{condition.fuel:,.0f}", "tons, raw" if condition.raw_fuel else "tons", level, tone, why)
        )
    return gauges


def _system_status(system: System, part: Component, *, open_wear: bool, by_component: bool) -> tuple[str, Tone]:
    words = [
        "destroyed" if system.destroyed else "",
        ("worn out" if open_wear else "beyond repair") if system.worn_out else "",
        f"{system.majors} major" if system.majors and not system.destroyed else "",
        f"{system.minors} minor" if system.minors and not system.destroyed else "",
        f"{count(system.taken, 'part')} taken" if system.taken else "",
        "waits for a part" if system.short else "",
        count(system.jury_rigs, "jury-rig") if system.jury_rigs and not system.destroyed else "",
        count(system.substandard, "substandard part") if system.substandard else "",
        f"kit lacks {system.unreplaced}" if system.unreplaced else "",
    ]
    status = ", ".join(filter(None, words))
    tone = Tone.FAIR if status else Tone.GOOD
    if system.out:
        status, tone = f"out: {status}", Tone.DOWN if part.vital else Tone.POOR
    tally = f", {count(system.breakdowns, 'breakdown')}" if system.breakdowns and not system.worn_out else ""
    wear = f" · wear {system.wear}{tally}" if open_wear and by_component else ""
    return (status or "sound") + wear, tone


def _system_line(world: World, vehicle: Vehicle, part: Component, *, open_wear: bool) -> SystemLine:
    condition, system = condition_of(world, vehicle), system_of(world, vehicle, part.code, keep=False)
    status, tone = _system_status(system, part, open_wear=open_wear, by_component=condition.by_component)
    ticked = hits_in_minors(system, part) // (MINORS_A_MAJOR if part.in_majors else 1)
    house = " (a house value: its card does not rate it)" if part.house else ""
    why = [
        f"Takes {count(part.capacity, 'major hit' if part.in_majors else 'minor hit')}{house}.",
        f"New it costs {money(system_prices(world, vehicle)[part.code])}, and a part "
        f"{money(parts.part_price(world, vehicle, part.code))}.",
        f"{sentence(_wear_sum(condition, system))}." if open_wear else "",
        "A jury-rig needs a permanent repair in a yard." if system.jury_rigs else "",
    ]
    rating = part.rating + "*" * part.house
    return SystemLine(part.code, part.name, rating, part.capacity, ticked, status, tone, " ".join(filter(None, why)))


def _upkeep(world: World, vehicle: Vehicle, condition: WearCondition, *, open_wear: bool) -> Section:
    use = f"{number(vehicle.hours_a_day)} h a day, {count(vehicle.days_a_week, 'day')} a week"
    hours = f"{number(condition.planned_hours)} h planned, {number(needed_hours(world, vehicle))} h needed"
    crewed = "It needs its full operating crew, however much maintenance it has."
    due = "It is done on the first day of each week."
    facts = [
        Fact("Use", use, crewed),
        Fact("Maintenance", hours, f"Saves use {condition.skill}."),
        Fact("Next maintenance", world.campaign.date(world.campaign.week_ends), due),
    ]
    if vehicle.mothballed:
        facts = [Fact("Use", "none while it is mothballed", f"It needs no maintenance. Its plan is kept: {use}.")]
    if open_wear:
        divisor = "each system's wear" if condition.by_component else f"wear {condition.wear}"
        why = f"{money(world.card(vehicle).price or 0)} ÷ {divisor}"
        facts.insert(0, Fact("Worth", money(true_value(world, vehicle)), why))
        if rebuilds := max(each.rebuilds for each in holders(world, vehicle)):
            facts.append(Fact("Rebuilt", count(rebuilds, "time"), f"The next can reach wear {rebuilds + 1} at best."))
    return Section("Upkeep", facts)


def _starship(world: World, vehicle: Vehicle, condition: WearCondition, *, referee: bool) -> Section:
    card, now = world.card(vehicle), world.campaign.now
    late, missing = starship.weeks_overdue(condition, now), starship.missing_engineers(world, vehicle)
    due = world.campaign.date(condition.overhaul_due) + f", {count(late, 'week')} late" * bool(late)
    aboard = f"{number(condition.fuel)} of {number(card.tanks)} tons, " if card.tanks else ""
    burns = tanks.jump_fuel(card, 1)
    engineers = f"{card.engineers or 0:,} needed" + f", {missing:,} missing" * bool(missing)
    unstated = "Its card does not say. Enter it under Edit to have it counted."
    facts = [
        Fact("Overhaul due", due, "A late one risks misjump and drive failure.", _alarm(late)),
        Fact(
            "Fuel",
            aboard + ("unpurified" if condition.raw_fuel else "clean"),
            "Unpurified fuel risks misjump and drive failure.",
            _alarm(condition.raw_fuel),
        ),
        Fact("Fuel a parsec", count(burns, "ton"), "Its jump fuel ÷ its jump rating.")
        if burns
        else Fact("Fuel a parsec", "not counted", f"It takes a jump rating and the fuel for a full jump. {unstated}"),
        Fact("Purifier", "yes" if "FPP" in components(world, vehicle) else "none", "It makes unrefined fuel safe."),
        Fact("Engineers", "not counted", unstated)
        if card.engineers is None
        else Fact("Engineers", engineers, "Each one missing risks drive failure.", _alarm(missing)),
    ]
    modifiers = starship.drive_modifiers(world, vehicle, now)
    if risk := starship.trouble_chance(world, modifiers):
        words = f"{percent(risk)} a week ({starship.explain(modifiers)})"
        facts.append(Fact("Drive failure", words, starship.trouble_rule(world), Tone.POOR))
    if referee and condition.astray:
        facts.append(Fact("Misjumping to", condition.astray, "Your secret, until it comes out.", Tone.POOR))
    return Section("Starship", facts)


def _alarm(wrong: object) -> Tone:
    return Tone.POOR if wrong else Tone.PLAIN


def report(world: World, vehicle: Vehicle, *, referee: bool) -> Report:
    condition, open_wear = condition_of(world, vehicle), referee or not vehicle.masked
    found = Report(glance=glance(world, vehicle, open_wear=open_wear))
    if vehicle.fate is Fate.WRECK:
        found.alert = "A wreck" + (", with nothing left to take." if referee and condition.stripped else ".")
    elif why := stoppage(world, vehicle, condition):
        found.alert = f"It cannot run: {why}."
    found.gauges = _wear_gauges(world, vehicle, condition) if open_wear else []
    kept = vehicle.fate is not Fate.WRECK
    found.gauges += _upkeep_gauges(world, vehicle, condition) if kept else []
    for part in components(world, vehicle).values():
        found.systems.append(_system_line(world, vehicle, part, open_wear=open_wear))
        if open_wear and condition.by_component:
            system = system_of(world, vehicle, part.code)
            why = sentence(_wear_sum(condition, system))
            found.gauges.append(_wear_gauge(part.name, system.wear, working_wear(condition, system), why))
    if kept:
        found.sections.append(_upkeep(world, vehicle, condition, open_wear=open_wear))
    if kept and world.card(vehicle).jumps:
        found.sections.append(_starship(world, vehicle, condition, referee=referee))
    return found


OUTLOOK_COLUMNS = (("Gets", 12), ("Risk", 5), ("Expect", 5), ("With ×1 more", 10))


def outlook(world: World, vehicle: Vehicle) -> Outlook:
    multiple, needed = planned_multiple(world, vehicle), needed_hours(world, vehicle)
    odds, better = odds_at(world, vehicle, multiple), odds_at(world, vehicle, multiple + 1)
    condition, grant = condition_of(world, vehicle), next_week(world, vehicle.group).grants.get(vehicle.id)
    short = grant is not None and grant.hours < condition.planned_hours
    gets = f"×{multiple} of {number(needed)} h"
    tone = Tone.POOR if short or not multiple else Tone.PLAIN
    more = f"{number((multiple + 1) * needed)} hours would make it {better.expected:.2f} breakdowns."
    facts = [
        Fact(
            "Gets", gets, "Only whole multiples count." + " The crew's hours do not stretch to its plan." * short, tone
        ),
        Fact(
            "Risk",
            percent(odds.breakdown),
            f"Of at least one breakdown. A warning or worse: {percent(odds.potential)}.",
        ),
        Fact("Expect", f"{odds.expected:.2f}", "Breakdowns, if repairs took no time and wear did not change."),
        Fact("With ×1 more", f"{percent(better.breakdown)}, {better.expected:.2f}", more),
    ]
    figures = {"breakdown_chance": odds.breakdown, "potential_chance": odds.potential, "expected": odds.expected}
    return Outlook(facts, figures)


def plan_note(world: World, group: Group) -> Fact | None:
    served, allotment = in_order(world, group.id), next_week(world, group.id)
    if not served:
        return None
    planned, available = sum(condition.planned_hours for _, condition in served), allotment.available / 60
    hours = f"{number(planned)} h planned of the crew's {number(available)} h"
    if short := [vehicle for vehicle, each in served if allotment.grants[vehicle.id].hours < each.planned_hours]:
        names = short[0].name + (f" and {count(len(short) - 1, 'other')} go" if short[1:] else " goes")
        return Fact("Shortfall", f"{hours}. {names} short.", "Vehicles are served in full, by priority.", Tone.POOR)
    spare = available - sum(allotment.minutes.values()) / 60
    return Fact("Next week", f"{hours}, leaving {number(spare)} h for repairs.")
