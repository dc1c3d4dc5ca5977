"""Pipelines and their activities."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from adflint.catalog.activities import ACTIVITIES, OTHER_ACTIVITY
from adflint.catalog.connectors import QUERY_KEYS, Connector, connector_of
from adflint.catalog.type_names import usual_spelling
from adflint.findings import Location, Pointer
from adflint.model.expression import Expression
from adflint.model.kinds import Dialect, Kind
from adflint.model.lazy import lazy
from adflint.model.names import Names
from adflint.model.node import Node, member
from adflint.model.reference import Reference
from adflint.model.resource import NEVER_EVALUATED, Declaration, Resource, declarations_in
from adflint.model.resources import COLUMN_LISTS, Dataset, InlineDataset, LinkedService, linked_service_of
from adflint.model.scan import Evaluates, Exceptions, Scan

if TYPE_CHECKING:
    from adflint.model.factory import Factory

BODIES = ("activities", "iftrueactivities", "iffalseactivities", "defaultactivities")
"""The keys, in lower case, under which an activity holds other activities."""
_NAMED_VALUE: Exceptions = {"name": Evaluates.NOTHING}
_INLINE_DATASET: Exceptions = {"datasetsettings": NEVER_EVALUATED | COLUMN_LISTS}
_ACTIVITY_EXCEPTIONS: Exceptions = {
    **dict.fromkeys(("name", "type", "description", "dependson", "state"), Evaluates.NOTHING),
    "userproperties": _NAMED_VALUE,
    "typeproperties": {
        **dict.fromkeys((*BODIES, "cases", "variablename"), Evaluates.NOTHING),
        **_INLINE_DATASET,
        "translator": Evaluates.WRAPPED,
        "source": {**_INLINE_DATASET, "additionalcolumns": _NAMED_VALUE},
        "sink": _INLINE_DATASET,
        "destination": _INLINE_DATASET,
        "scripts": {"parameters": _NAMED_VALUE},
    },
}


@lru_cache(maxsize=64)
def _conditions(*written: str) -> frozenset[str]:
    return frozenset(map(str.capitalize, written))


class Dependency:
    """One entry of `dependsOn`. `target` is the sibling that it names, if there is one."""

    __slots__ = ("conditions", "name", "node", "target")

    def __init__(self, node: Node, siblings: "Names[Activity]") -> None:
        self.node = node
        self.name = node.string_at("activity")
        self.target = siblings.get(self.name)
        written = member(node.value, "dependencyConditions")
        listed = written if isinstance(written, list) else ()
        self.conditions = _conditions(*[it if isinstance(it, str) else "" for it in listed])
        """Any of Succeeded, Failed, Skipped and Completed, if the file is right."""

    @property
    def location(self) -> Location:
        return self.node["activity"].location


class Block:
    """A list of sibling activities: a pipeline's own, a loop's body, or one branch."""

    def __init__(self, pipeline: "Pipeline", node: Node, parent: "Activity | None", case: Node | None = None) -> None:
        self.factory: Factory = pipeline.factory
        self.node = node
        self.parent = parent
        self.case = case
        """For a case of a Switch, its value."""
        self.activities = Names([Activity(pipeline, item, self) for item in node if isinstance(item.value, dict)])
        for activity in self.activities:
            if member(activity.node.value, "dependsOn"):
                edges = [Dependency(edge, self.activities) for edge in activity.node["dependsOn"]]
                activity.dependencies = tuple([edge for edge in edges if edge.name])

    @lazy
    def has_unknown_names(self) -> bool:
        """Whether an entry is malformed or is named by deployment, so that any name could be meant for it."""
        if not isinstance(self.node.value, list):
            return bool(self.node)
        return not all(item["name"].text for item in self.node)


class _End(NamedTuple):
    """What an activity reads or writes: a dataset that it refers to, or one that it holds."""

    reference: Reference | None
    inline: Node | None


class Activity:
    """`settings` is its `typeProperties`. Its expressions and references leave out those of inner activities."""

    __slots__ = (
        *("_ends", "block", "blocks", "dependencies", "expressions", "factory", "is_inactive", "is_marked_inactive"),
        *("name", "node", "parent", "pipeline", "plain_texts", "references", "settings", "spec", "type"),
    )

    def __init__(self, pipeline: "Pipeline", node: Node, block: Block) -> None:
        self.pipeline = pipeline
        self.factory: Factory = pipeline.factory
        self.node = node
        self.block = block
        self.parent = block.parent
        self.name = node.string_at("name")
        self.type = usual_spelling(node.string_at("type"))
        self.spec = ACTIVITIES.get(self.type, OTHER_ACTIVITY)
        self.settings = node["typeProperties"]
        self.is_marked_inactive = node.string_at("state").lower() == "inactive"
        self.is_inactive: bool = self.is_marked_inactive or (self.parent is not None and self.parent.is_inactive)
        self.blocks = tuple(self._blocks())
        self.dependencies: Sequence[Dependency] = ()
        """Set by the block, once all siblings exist."""

        scan = Scan(node, self, Evaluates.ALL, _ACTIVITY_EXCEPTIONS)
        if self.spec.calls_pipeline and (target := self.settings["pipelineId"]):
            scan.references.append(Reference(Kind.PIPELINE, target, target, self.settings["parameters"], self))
        self.expressions: Sequence[Expression] = tuple(scan.expressions)
        self.references: Sequence[Reference] = tuple(scan.references)
        self.plain_texts: Sequence[Node] = tuple(scan.plain_texts)
        """The strings with a parenthesis that stand where an expression could."""
        self._ends: tuple[_End, _End] | None = None

    def _blocks(self) -> Iterator[Block]:
        for key in self.settings.value if isinstance(self.settings.value, dict) else ():
            if (folded := key.lower()) in BODIES:
                yield Block(self.pipeline, self.settings[key], self)
            elif folded == "cases":
                yield from (
                    Block(self.pipeline, case["activities"], self, case["value"]) for case in self.settings[key]
                )

    def __repr__(self) -> str:
        return f"<{self.label}>"

    @property
    def label(self) -> str:
        """For the start of a message: "Copy activity 'Load'"."""
        return (
            f"{self.type.removesuffix('Activity')} activity '{self.name}'" if self.type else f"Activity '{self.name}'"
        )

    @property
    def location(self) -> Location:
        return self.node["name"].location

    @property
    def description(self) -> str:
        return self.node.string_at("description")

    @property
    def policy(self) -> Node:
        return self.node["policy"]

    def containers(self) -> Iterator["Activity"]:
        """Yield the activities around this one, innermost first."""
        container = self.parent
        while container:
            yield container
            container = container.parent

    def descendants(self) -> Iterator["Activity"]:
        for block in self.blocks:
            for activity in block.activities:
                yield activity
                yield from activity.descendants()

    @property
    def loop(self) -> "Activity | None":
        """The ForEach whose item this activity sees."""
        parent = self.parent
        return parent if parent is None or parent.type == "ForEach" else parent.loop

    @property
    def call(self) -> Reference | None:
        """The pipeline that this activity starts, with its arguments."""
        return next((reference for reference in self.references if reference.kind is Kind.PIPELINE), None)

    @property
    def sets_return_value(self) -> bool:
        """Whether it sets what its pipeline returns.

        Without `setSystemVariable`, `pipelineReturnValue` names an ordinary variable. If the pipeline declares none,
        the flag is what is missing: the activity counts as meant, so that this one mistake gets one finding.
        """
        if not self.spec.writes_variable:
            return False
        name = self.settings.string_at("variableName")
        is_meant = name == "pipelineReturnValue" and name not in self.pipeline.variables
        return is_meant or bool(self.settings["setSystemVariable"].boolean)

    @property
    def variable_written(self) -> str:
        """The name, in lower case, of the variable that it sets or appends to, or ""."""
        is_writer = self.spec.writes_variable and not self.sets_return_value
        return self.settings.string_at("variableName").lower() if is_writer else ""

    @property
    def linked_service(self) -> LinkedService | None:
        return linked_service_of(self.pipeline.reference_at(self.node["linkedServiceName"]))

    @property
    def source_connector(self) -> Connector:
        """The connector, or the file format, of the `source` of a Copy or Lookup."""
        return connector_of(self.settings["source"].string_at("type"))

    @property
    def sink(self) -> Node:
        """The `sink` of a Copy, which Fabric may call `destination`."""
        sink = self.settings["sink"]
        return sink if sink or self.factory.dialect is not Dialect.FABRIC else self.settings["destination"] or sink

    @property
    def query(self) -> Node:
        """The query of the `source` of a Copy or Lookup, which may be absent."""
        source = self.settings["source"]
        return next(filter(None, (source[key] for key in QUERY_KEYS)), source["query"])

    @property
    def source_reference(self) -> Reference | None:
        """The reference to a Copy's input, or to the one dataset of a Lookup, Get Metadata, Delete or Validation."""
        return (self._ends or self._find_ends())[0].reference

    @property
    def sink_reference(self) -> Reference | None:
        return (self._ends or self._find_ends())[1].reference

    @property
    def source_dataset(self) -> Dataset | None:
        """The dataset that is read, whether referred to or inline."""
        return _dataset(*(self._ends or self._find_ends())[0])

    @property
    def sink_dataset(self) -> Dataset | None:
        return _dataset(*(self._ends or self._find_ends())[1])

    def _find_ends(self) -> tuple[_End, _End]:
        settings, reference_at = self.settings, self.pipeline.reference_at
        inline = settings["datasetSettings"] or settings["source"]["datasetSettings"]
        self._ends = (
            _End(reference_at(settings["dataset"] or self.node["inputs"][0]), inline or None),
            _End(reference_at(self.node["outputs"][0]), self.sink["datasetSettings"] or None),
        )
        return self._ends


