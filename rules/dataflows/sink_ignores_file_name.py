from adflint.analysis.dataflows.script import FlowStep, script_of, steps_of
from adflint.analysis.values.queries import dataset_parameter_in, written_template
from adflint.api import DataFlow, Example, Findings, Node, Related, Rule, Severity
from adflint.api.examples import dataset, pipeline

from ._examples import SINK, SOURCE, flow, run

_NAMING_OPTIONS = ("partitionFileNames", "filePattern", "rowUrlColumn", "rowFolderUrlColumn")
_WRITES = {"target": "Totals"}
_NAMED = dataset("Totals", "DelimitedText", location={"fileName": "totals.csv"})
_PARAMETERIZED = dataset("Totals", "Json", parameters={"file": "string"}, location={"fileName": "@dataset().file"})


class SinkIgnoresFileName(Rule):
    """A data flow sink relies on the file name of its dataset.

    A sink takes only the folder from its dataset, and writes files named `part-…` into it. Whatever then looks for
    the named file does not find it. A dataset that names a part file is not reported: its author knows this.
    Where a data flow also reads the dataset, writing a single file of that name would replace its input.
    """

    name = "sink-ignores-file-name"
    severity = Severity.WARNING
    bad = lambda: (
        Example(flow(SOURCE, SINK, datasets=_WRITES), _NAMED, at="target", says="Output to single file"),
        Example(flow(SOURCE, SINK, datasets={"orders": "Totals", **_WRITES}), _NAMED, at="target", says="of its own"),
        Example(
            flow(SOURCE, SINK, datasets=_WRITES),
            _PARAMETERIZED,
            pipeline(run({"datasetParameters": {"target": {"file": "totals.json"}}})),
            at="target",
        ),
    )
    good = lambda: (
        Example(
            flow(
                SOURCE,
                "orders sink(partitionFileNames: ['totals.csv'], partitionBy('hash', 1)) ~> target",
                datasets=_WRITES,
            ),
            _NAMED,
        ),
        Example(flow(SOURCE, SINK, datasets=_WRITES), _PARAMETERIZED),
        Example(
            flow(SOURCE, SINK, datasets=_WRITES), dataset("Totals", "Json", location={"fileName": "part-00000.json"})
        ),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for sink in script.statements("sink"):
            step = None if any(map(sink.option, _NAMING_OPTIONS)) else steps_of(flow).get(sink.name)
            if step and (name := _file_name(flow, step)) and not written_template(name).literal.startswith("part-"):
                yield self.finding(
                    script.at(sink.span),
                    f"Sink '{sink.name}' ignores its dataset's file name, and writes part files instead.",
                    help=_cure(step),
                    subject=sink.name,
                    related=[Related("The name that is ignored.", name.content.location)],
                )


def _cure(sink: FlowStep) -> str:
    flows = sink.node.resource.factory.data_flows
    sources = ((flow, step) for flow in flows for step in steps_of(flow) if step.role == "sources")
    reader = next((flow for flow, step in sources if step.dataset is sink.dataset), None)
    if reader:
        return f"Give the sink a dataset of its own, without a file name: {reader.label} reads this one."
    return (
        "Choose 'Output to single file' in the sink, with that name and a single partition, or use a dataset without "
        "a file name."
    )


def _file_name(flow: DataFlow, step: FlowStep) -> Node | None:
    """Where the sink's dataset gets a file name. A parameter counts only if a call gives it one with an extension."""
    if not step.dataset:
        return None
    setting = step.dataset.settings["location"]["fileName"]
    parameter = dataset_parameter_in(setting)
    if parameter is None:
        return setting if written_template(setting).literal.strip("* ") else None
    given = (call.node["datasetParameters"][step.name][parameter] for call in flow.factory.references_to(flow))
    return next((argument for argument in given if "." in written_template(argument).literal), None)
