"""Finds the hardcoded values of each activity and resource, and ranks them: the most severe one is reported."""

import re
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from adflint.analysis.calls.invocation import argument_at
from adflint.analysis.hardcoded.fixed_text import NAMING_ROLES, FixedText, Owner, fixed_texts_of, globals_by_value
from adflint.analysis.hardcoded.hazards import environment_in, personal_folder_in
from adflint.analysis.hardcoded.places import date_in, id_in, place_in
from adflint.analysis.hardcoded.roles import GUID, role_by_name, role_by_shape
from adflint.catalog.places import Role
from adflint.deployment.environments import is_replaced
from adflint.findings import Location, Span
from adflint.model import Activity, Dataset, Declaration, Factory, Kind, Resource, once

_CHECKED_KINDS = frozenset({Kind.PIPELINE, Kind.DATASET, Kind.LINKED_SERVICE, Kind.TRIGGER, Kind.DATA_FLOW})
# A shorter value equals a global parameter by chance, unless both are meant for the same thing.
_DISTINCTIVE_LENGTH = 12
_ROLES = list(Role)


class Fault(IntEnum):
    """What is wrong with a fixed value, most severe first."""

    ENVIRONMENT = 1
    PERSONAL_FOLDER = 2
    DATE = 3
    GLOBAL_VALUE = 4
    ID = 5
    REPEATED = 6
    PLACE = 7


class Hardcoded(NamedTuple):
    """A constant that should not be one. `what` is the kind of thing, or the environment's name or the date."""

    fault: Fault
    constant: FixedText
    what: str
    span: Span | None = None

    @property
    def text(self) -> str:
        """The part of the constant that is at fault."""
        return self.constant.text[self.span[0] : self.span[1]] if self.span else self.constant.text

    @property
    def location(self) -> Location:
        return self.constant.at(self.span)


def has_hardcoded(resource: Resource) -> bool:
    return resource.kind in _CHECKED_KINDS and bool(_faults_by_owner(resource))


def hardcoded_in(resource: Resource, fault: Fault) -> list[tuple[Owner, list[Hardcoded]]]:
    """Return the resource, and each active activity in it, with the fixed values to report under `fault`."""
    return [(owner, found) for its_fault, owner, found in _reports(resource) if its_fault is fault]


@once
def _reports(resource: Resource) -> list[tuple[Fault, Owner, list[Hardcoded]]]:
    """Each of the two faults that break something is reported on its own.

    The others make one finding together, under the most severe, and only where nothing breaks.
    """
    reports: list[tuple[Fault, Owner, list[Hardcoded]]] = []
    for owner, found in _faults_by_owner(resource).items():
        if breaking := [it for it in found if it.fault <= Fault.PERSONAL_FOLDER]:
            reports += ((fault, owner, list(its)) for fault, its in groupby(breaking, lambda it: it.fault))
        elif found[0].fault < Fault.REPEATED:
            reports.append((found[0].fault, owner, found))
        elif owner is not resource and (repeated := [it for it in found if len(first_uses_of(it.constant)) > 1]):
            reports.append((Fault.REPEATED, owner, repeated))
        # With the table as a parameter, a fixed schema is no burden.
        elif any(it.fault is Fault.PLACE and it.what is not Role.SCHEMA for it in found):
            reports.append((Fault.PLACE, owner, [it for it in found if it.fault is Fault.PLACE]))
    return reports


def first_uses_of(constant: FixedText) -> list[FixedText]:
    """Return the first use of the same value in each pipeline that has it."""
    return _uses(constant.node.resource.factory).get(constant.text, [])


def global_holding(constant: FixedText) -> Declaration | None:
    """Return the global parameter whose value the constant is, or, for an address, starts with."""
    by_value = globals_by_value(constant.node.resource.factory)
    if not by_value:
        return None
    text = constant.text.rstrip("/")
    if declared := by_value.get(text):
        is_alike = constant.role is not Role.OTHER and role_by_name(declared.name) is constant.role
        is_whole = constant.text.startswith(declared.default.string)  # It may differ by a final slash.
        return declared if is_whole and (is_alike or len(text) >= _DISTINCTIVE_LENGTH) else None
    while "/" in text[:500]:
        text = text[:500].rpartition("/")[0]
        if (declared := by_value.get(text)) and role_by_shape(f"{text}/"):
            return declared
    return None


