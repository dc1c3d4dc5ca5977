from adflint.api import Example, Factory, Findings, Rule, Severity
from adflint.deployment.environments import override_sets
from adflint.deployment.overrides import MissKind
from adflint.source.paths import relative

from ._examples import URL_KEY, dev_factory, lake, parameter_file, release, stage_config

_GONE = "Archive_properties_typeProperties_url"
_FEWEST_OF_ANOTHER_FACTORY = 3
_REMOVE_IT = "Remove it, or give it the name that git has now."


class OverrideWithoutTarget(Rule):
    """A key, row or path in a deployment file names nothing in the factory.

    It is left over from a resource that was renamed or deleted, or it is misspelt. Resource Manager and
    azure.datafactory.tools stop the release on it. Synapse's task and fabric-cicd pass it over, so the environment
    keeps the value in git.

    A key that several files have is one finding, and so is a file in which no row names anything. Names with a token
    are not judged, nor are those in the setting `deployed-elsewhere`.
    """

    name = "override-without-target"
    severity = Severity.WARNING
    bad = lambda: (
        Example(*dev_factory(), parameter_file("prod", **{URL_KEY: lake("prod"), _GONE: "x"}), at=_GONE),
        Example(*dev_factory(), release(f"-factoryName $(name) -{_GONE} $(url)"), at=_GONE, says="no resource"),
        Example(
            *dev_factory(), stage_config("prod", "linkedService,Lakes,typeProperties.url,x"), at="Lakes", says="'Lake'"
        ),
        Example(
            *dev_factory(),
            stage_config("prod", "linkedService,Lake,typeProperties.uri,x", "linkedService,Lake,+description,x"),
            at="typeProperties.uri",
        ),
    )
    good = lambda: (
        Example(*dev_factory(), parameter_file("prod", **{URL_KEY: lake("prod")})),
        Example(*dev_factory(), stage_config("prod", "linkedService,la*,$.properties.typeProperties.url,$Env:Lake")),
    )

    def check_factory(self, factory: Factory) -> Findings:
        for overrides in override_sets(factory):
            given = overrides.overrides
            missed = [(it, it.miss) for it in given if it.miss and it.miss.kind is not MissKind.NOT_EXPOSED]
            strange = sum(miss.kind is MissKind.NO_RESOURCE and not miss.doubt for _, miss in missed)
            is_foreign = strange >= _FEWEST_OF_ANOTHER_FACTORY and not any(it.targets for it in given)
            for override, miss in missed:
                location, key = override.location, override.key
                if is_foreign:
                    message = f"{miss.message.rstrip('.')}, and nothing else in this file replaces a value."
                    help = "The file seems to be for another factory. Rewrite it for this one, or remove it."
                    cause, doubt = relative(location.path, factory.root), None
                else:
                    message, cause, doubt = miss.message, key.lower(), miss.doubt
                    help = f"Did you mean '{miss.guess}'?" if miss.guess else _REMOVE_IT
                yield self.finding(location, message, help=help, subject=key, cause=cause, advice_because=doubt)
