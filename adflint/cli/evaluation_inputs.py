"""The values that `adflint eval` is given, by its options and by the file of `--in`."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import click

from adflint.analysis.deployed import DeployedValues, library_variable
from adflint.analysis.secrets.written import holds_secret
from adflint.analysis.types.declared import pipeline_type
from adflint.cli.named_values import TEXT_TYPES, json_option, named_values
from adflint.expressions.date_formats import format_moment
from adflint.expressions.errors import EvaluationError, UnknownValue
from adflint.expressions.evaluator import trigger_path
from adflint.expressions.strings import is_expression
from adflint.expressions.timestamps import Moment, parse_timestamp
from adflint.expressions.tree import Access
from adflint.expressions.values import Value, read
from adflint.model import Declaration, Factory, Names, Resource
from adflint.model.conventions import Unknown
from adflint.spelling import choices_for, member_key


class _Lacking(str):
    """Stands for the value of a declared name, and says why there is none."""


@dataclass
class _Group:
    """Values that are read by name, such as the parameters, and the option that gives one."""

    noun: str
    option: str
    names: Sequence[str] | None = None
    """All that exist, where the file of `--in` tells."""
    usual_type: str = "string"
    types: dict[str, str] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)

    def declare(self, declarations: Names[Declaration], deployed: DeployedValues | None) -> None:
        self.names = declarations.names
        for declared in declarations:
            self.take_default(declared, declared.name, deployed)

    def take_default(self, declared: Declaration, name: str, deployed: DeployedValues | None) -> None:
        """Give a name the default of a declaration, as it is in git or as it is deployed."""
        default = declared.default.content
        self.types[name.lower()] = declared.type
        if deployed and deployed.replaces(default) and declared.type != "securestring":
            self.take_deployed(name, deployed.value_of(default), deployed.name)
        elif not default:
            self.values[name] = _Lacking("has no default")
        elif declared.type == "securestring" or holds_secret(declared.default):
            # Masking the result would not do, since an expression can encode or slice what it reads.
            self.values[name] = _Lacking("may be a secret, so it is not read from the file")
        elif default.is_unknown or is_expression(default.string):
            self.values[name] = _Lacking("has no constant default")
        else:
            self.values[name] = _converted(default.value, declared.type)

    def take_deployed(self, name: str, value: Value, environment: str) -> None:
        if self.names is not None and name not in self.names:
            self.names = [*self.names, name]
        if value is None or _holds_unknown(value) or (isinstance(value, str) and is_expression(value)):
            value = _Lacking(f"has no known value in environment {environment!r}: it is a token, a secret or absent")
        self.values[name] = _converted(value, self._type_of(name))

    def assign(self, assignments: Sequence[str]) -> None:
        for name, value in named_values(assignments, self.option, self._type_of).items():
            if hint := self._hint_if_unknown(name):
                raise click.BadParameter(f"{self.noun} {name!r} does not exist. {hint}", param_hint=self.option)
            self.values[member_key(self.values, name) or name] = value

    def get(self, name: str) -> Value:
        value = self.values.get(member_key(self.values, name) or name, _Lacking("was not given"))
        if not isinstance(value, _Lacking):
            return value
        if hint := self._hint_if_unknown(name):
            raise UnknownValue(f"{self.noun} {name!r} does not exist.", hint)
        raise UnknownValue(f"{self.noun} {name!r} {value}.", f"Give it with {self.option} {name}=...")

    def follow(self, accesses: list[Access]) -> tuple[Value, int]:
        """Return the value that the first accessor names, or else all values if none is lacking."""
        if accesses and accesses[0].member is not None:
            return self.get(accesses[0].member), 1
        return {name: self.get(name) for name in self.values or ["NAME"]}, 0

    def _type_of(self, name: str) -> str:
        return self.types.get(name.lower(), self.usual_type)

    def _hint_if_unknown(self, name: str) -> str | None:
        return None if self.names is None or member_key(self.names, name) else choices_for(name, self.names)


class Inputs:
    """The environment of an evaluation, from the options of `adflint eval`. An option wins over the file."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.now = _clock(options["now"])
        self._groups = {
            "parameters": _Group("Parameter", "--parameter"),
            "variables": _Group("Variable", "--variable"),
            "globalparameters": _Group("Global parameter", "--global-parameter"),
            "libraryvariables": _Group("Library variable", "--library-variable"),
            "system": _Group("System variable", "--system", values={"TriggerTime": format_moment(self.now)}),
            "output": _Group("The output of activity", "--activity-output", usual_type="object"),
            "error": _Group("The error of activity", "--activity-error", usual_type="object"),
        }
        if options["file"] or options["env"]:
            self._take_declared(*_subject(options["file"]), options["env"])
        for group in self._groups.values():
            group.assign(options[group.option[2:].replace("-", "_")])
        given = (name for name in ("item", "trigger") if options[name] is not None)
        self._given = {name: json_option(options[name], f"--{name}") for name in given}

    def _take_declared(self, factory: Factory, resource: Resource | None, environment: str | None) -> None:
        groups, deployed = self._groups, DeployedValues(factory, environment) if environment else None
        if factory.global_parameters:  # Where git has none, deployment sets them.
            groups["globalparameters"].declare(factory.global_parameters, None)
        if deployed:
            for name, value in deployed.global_parameters().items():
                groups["globalparameters"].take_deployed(name, value, deployed.name)
        if resource:
            groups["parameters"].declare(resource.parameters, deployed)
        if resource and (pipeline := resource.as_pipeline):
            groups["variables"].declare(pipeline.variables, deployed)
            groups["system"].names = pipeline_type(pipeline).names
            groups["system"].values["Pipeline"] = pipeline.name
            groups["output"].names = groups["error"].names = pipeline.activities.names
            groups["libraryvariables"].names = pipeline.library_variables.names
            for use in pipeline.library_variables if deployed else ():
                if variable := library_variable(pipeline, use):
                    groups["libraryvariables"].take_default(variable, use.name, deployed)

    def look_up(self, function: str, arguments: list[Value], accesses: list[Access]) -> tuple[Value, int]:
        if function == "pipeline":
            return self._pipeline(accesses)
        if function in ("dataset", "linkedservice"):
            return self._groups["parameters"].follow(accesses)
        if function == "variables":
            return self._groups["variables"].get(arguments[0]), 0
        if function == "activity":
            return self._activity(arguments[0], accesses), 0
        name = "item" if function == "item" else "trigger"
        if name not in self._given:
            raise UnknownValue(f"The {name} was not given.", f"Give it with --{name} JSON.")
        value = self._given[name]
        for step in trigger_path(function) if name == "trigger" else ():
            if not isinstance(value, dict) or (value := read(value, step, optional=True)) is None:
                raise UnknownValue(f"The trigger has no {step}.", 'Give --trigger {"outputs": {"body": ...}}.')
        return value, 0

    def _pipeline(self, accesses: list[Access]) -> tuple[Value, int]:
        member = (accesses[0].member or "") if accesses else ""
        if member.lower() in ("parameters", "globalparameters", "libraryvariables"):
            value, steps = self._groups[member.lower()].follow(accesses[1:])
            return value, steps + 1
        system = self._groups["system"]
        if not member:
            raise UnknownValue("pipeline() is read only by a member's name here.", "Write pipeline().parameters.name.")
        # As in a manual run, which no trigger event and no other pipeline started.
        may_be_absent = accesses[0].optional and member.lower().startswith(("triggeredby", "triggerevent"))
        if may_be_absent and member_key(system.values, member) is None:
            return None, 1
        return system.get(member), 1

    def _activity(self, name: str, accesses: list[Access]) -> Value:
        groups = {part: self._groups[part] for part in ("output", "error")}
        wanted = (accesses[0].member or "").lower() if accesses else ""
        given = {part: group.get(name) for part, group in groups.items() if member_key(group.values, name) is not None}
        if not given or wanted in groups:
            groups.get(wanted, groups["output"]).get(name)
        return given | {"status": "Failed" if "error" in given else "Succeeded"}


