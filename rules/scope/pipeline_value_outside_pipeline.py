from adflint.analysis.calls.graph import calls_to, reaching
from adflint.analysis.types.scope import HOME_OF_FUNCTION
from adflint.api import Activity, Call, Example, Expression, Findings, Kind, Read, ReadKind, Resource, Severity
from adflint.api.examples import File, activity, dataset, linked_service, pipeline, reference, trigger

from ._foreign import ForeignCallRule

_HELP = {
    Kind.DATASET: "Declare a dataset parameter, read it as dataset().name, and pass the value from the activity.",
    Kind.LINKED_SERVICE: "Declare a parameter, read it as linkedService().name, and pass the value to it.",
    Kind.TRIGGER: "No run exists yet. Pass a constant or a value of trigger(), or compute this in the pipeline.",
}


def _named(expression: str, at: str | tuple[()] = (), **parameters: str) -> Example:
    return Example(
        pipeline(), dataset("Files", "Json", parameters=parameters, location={"fileName": expression}), at=at
    )


_BY_VARIABLE = dataset("Files", "Json", location={"fileName": "@variables('file')"})


def _user(name: str, **variables: str) -> File:
    return pipeline(activity("Clear", "Delete", dataset=reference("Dataset", "Files")), name=name, variables=variables)


class PipelineValueOutsidePipeline(ForeignCallRule):
    """A dataset, linked service or trigger reads `pipeline()`, `variables()` or `activity()`.

    A resource should read only its own parameters, and get other values as arguments. Validation is reported to refuse
    a dataset that reads a pipeline's parameter, and a trigger has no run to read from.

    In a run, a dataset or linked service does see the pipeline that uses it. So a system variable such as
    `pipeline().RunId` is advice, and so is a name that every pipeline using the resource has.
    """

    name = "pipeline-value-outside-pipeline"
    severity = Severity.WARNING
    functions = ()  # Nearly all of these calls stand in pipelines, so `check_resource` picks the others.
    bad = lambda: (
        _named("@pipeline().parameters.file", at="pipeline()"),
        Example(
            pipeline(),
            dataset(
                "Files", "Json", parameters={"file": "string"}, location={"fileName": "@pipeline().parameters.file"}
            ),
            at="pipeline()",
            says="Write dataset().file,",
        ),
        _named("@variables('file')", at="variables('file')"),
        Example(_user("Load", file="String"), _user("Tidy"), _BY_VARIABLE, at="variables('file')"),
        Example(_user("Load", file="String"), _BY_VARIABLE, at="variables('file')", as_advice=True),
        Example(
            pipeline(),
            dataset("Files", "Json", location={"fileName": "@pipeline().RunId"}),
            at="pipeline()",
            as_advice=True,
        ),
        Example(pipeline(), linked_service("Api", "RestService", url="@{item().url}"), at="item()"),
        Example(
            pipeline(), trigger("T", "ScheduleTrigger", arguments={"t": "@pipeline().TriggerTime"}), at="pipeline()"
        ),
    )
    good = lambda: (_named("@dataset().file", file="string"), _named("@item().name"))

    def check_resource(self, resource: Resource) -> Findings:
        for expression in resource.expressions if resource.kind in _HELP else ():
            for call in expression.calls:
                if HOME_OF_FUNCTION.get(call.function) is Kind.PIPELINE:
                    yield from self.check_call(expression, call)

    def help_for(self, expression: Expression, call: Call) -> str | None:
        kind = expression.resource.kind
        return None if kind is Kind.DATASET and call.function == "item" else _HELP[kind]

    def doubt_about(self, expression: Expression, call: Call) -> str | None:
        if expression.resource.kind is Kind.TRIGGER:
            return None
        reads = [read for read in expression.reads if read.term.start == call.start]
        read = max(reads, key=lambda it: it.term.end, default=None)
        if read and read.kind in (ReadKind.SYSTEM_VARIABLE, ReadKind.GLOBAL_PARAMETER):
            return "In a run it has the value of the pipeline that uses it."
        users = _users(expression.resource)
        if users and all(_has(user, read) for user in users):
            return "Every pipeline that uses it has this value now."
        return None


def _users(resource: Resource) -> list[Activity]:
    """Return the active activities that use a resource, directly or through datasets, data flows and the like."""
    used = (resource, *(it for it in reaching(resource) if not it.as_pipeline))
    return [call.activity for it in used for call in calls_to(it) if call.activity]


def _has(user: Activity, read: Read | None) -> bool:
    """Tell whether an activity could make the read itself. Without a read, the call is `item()`."""
    if read is None:
        return user.loop is not None
    pipeline = user.pipeline
    if read.kind is ReadKind.ACTIVITY:
        return pipeline.activities.get(read.name) is not None
    return (pipeline.variables if read.kind is ReadKind.VARIABLE else pipeline.parameters).get(read.name) is not None
