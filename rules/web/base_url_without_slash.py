import re

from adflint.analysis.calls.graph import calls_to
from adflint.analysis.values.queries import value_of
from adflint.api import Dataset, Example, Findings, LinkedService, Related, Rule, Severity
from adflint.api.examples import dataset, linked_service


def _fetching(base: str, relative: str) -> Example:
    file = dataset("Rates", "Binary", location={"type": "HttpServerLocation", "relativeUrl": relative})
    return Example(linked_service("Store", "HttpServer", url=base), file, at=base)


class BaseUrlWithoutSlash(Rule):
    """An HTTP linked service's URL ends in a folder without a slash, and a dataset's relative URL begins without one.

    The HTTP connector puts no slash between the two, so the request goes to another address. The REST connector does
    add one.
    """

    name = "base-url-without-slash"
    severity = Severity.WARNING
    bad = lambda: (
        _fetching("https://example.com/files", "rates.csv"),
        _fetching("https://example.com/api/v1.0", "rates/@{utcNow()}"),
    )
    good = lambda: (
        _fetching("https://example.com/files/", "rates.csv"),
        _fetching("https://example.com", "rates.csv"),
        _fetching("https://example.com/files", "?name=rates.csv"),
        _fetching("https://example.com/files", "files/rates.csv"),
        _fetching("https://example.com/files/old.csv", "rates.csv"),
    )

    def check_linked_service(self, service: LinkedService) -> Findings:
        url = service.settings["url"] if service.type == "HttpServer" else None
        found = re.fullmatch(r"https?://[^/?]+(/[^/?]+)*/(?P<last>[\w.-]*[^\W_])", url.text or "") if url else None
        if not url or not found or re.search(r"\.[A-Za-z]\w*$", found["last"]):
            return
        for user in (it.resource for it in calls_to(service) if isinstance(it.resource, Dataset)):
            relative = user.settings["location"]["relativeUrl"] or user.settings["relativeUrl"]
            texts = [it.text for it in value_of(relative).templates] if relative else []
            # One that repeats the last folder is written to take its place.
            if any(it[:1].isalnum() and not it.startswith(("http:", "https:", f"{found['last']}/")) for it in texts):
                yield self.finding(
                    url.content.location,
                    f"No slash stands between the URL of '{service.name}' and the relative URL of '{user.name}'.",
                    help="End this URL with '/'.",
                    related=[Related("The relative URL.", relative.content.location)],
                )
                return