def _converted(value: Value, type: str) -> Value:
    if not isinstance(value, str) or isinstance(value, _Lacking) or type in TEXT_TYPES:
        return value
    try:
        return json.loads(value.lower() if type == "bool" else value)
    except (ValueError, RecursionError):
        return _Lacking(f"has a default that is no {type}")


def _holds_unknown(value: Value) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return type(value) is Unknown or any(map(_holds_unknown, inner))


def _subject(file: str | None) -> tuple[Factory, Resource | None]:
    """Return the resource in a file with its factory, or else the one factory here that has environments."""
    from adflint.engine.discovery import factories_around

    path = os.path.abspath(file or ".")
    if file:
        resources = [it for factory in factories_around(path) for it in factory.resources if it.path == path]
        if len(resources) == 1:
            return resources[0].factory, resources[0]
        message = f"'{file}' does not hold one readable pipeline, dataset or linked service. Run adflint check on it."
        raise click.BadParameter(message, param_hint="--in")
    found = [it for it in factories_around(path) if it.deployment_files]
    if len(found) == 1:
        return found[0], None
    count = "Several factories" if found else "No factories"
    raise click.BadParameter(f"{count} with deployment files are here. Name a file with --in.", param_hint="--env")


def _clock(now: str | None) -> Moment:
    try:
        return Moment.of(datetime.now(UTC), "Z") if now is None else Moment(parse_timestamp(now).ticks, "Z")
    except EvaluationError as error:
        raise click.BadParameter(f"{error.message} {error.help}", param_hint="--now") from None
