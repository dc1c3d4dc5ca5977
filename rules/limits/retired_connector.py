from adflint.api import Example, Findings, LinkedService, Node, Rule, Severity
from adflint.api.examples import linked_service, resource
from adflint.catalog.connectors import Retired


class RetiredConnector(Rule):
    """A linked service uses a connector, or a version of one, that Microsoft has retired.

    It gets no fixes. The service keeps some old definitions running in a compatibility mode, and may stop at any
    time. The list is part of adflint, so the finding does not depend on today's date.
    """

    name = "retired-connector"
    severity = Severity.WARNING
    bad = lambda: (
        Example(linked_service("Warehouse", "Snowflake"), at="Snowflake", says="'SnowflakeV2'"),
        Example(linked_service("Ledger", "Oracle"), at="Oracle", says='"version": "2.0"'),
        Example(linked_service("Shop", "MySql", driverVersion="v1"), at="MySql", says="driverVersion"),
    )
    good = lambda: (
        Example(linked_service("Warehouse", "SnowflakeV2")),
        Example(resource("linkedService", "Ledger", type="Oracle", version="2.0", typeProperties={})),
        Example(linked_service("Shop", "MySql", driverVersion="v2"), linked_service("Sales", "AzureSqlDatabase")),
    )

    def check_linked_service(self, service: LinkedService) -> Findings:
        retired = service.connector.retired
        if retired is Retired.CONNECTOR:
            what = f"the {service.type} connector"
            help = "Read the data through another connector, such as ODBC or REST."
            if successor := service.connector.successor:
                help = f"Move it and its datasets to the type '{successor}'."
            if service.type == "AzureDataLakeStore":
                help = f"Move the data to Data Lake Storage Gen2, whose type is '{successor}'."
        elif retired is Retired.FIRST_VERSION and _is_first(service.properties["version"]):
            what, help = f"version 1.0 of the {service.type} connector", 'Upgrade it in Studio to "version": "2.0".'
        elif retired is Retired.FIRST_DRIVER and _is_first(service.settings["driverVersion"]):
            what, help = f"the first {service.type} driver", 'Upgrade it in Studio to "driverVersion": "v2".'
        else:
            return
        message = f"{service.label} uses {what}, which is retired."
        yield self.finding(service.properties["type"].location, message, help=help)


def _is_first(version: Node) -> bool:
    return str(version.value or "1").lower().removeprefix("v") in ("1", "1.0")
