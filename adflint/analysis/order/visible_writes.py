"""Reaching definitions: the writes of a variable that an activity can see."""

from adflint.analysis.order.ancestry import runs_before
from adflint.analysis.order.statuses import ONLY_SUCCESS, SKIPPED, accepted
from adflint.model import Activity, Pipeline, once, once_per_key

MAX_ACTIVITIES = 120
"""The service's limit for a pipeline. Past it, a reader is taken to see all writes, which keeps the cost linear."""

Writes = tuple[Activity | None, ...]
"""None stands for the variable's default."""


@once_per_key
def visible_writes(reader: Activity, name: str) -> Writes | None:
    """Return the writes that are neither overwritten before the reader runs nor made after it; None for all."""
    if not 0 < len(reader.pipeline.writers_by_variable.get(name, ())) <= MAX_ACTIVITIES:
        return None
    writes = reader.pipeline.writers(name)
    containers = list(reader.containers())
    blocks = [reader.block, *(container.block for container in containers)]
    doubtful = may_be_passed_over(reader.pipeline)
    certain = [
        write
        for write in writes
        if write.type == "SetVariable"
        and write.block in blocks
        and write not in doubtful
        and runs_before(write, reader)
    ]
    loop = next((it for it in containers if it.spec.is_loop), None)

    def is_in_loop(write: Activity) -> bool:
        return loop is not None and loop in write.containers()

    def is_visible(write: Activity) -> bool:
        if write is reader or runs_before(reader, write):
            return is_in_loop(write) and not any(map(is_in_loop, certain))
        return not any(later is not write and runs_before(write, later) for later in reversed(certain))

    return (*([] if certain else [None]), *filter(is_visible, writes))


@once
def may_be_passed_over(pipeline: Pipeline) -> set[Activity]:
    """Return the activities whose successors may run though they themselves did not succeed."""
    edges = [edge for activity in pipeline.activities for edge in activity.dependencies]
    if any(SKIPPED in accepted(edge) for edge in edges):
        return set(pipeline.activities)
    return {edge.target for edge in edges if edge.target and accepted(edge) != ONLY_SUCCESS}
