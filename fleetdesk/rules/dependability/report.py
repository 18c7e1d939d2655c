"""A vehicle under Dependability, described."""

from fleetdesk.rules.dependability.chips import chip_facts
from fleetdesk.rules.dependability.classes import STARTING_DEPENDABILITY, Pattern, Stat, signed
from fleetdesk.rules.dependability.records import CREW_FIELDS, CURRENCY, MODIFIERS, Combatant, Mishap
from fleetdesk.rules.dependability.state import Standing, explain, pass_chance, passes, total
from fleetdesk.rules.dependability.throws import CHECK
from fleetdesk.rules.dependability.upkeep import arrears_cost
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.report import Fact, Gauge, Glance, Report, Section, SystemLine, Tone, tone_of
from fleetdesk.rules.words import count, listed, money, percent, sentence


def _status(standing: Standing) -> tuple[str, Tone]:
    if standing.dead:
        return "shut down" if standing.hit_points else "disabled", Tone.DOWN
    if standing.failures:
        return "failing", Tone.POOR
    if standing.engaged:
        return "in an encounter", Tone.POOR if standing.past_half else Tone.FAIR
    if standing.condition.damage:
        return "damaged", Tone.POOR if standing.past_half else Tone.FAIR
    return ("in arrears", Tone.FAIR) if standing.skipped_days else ("running", Tone.GOOD)


def glance(standing: Standing, *, open_to_view: bool = True) -> Glance:
    left, full = standing.hit_points, standing.build.hit_points
    rating = f"{signed(standing.dependability)} · " * open_to_view
    return Glance(left / full, f"{rating}{left}/{full} hp", *_status(standing))


def dependability_gauge(rating: int, why: str) -> Gauge:
    chance = pass_chance(rating)
    tone = tone_of(chance / pass_chance(STARTING_DEPENDABILITY))
    return Gauge("Dependability", signed(rating), f"pass {percent(chance)}", chance, tone, why, CHECK.sides)


def gauges(standing: Standing, *, open_to_view: bool = True) -> list[Gauge]:
    build, left, extra = standing.build, standing.hit_points, standing.combatant.extra_hit_points
    level, full = left / build.hit_points, build.hit_points
    why = f"{' + '.join(map(str, build.hit_dice))} = {full}. A check comes at {standing.check_at} damage."
    tone = Tone.DOWN if not left else Tone.POOR if standing.past_half else tone_of(level)
    found = [dependability_gauge(standing.dependability, f"{explain(standing.dependability_terms)}. {CHECK.rule}")]
    found = found * open_to_view
    found.append(Gauge("Hit points", f"{left}{f'+{extra}' * bool(extra)}", f"of {full}", level, tone, why))
    if standing.shields:
        points, up = sum(standing.shields.values()), standing.shields_up
        level = min(1, points / max(1, build.shields)) * up
        zones = sentence(listed(f"{zone} {held}" for zone, held in standing.shields.items()))
        why = f"{zones}. House: they return when an encounter ends."
        reading, caption = (str(points), f"of {build.shields}") if up else ("down", f"{points} held")
        found.append(Gauge("Shields", reading, caption, level, tone_of(level), why))
    return found


def _systems(standing: Standing) -> list[SystemLine]:
    build, damage, pattern = standing.build, standing.condition.damage, standing.build.pattern

    def line(name: str, boxes: int, ticked: int, status: str, trouble: bool, why: str = "") -> SystemLine:
        tone = Tone.DOWN if standing.dead else Tone.POOR if trouble else Tone.GOOD
        return SystemLine(name.lower(), name, str(boxes or ""), boxes, ticked, status, tone, why)

    bill = f"{money(standing.repair_bill)} to repair" if damage else "none"
    lines = [line("Hit points lost", build.hit_points, damage, bill, damage > 0, "Each box is a hit point.")]
    for (zone, held), usual in zip(standing.shields.items(), build.split, strict=True):
        status = count(held, "point") if standing.shields_up else "down"
        trouble = held < usual or not standing.shields_up
        why = f"Usually {usual}. A shot meets the shields of the zone that it strikes, then the hull."
        lines.append(line(f"Shields {zone}", held, 0, status, trouble, why))
    if pattern.cannons:
        jammed = standing.suffers(Mishap.CANNON)
        status = standing.cannot_fire or f"{pattern.cannon} each, {signed(total(standing.attack_terms))} to hit"
        trouble = bool(standing.cannot_fire or jammed or standing.suffers(Mishap.ATTACKS))
        lines.append(line("Cannon", pattern.cannons, jammed, status, trouble, explain(standing.attack_terms)))
    return lines


