"""Turns sibling Copy activities into one Copy in a ForEach."""

import re
from collections.abc import Iterator, Sequence

from adflint.analysis.clones.mergeable import copy_variation
from adflint.analysis.order.ancestry import followers
from adflint.expressions.printer import accessor_of
from adflint.findings import Edit
from adflint.model import Activity, Pipeline
from adflint.model.patching import patch
from adflint.refactor.parameterize.columns import Generalization, ValueColumn
from adflint.refactor.parameterize.lookups import ListStore
from adflint.refactor.parameterize.names import (
    LONGEST_ACTIVITY,
    Namer,
    absent_from,
    camel_case,
    joined_notes,
    own_part,
    parameters_in_use,
    shared_part,
)
from adflint.refactor.parameterize.proof import FAILS, Trial, open_parameters
from adflint.refactor.parameterize.rewrite import Rewrite, Sort
from adflint.refactor.parameterize.workbench import Workbench, expression, new_activity, with_edits
from adflint.simulation.scenario import Scenario
from adflint.source.document import Json

_DEFAULT_BATCH, _LARGEST_BATCH = 20, 50
_MOST_USER_PROPERTIES = 5
_LABEL = "Item"


def merge_copies(copies: Sequence[Activity], bench: Workbench, namer: Namer, store: ListStore | None) -> Rewrite:
    """`copies` are in the order of their file. With a `store`, a Lookup reads the list from it."""
    pipeline, first = copies[0].pipeline, copies[0]
    names = [copy.name for copy in copies]
    table = Generalization(list(map(copy_variation, copies)), names)
    noun = table.subject or "source"
    label = table.column_of(names) or table.add("name", list(names))
    table.choose_names(namer, [store.key] if store else [])
    columns = sorted(table.columns, key=lambda it: it is not label)

    taken = [it.name for it in pipeline.activities if it not in copies]

    def pick(*candidates: str) -> str:
        taken.append(namer.pick(candidates, absent_from(taken), LONGEST_ACTIVITY))
        return taken[-1]

    subject = own_part(shared_part(names), f"copy data {noun}")
    subject = subject if any(map(str.isalpha, subject)) else ""
    like = f"{noun} like {own_part(first.name, 'copy') or first.name}"
    loop_name = pick(f"For each {subject} {noun}" if subject else f"For each {noun}", f"For each {like}")
    what = loop_name.removeprefix("For each ")
    copy_name = pick(f"Copy {what}")

    def code_for(column: ValueColumn) -> str:
        code = f"item(){accessor_of(column.name)}"
        return store.decoding(code, column.values[0]) if store else code

    general = with_edits(pipeline, table.edits(code_for)).activity_at(first.node.pointer)
    assert general is not None
    body = _body(general, copies, copy_name, code_for(label))
    rows = [{it.name: it.values[row] for it in columns} for row in range(len(copies))]
    after: Json = first.node["dependsOn"].value or []
    readers: list[Json] = []
    edits: list[Edit] = []
    if store:
        readers, items = store.add(pipeline.name, loop_name, rows, after, lambda pattern: pick(pattern.format(what)))
        source, after = f"the rows of {store.dataset.name}", readers[-1]["name"]
    else:
        source = namer.pick([camel_case(_plural(what))], absent_from(parameters_in_use([pipeline])), is_identifier=True)
        items = f"@pipeline().parameters.{source}"
        declaration = {source: {"type": "array", "defaultValue": rows}}
        edits += patch(pipeline.properties, {"parameters": declaration}, after="activities")

    batch = {"batchCount": min(len(copies), _LARGEST_BATCH)} if len(copies) > _DEFAULT_BATCH else {}
    loop = new_activity(
        loop_name, "ForEach", after, items=expression(items), isSequential=False, **batch, activities=[body]
    )
    head, *rest = *readers, loop
    edits.append(Edit.replace(first.node.location, head))
    edits += [Edit.insert(pipeline.block.node.location, rest, first.node.pointer[-1])] if rest else []
    edits += (Edit.remove(copy.node.location) for copy in copies[1:])
    edits += _redirected_followers(copies, loop_name)
    bench.put(with_edits(pipeline, edits))

    title = f"{pipeline.name}: '{loop_name}' over {source}({', '.join(it.name for it in columns)})"
    rewrite = Rewrite(Sort.COPIES, title, names, {pipeline.path}, [("replaces", names)])
    if len(copies) > _LARGEST_BATCH:
        rewrite.remarks.append(f"runs {_LARGEST_BATCH} at a time, the most that a ForEach can")
    if not store and any(re.search(r"(?i)query|script", it.name) for it in columns):
        rewrite.remarks.append("lets whoever starts the pipeline pass other queries")
    rewrite.trials = list(_trials(pipeline, names, copy_name))
    return rewrite


def _plural(words: str) -> str:
    noun, like, example = words.partition(" like ")
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun if noun.endswith("s") else noun + "s"
    return plural + like + example


def _body(general: Activity, copies: Sequence[Activity], name: str, label: str) -> Json:
    members: dict[str, Json] = {"name": name, "dependsOn": []}
    if description := joined_notes([(it.name, it.description) for it in copies]):
        members["description"] = description
    # Monitoring shows a user property as a column, by which each run can still be told from the others.
    shown = list(general.node["userProperties"])
    if len(shown) < _MOST_USER_PROPERTIES and all(it.string_at("name").lower() != _LABEL.lower() for it in shown):
        members["userProperties"] = [*(it.value for it in shown), {"name": _LABEL, "value": f"@{{{label}}}"}]
    node = general.node
    return node.value | {node[key].key if node[key].exists else key: value for key, value in members.items()}


def _redirected_followers(copies: Sequence[Activity], loop: str) -> Iterator[Edit]:
    """All copies have the same followers, so the dependency on the first can stand for them all."""
    yield from (Edit.replace(edge.location, loop) for _, edge in followers(copies[0]))
    yield from (Edit.remove(edge.node.location) for copy in copies[1:] for _, edge in followers(copy))


def _trials(pipeline: Pipeline, old: Sequence[str], new: str) -> Iterator[Trial]:
    """Yield the runs to compare: with the defaults, with every branch open, and with the first copy failing."""
    name = pipeline.name
    yield from (Trial(name, name, it, it) for it in (Scenario(), Scenario(open_parameters(pipeline))))
    before, after = {f"{name}/{old[0]}": FAILS}, {f"{name}/{new}": [FAILS, {}]}
    yield Trial(name, name, Scenario(activities=before), Scenario(activities=after))
