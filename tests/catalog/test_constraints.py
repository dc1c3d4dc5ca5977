"""Each constraint is built into a factory that breaches it, and into one for each way to end the breach."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from adflint.api.examples import Example, File, activity, dataset, fabric, pipeline, reference, wrapped
from adflint.catalog.activities import ACTIVITIES
from adflint.catalog.connectors import CONNECTORS
from adflint.catalog.constraints import CONSTRAINTS
from adflint.catalog.constraints.form import FLOW_ENDS, FLOW_SOURCE, Flaw, Product
from adflint.catalog.triggers import TRIGGERS
from adflint.engine.plugins import installed_rules
from adflint.testing import findings_of

RULES = {rule.flaw: rule for rule in installed_rules() if hasattr(rule, "flaw")}
DATASETS = {it.dataset for it in CONNECTORS}
each_constraint = pytest.mark.parametrize(
    "constraint", CONSTRAINTS, ids=lambda it: f"{next(iter(it.types))}:{list(it.breach)[-1]}"
)


def put(holder, path, value):
    steps = path.removeprefix("/").split("|")[0].split(".")
    for step in steps[:-1] if path == "type" or path[0] == "/" else ("typeProperties", *steps[:-1]):
        holder = holder.setdefault(step, {})
    if value is not None:
        holder[steps[-1]] = value


def files_with(type, values, in_fabric=False):
    """Return a factory in which something of a type has values at paths."""
    subject = {"type": type}
    reached = {}
    for path, value in values.items():
        holder = subject
        *hops, last = path.split(">")
        for count, hop in enumerate(hops, 1):
            name = re.sub(r"\W", "_", "_".join(hops[:count]))
            kind = "Dataset" if hop in ("input", "output", "dataset") else "LinkedService"
            if in_fabric and kind == "Dataset":
                end = holder.setdefault("typeProperties", {}).setdefault("source" if hop == "input" else "sink", {})
                holder = end.setdefault("datasetSettings", {})
                continue
            if hop not in ("input", "output"):
                put(holder, "/linkedServiceName" if hop == "service" else hop, reference(kind, name))
            else:
                holder[f"{hop}s"] = [reference(kind, name)]
            holder = reached.setdefault(f"{kind[0].lower()}{kind[1:]}/{name}.json", {})
        put(holder, last, type if path == "type" and value else value)
    others = [
        File(path, {"name": Path(path).stem, "properties": {"type": "Any", **it}}) for path, it in reached.items()
    ]
    if type in FLOW_ENDS:
        ends = {"sources" if type == FLOW_SOURCE else "sinks": [{"name": "end", **subject["typeProperties"]}]}
        folder, subject = "dataflow", {"type": "MappingDataFlow", "typeProperties": ends}
    elif type in ACTIVITIES or type == "Activity":
        main = pipeline({"name": "Work", **subject})
        return fabric(main) if in_fabric else [main, *others]
    elif in_fabric:
        return fabric(pipeline({"name": "Work", "type": "Lookup", "typeProperties": {"datasetSettings": subject}}))
    else:
        folder = "trigger" if type in TRIGGERS else "dataset" if type in DATASETS else "linkedService"
    return [File(f"{folder}/Subject.json", {"name": "Subject", "properties": subject}), pipeline(), *others]


def findings(constraint, changes=None, in_fabric=None):
    values = {path: condition.example for path, condition in constraint.breach.items()} | (changes or {})
    in_fabric = constraint.product is Product.FABRIC if in_fabric is None else in_fabric
    files = files_with(next(iter(constraint.types)), values, in_fabric)
    wording = re.escape(constraint.message).replace(r"\{value\}", ".+")
    return [it for it, _ in findings_of(RULES[constraint.flaw], Example(*files)) if re.search(wording, it.message)]


@each_constraint
def test_a_breach_is_reported_once(constraint):
    (finding,) = findings(constraint)
    assert finding.severity == ("advice" if constraint.doubt else "warning")
    assert len(finding.message) <= 140
    assert finding.help.startswith(constraint.help)


@each_constraint
def test_ending_any_one_condition_is_a_cure(constraint):
    for path, condition in constraint.breach.items():
        if path != "type":
            assert not findings(constraint, {path: condition.counterexample}), path


@each_constraint
def test_a_value_that_deployment_fills_in_meets_no_condition(constraint):
    for path, condition in constraint.breach.items():
        if condition.accepts:
            assert not findings(constraint, {path: "#{filled}#"}), path


@each_constraint
def test_it_holds_only_in_its_products(constraint):
    assert bool(findings(constraint, in_fabric=True)) == (constraint.product is not Product.DATA_FACTORY)
    assert bool(findings(constraint, in_fabric=False)) == (constraint.product is not Product.FABRIC)


@cache
def keys_in_schemas():
    keys = set()
    for file in (Path(__file__).parents[2] / "schemas").glob("*.json"):
        json.loads(file.read_text(encoding="utf-8"), object_hook=lambda it: keys.update(it) or it)
    return keys


@each_constraint
def test_its_keys_are_spelt_as_in_the_schemas(constraint):
    own_words = {"", "input", "output", "service", "Accept", "mappings", "columnMappings", "schemaMapping"}
    keys = {key for path in constraint.breach for key in re.split(r"[.>|/]", path)}
    assert constraint.product is Product.FABRIC or keys - own_words <= keys_in_schemas()


def test_a_fabric_copy_may_call_its_sink_destination():
    text = {"type": "DelimitedText", "typeProperties": {"encodingName": "ANSI"}}
    copy = {
        "name": "Work",
        "type": "Copy",
        "typeProperties": {"destination": {"type": "DelimitedTextSink", "datasetSettings": text}},
    }
    example = Example(*fabric(pipeline(copy)))
    assert [marked for _, marked in findings_of(RULES[Flaw.UNSUPPORTED], example)] == ['"ANSI"']
    assert not [it for it, _ in findings_of(RULES[Flaw.INCOMPLETE], example) if "destination store" in it.message]


def test_a_dataset_that_breaches_by_itself_is_not_reported_again_where_it_is_used():
    text = dataset("Text", "DelimitedText", parameters={"file": "string"}, encodingName="ANSI")
    lookup = activity("Read", "Lookup", dataset=reference("Dataset", "Text", file="a.csv"))
    ((finding, _),) = findings_of(RULES[Flaw.UNSUPPORTED], Example(pipeline(lookup), text))
    assert finding.location.path.endswith("Text.json")


@pytest.mark.parametrize(("sheet", "count"), [(None, 1), ("", 1), ([], 1), ({}, 1), (wrapped(None), 1), (0, 0)])
def test_a_blank_setting_is_not_set(sheet, count):
    example = Example(pipeline(), dataset("Plan", "Excel", sheetIndex=sheet))
    assert len(findings_of(RULES[Flaw.INCOMPLETE], example)) == count
