import os
import re
from collections.abc import Iterator

from adflint.analysis.hardcoded.roles import GUID
from adflint.api import Example, Factory, Finding, Findings, ReadKind, Related, Rule, Severity, once
from adflint.api.examples import File, evaluating, fabric, global_parameters, pipeline, wait
from adflint.deployment.environments import DeployedEnvironment, environments_of, override_sets
from adflint.deployment.names import is_production
from adflint.deployment.overrides import Override, OverrideSet
from adflint.model import VariableLibrary
from adflint.model.deployment_file import DeploymentFormat

from ._development import development_in, is_development
from ._examples import URL_KEY, dev_factory, lake, parameter_file

_ID_OF_ONE_WORKSPACE = r"(?i)(?!.*(?:connection|tenant|client|subscription|principal|app)).*id$"


def _globals(environment: str, *names: str) -> File:
    return File(f"globals/{environment}.json", {name: {"type": "string", "value": "7"} for name in names})


def _reading_job() -> tuple[File, File]:
    return pipeline(evaluating("@pipeline().globalParameters.jobId")), global_parameters(jobId="1", region="north")


def _replacing(*environments: str) -> list[File]:
    entries = (("Pause", ("TEST", "PROD")), ("Wait", environments))
    lines = (f"  - find_value: {it}\n    replace_value: {{{', '.join(f'{e}: x' for e in to)}}}\n" for it, to in entries)
    return [*fabric(pipeline(wait("Pause"))), File("parameter.yml", f"find_replace:\n{''.join(lines)}")]


class MissingOverride(Rule):
    """One environment lacks a value that another sets, and so gets that of development.

    Nothing fails when this is deployed: production just uses development's lake, job or connection. Reported are:

    - a key, row or variable that another environment sets, if the value in git names development;
    - a global parameter that a pipeline reads, and that only some of the global parameter files have;
    - an entry of fabric-cicd's `parameter.yml` without an environment that other entries have;
    - as advice, the ids of items such as lakehouses in a variable library, where production's value set names
      another workspace and keeps them.

    A value that no environment sets may well be shared, and development's own file need not repeat what git says.
    """

    name = "missing-override"
    severity = Severity.WARNING
    bad = lambda: (
        Example(
            *dev_factory(),
            parameter_file("uat", **{URL_KEY: lake("uat")}),
            parameter_file("prod"),
            at="parameters",
            says="names 'dev'",
        ),
        Example(*_reading_job(), _globals("dev", "region", "jobId"), _globals("prod", "region"), at="{", says="jobId"),
        Example(*_replacing("TEST"), at="Wait", says="'prod'"),
    )
    good = lambda: (
        Example(*dev_factory(), parameter_file("dev"), parameter_file("prod", **{URL_KEY: lake("prod")})),
        Example(*_reading_job(), _globals("dev", "region", "jobId"), _globals("prod", "jobId")),
        Example(*_replacing("_ALL_")),
    )

    def check_factory(self, factory: Factory) -> Findings:
        for environment in environments_of(factory).values():
            if any(it.is_open for it in environment.sets) or is_development(environment.name, factory):
                continue
            own = {_family(it): it for it in reversed(environment.sets) if it.environment}
            reported = {override.key.lower() for it in environment.sets for override in it.overrides}
            for other in override_sets(factory):
                here = own.get(_family(other)) if other.environment != environment.name else None
                for override in other.overrides if here else ():
                    is_new = override.key.lower() not in reported and not override.miss
                    if here and is_new and (finding := self._lack(environment, here, other, override)):
                        reported.add(override.key.lower())
                        yield finding
            yield from self._kept_ids(environment)

    def _lack(
        self, environment: DeployedEnvironment, here: OverrideSet, other: OverrideSet, override: Override
    ) -> Finding | None:
        factory, name, key = environment.factory, environment.name, override.key
        if other.file.format is DeploymentFormat.FABRIC_CICD:
            message = f"This entry has no value for environment '{name}', which so keeps the one in git."
            help = "Add that environment to replace_value, spelt as in the other entries, or use _ALL_."
            return self.finding(override.location, message, help=help, subject=f"{name} {key}")
        kept = [it.node for it in override.targets if not environment.overrides_of(it.node)]
        related = [Related(f"Environment '{other.environment}' sets it here.", override.location)]
        if other.file.format is DeploymentFormat.GLOBAL_PARAMETERS:
            if key.lower() not in _globals_read(factory) or (override.targets and not kept):
                return None
            message = f"Environment '{name}' has no value for global parameter '{key}', which a pipeline reads."
            help = "Add it here. Without it, runs fail or use development's value, depending on the release's script."
            return self.finding(here.location, message, help=help, subject=key, related=related, cause=key.lower())
        for node in () if is_development(other.environment, factory) else kept:
            text = node.string or node.string_at("value")
            if span := development_in(key, text, factory):
                message = f"Environment '{name}' does not set '{key}', whose value in git names '{text[slice(*span)]}'."
                help = "Add it here, with the value for this environment."
                related.append(Related("It gets this value.", node.location))
                return self.finding(here.location, message, help=help, subject=key, related=related, cause=key.lower())
        return None

    def _kept_ids(self, environment: DeployedEnvironment) -> Iterator[Finding]:
        for here in environment.sets if is_production(environment.name) else ():
            moved = (it.node.resource for own in here.overrides if "workspace" in own.key.lower() for it in own.targets)
            library = next(moved, None) if here.file.format is DeploymentFormat.VALUE_SET else None
            for variable in library.variables if isinstance(library, VariableLibrary) else ():
                is_id = re.match(_ID_OF_ONE_WORKSPACE, variable.name) and re.fullmatch(GUID, variable.default.string)
                if is_id and not environment.overrides_of(variable.default):
                    yield self.finding(
                        here.location,
                        f"Environment '{environment.name}' has its own workspace, but the same '{variable.name}'.",
                        help="Add that environment's id to the value set.",
                        subject=variable.name,
                        related=[Related("It gets this value.", variable.default.location)],
                        advice_because="The item may be shared, since an id does not show its environment.",
                    )


def _family(overrides: OverrideSet) -> tuple[DeploymentFormat, str]:
    """Sets are compared only with their like, as other means may set what another kind of file leaves out."""
    file = overrides.file
    is_local = file.format in (DeploymentFormat.VALUE_SET, DeploymentFormat.FABRIC_CICD)
    return file.format, os.path.dirname(file.document.path) if is_local else ""


@once
def _globals_read(factory: Factory) -> set[str]:
    reads = (read for it in factory.resources for expression in it.expressions for read in expression.reads)
    return {read.name.lower() for read in reads if read.kind is ReadKind.GLOBAL_PARAMETER and read.name}
