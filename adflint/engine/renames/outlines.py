"""What rename detection needs to know of a factory: the names in it, each with a sketch of what it stands for."""

from collections.abc import Callable, Container, Iterable
from functools import cached_property, partial
from typing import Any

from adflint.analysis.dataflows.script import script_of
from adflint.engine.identity import name_of
from adflint.engine.renames import traits
from adflint.engine.renames.sketches import Sketch
from adflint.model import DataFlow, Declaration, Factory, Kind, ReadKind, Resource
from adflint.model.reads import OWNER_OF_PARAMETER
from adflint.source.paths import relative

ACTIVITY, PARAMETER, VARIABLE = "activity", "parameter", "variable"
_READ_OF_PARAMETER = {owner: read for read, owner in OWNER_OF_PARAMETER.items()}

Outlines = dict[str, "Outline"]
"""By kind and name in lower case, such as `pipeline/load` or `activity/copy orders`; a broken file goes by its path."""


class Outline:
    """A resource with its parts, or one such part. Both are worked out only when asked for."""

    def __init__(self, sketch: Callable[[], Sketch | None], parts: Callable[[], Outlines] = dict) -> None:
        self._sketch = sketch
        self._parts = parts

    @cached_property
    def sketch(self) -> Sketch | None:
        """None where only the name was stored."""
        return self._sketch()

    @cached_property
    def parts(self) -> Outlines:
        return self._parts()

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Outline":
        sketch = Sketch.parse(stored["sketch"]) if stored.get("sketch") else None
        parts = {name: cls.from_json({"sketch": it}) for name, it in stored.get("parts", {}).items()}
        return cls(lambda: sketch, lambda: parts)

    def as_json(self) -> dict[str, Any]:
        parts = {name: str(part.sketch or "") for name, part in sorted(self.parts.items())}
        return ({"sketch": str(self.sketch)} if self.sketch else {}) | ({"parts": parts} if parts else {})

    def narrowed(self, wanted: Container[str]) -> "Outline":
        """Return this outline with only the name of each part that is not wanted."""
        parts = {name: part if bare(name) in wanted else NAME_ONLY for name, part in self.parts.items()}
        return Outline(self._sketch, lambda: parts)


NAME_ONLY = Outline(lambda: None)


def bare(name: str) -> str:
    """Return a name without its kind."""
    return name.partition("/")[2]


def outlines_of(factory: Factory) -> Outlines:
    files = {
        relative(it.document.path, factory.root).lower(): Outline(partial(traits.of_file, it.document, factory))
        for it in factory.unloaded
    }
    return files | {name_of(it).lower(): outline_of(it) for it in factory.resources}


def outline_of(resource: Resource) -> Outline:
    return Outline(partial(traits.of_resource, resource), partial(_parts_of, resource))


def _parts_of(resource: Resource) -> Outlines:
    if resource.kind is Kind.FACTORY:
        own = (it for it in resource.factory.global_parameters if it.node.resource is resource)
        return _declared(PARAMETER, own, ReadKind.GLOBAL_PARAMETER)
    if isinstance(resource, DataFlow):
        names = script_of(resource).parameters.names
        return {f"{PARAMETER}/{it.lower()}": Outline(partial(traits.of_flow_parameter, resource, it)) for it in names}
    parts = _declared(PARAMETER, resource.parameters, _READ_OF_PARAMETER.get(resource.kind, ReadKind.PARAMETER))
    if pipeline := resource.as_pipeline:
        parts |= _declared(VARIABLE, pipeline.variables, ReadKind.VARIABLE)
        for activity in pipeline.activities:
            parts[f"{ACTIVITY}/{activity.name.lower()}"] = Outline(partial(traits.of_activity, activity))
    return parts


def _declared(kind: str, declarations: Iterable[Declaration], read: ReadKind) -> Outlines:
    return {f"{kind}/{it.name.lower()}": Outline(partial(traits.of_declaration, it, read)) for it in declarations}
