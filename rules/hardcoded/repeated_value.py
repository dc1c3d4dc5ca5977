from collections.abc import Iterable

from adflint.analysis.hardcoded.faults import Fault, Hardcoded, first_uses_of
from adflint.analysis.hardcoded.fixed_text import Owner
from adflint.api import Example, Related, Severity
from adflint.api.examples import File, activity, pipeline, wrapped

from ._base import HardcodedRule, value_as_cause
from ._cures import share_as_setting

_URL = "https://alerts.example.org/send"


def _notifying(url: object, body: object = "{}") -> list[File]:
    return [
        pipeline(activity("Notify", "WebActivity", url=url, body=body), name=name) for name in ("Invoices", "Orders")
    ]


class RepeatedValue(HardcodedRule):
    """The same address, path, id or resource name is typed into several pipelines.

    When it changes, each copy has to be found. Give it one home.
    """

    name = "repeated-value"
    severity = Severity.ADVICE
    fault = Fault.REPEATED
    bad = lambda: (
        Example(*_notifying(_URL), at=(_URL, _URL), says="2 pipelines"),
        Example(*_notifying("@item()", body={"to": "ops@example.org"}), at=("ops@example.org",) * 2),
    )
    good = lambda: (
        Example(*_notifying(wrapped("@pipeline().globalParameters.alertUrl"))),
        Example(_notifying(_URL)[0]),
    )

    def describe(self, owner: Owner, found: list[Hardcoded]) -> tuple[str, str]:
        constant = found[0].constant
        message = f"The {found[0].what} in '{constant.name}' is typed into {len(first_uses_of(constant))} pipelines."
        return message, share_as_setting(constant)

    def related(self, found: list[Hardcoded]) -> Iterable[Related]:
        return ()  # The other places of the value join this finding by their cause.

    def cause(self, first: Hardcoded) -> str:
        constant = first.constant
        # A value that may be secret is known by the pipelines that share it.
        sharers = (it.node.resource.name for it in first_uses_of(constant))
        return value_as_cause(constant) or f"{constant.name} {len(constant.text)} {' '.join(sharers)}"
