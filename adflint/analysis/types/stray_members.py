"""Finds the members that expressions read from outputs and triggers, and that are not known to be there."""

from collections.abc import Iterator

from adflint.analysis.calls.graph import calls_to
from adflint.analysis.types.origins import Origin
from adflint.analysis.types.scope import checked, doubtful_expressions, type_of
from adflint.expressions.accessors import accessors_after
from adflint.expressions.tree import Access, Call, Literal, Term
from adflint.expressions.types import Type
from adflint.findings import Location
from adflint.model import Activity, Dataset, Expression, Resource, once, read_at


class StrayMember:
    """A read of a member that the type `owner` does not list. It is surely missing only if `owner.is_closed`."""

    def __init__(self, expression: Expression, access: Access, name: str, owner: Type, origin: Origin) -> None:
        self.expression = expression
        self.access = access
        self.name = name
        self.owner = owner
        self.part = origin.part
        self.activity = origin.activity or _activity_read_by(expression, access)
        """The activity whose result this is, or is a part of."""

    @property
    def location(self) -> Location:
        """The place of the bare name."""
        return self.expression.at(self.access.name_span)

    @property
    def is_guarded(self) -> bool:
        """Whether the expression first asks `contains(…, 'name')`, so that its author expects the absence."""
        return asks_for(self.expression, self.name)


def asks_for(expression: Expression, member: str) -> bool:
    """Tell whether an expression tests for a member with `contains`."""
    return "contains" in expression.text.lower() and member.lower() in _tested_names(expression)


@once
def _tested_names(expression: Expression) -> set[str]:
    keys = (call.arguments[-1] for call in expression.calls if call.function == "contains" and call.arguments)
    return {str(key.value).lower() for key in keys if isinstance(key, Literal)}


def _activity_read_by(expression: Expression, term: Term) -> Activity | None:
    """Return the activity that a chain of accessors starts from."""
    while isinstance(term, Access):
        term = term.target
    read = read_at(term) if isinstance(term, Call) and term.function == "activity" else None
    return expression.pipeline.activities.get(read.name) if read and expression.pipeline else None


@once
def stray_members(resource: Resource) -> list[StrayMember]:
    """Return the stray members outside inactive activities. Reads with `?` allow absence, and are left out."""
    if isinstance(resource, Dataset):
        return list(_of_loop_items(resource))
    return [
        StrayMember(expression, access, access.member, owner, owner.origin)
        for expression in doubtful_expressions(resource)
        for access in checked(expression).unlisted
        if access.member and isinstance((owner := checked(expression).type_of(access.target)).origin, Origin)
    ]


def _of_loop_items(dataset: Dataset) -> Iterator[StrayMember]:
    """A dataset that reads `item()` gets the item of the loop around each activity that uses it."""
    for expression in dataset.expressions:
        for item in (call for call in expression.calls if call.function == "item"):
            access = next(iter(accessors_after(item, expression.term)), None)
            if access and access.member and not access.optional:
                loops = (call.activity.loop for call in calls_to(dataset) if call.activity)
                for owner in dict.fromkeys(type_of(loop.settings["items"]).item for loop in loops if loop):
                    if isinstance(owner.origin, Origin) and owner.member(access.member) is None:
                        yield StrayMember(expression, access, access.member, owner, owner.origin)
