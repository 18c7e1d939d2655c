"""Reliability's pages of house rules."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from fleetdesk.rules.fields import about
from fleetdesk.rules.table import Settings


class Difficulty(StrEnum):
    SIMPLE = "Simple"
    ROUTINE = "Routine"
    DIFFICULT = "Difficult"
    FORMIDABLE = "Formidable"


class ReliabilityOptions(Settings, kw_only=True):
    TITLE: ClassVar[str] = "Reliability"

    by_load: Annotated[
        bool, about("Wear is proportional to load", hint="It changes nothing until a load is below 100%.")
    ] = True
    idle: Annotated[int, about("The least load, except for cells", 0, 100, unit="%")] = 10
    fractional: Annotated[
        bool, about("Fractional Wear and Tear Points", hint="Part points from different plants or drives add up.")
    ] = False
    proportional_cost: Annotated[
        bool, about("Proportional overhaul cost", hint="Parts cost (points lost ÷ all its points)% of the base price.")
    ] = False
    workshop: Annotated[int, about("A machine shop's DM", 0, 8)] = 1


Rate = Annotated[int, Meta(ge=0, le=10**5, extra={"unit": "Cr an engineer-hour"})]
Schedule = Annotated[int, Meta(ge=1, le=24, extra={"unit": "hours a day"})]
Staffing = Annotated[int, Meta(ge=1, le=10**4, extra={"unit": "tons"})]


class ReliabilityPorts(Settings, kw_only=True):
    TITLE: ClassVar[str] = "Reliability: ports"

    a_rate: Annotated[Rate, about("Class A charges")] = 100
    a_schedule: Annotated[Schedule, about("Class A works")] = 24
    a_staffing: Annotated[Staffing, about("Class A has an engineer for")] = 20
    b_rate: Annotated[Rate, about("Class B charges (house)")] = 100
    b_schedule: Annotated[Schedule, about("Class B works (house)")] = 16
    b_staffing: Annotated[Staffing, about("Class B has an engineer for")] = 25
    c_rate: Annotated[Rate, about("Class C charges (house)")] = 120
    c_schedule: Annotated[Schedule, about("Class C works (house)")] = 12
    c_staffing: Annotated[Staffing, about("Class C has an engineer for (house)")] = 50
    d_rate: Annotated[Rate, about("Class D charges (house)")] = 150
    d_schedule: Annotated[Schedule, about("Class D works (house)")] = 8
    d_staffing: Annotated[Staffing, about("Class D has an engineer for (house)")] = 100


Dice = Annotated[int, Meta(ge=1, le=20, extra={"unit": "D6"})]
Pip = Annotated[int, Meta(ge=1, le=1000, extra={"unit": "person-hours"})]
Parts = Annotated[int, Meta(ge=0, le=1000, extra={"unit": "thousandths of the base price"})]


class ReliabilityRepairs(Settings, kw_only=True):
    TITLE: ClassVar[str] = "Reliability: house repairs"

    shutdown_task: Annotated[Difficulty, about("Shutdown: task")] = Difficulty.SIMPLE
    shutdown_dice: Annotated[Dice, about("Shutdown: time")] = 1
    shutdown_pip: Annotated[Pip, about("Shutdown: each pip")] = 1
    shutdown_parts: Annotated[Parts, about("Shutdown: parts")] = 0
    tuning_task: Annotated[Difficulty, about("Waste or lost output: task")] = Difficulty.ROUTINE
    tuning_dice: Annotated[Dice, about("Waste or lost output: time")] = 1
    tuning_pip: Annotated[Pip, about("Waste or lost output: each pip")] = 1
    tuning_parts: Annotated[Parts, about("Waste or lost output: parts")] = 0
    minor_task: Annotated[Difficulty, about("Minor damage: task")] = Difficulty.ROUTINE
    minor_dice: Annotated[Dice, about("Minor damage: time")] = 2
    minor_pip: Annotated[Pip, about("Minor damage: each pip")] = 1
    minor_parts: Annotated[Parts, about("Minor damage: parts")] = 1
    moderate_task: Annotated[Difficulty, about("Moderate damage: task")] = Difficulty.DIFFICULT
    moderate_dice: Annotated[Dice, about("Moderate damage: time")] = 3
    moderate_pip: Annotated[Pip, about("Moderate damage: each pip")] = 1
    moderate_parts: Annotated[Parts, about("Moderate damage: parts")] = 5
    severe_task: Annotated[Difficulty, about("Severe damage: task")] = Difficulty.DIFFICULT
    severe_dice: Annotated[Dice, about("Severe damage: time")] = 3
    severe_pip: Annotated[Pip, about("Severe damage: each pip")] = 4
    severe_parts: Annotated[Parts, about("Severe damage: parts")] = 20
    total_task: Annotated[Difficulty, about("Total failure: task")] = Difficulty.FORMIDABLE
    total_dice: Annotated[Dice, about("Total failure: time")] = 3
    total_pip: Annotated[Pip, about("Total failure: each pip")] = 10
    total_parts: Annotated[Parts, about("Total failure: parts")] = 100