def _upgrades(pattern: Pattern) -> Fact:
    return Fact("Upgrades", f"{money(pattern.upgrade)} a point", "House: of dependability, which may be traded.")


def class_facts(pattern: Pattern) -> list[Fact]:
    cannon = f"{pattern.cannons} of {pattern.cannon}" if pattern.cannons else "none"
    return [Fact("Cannon", cannon), Fact("Upkeep", f"{pattern.upkeep} credits a day"), _upgrades(pattern)]


def fighting_facts(standing: Standing) -> list[Fact]:
    build = standing.build
    return [
        Fact("Defence", str(standing.defence), explain(standing.defence_terms)),
        Fact("Hull", str(standing.hull), f"Taken off every hit, and never worn down. As built, {build.hull}."),
        Fact("Control", signed(total(standing.control_terms)), explain(standing.control_terms)),
        Fact("Speed", str(standing.speed), f"As built, {build.speed}."),
    ]


def encounter_words(standing: Standing) -> str:
    """What holds for it in the encounter, the most pressing first."""
    combatant, titles = standing.combatant, fields_of(Combatant)
    words = [
        standing.dead,
        "got away" * combatant.away,
        *(standing.mishap_words(failure.mishap) for failure in standing.failures),
        f"{count(combatant.boons, 'natural 20')} to place" * bool(combatant.boons),
        f"away in {count(combatant.escape, 'round')}" * bool(combatant.escape),
        "guns offline" * combatant.guns_offline,
        f"{count(combatant.waived, 'check')} waived" * bool(combatant.waived),
        *(f"{signed(by)} {titles[key].title.lower()}" for key in MODIFIERS if (by := getattr(combatant, key))),
    ]
    return "; ".join(filter(None, words)) or ("passed its check" if combatant.passed else "all is well")


def _upkeep_facts(standing: Standing) -> list[Fact]:
    condition, pattern, days = standing.condition, standing.build.pattern, standing.skipped_days
    routine = "Routine travel needs no check: fuel cells, air and water renew themselves."
    facts = [Fact("Each day", f"{pattern.upkeep} {condition.purse}: {condition.upkeep}", routine)]
    if condition.doubled:
        facts.append(Fact("Today", "paid double, +1", "Until the next day's upkeep.", Tone.GOOD))
    if days:
        owed = money(arrears_cost(standing, days), CURRENCY[condition.purse])
        facts.append(Fact("Arrears", f"{count(days, 'day')}, {owed}", "Each is −1 until it is paid.", Tone.POOR))
    if condition.damage:
        why = f"{condition.damage} × {money(standing.rules.repair_price)}"
        facts.append(Fact("Repair bill", money(standing.repair_bill), why, Tone.POOR))
    return [*facts, _upgrades(pattern), *chip_facts(standing.world, standing.vehicle.group)]


def _check_facts(standing: Standing, *, open_to_view: bool) -> list[Fact]:
    rating, condition = standing.dependability, standing.condition
    least = next(face for face in range(1, CHECK.sides + 1) if passes(face, rating))
    crew = [(fields_of(type(condition))[key], getattr(condition, key)) for key in CREW_FIELDS]
    return [
        *[Fact("Passes on", f"{least} or more", f"On the d20. {CHECK.rule}")] * open_to_view,
        Fact("Damage check", f"at {standing.check_at} damage", "Once, as damage goes over half its hit points."),
        *(Fact(spec.short, signed(bonus), f"{spec.title}. {spec.hint}") for spec, bonus in crew if bonus),
    ]


def report(standing: Standing, *, referee: bool) -> Report:
    build, open_to_view = standing.build, referee or not standing.vehicle.masked
    made = [
        Fact("Class", ", ".join(filter(None, (build.vehicle_class, build.origin)))),
        Fact("Armor class", str(build.armor_class)),
        *fighting_facts(standing),
        Fact("Hit dice", build.shown(Stat.HIT_DICE), " + ".join(map(str, build.hit_dice))),
    ]
    scene = [Fact("Now", encounter_words(standing))] * standing.engaged
    return Report(
        glance=glance(standing, open_to_view=open_to_view),
        alert=f"It is {standing.dead}{' until it is repaired' * (not standing.hit_points)}." * bool(standing.dead),
        gauges=gauges(standing, open_to_view=open_to_view),
        systems=_systems(standing),
        sections=[
            Section("Encounter", scene),
            Section("Statistics", made),
            Section("Upkeep", _upkeep_facts(standing)),
            Section("Checks", _check_facts(standing, open_to_view=open_to_view)),
        ],
    )
