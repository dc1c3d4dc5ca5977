"""Finds the files that may set a factory's values per environment, by their places, names and first lines."""

import os
import re
from collections.abc import Iterator

from adflint.deployment.names import canonical, environment_in_name
from adflint.layouts import git
from adflint.layouts.neighbourhood import files_near
from adflint.model import Conventions, Dialect, Factory, Kind
from adflint.model.deployment_file import DeploymentFormat
from adflint.source.files import HEAD_BYTES, Files
from adflint.source.paths import ancestors, is_within, stem

YAML_ENDINGS = (".yml", ".yaml")
CHECKED_ENDINGS = (".json", ".jsonc", ".csv", *YAML_ENDINGS)
_OVERRIDES = r"parameters|_properties_"
# Most workflows with overrides deploy something else, and are not worth parsing.
_OF_A_FACTORY = (
    r"_properties_|templatefor(?:factory|workspace)|armtemplate_master|overridearmparameters|data-factory-deploy"
    r"|_connectionstring"
)
_FABRIC_FILE = r"(?i)[/\\](?:valueSets[/\\][^/\\]+\.json|parameter\.yml)$"
# What a workflow or script that builds or deploys a factory or workspace mentions.
_DEPLOYS = (
    r"templatefor(?:factory|workspace)|armtemplate_master|azure\.datafactory\.tools|publishadftask"
    r"|data-factory-(?:deploy|export)-action|synapse[- ]workspace[- ]deployment|run build export|fabric[-_]cicd"
)
_SETTINGS_FILE = r"(?i)param.*\.json|config.*\.csv|\.bicepparam"
_YAML_HEAD = 256 * 1024
_TEMPLATES = ("armtemplateforfactory", "templateforworkspace", "arm_template", "armtemplate_master")
_GENERATED = (
    r"(?i)(?:arm)?templateparametersfor(?:factory|workspace)|arm_template_parameters|armtemplateparameters_master"
)
_PARAMETER_FILE = r"(?i)parametersfor(?:factory|workspace)|(?:adf|factory|synapse)[\W_]?(?:\w+[\W_])?param"


def add_deployment_files(factory: Factory) -> Factory:
    """Make the files that deploy a factory a part of it."""
    factory.sign_of_promotion = lambda: _sign_of_promotion(factory)
    if factory.is_generated or factory.is_lone_file:
        return factory
    configured = factory.conventions.deployment_files
    found = dict(_in_fabric(factory) if factory.dialect is Dialect.FABRIC else _near(factory))
    for path in configured.keys() - found.keys():
        found[path] = _configured_format(path, factory)
    if found:
        from adflint.layouts.deployment_ties import tied_files

        factory.deployment_files = tied_files(factory, found)
        for file in factory.deployment_files:
            factory.replace(file.document.path, factory.files.adopt(file.document))
    return factory


def may_be_deployment_file(path: str, files: Files, conventions: Conventions) -> bool:
    """Tell cheaply whether it is worth loading factories to learn whose file this is."""
    if path in conventions.deployment_files or re.search(_FABRIC_FILE, path):
        return True
    stand_in = Factory(os.path.dirname(os.path.dirname(path)), files, conventions)
    return path.lower().endswith(CHECKED_ENDINGS) and _format_of(path, stand_in) is not None


def environment_of(path: str, factory: Factory) -> str:
    """Return the environment that a file's name tells, or else its folder's."""
    words, folder = factory.conventions.environments, os.path.dirname(path)
    if named := environment_in_name(stem(path), words):
        return named
    return "" if is_within(factory.root, folder) else environment_in_name(os.path.basename(folder), words)


def is_stage_config(path: str, factory: Factory) -> bool:
    """Tell whether a file lies where azure.datafactory.tools looks for a stage's values."""
    folder, name = os.path.split(path)
    is_in_place = os.path.dirname(folder) == factory.root and os.path.basename(folder).lower() == "deployment"
    return is_in_place and name.lower().startswith("config-") and name.lower().endswith((".csv", ".json"))


def is_named_for_factory(path: str) -> bool:
    return re.search(_PARAMETER_FILE, os.path.basename(path)) is not None


def has_config_header(start: str) -> bool:
    """Tell whether text in lower case has the columns of azure.datafactory.tools."""
    lines = (line for line in start.splitlines() if "value" in line)
    return any(set(re.findall(r"\w+", line)) == {"type", "name", "path", "value"} for line in lines)


def _in_fabric(factory: Factory) -> Iterator[tuple[str, DeploymentFormat]]:
    files = factory.files
    for library in factory.of_kind(Kind.VARIABLE_LIBRARY):
        for folder in files.listing(os.path.dirname(library.path)).folders:
            paths = files.listing(folder).files if os.path.basename(folder).lower() == "valuesets" else ()
            yield from ((path, DeploymentFormat.VALUE_SET) for path in paths if path.lower().endswith(".json"))
    folders = {it for resource in factory.resources for it in ancestors(os.path.dirname(resource.path))}
    for folder in sorted(it for it in folders if is_within(it, factory.root)):
        if (path := os.path.join(folder, "parameter.yml")) in files.listing(folder).files:
            yield path, DeploymentFormat.FABRIC_CICD


