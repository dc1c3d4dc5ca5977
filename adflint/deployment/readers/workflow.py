"""Overrides in the deployment steps of Azure Pipelines and GitHub workflows, and Synapse's file of overrides."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from adflint.deployment.names import environment_in_name
from adflint.deployment.overrides import OverrideSet, Reading
from adflint.deployment.readers.override_text import split_overrides
from adflint.deployment.readers.yaml_document import Way, YamlDocument, YamlNode, members_of, pairs_of, text_of
from adflint.deployment.template_keys import NAME_KEYS, looks_generated, override_by_key
from adflint.findings import Span
from adflint.model import Dialect, Factory
from adflint.model.conventions import Unknown
from adflint.model.deployment_file import DeploymentFile
from adflint.source.text_document import TextValue

_OVERRIDE_INPUTS = ("overrideparameters", "overridearmparameters", "additionalparameters", "parameters")
_TEMPLATE_INPUTS = ("csmfile", "csmfilelink", "template", "templatefile", "armtemplatefile")
_TARGET_INPUTS = ("datafactoryname", "targetworkspacename")
_FACTORY_TEMPLATE = r"(?i)TemplateFor(?:Factory|Workspace)|ArmTemplate_master"
_FILE_NAME = r"(?i)[^=]*\.(?:ya?ml|json|txt)"

Pair = tuple[Span, TextValue]
"""Where the name of an override stands, and its value."""


class DeploymentStep(NamedTuple):
    """`labels` are the names around the step that may tell its environment, the most telling first."""

    span: Span
    pairs: list[Pair]
    labels: list[str]
    dialect: Dialect | None
    """Set if the step surely deploys a factory's or a workspace's own template."""
    is_open: bool = False


class Workflow(YamlDocument):
    """`steps` are those that may deploy a factory. Nothing else in the file is judged."""

    def _take_values(self) -> None:
        inputs: dict[YamlNode, tuple[YamlNode, YamlNode, Way]] = {}
        for mapping, way in self.mappings():
            for key, value in mapping.value:
                if text_of(key).lower() in _OVERRIDE_INPUTS and text_of(value):
                    inputs.setdefault(value, (key, mapping, way))  # An alias may repeat it.
        text = self.text
        self.steps = [step for value, place in inputs.items() if (step := self._step(text, value, *place))]
        for root in self.roots:
            pairs = [(key, value) for key, value in pairs_of(root) if text_of(key)]
            if any(looks_generated(text_of(key)) for key, _ in pairs):
                found = [(self.span_of(k), TextValue(text_of(k), text_of(v), self.span_of(v))) for k, v in pairs]
                self.steps.append(DeploymentStep(found[0][0], found, [], None))
        self.values = [value for step in self.steps for _, value in step.pairs]

    def _step(self, text: str, value: YamlNode, key: YamlNode, mapping: YamlNode, way: Way) -> DeploymentStep | None:
        inputs = members_of(mapping)
        template = " ".join(text_of(inputs.get(name)) for name in _TEMPLATE_INPUTS)
        input, dialect = text_of(key).lower(), None
        if input == "overridearmparameters" or "forworkspace" in template.lower():
            dialect = Dialect.SYNAPSE
        elif re.search(_FACTORY_TEMPLATE, template) or (
            input == "additionalparameters" and "datafactoryname" in inputs
        ):
            dialect = Dialect.ADF
        pairs, is_open = split_overrides(text_of(value))
        if dialect is None and not any(looks_generated(name) for name, _ in pairs):
            return None
        targets = [text_of(inputs.get(name)) for name in _TARGET_INPUTS]
        targets += [it for name, it in pairs if name.lower() in NAME_KEYS]
        if not pairs and re.fullmatch(_FILE_NAME, text_of(value).strip()):
            return None  # That file is read on its own.
        placed = list(_placed(pairs, text, self.span_of(value)))
        return DeploymentStep(self.span_of(key), placed, _labels(way, targets), dialect, is_open)


def read(file: DeploymentFile, factory: Factory) -> Iterator[Reading]:
    document = file.document
    assert isinstance(document, Workflow)
    for step in (step for number, step in enumerate(document.steps) if number in file.steps):
        overrides = []
        for name_span, (name, text, span) in step.pairs:
            # Keys of other forms may be a template's own inputs, unless the step is known to deploy the factory's.
            if step.dialect or looks_generated(name) or name.lower() in NAME_KEYS:
                value = Unknown(text) if re.search(r"\$[\w({\[]", text) else text
                overrides.append(override_by_key(factory, name, document.at(name_span), value, document.at(span)))
        labels = (re.sub(r"\$\{\{.*?\}\}|\$\(.*?\)", " ", label) for label in step.labels)
        named = (environment_in_name(label, factory.conventions.environments) for label in labels)
        environment = next(filter(None, named), file.environment)
        yield OverrideSet(file, environment, document.at(step.span), overrides, step.is_open)


def _labels(way: Way, targets: list[str]) -> list[str]:
    """The step's own inputs do not count: Synapse's `Environment: prod` names Azure's public cloud."""
    around = [members_of(mapping) for _, mapping in reversed(way)]
    stated = [it.get("environment") for it in around]
    environments = [text_of(it) or text_of(members_of(it).get("name")) for it in stated]
    names = [text_of(it.get(key)) for it in around for key in ("deployment", "job", "stage")]
    github_jobs = [key for (above, _), (key, _) in pairwise(way) if above == "jobs"]
    return [*environments, *targets, *names, *github_jobs]


def _placed(pairs: list[tuple[str, str]], text: str, scalar: Span) -> Iterator[Pair]:
    """Find the pairs in the file's text, where folding and escapes may have changed a value."""
    at, end = scalar
    for number, (name, value) in enumerate(pairs):
        start = text.find(name, at, end)
        name_span = (start, start + len(name)) if start >= 0 else (at, min(at + 1, end))
        at = name_span[1]
        if (start := text.find(value, at, min(end, at + len(value) + 200))) >= 0:
            span = (start, start + len(value))
        else:
            following = text.find(pairs[number + 1][0], at, end) if number + 1 < len(pairs) else -1
            span = (min(at + 1, end), max(following - 1 if following >= 0 else end, at + 1))
        at = span[1]
        yield name_span, TextValue(name, value, span)