def _dataset(reference: Reference | None, inline: Node | None) -> Dataset | None:
    target = reference.target if reference else InlineDataset(inline) if inline else None
    return target if isinstance(target, Dataset) else None


class Pipeline(Resource):
    kind = Kind.PIPELINE
    _exceptions: ClassVar[Exceptions] = NEVER_EVALUATED | {
        "activities": Evaluates.NOTHING,
        "variables": Evaluates.CALLS,
    }

    def _take(self, node: Node) -> None:
        super()._take(node)
        self.as_pipeline: Pipeline = self

    @lazy
    def block(self) -> Block:
        """The activities at the top level."""
        return Block(self, self.properties["activities"], None)

    @lazy
    def activities(self) -> Names[Activity]:
        """All activities, each followed by those within it."""
        return Names(activity for top in self.block.activities for activity in (top, *top.descendants()))

    @lazy
    def active_activities(self) -> list[Activity]:
        return [activity for activity in self.activities if not activity.is_inactive]

    @lazy
    def blocks(self) -> list[Block]:
        return [self.block, *(block for activity in self.activities for block in activity.blocks)]

    @lazy
    def variables(self) -> Names[Declaration]:
        return declarations_in(self.properties["variables"])

    def writers(self, variable: str, *, with_inactive: bool = False) -> list[Activity]:
        """Return the activities that set a variable or append to it."""
        return [it for it in self.writers_by_variable.get(variable.lower(), ()) if with_inactive or not it.is_inactive]

    @lazy
    def writers_by_variable(self) -> dict[str, list[Activity]]:
        """By the variable's name in lower case, declared or not, and with inactive activities."""
        found: dict[str, list[Activity]] = {}
        for activity in self.activities:
            if name := activity.variable_written:
                found.setdefault(name, []).append(activity)
        return found

    @lazy
    def library_variables(self) -> Names[Declaration]:
        return declarations_in(self.properties["libraryVariables"])

    @lazy
    def expressions(self) -> list[Expression]:
        """All expressions, those of inactive activities included."""
        return self.own_expressions + [found for activity in self.activities for found in activity.expressions]

    @lazy
    def active_expressions(self) -> list[Expression]:
        return self.own_expressions + [found for activity in self.active_activities for found in activity.expressions]

    @lazy
    def references(self) -> list[Reference]:
        return [found for activity in self.activities for found in activity.references]

    def activity_at(self, pointer: Pointer) -> Activity | None:
        by_pointer = self._activities_by_pointer
        for length in range(len(pointer), 0, -1):
            if isinstance(pointer[length - 1], int) and (activity := by_pointer.get(pointer[:length])):
                return activity
        return None

    @lazy
    def _activities_by_pointer(self) -> dict[Pointer, Activity]:
        return {activity.node.pointer: activity for activity in self.activities}