def _near(factory: Factory) -> Iterator[tuple[str, DeploymentFormat]]:
    for path in files_near(factory.root, factory.files):
        is_candidate = path.lower().endswith(CHECKED_ENDINGS) and path not in factory.documents
        if is_candidate and (format := _format_of(path, factory)):
            yield path, format


def _format_of(path: str, factory: Factory) -> DeploymentFormat | None:
    name, files = os.path.basename(path).lower(), factory.files
    if name in git.PARAMETER_DEFINITIONS:
        is_in_place = factory.parameter_definition or git.is_factory(os.path.dirname(path), files)
        return None if is_in_place else DeploymentFormat.MISPLACED_DEFINITION
    if name.endswith(YAML_ENDINGS):
        text = files.text(path, _YAML_HEAD) or ""
        return DeploymentFormat.WORKFLOW if re.search(_OVERRIDES, text) and re.search(_OF_A_FACTORY, text) else None
    if name.endswith(".csv"):
        is_likely = "config" in name or environment_of(path, factory)
        has_header = is_likely and has_config_header(files.text(path, HEAD_BYTES) or "")
        return DeploymentFormat.STAGE_CONFIG if has_header or is_stage_config(path, factory) else None
    if is_stage_config(path, factory) and files.document(path).problem:
        return _json_format(path, files.text(path, HEAD_BYTES) or "") or DeploymentFormat.STAGE_CONFIG
    if not (environment_of(path, factory) or is_stage_config(path, factory)) or _is_generated(path, factory):
        return None
    return _json_format(path, files.text(path, HEAD_BYTES) or "")


def _json_format(path: str, start: str) -> DeploymentFormat | None:
    if "deploymenttemplate.json" in start or '"resources"' in start or '"typeproperties"' in start:
        return None
    if re.search(r'"(?:factory|workspace)name"\s*:\s*\{|_properties_|\w_connectionstring"\s*:\s*\{', start):
        return DeploymentFormat.ARM_PARAMETERS
    if '"parameters"' in start:
        return DeploymentFormat.ARM_PARAMETERS if is_named_for_factory(path) else None
    if re.search(r':\s*\[\s*\{\s*"(?:name|value|action)"', start) and '"value"' in start:
        return DeploymentFormat.STAGE_CONFIG
    if "global" in "".join(path.lower().split(os.sep)[-2:]) or ('"type"' in start and '"value"' in start):
        return DeploymentFormat.GLOBAL_PARAMETERS
    return DeploymentFormat.ARM_PARAMETERS if "param" in os.path.basename(path).lower() else None


def _configured_format(path: str, factory: Factory) -> DeploymentFormat:
    start = factory.files.text(path, HEAD_BYTES) or ""
    if path.lower().endswith(".csv"):
        return DeploymentFormat.STAGE_CONFIG
    if path.lower().endswith(YAML_ENDINGS):
        return DeploymentFormat.FABRIC_CICD if "replace_value" in start else DeploymentFormat.WORKFLOW
    return _json_format(path, start) or DeploymentFormat.ARM_PARAMETERS


def _is_generated(path: str, factory: Factory) -> bool:
    """Tell whether a file is one that Studio exports, and so holds the values of git under the factory's name."""
    folder, name = os.path.dirname(path), stem(path).lower()
    beside = [stem(it).lower() for it in factory.files.listing(folder).files]
    if name.endswith("_globalparameters"):
        is_alone = sum(it.endswith("_globalparameters") for it in beside) == 1
        is_of_factory = name == f"{os.path.basename(os.path.dirname(folder)).lower()}_globalparameters"
        return is_of_factory or (is_alone and any(re.fullmatch(_GENERATED, it) for it in beside))
    is_for_environment = canonical(os.path.basename(folder)) == environment_of(path, factory)
    has_template = any(it in _TEMPLATES for it in beside)
    return re.fullmatch(_GENERATED, name) is not None and (has_template or not is_for_environment)


def _sign_of_promotion(factory: Factory) -> str | None:
    """Return a file that is not read for its values, yet shows that the factory goes to other environments.

    That is a workflow or script that deploys a factory, or a file of settings with a twin for another environment.
    """
    files = factory.files
    environments: dict[str, set[str]] = {}
    for path in files_near(factory.root if files.is_folder(factory.root) else os.path.dirname(factory.root), files):
        folder, name = os.path.split(path)
        if name.lower().endswith((*YAML_ENDINGS, ".ps1")):
            if re.search(_DEPLOYS, files.text(path, _YAML_HEAD) or ""):
                return path
        elif re.search(_SETTINGS_FILE, name) and (named := environment_in_name(name, factory.conventions.environments)):
            environments.setdefault(folder, set()).add(named)
            if len(environments[folder]) > 1:
                return path
    return None
