"""Rules that a team writes as `[[rules]]` tables: a demand on one property of one kind of thing."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

from adflint import UsageError
from adflint.analysis.schema.timespans import seconds_in
from adflint.api import Activity, Findings, Location, Node, Resource, Rule, Severity
from adflint.engine.configuration import TomlTable
from adflint.engine.configuration.house_names import is_among, misspelt_property, misspelt_type
from adflint.model import Declaration
from adflint.model.resources import FactorySettings

_Thing = Resource | Activity | Declaration
_WORDING = {
    "required": "must be set",
    "forbidden": "must not be {}",
    "allowed": "must be {}",
    "pattern": "must match {}",
    "contains": "must have an entry that matches {}",
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
}


def house_rule(table: TomlTable, where: str) -> type[Rule]:
    if fault := _misspelling_in(table):
        raise UsageError(f"{where}: in rule '{table['name']}', {fault}")
    demands = [_demand(table, key) for key in _WORDING if table.get(key, False) is not False]
    kinds = " or ".join(_listed(table["for"])).replace("-", " ")
    summary = f"The '{table.get('property', 'name')}' of each {kinds} {' and '.join(demands)}."
    members = {
        "__doc__": f"{summary}\n\nThis rule is defined in the configuration. {table.get('help', '')}",
        "name": table["name"],
        "severity": Severity(table.get("severity", "warning")),
        "table": table,
    }
    return type(table["name"], (HouseRule,), members)


def _misspelling_in(table: TomlTable) -> str | None:
    """Say which type or property the rule misspells, if any."""
    kinds, path = _listed(table["for"]), table.get("property", "name")
    types = list(table.get("types", ()))
    if path.removeprefix("properties.").lower() == "type":
        types += [it for key in ("allowed", "forbidden") for it in _listed(table.get(key)) if isinstance(it, str)]
    for written in types:
        if meant := misspelt_type(kinds, written):
            return f"there is no type '{written}'. Did you mean '{meant}'?"
    if meant := misspelt_property(kinds, table.get("types", ["*"]), path):
        return f"there is no property '{path}'. Did you mean '{meant}'?"
    return None


class HouseRule(Rule):
    family = "house"
    table: ClassVar[TomlTable]

    def check_resource(self, resource: Resource) -> Findings:
        table, path = self.table, self.table.get("property", "name")
        for kind, thing in _things_in(resource):
            if kind not in _listed(table["for"]) or not is_among(thing.type, table.get("types", ["*"])):
                continue
            named = f"{kind.replace('-', ' ')} '{{name}}'"
            for demand, location in self._breaches(thing, path):
                usual = f"The '{path}' of {named} {_demand(table, demand)}."
                if path == "name" and table[demand] is True:
                    usual = f"The type of {named} is not allowed."
                message = table.get("message", usual).replace("{name}", thing.name)
                subject = thing.name if isinstance(thing, Declaration) else ""
                yield self.finding(location, message, help=table.get("help"), subject=subject)

    def _breaches(self, thing: _Thing, path: str) -> Iterator[tuple[str, Location]]:
        if path == "name":  # Which may be a key, or the name of a file.
            if self.table.get("forbidden") is True:
                yield "forbidden", thing.location
            elif not thing.node.resource.conventions.is_unknown(thing.name) and (demand := self._unmet_by(thing.name)):
                yield demand, thing.location
            return
        if isinstance(thing, Resource):
            found = thing.properties.select(path.removeprefix("properties."))
        else:
            found = thing.node.select(path)
        nodes = [node for node in found if not _is_blank(node.content.value)]
        entries = [entry for node in nodes for entry in (node if isinstance(node.value, list) else [node])]
        texts = list(map(_constant, entries))
        if self.table.get("required") and not nodes:
            yield "required", thing.location
        elif self.table.get("forbidden") is True:
            yield from (("forbidden", node.location) for node in nodes)
        elif "contains" in self.table and not any(it is None or re.search(self.table["contains"], it) for it in texts):
            yield "contains", thing.location
        else:
            for entry, text in zip(entries, texts, strict=True):
                if text is not None and (demand := self._unmet_by(text)):
                    yield demand, entry.content.location

    def _unmet_by(self, text: str) -> str | None:
        table = self.table
        amount, least, most = (_amount(str(it)) for it in (text, table.get("minimum"), table.get("maximum")))
        unmet = {
            "forbidden": isinstance(table.get("forbidden"), list) and is_among(text, table["forbidden"]),
            "allowed": "allowed" in table and not is_among(text, table["allowed"]),
            "pattern": "pattern" in table and not re.search(table["pattern"], text),
            "minimum": amount is not None and least is not None and amount < least,
            "maximum": amount is not None and most is not None and amount > most,
        }
        return next((demand for demand, is_unmet in unmet.items() if is_unmet), None)


def _things_in(resource: Resource) -> Iterator[tuple[str, _Thing]]:
    yield resource.kind.lower().replace(" ", "-"), resource
    yield from (("parameter", parameter) for parameter in resource.parameters)
    if isinstance(resource, FactorySettings):
        yield from (("global-parameter", parameter) for parameter in resource.global_parameters)
    if pipeline := resource.as_pipeline:
        yield from (("variable", variable) for variable in pipeline.variables)
        yield from (("activity", activity) for activity in pipeline.activities if not activity.is_inactive)


def _is_blank(value: object) -> bool:
    return value in (None, [], {}) or (isinstance(value, str) and not value.strip())


def _constant(node: Node) -> str | None:
    """Return a value as text, unless it is an object or only a run or a deployment knows it."""
    value = node.content.value
    return str(value).lower() if isinstance(value, int | float) else node.text


def _amount(text: str) -> float | None:
    """Return a number, or the seconds of a time span such as `0.12:00:00`."""
    if (seconds := seconds_in(text, is_strict=False)) is not None:
        return seconds
    try:
        return float(text)
    except ValueError:
        return None


def _demand(table: TomlTable, key: str) -> str:
    return _WORDING[key].format("set" if table[key] is True else " or ".join(map(str, _listed(table[key]))))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
