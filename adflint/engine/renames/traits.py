"""Sketches resources, activities, declarations and unreadable files. Sketches are stored, so no secret goes in."""

import re
from typing import NamedTuple

from adflint.analysis.dataflows.script import script_of
from adflint.analysis.secrets.written import holds_secret
from adflint.engine.masking import masker_for
from adflint.engine.renames.sketches import Sketch, digest_of
from adflint.findings import Pointer
from adflint.model import Activity, DataFlow, Declaration, Expression, Factory, Node, ReadKind, Resource
from adflint.model.canonical import is_empty, settings_of
from adflint.model.factory import once
from adflint.model.reads import Read
from adflint.source.document import Document

_WORD = re.compile(r"\w+")
_KEYS_OF_NAMES = frozenset({"referencename", "activity", "variablename"})
_KEYED_BY_NAME = frozenset({"parameters", "variables", "globalparameters"})
_CONTEXT = 12


class _Content(NamedTuple):
    """`form` digests the settings with all names blanked. `traits` are their words, names included."""

    form: str
    traits: frozenset[str]


def of_resource(resource: Resource) -> Sketch:
    own = _content(resource)
    form, traits = [own.form], set(own.traits)
    for activity in resource.as_pipeline.activities if resource.as_pipeline else ():
        form.append(_content(activity).form)
        traits |= {*_content(activity).traits, f"has {activity.name.lower()}"}
    uses = resource.factory.references_to(resource)
    traits |= {f"used by {it.resource.name.lower()}" for it in uses}
    return Sketch.of(form, traits, (_content(it.activity or it.resource).form for it in uses))


def of_activity(activity: Activity) -> Sketch:
    neighbours = {
        "after": [edge.target for edge in activity.dependencies if edge.target],
        "before": [it for it in activity.block.activities if any(edge.target is activity for edge in it.dependencies)],
        "holds": list(activity.descendants()),
        "in": list(activity.containers()),
    }
    around = [(relation, it) for relation, activities in neighbours.items() for it in activities]
    traits = _content(activity).traits | {f"{relation} {it.name.lower()}" for relation, it in around}
    context = [f"{relation} {_content(it).form}" for relation, it in around]
    for block in (it.block for it in (activity, *activity.containers())):
        context.append(_text(block.case) if block.case else block.node.key.lower())
    return Sketch.of([_content(activity).form], traits, context)


def of_declaration(declaration: Declaration, kind: ReadKind) -> Sketch:
    """A declaration says little itself, so it is known by how it is read and by what it is given."""
    resource, name = declaration.node.resource, declaration.name.lower()
    form = [declaration.type, f"default {_text(declaration.default)}"]
    traits = set(form if declaration.default else form[:1])
    context = []
    readers = resource.factory.resources if kind is ReadKind.GLOBAL_PARAMETER else [resource]
    for expression, read in (it for reader in readers for it in _reads(reader).get((kind, name), ())):
        blanked = _blanked(expression.node)
        form.append(f"{blanked} {expression.reads.index(read)}")
        traits |= {form[-1], f"at {_key(expression.node.pointer)}"}
        owner = expression.activity or expression.resource
        traits.add(f"in {owner.name.lower()}")
        context.append(f"{_content(owner).form} {_key(expression.node.pointer)}")
        if _text(expression.node) == expression.text:
            traits.add(f"after {expression.text[: read.term.start][-_CONTEXT:]}")
    for reference in resource.factory.references_to(resource) if kind is not ReadKind.VARIABLE else ():
        if argument := reference.arguments.get(name):
            form.append(f"given {_blanked(argument.node.content)}")
            traits.add(form[-1])
    return Sketch.of(form, traits, context)


def of_flow_parameter(flow: DataFlow, name: str) -> Sketch:
    """A data flow's parameter is known by the script around its declaration and its uses."""
    text = masker_for(flow.factory, [flow.path]).message(script_of(flow).text)
    uses = re.finditer(rf"\$\{{?{re.escape(name)}(?!\w)", text, re.I)
    traits = {f"after {text[max(use.start() - _CONTEXT, 0) : use.start()]}" for use in uses}
    declared = re.search(rf"(?<![\w$]){re.escape(name)}\s+as\s+(\w+)([^,\n}}]*)", text, re.I)
    traits.update(filter(None, declared.groups() if declared else ()))
    return Sketch.of(traits, traits)


def of_file(document: Document, factory: Factory) -> Sketch:
    words = _WORD.findall(masker_for(factory, [document.path]).text(document))
    return Sketch.of(words, words)


@once
def _content(owner: Resource | Activity) -> _Content:
    form, traits = [owner.type], {owner.type}
    for path, node in settings_of(owner):
        if is_empty(node.value):
            continue
        key = _key(path)
        form.append(f"{key} {'' if key in _KEYS_OF_NAMES else _blanked(node)}")
        # What all things of a type have in common would make any two of them alike.
        if key != "type":
            traits.update(f"{owner.type} {key} {word}" for word in _WORD.findall(_text(node).lower()))
    return _Content(digest_of(form), frozenset(traits))


def _key(path: Pointer) -> str:
    """Return the last key of a path, unless it is a declared name."""
    keys = ["", "", *(step.lower() for step in path if isinstance(step, str))]
    keys = keys[:-1] if keys[-1] == "value" else keys  # A wrapper's, or a global parameter's.
    return keys[-2] if keys[-2] in _KEYED_BY_NAME else keys[-1]


def _blanked(node: Node) -> str:
    """Return a value's text without the names that it reads."""
    text, expression = _text(node), node.expression
    if expression and text == expression.text:
        for start, end in sorted((read.span for read in expression.reads if read.name), reverse=True):
            text = text[:start] + text[end:]
    return text


def _text(node: Node) -> str:
    if holds_secret(node) or isinstance(node.value, (dict, list)):
        return ""
    return masker_for(node.resource.factory, [node.resource.path]).message(str(node.value))


@once
def _reads(resource: Resource) -> dict[tuple[ReadKind, str], list[tuple[Expression, Read]]]:
    found: dict[tuple[ReadKind, str], list[tuple[Expression, Read]]] = {}
    for expression in resource.expressions:
        for read in expression.reads:
            found.setdefault((read.kind, (read.name or "").lower()), []).append((expression, read))
    return found
