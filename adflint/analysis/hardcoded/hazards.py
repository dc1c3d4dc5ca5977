"""Fixed values that break when a factory is promoted to another environment, or when someone leaves."""

import re
from collections import Counter

from adflint.analysis.calls.invocation import invocation_of
from adflint.analysis.hardcoded.environments import find_environment
from adflint.analysis.hardcoded.fixed_text import FixedText, Owner, fixed_texts_of
from adflint.analysis.hardcoded.promotion import own_environments
from adflint.analysis.hardcoded.roles import role_by_name
from adflint.catalog.places import Role
from adflint.deployment.environments import is_replaced
from adflint.deployment.names import any_name, canonical, environments_in
from adflint.expressions.tree import Literal, Term
from adflint.findings import Span
from adflint.model import Activity, Conventions, Factory, Kind, LinkedService, Resource, once
from adflint.spelling import words_of

# Where Databricks activities name the code that they run, if it is no notebook.
_CODE_SETTINGS = frozenset({"pythonfile", "jar", "whl", "egg"})
_HOME = r"(?i)(?:dbfs:|file:)?(?:/Workspace)?/(?:Users|Repos)/[^/@]+@[^/]+"
_PROSE_SETTINGS = frozenset({"message", "errorcode", "subject", "title"})


def environment_in(constant: FixedText, owner: Owner) -> Span | None:
    """Return where a constant names an environment, if it would reach every other environment unchanged."""
    conventions = constant.node.resource.conventions
    span = find_environment(constant.text, constant.role, conventions.environments)
    if span is None or (constant.name.lower() in _PROSE_SETTINGS and "://" not in constant.text):
        return None
    if is_replaced(constant.node) or _is_chosen_by_environment(constant, owner):
        return None
    if constant.declaration and not _default_is_used(constant, is_bare=span == (0, len(constant.text))):
        return None
    name = constant.text[span[0] : span[1]]
    if canonical(name) == "prod" and own_environments(owner.factory) == {"prod"}:
        return None  # Nothing is promoted from production.
    is_meant = _lives_in_another_environment(constant, name, owner) or _is_named_for(constant.node.resource, name)
    return None if is_meant else span


def _is_named_for(resource: Resource, name: str) -> bool:
    """Tell whether the resource is named for this environment on purpose.

    It is if it also names another, as `CopyProd_ToTest` does, or if a namesake does, as with `Orders_Dev`.
    """
    named = set(map(canonical, environments_in(resource.name, resource.conventions.environments)))
    return canonical(name) in named and (
        len(named) > 1 or _namesakes(resource.factory)[_without_environment(resource)] > 1
    )


@once
def _namesakes(factory: Factory) -> Counter[tuple[Kind, str]]:
    return Counter(map(_without_environment, factory.resources))


def _without_environment(resource: Resource) -> tuple[Kind, str]:
    return resource.kind, any_name(resource.conventions.environments).sub("*", resource.name.lower())


def _lives_in_another_environment(constant: FixedText, name: str, owner: Owner) -> bool:
    """Tell whether this is, say, a database `sales_prd` on the server `sql-dev`: there it is just a name."""
    for reference in owner.references if constant.role is Role.DATABASE and constant.declaration is None else ():
        service, arguments = reference.target, reference.arguments_node
        if isinstance(service, LinkedService) and arguments.contains(constant.node):
            hosted = _environments_named_by(service)
            return bool(hosted) and canonical(name) not in hosted
    return False


@once
def _environments_named_by(service: LinkedService) -> set[str]:
    environments = service.conventions.environments
    settings = (it for it in fixed_texts_of(service) if it.declaration is None)
    spans = ((it.text, find_environment(it.text, it.role, environments)) for it in settings)
    return {canonical(text[span[0] : span[1]]) for text, span in spans if span}


def personal_folder_in(constant: FixedText, owner: Owner) -> Span | None:
    """Return the part of a path to code that is one person's home folder."""
    # Folders in Repos may be a team's, and a service principal's home is named by its id: only an address is personal.
    home = re.match(_HOME, constant.text) if "@" in constant.text else None
    if home is None or is_replaced(constant.node) or _is_chosen_by_environment(constant, owner):
        return None
    # Elsewhere `/users/…` is more likely the address of a mailbox in an API.
    name = constant.name.lower()
    is_code = name in _CODE_SETTINGS or "notebook" in name or not home[0].lower().startswith("/users/")
    is_used = constant.declaration is None or _default_is_used(constant, is_bare=False)
    return home.span() if is_code and is_used else None


def _is_chosen_by_environment(constant: FixedText, owner: Owner) -> bool:
    conventions = constant.node.resource.conventions
    if any(_asks_for_environment(condition, conventions) for condition in constant.conditions):
        return True
    # An object with a member per environment is a table to choose from.
    names = {name.lower() for name in conventions.environments}
    if any(isinstance(step, str) and step.lower() in names for step in constant.node.pointer):
        return True
    if isinstance(owner, Activity):
        return any(map(_branches_by_environment, owner.containers()))
    # Teams keep a trigger per environment, named for it, and start only the right one.
    return owner.kind is Kind.TRIGGER and not names.isdisjoint(words_of(owner.name))


@once
def _branches_by_environment(container: Activity) -> bool:
    if not container.spec.is_branch:
        return False
    conventions = container.pipeline.conventions
    cases = (block.case.string for block in container.blocks if block.case)
    return any(environments_in(case, conventions.environments) for case in cases) or any(
        _asks_for_environment(expression.term, conventions) for expression in container.expressions if expression.term
    )


def _asks_for_environment(condition: Term, conventions: Conventions) -> bool:
    """Tell whether a condition reads the factory's name, or reads or compares with something named for one."""
    texts = (it.value for it in condition.walk() if isinstance(it, Literal) and isinstance(it.value, str))
    return any(
        text.lower() == "datafactory"
        or role_by_name(text) is Role.ENVIRONMENT
        or environments_in(text, conventions.environments)
        for text in texts
    )


def _default_is_used(constant: FixedText, *, is_bare: bool) -> bool:
    """Tell whether runs get this default. One that is always overridden only serves debugging."""
    resource, declaration = constant.node.resource, constant.declaration
    assert declaration is not None
    name = declaration.name.lower()
    if name not in _names_read(resource):
        return False
    if resource.parameters.get(name) is not declaration:
        return not (resource.as_pipeline and resource.as_pipeline.writers(name, with_inactive=True))
    references = resource.factory.references_to(resource)
    if not references:
        # Whoever starts it from outside is asked for the environment, but hardly for each address.
        return not is_bare and resource.as_pipeline is not None
    return name in _omitted_parameters(resource)


@once
def _names_read(resource: Resource) -> set[str]:
    return {read.name.lower() for expression in resource.expressions for read in expression.reads if read.name}


@once
def _omitted_parameters(resource: Resource) -> set[str]:
    omitted: set[str] = set()
    for reference in resource.factory.references_to(resource):
        # A data flow's references get their arguments from the activity that runs it.
        if reference.resource.kind is not Kind.DATA_FLOW and (invocation := invocation_of(reference)):
            omitted.update(map(str.lower, invocation.omitted))
    return omitted
