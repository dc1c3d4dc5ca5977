from adflint.analysis.calls.invocation import Invocation
from adflint.analysis.types.parameter_uses import wanted_parameters
from adflint.api import Example, Findings, Kind, Related, Resource, Severity
from adflint.api.examples import dataset, linked_service, pipeline, reference, resource
from adflint.expressions.strings import quote
from adflint.spelling import in_words

from ._base import CallRule
from ._examples import reading_file

_STORE = linked_service(
    "Store",
    "AzureSqlDatabase",
    parameters={"host": "string", "db": "string"},
    server="@{linkedService().host}",
    database="@{linkedService().db}",
)
_FLOW = resource(
    "dataflow",
    "Clean",
    type="MappingDataFlow",
    typeProperties={"sources": [{"dataset": reference("Dataset", "Files")}]},
)


class MissingArgument(CallRule):
    """A dataset or linked service is given no value for a parameter that it uses and that has no default.

    The run fails with "No value provided for Parameter". It often happens when a parameter is added to a dataset that
    other pipelines already use. A data flow names its datasets without arguments: the activity that runs it has them.
    """

    name = "missing-argument"
    severity = Severity.WARNING
    bad = lambda: (
        reading_file({"file": "string"}, at="Files", says="'file'"),
        reading_file({"files": "string"}, at="Files", says="'files'"),
        Example(pipeline(), dataset("Orders", "AzureSqlTable"), _STORE, at=("Store", "Store"), says="'host' and 'db'"),
        Example(
            pipeline(),
            dataset("Orders", "AzureSqlTable", parameters={"host": "string", "db": "string"}),
            _STORE,
            at=("Store", "Store"),
            says='"host": "@dataset().host"',
        ),
    )
    good = lambda: (
        reading_file({"file": "string"}, file="orders.json"),
        reading_file({"file": {"type": "string", "defaultValue": ""}}),
        reading_file({"file": "string", "unused": "string"}, FILE="orders.json"),
        reading_file({"file": "string"}, flie="orders.json"),
        Example(pipeline(), _FLOW, reading_file({"file": "string"}).files[1]),
    )

    def check_names(self, call: Invocation[Resource]) -> Findings:
        caller, callee = call.arguments_node.resource, call.callee
        if callee.kind is Kind.PIPELINE or caller.kind is Kind.DATA_FLOW:
            return
        missing = [it for it in call.missing if it.name.lower() in wanted_parameters(callee)]
        if missing:
            is_one = len(missing) == 1
            names = ("parameter " if is_one else "parameters ") + in_words((f"'{it.name}'" for it in missing), "and")
            help = f"Pass {'it' if is_one else 'them'} in this reference's parameters, or declare a default."
            own = [caller.parameters.get(parameter.name) for parameter in missing]
            if caller.kind is Kind.DATASET and all(own):
                pairs = ", ".join(f'"{it.name}": "@dataset(){_accessor(it.name)}"' for it in missing)
                help = f"Hand on the dataset's own, with {pairs} in this reference's parameters."
            finding = self.finding(
                call.location,
                f"{callee.label} gets no value for its {names}.",
                help=help,
                cause=f"{callee.label}/{names}",
                subject=callee.name,
                related=[Related(f"'{it.name}' is declared without a default.", it.location) for it in missing],
            )
            # They are reported as one, but a further parameter is new to the gate.
            yield finding
            yield from (finding._replace(subject=f"{callee.name} {number + 1}") for number in range(1, len(missing)))


def _accessor(name: str) -> str:
    return f".{name}" if name.isidentifier() else f"[{quote(name)}]"
