import re

from adflint.analysis.dataflows.script import script_of
from adflint.analysis.values.evaluation import Via
from adflint.analysis.values.queries import constants_of, written_template
from adflint.api import Activity, DataFlow, Example, Findings, Node, Rule, Severity
from adflint.api.examples import File, activity, dataset, linked_service, pipeline, reference, resource
from adflint.dataflows.tree import Operation, String

from ._pagination import fault_in, is_open_range


def _paging(rules: dict[str, str], relative_url: str = "orders?skip={skip}") -> tuple[File, ...]:
    input = {"inputs": [reference("Dataset", "Orders")]}
    return (
        pipeline(activity("Fetch", "Copy", extra=input, source={"type": "RestSource", "paginationRules": rules})),
        dataset("Orders", "RestResource", relativeUrl=relative_url),
        linked_service("Store", "RestService", url="https://api.example.com/"),
    )


def _flow(path: str) -> File:
    lines = [f"source(paginationRules: ['AbsoluteUrl' -> '{path}']) ~> orders"]
    return resource("dataflow", "Fetch", type="MappingDataFlow", typeProperties={"scriptLines": lines})


class InvalidPaginationRule(Rule):
    """A pagination rule of a REST source cannot work.

    A rule says where the next request's URL, query parameter or header comes from: a path into the reply, a header of
    the reply, or a range. A Copy begins a path with `$`; a data flow begins it with `body`, and has no ranges. A name
    in braces fills the same placeholder in the request. A range with no end and no `EndCondition` is advice.
    """

    name = "invalid-pagination-rule"
    severity = Severity.WARNING
    activity_types = ("Copy", "Lookup")
    bad = lambda: (
        Example(*_paging({"AbsoluteUrl": "nextLink"}), at="nextLink", says="$.next"),
        Example(*_paging({"QueryParameters.{page}": "RANGE:1:9:1"}), at="QueryParameters.{page}", says="{page}"),
        Example(*_paging({"AbsoluteUrl.{skip}": "RANGE:0::50"}), at="RANGE:0::50", as_advice=True),
        Example(_flow("$.next"), at="'$.next'", says="body.next"),
    )
    good = lambda: (
        Example(*_paging({"AbsoluteUrl": "$.nextLink"})),
        Example(*_paging({"AbsoluteUrl.{skip}": "RANGE:0::50", "EndCondition:$.value": "Empty"})),
        Example(*_paging({"QueryParameters.{page}": "RANGE:1:9:1"}, "@{item().path}")),
        Example(_flow("body.next")),
    )

    def check_activity(self, activity: Activity) -> Findings:
        rules = activity.settings["source"]["paginationRules"]
        if not rules or not rules.is_written_out:
            return
        has_end = any(key.lower().startswith(("endcondition", "maxrequestnumber")) for key, _ in rules.members())
        for key, node in rules.members():
            value = written_template(node).text if isinstance(node.content.value, str) else str(node.content.value)
            if fault := fault_in(key, value, in_flow=False):
                location = node.key_location if fault.is_in_key else node.content.location
                yield self.finding(location, f"The pagination rule '{key}' {fault.what}.", help=fault.help, subject=key)
            elif (
                (name := re.search(r"\.(\{\w+\})$", key))
                and not key.lower().startswith("end")
                and _lacks(activity, name[1])
            ):
                yield self.finding(
                    node.key_location,
                    f"The pagination rule '{key}' fills in {name[1]}, which the request does not hold.",
                    help=f"Put {name[1]} into the relative URL or a header, where the value belongs.",
                    subject=key,
                )
            elif is_open_range(value) and not has_end:
                yield self.finding(
                    node.content.location,
                    f"The range of the pagination rule '{key}' has no end.",
                    help="Add an EndCondition or a MaxRequestNumber.",
                    subject=key,
                    advice_because="Paging also stops when the service answers with status 204.",
                )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for statement in script.tree.statements if "paginationRules" in script.text else ():
            rules = statement.option("paginationRules")
            for pair in (it for it in rules.children if isinstance(it, Operation)) if rules else ():
                key, value = pair.children[0], pair.children[-1]
                if not (isinstance(key, String) and key.value and isinstance(value, String) and value.value):
                    continue
                if fault := fault_in(key.value, value.value, in_flow=True):
                    location = script.at((key if fault.is_in_key else value).span)
                    message = f"The pagination rule '{key.value}' {fault.what}."
                    yield self.finding(location, message, help=fault.help, subject=key.value)


def _lacks(activity: Activity, placeholder: str) -> bool:
    """Tell whether every part of a request is known, and none holds the placeholder."""
    dataset, reference = activity.source_dataset, activity.source_reference
    service = dataset.linked_service if dataset else None
    if not (dataset and reference and service and dataset.linked_service_reference):
        return False
    parts: list[tuple[Node, Via]] = [(service.settings["url"], (reference, dataset.linked_service_reference))]
    for settings, via in ((dataset.settings, (reference,)), (activity.settings["source"], ())):
        parts += [(settings[key], via) for key in ("relativeUrl", "requestBody", "additionalHeaders")]
    values = (constants_of(node, via) for node, via in parts if node)
    return all(it is not None and placeholder.lower() not in str(it).lower() for it in values)
