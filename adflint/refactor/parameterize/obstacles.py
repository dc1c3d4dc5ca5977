"""The obstacles to a rewrite that lie around a factory: hidden files, links, and files that only name its resources."""

from adflint.analysis.clones.obstacles import Obstacles
from adflint.layouts.surroundings import Hidden, hidden_from, is_shared
from adflint.model import Dataset, Factory, Kind, Resource, once
from adflint.refactor.parameterize.mentions import file_deploying, file_naming
from adflint.source.document import FileProblem
from adflint.source.paths import relative

_MAY_HOLD_REFERENCES = (Kind.PIPELINE, Kind.DATA_FLOW, Kind.DATASET)


def unreadable_file(factory: Factory) -> Hidden | None:
    """Return a file or folder that cannot be read, and may refer to a dataset or say how one is deployed."""
    broken = [
        Hidden(it.document.path, it.document.problem or FileProblem(f"It is no {it.kind}.", "Mend it first."))
        for it in factory.unloaded
        if it.kind in _MAY_HOLD_REFERENCES
    ]
    broken += (Hidden(it.path, it.problem) for it in factory.deployment_documents if it.problem)
    return min([*hidden_from(factory), *broken], key=lambda it: it.path, default=None)


class AllObstacles(Obstacles):
    """`refused` holds the reasons, by path, for further datasets that are to be left alone."""

    def __init__(self, *, drop_schemas: bool = False) -> None:
        super().__init__(drop_schemas=drop_schemas)
        self.refused: dict[str, str] = {}

    def to_editing(self, resource: Resource) -> str | None:
        return super().to_editing(resource) or _sharing(resource)

    def to_dataset(self, dataset: Dataset) -> str | None:
        factory = dataset.factory
        for user in (it.resource for it in factory.references_to(dataset) if it.activity):
            if file := file_deploying(factory, Kind.PIPELINE, user.name, r"\b(?:inputs|outputs|dataset)\b"):
                return f"{file} changes how {user.name} uses datasets"
        return self.refused.get(dataset.path) or super().to_dataset(dataset)

    def named_outside(self, resource: Resource) -> str | None:
        file = file_naming(resource.factory, resource.kind, resource.name)
        return file and f"{file} names it"

    def set_outside(self, resource: Resource) -> str | None:
        file = file_deploying(resource.factory, resource.kind, resource.name, "")
        return file and f"{file} says how {resource.name} is deployed"


@once
def _sharing(resource: Resource) -> str | None:
    if not is_shared(resource.factory, resource.path):
        return None
    name = relative(resource.path, resource.factory.root)
    return f"{name} is reached through a link or a submodule, so another factory may share it"
