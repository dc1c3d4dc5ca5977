"""Compares the values that deployment files give each environment."""

import json
from collections.abc import Iterator, Set

from adflint.analysis.secrets.vocabulary import secret_kind_of
from adflint.analysis.secrets.written import secrets_in
from adflint.deployment.environments import override_sets
from adflint.deployment.overrides import REMOVED, Override
from adflint.diff.differences import Difference, Verb
from adflint.diff.secrecy import SECRET_CHANGED, Hide, is_wholly_secret
from adflint.engine.masking import Masker
from adflint.expressions.gaps import MASK
from adflint.model import Factory, Node
from adflint.model.conventions import Unknown
from adflint.source.document import Json


def changed_values(old: Factory, new: Factory, path: str, wider: Masker) -> Iterator[tuple[Difference, list[Node]]]:
    """Yield each value that differs in a file that both states can read, with the members that it replaces."""
    documents = [file.document for side in (old, new) for file in side.deployment_files if file.document.path == path]
    if any(document.problem for document in documents):
        return
    hide = wider.with_files(documents).message
    secrets = {secret.value for document in documents for secret in secrets_in(document)}
    before, after = _overrides(old, path), _overrides(new, path)
    for key in {**after, **before}:
        was, now = before.get(key), after.get(key)
        if was and now and repr(was.value) == repr(now.value):
            continue
        sides = [it for it in (was, now) if it]
        is_secret = any(_is_secret(it, secrets) for it in sides)
        shown = [_shown(it.value, hide, is_secret) if it else None for it in (was, now)]
        note = SECRET_CHANGED if was and now and repr(shown[0]) == repr(shown[1]) else ""
        targets = [target.node for it in sides for target in it.targets]
        yield Difference(Verb.between(was, now), hide(key), shown[0], shown[1], note), targets


def _overrides(factory: Factory, path: str) -> dict[str, Override]:
    found: dict[str, Override] = {}
    for given in (it for it in override_sets(factory) if it.file.document.path == path):
        for override in given.overrides:
            key = override.key + (f" in {given.environment}" if given.environment else "")
            found[f"{key} (no. {len(found) + 1})" if key in found else key] = override
    return found


def _is_secret(override: Override, secrets: Set[str]) -> bool:
    if str(override.value) in secrets or any(is_wholly_secret(it.node.content) for it in override.targets):
        return True
    named = secret_kind_of(override.key)
    return bool(named and named.is_strong)


def _shown(value: Json, hide: Hide, is_secret: bool) -> Json:
    if value is REMOVED:
        return "(the property is removed)"
    if is_secret and type(value) is not Unknown:
        return MASK
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    hidden = hide(text)
    return hidden if isinstance(value, (str, dict, list)) or hidden != text else json.loads(text)
