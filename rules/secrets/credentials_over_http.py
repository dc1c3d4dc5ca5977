import re

from adflint.analysis.secret_logs import secret_given_to
from adflint.analysis.secrets.vocabulary import secret_kind_of
from adflint.analysis.secrets.written import holds_secret
from adflint.analysis.values.queries import value_of
from adflint.api import Activity, Example, Findings, LinkedService, Node, Rule, Severity
from adflint.api.examples import activity, global_parameters, linked_service, pipeline

from ._examples import FROM_VAULT, call, get_key

_ADDRESSES = ("url", "functionAppUrl", "endpoint", "serviceUri", "serviceEndpoint", "siteUrl", "host", "tokenEndpoint")
_PLAIN_HTTP = r"(?i)\s*http://(?!(localhost|127\.[\d.]+|\[::1\])([:/?]|$))"


class CredentialsOverHttp(Rule):
    """A password, key or token is sent to an `http://` address.

    Everyone on the network path can read it. Addresses on the machine itself are not reported. Windows
    authentication, which does not send the password itself, is advice.
    """

    name = "credentials-over-http"
    severity = Severity.WARNING
    activity_types = ("WebActivity", "WebHook")
    bad = lambda: (
        Example(
            linked_service(
                "Api", "RestService", url="http://api.example.com", authenticationType="Basic", password=FROM_VAULT
            ),
            at="http://api.example.com",
        ),
        Example(
            linked_service("Erp", "OData", url="http://erp", authenticationType="Windows", password=FROM_VAULT),
            at="http://erp",
            as_advice=True,
        ),
        Example(pipeline(get_key(), call("http://api.example.com")), at="http://api.example.com"),
        Example(
            pipeline(
                activity("Call", "WebActivity", url="@pipeline().globalParameters.api", authentication={"type": "MSI"})
            ),
            global_parameters(api="http://api.example.com"),
            at="@pipeline().globalParameters.api",
        ),
    )
    good = lambda: (
        Example(
            linked_service(
                "Api", "RestService", url="https://api.example.com", authenticationType="Basic", password=FROM_VAULT
            )
        ),
        Example(linked_service("Api", "RestService", url="http://api.example.com", authenticationType="Anonymous")),
        Example(pipeline(get_key(), call("http://localhost:8080/orders"))),
    )

    def check_linked_service(self, service: LinkedService) -> Findings:
        for key in _ADDRESSES:
            url = service.settings[key]
            if "http://" in url.content.string.lower() and _is_plain(url) and _sends_credentials(service.settings):
                yield from self._report(url, service)

    def check_activity(self, activity: Activity) -> Findings:
        url = activity.settings["url"]
        if url and _is_plain(url) and (_sends_credentials(activity.settings) or secret_given_to(activity)):
            yield from self._report(url, activity)

    def _report(self, url: Node, owner: LinkedService | Activity) -> Findings:
        is_windows = owner.settings["authenticationType"].string.lower() == "windows"
        yield self.finding(
            url.content.location,
            f"{owner.label} sends credentials over plain http.",
            help="Use an https:// address.",
            subject=url.key,
            cause=_shared_setting(url),
            advice_because="Windows authentication does not send the password itself." if is_windows else None,
        )


def _is_plain(url: Node) -> bool:
    written = url.content.string
    starts = [form.parts[0] for form in value_of(url).forms] if written.startswith("@") else [written]
    return any(isinstance(start, str) and re.match(_PLAIN_HTTP, start) for start in starts)


def _shared_setting(url: Node) -> str:
    """Return the global parameter that an address starts with, which is the one place to mend."""
    start = re.match(r"(?i)@\{?(?:concat\(\s*)?pipeline\(\)\.globalParameters\.(\w+)", url.content.string)
    return start[1].lower() if start else ""


def _sends_credentials(settings: Node) -> bool:
    kind = (settings["authentication"]["type"] or settings["authenticationType"]).string.lower()
    members = (*settings.members(), *settings["headers"].members(), *settings["authHeaders"].members())
    has_secret_member = any(node and secret_kind_of(key) for key, node in members)
    is_written_in = any(holds_secret(settings[key]) for key in ("url", "body"))
    return kind not in ("", "anonymous", "none") or has_secret_member or is_written_in
