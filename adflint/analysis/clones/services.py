"""Linked services that differ only in their database."""

import re
from collections.abc import Hashable

from adflint.analysis.clones.datasets import COSMETIC
from adflint.analysis.clones.groups import Clones, Values, group
from adflint.model import Factory, LinkedService, once
from adflint.model.canonical import settings_of, value_form

_DATABASE_SETTINGS = ("database", "databaseName")
_IN_CONNECTION_STRING = r"(?i)(?:^|(?<=;))\s*(?:initial catalog|database|db)\s*=([^;]+)"


@once
def service_clones(factory: Factory) -> dict[LinkedService, Clones[LinkedService]]:
    """Return each group under its first member."""
    return {
        clones.members[0]: clones for clones in group(factory.linked_services, _key_and_database) if clones.differences
    }


def _key_and_database(service: LinkedService) -> tuple[Hashable, Values] | None:
    connection = service.settings["connectionString"]
    written = connection.string or connection["value"].string
    if setting := next((node for key in _DATABASE_SETTINGS if (node := service.settings[key]).text), None):
        database, rest = setting.text, ""
    elif (match := re.search(_IN_CONNECTION_STRING, written)) and "@" not in match[1]:
        setting, database, rest = connection, match[1].strip(), written[: match.start(1)] + written[match.end(1) :]
    else:
        return None
    # The same credential is encrypted differently for each linked service.
    apart = {("typeproperties", setting.key.lower()), ("typeproperties", "encryptedcredential")}
    form = tuple((path, value_form(node)) for path, node in settings_of(service, COSMETIC | apart))
    return (rest, form), [("database", database)]
