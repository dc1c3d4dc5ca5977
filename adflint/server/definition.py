"""Where the name under the cursor is declared."""

from collections.abc import Iterator

from adflint.findings import Location
from adflint.model import OWNER_OF_PARAMETER, Activity, Declaration, Expression, Node, Read, ReadKind, Resource
from adflint.server.cursor import Cursor


def definition(cursor: Cursor) -> Location | None:
    return next((found.location for found in _candidates(cursor) if found), None)


def declaration_read_by(expression: Expression, read: Read) -> Declaration | Activity | None:
    resource, pipeline = expression.resource, expression.pipeline
    if OWNER_OF_PARAMETER.get(read.kind) is resource.kind:
        return resource.parameters.get(read.name)
    if read.kind is ReadKind.GLOBAL_PARAMETER:
        return resource.factory.global_parameters.get(read.name)
    if pipeline and read.kind is ReadKind.ACTIVITY:
        return pipeline.activities.get(read.name)
    if pipeline and read.kind in (ReadKind.VARIABLE, ReadKind.LIBRARY_VARIABLE):
        return (pipeline.variables if read.kind is ReadKind.VARIABLE else pipeline.library_variables).get(read.name)
    return None


def _candidates(cursor: Cursor) -> Iterator[Declaration | Activity | Resource | None]:
    here = cursor.location

    def is_here(node: Node) -> bool:
        return node.exists and node.pointer == here.pointer

    if (expression := cursor.expression) and (index := cursor.index_in(expression)) is not None:
        around = [read for read in expression.reads if read.term.start <= index <= read.term.end]
        if around:
            yield declaration_read_by(expression, around[-1])
        return
    if activity := cursor.activity:
        pipeline = activity.pipeline
        edges = (edge for edge in activity.dependencies if is_here(edge.node["activity"]))
        yield from (edge.target or pipeline.activities.get(edge.name) for edge in edges)
        if is_here(written := activity.settings["variableName"]):
            yield pipeline.variables.get(written.string)
    for reference in cursor.resource.references if cursor.resource else ():
        if target := reference.target:
            if is_here(reference.name_node) or is_here(reference.name_node.content):
                yield target
            if here.on_key:
                yield from (target.parameters.get(it.name) for it in reference.arguments if is_here(it.node))
