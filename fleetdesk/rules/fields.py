"""What an annotation says about a value. Columns, checks and forms are all made from this one description."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta, Struct

from fleetdesk.rules.refusal import Refusal, refuse


class Field(Struct, frozen=True, kw_only=True):
    name: str
    annotation: Any
    kind: Any
    title: str
    optional: bool = False
    low: float | None = None
    high: float | None = None
    hint: str = ""
    unit: str = ""
    short: str = ""  # Its title as the head of a column.
    blank: str = "not stated"
    refers: str = ""

    @property
    def choices(self) -> list[StrEnum]:
        return list(self.kind) if isinstance(self.kind, type) and issubclass(self.kind, StrEnum) else []

    def problem(self, value: object) -> str | None:
        try:
            msgspec.convert(value, self.annotation)
        except msgspec.ValidationError as error:
            if self.kind is str and isinstance(value, str):
                return f"{self.title} is longer than {self.high:,} letters." if value else f"{self.title} is empty."
            if self.low is not None and self.high is not None:
                return f"{self.title} must be from {self.low:,} to {self.high:,.0f}, not {value}."
            return f"{self.title} cannot be {value}: {error}."
        return None


def about(title: str, low: float | None = None, high: float | None = None, hint: str = "", **extra: str) -> Meta:
    """Annotate a value. `extra`: its `unit`, `short` title, `blank` word for None, or the table it `refers` to."""
    return Meta(title=title, ge=low, le=high, description=hint or None, extra=extra)


def field(name: str, annotation: Any) -> Field:
    found: dict[str, Any] = {"title": name.replace("_", " ").capitalize()}
    kind = annotation
    while (origin := get_origin(kind)) in (Annotated, Union, UnionType):
        if origin is not Annotated:
            found["optional"] = True
            (kind,) = (option for option in get_args(kind) if option is not NoneType)
            continue
        kind, *metas = get_args(kind)
        for meta in metas:
            high = meta.max_length if meta.le is None else meta.le
            said = {"title": meta.title, "low": meta.ge, "high": high, "hint": meta.description, **(meta.extra or {})}
            found |= {key: value for key, value in said.items() if value is not None}
    return Field(name=name, annotation=annotation, kind=kind, **found)


@cache
def fields_of(struct: type[Struct]) -> dict[str, Field]:
    hints = get_type_hints(struct, include_extras=True)
    return {name: field(name, hints[name]) for name in struct.__struct_fields__}


def checked(struct: type[Struct], values: Mapping[str, Any]) -> dict[str, Any]:
    """The values in their fields' own types. Refuses any that are out of range, by name."""
    fields = fields_of(struct)
    if unknown := values.keys() - fields.keys():
        raise Refusal(f"There is no value called {min(unknown)}.")
    values = {name: value.strip() if isinstance(value, str) else value for name, value in values.items()}
    refuse(*(fields[name].problem(value) for name, value in values.items()))
    return {name: msgspec.convert(value, fields[name].annotation) for name, value in values.items()}


def assign(record: Struct, values: Mapping[str, Any]) -> None:
    for name, value in checked(type(record), values).items():
        setattr(record, name, value)
