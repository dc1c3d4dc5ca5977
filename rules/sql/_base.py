"""What the rules share that report one kind of fault in SQL."""

from typing import ClassVar

from adflint.analysis.sql_checks.resources import sql_faults_in
from adflint.api import Findings, Resource, Rule, Severity
from adflint.sql.faults import SqlFaultKind


class SqlFaultRule(Rule):
    severity = Severity.WARNING
    only_if = sql_faults_in
    kind: ClassVar[SqlFaultKind]

    def check_resource(self, resource: Resource) -> Findings:
        for fault, location, related in sql_faults_in(resource):
            if fault.kind is self.kind:
                yield self.finding(location, fault.message, help=fault.help, related=related)
