"""Which of a family's steps one problem takes, and which parts they ask."""

from collections.abc import Mapping
from typing import Any

from drill.core.family import Family, Step
from drill.core.kinds import Choice
from drill.core.part import Part
from drill.core.values import shape
from drill.errors import DrillError


def planned(family: Family, form: str, printed: Mapping[str, Any]) -> list[Step]:
    """The steps that these givens allow, once they have passed the family's rules."""
    start = {"form": form, **printed}
    known = {name for name, value in printed.items() if value is not None}
    known |= {"form"} - {*printed, *(step.name for step in family.steps)}
    for rule in family.rules:
        if rule.needs <= known:
            rule(start)
    steps = []
    for step in family.steps:
        if step.forms and form not in step.forms:
            continue
        wanted = step.name not in known and (step.when is None or step.when(start))
        if wanted and step.formula.needs <= known:
            steps.append(step)
            known.add(step.name)
    return steps


def parts_of(family: Family, step: Step, values: Mapping[str, Any], places: int) -> list[Part]:
    if step.kind is None:
        return []
    options = step.kind.options if isinstance(step.kind, Choice) else ()
    options = tuple(values[options]) if isinstance(options, str) else options
    places = 0 if step.kind.exact else places
    value = values[step.name]
    if not options and isinstance(value, str | list | dict):
        raise DrillError(
            f"The part {step.name} of {family.id} is a {type(value).__name__}. "
            "Return a number, or declare the part with a Choice."
        )
    asked = enumerate(value) if step.each else [(None, value)]
    return [
        Part(
            id=step.name if i is None else f"{step.each}_{i + 1}",
            label=step.label.replace("{i}", str((i or 0) + 1)),
            kind=step.kind,
            places=places,
            shape=shape(item),
            step=step.name,
            section=step.each or step.name,
            index=i,
            options=options,
            scale=step.scale,
        )
        for i, item in asked
    ]
