from adflint.api import Call, Example, Expression, Severity
from adflint.api.examples import activity, dataset, evaluating, linked_service, pipeline

from ._foreign import OWN_PARAMETERS, ForeignCallRule

_INLINE_RESOURCES = ("datasetSettings", "linkedService", "connectionSettings")


class ParameterOfAnotherResource(ForeignCallRule):
    """`dataset()` is read outside a dataset, or `linkedService()` outside a linked service.

    Values flow one way, as arguments: from the pipeline to the dataset, and from the dataset to the linked service.
    None of them can read the parameters of another.
    """

    name = "parameter-of-another-resource"
    severity = Severity.WARNING
    functions = ("dataset", "linkedService")
    bad = lambda: (
        Example(pipeline(evaluating("@dataset().table")), at="dataset()", says="pipeline().parameters"),
        Example(pipeline(), dataset("Orders", "AzureSqlTable", table="@linkedService().table"), at="linkedService()"),
        Example(pipeline(), linked_service("Api", "RestService", url="@{dataset().url}"), at="dataset()"),
    )
    good = lambda: (
        Example(pipeline(evaluating("@pipeline().parameters.table"), parameters={"table": "string"})),
        Example(
            pipeline(activity("Read", "Lookup", datasetSettings={"typeProperties": {"table": "@dataset().table"}}))
        ),
    )

    def help_for(self, expression: Expression, call: Call) -> str | None:
        if any(step in _INLINE_RESOURCES for step in expression.node.pointer):
            return None
        own = OWN_PARAMETERS.get(expression.resource.kind)
        return (
            f"Read this resource's own parameters as {own}.name." if own else "Pass a constant or a value of trigger()."
        )