@once
def _faults_by_owner(resource: Resource) -> dict[Owner, list[Hardcoded]]:
    activities = resource.as_pipeline.active_activities if resource.as_pipeline else ()
    owners: tuple[Owner, ...] = (resource, *activities)
    return {it: found for it in owners if (constants := fixed_texts_of(it)) and (found := _faults_among(constants, it))}


def _faults_among(constants: list[FixedText], owner: Owner) -> list[Hardcoded]:
    takes_advice = isinstance(owner, (Activity, Dataset))
    found = []
    for constant in constants:
        hardcoded = _hazard(constant, owner)
        if hardcoded is None and takes_advice and constant.declaration is None:
            hardcoded = _inflexibility(constant, owner)
        if hardcoded and not constant.is_unknown and not _is_left_to_deployment(hardcoded, owner):
            found.append(hardcoded)
    return sorted(found, key=_precedence) if len(found) > 1 else found


def _is_left_to_deployment(hardcoded: Hardcoded, owner: Owner) -> bool:
    """Deployment gives each environment its own value, but a date and a dataset per file stay a burden."""
    return hardcoded.fault > Fault.DATE and isinstance(owner, Activity) and is_replaced(hardcoded.constant.node)


def _precedence(hardcoded: Hardcoded) -> tuple[Fault, int, list[str], str]:
    """Order values whatever the order of the file, since the first gives a finding its fingerprint."""
    constant = hardcoded.constant
    keys = [step.lower() for step in constant.node.pointer if isinstance(step, str)]
    rank = -1 if hardcoded.what == "workspace" else _ROLES.index(constant.role)
    return hardcoded.fault, rank, keys, constant.text


def _hazard(constant: FixedText, owner: Owner) -> Hardcoded | None:
    if span := personal_folder_in(constant, owner):
        return Hardcoded(Fault.PERSONAL_FOLDER, constant, "folder", span)
    if span := environment_in(constant, owner):
        return Hardcoded(Fault.ENVIRONMENT, constant, constant.text[span[0] : span[1]], span)
    return None


def _inflexibility(constant: FixedText, owner: Owner) -> Hardcoded | None:
    in_activity = isinstance(owner, Activity)
    if span := date_in(constant):
        return Hardcoded(Fault.DATE, constant, constant.text[span[0] : span[1]], span)
    if constant.is_dataset_argument:
        return None
    if in_activity and (declared := global_holding(constant)):
        return Hardcoded(Fault.GLOBAL_VALUE, constant, declared.name)
    if identified := id_in(constant):
        return Hardcoded(Fault.ID, constant, *identified)
    if role := place_in(constant, in_dataset=not in_activity):
        return None if _tells_callers_apart(constant, owner) else Hardcoded(Fault.PLACE, constant, role)
    if in_activity and constant.is_whole and (what := _shared_setting(constant)):
        return Hardcoded(Fault.REPEATED, constant, what)
    return None


def _tells_callers_apart(constant: FixedText, owner: Owner) -> bool:
    """Tell whether this is an argument for a pipeline that another call gives another value, which is the cure."""
    call, name = argument_at(owner, constant.node) or (None, "")
    if call is None or call.kind is not Kind.PIPELINE or (callee := call.target) is None:
        return False
    given = (it.arguments_node[name].value for it in callee.factory.references_to(callee))
    return any(it not in (None, call.arguments_node[name].value) for it in given)


def _shared_setting(constant: FixedText) -> str | None:
    """Name a kind of value that is worth a word only if other pipelines have it too."""
    text = constant.text
    if "@" in text and re.fullmatch(r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+", text):
        return "e-mail address"
    is_named = constant.role in NAMING_ROLES
    if (is_named or ("-" in text and re.fullmatch(GUID, text))) and text.strip("0-"):
        is_argument = any(str(step).lower().endswith("parameters") for step in constant.node.pointer)
        return (constant.role if is_named else "id") if is_argument else None
    return None


@once
def _uses(factory: Factory) -> dict[str, list[FixedText]]:
    uses: dict[str, list[FixedText]] = {}
    for pipeline in factory.pipelines:
        for it in (it for found in _faults_by_owner(pipeline).values() for it in found if it.fault >= Fault.REPEATED):
            earlier = uses.setdefault(it.constant.text, [])
            if not earlier or earlier[-1].node.resource is not pipeline:
                earlier.append(it.constant)
    return uses
