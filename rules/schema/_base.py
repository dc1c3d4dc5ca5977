"""What the schema rules share: each words one kind of problem."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from adflint.analysis.schema.problems import Mismatch, SchemaProblem
from adflint.analysis.schema.resources import problems_in
from adflint.api import Edit, Finding, Findings, Fix, Location, Node, Resource, Rule
from adflint.spelling import in_words

TYPE_NAMES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
    "expression": "an expression",
}
_VALUE_NAMES = {str: "text", int: "a number", float: "a fraction", bool: "a boolean", list: "a list", dict: "an object"}


class SchemaPlace:
    """Where a problem lies, in the user's terms: an activity or resource, and a setting within it."""

    def __init__(self, resource: Resource, problem: SchemaProblem) -> None:
        activity = resource.activity_at(problem.pointer)
        self.holder = activity.node if activity else resource.properties
        self.owner = (activity or resource).label
        if activity and not activity.name.strip():
            self.owner = f"An activity of {resource.kind} '{resource.name}'"
        self.steps = problem.pointer[len(self.holder.pointer) :]
        self.node: Node = self.holder
        for step in self.steps:
            self.node = self.node[step]

    @property
    def setting(self) -> str:
        """Such as `source.storeSettings` or `dependsOn[0]`; empty for the owner itself."""
        steps = self.steps[1:] if len(self.steps) > 1 and self.steps[0] == "typeProperties" else self.steps
        return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).removeprefix(".")

    @property
    def location(self) -> Location:
        """A whole object or list is too much to underline, so its key or name stands for it."""
        node = self.node
        if not isinstance(node.value, dict | list) or not node.pointer:
            return node.location
        return node.key_location if isinstance(node.pointer[-1], str) else (node["name"] or node).location

    @property
    def found(self) -> str:
        """The sort of value that stands here. Never the value, which may be a secret."""
        return next((name for cls, name in reversed(_VALUE_NAMES.items()) if isinstance(self.node.value, cls)), "null")


class SchemaRule(Rule):
    """Base of the rules that report problems of some `kinds`: the `certain` ones, the others, or with None both."""

    kinds: ClassVar[Collection[Mismatch]]
    certain: ClassVar[bool | None] = None
    only_if = problems_in

    def check_resource(self, resource: Resource) -> Findings:
        for problem in problems_in(resource):
            if problem.kind in self.kinds and self.certain in (None, problem.is_certain):
                yield self.report(problem, SchemaPlace(resource, problem))

    def report(self, problem: SchemaProblem, place: SchemaPlace) -> Finding:
        raise NotImplementedError

    def respelling(self, location: Location, message: str, written: str, meant: str) -> Finding:
        edit = Edit(location if location.on_key else location._replace(span=(0, len(written))), meant)
        fix = Fix(f"Change to '{meant}'", (edit,))
        return self.finding(location, message, help=f"Did you mean '{meant}'?", subject=written, fix=fix)

    def absence(self, problem: SchemaProblem, place: SchemaPlace) -> Finding:
        """Return the finding on an object that lacks required keys."""
        keys = problem.expected
        within = f" in '{place.setting}'" if place.setting not in ("", "typeProperties") else ""
        message = f"{place.owner} has no {listing(keys, 'or')}{within}."
        help = f"Add {listing(keys, 'and')}."
        if place.node.pointer == place.holder["typeProperties"].pointer and place.holder[keys[0]]:
            help = f"Move '{keys[0]}' into 'typeProperties'."
        # An activity that was left unfinished lacks several things at once, such as its sink and its output.
        cause = f"{place.holder.resource.label} {place.owner}"
        return self.finding(place.location, message, help=help, subject=keys[0], cause=cause)

    def wrong_type(self, problem: SchemaProblem, place: SchemaPlace, advice_because: str | None = None) -> Finding:
        """Return the finding on a value of another JSON type."""
        expected = problem.expected[0]
        message = f"{place.owner} has {place.found} for '{place.setting}', where {TYPE_NAMES[expected]} belongs."
        help = f"Write {TYPE_NAMES[expected]}."
        if expected == "expression" or (expected not in ("array", "object") and place.node["value"]):
            help = 'Write an expression as {"value": "@...", "type": "Expression"}.'
        elif expected == "array" and place.node:
            help = "Put it in square brackets."
        return self.finding(place.location, message, help=help, advice_because=advice_because)


def listing(words: Iterable[str], conjunction: str) -> str:
    return in_words((f"'{word}'" for word in words), conjunction)
