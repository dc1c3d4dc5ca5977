"""Finds the factories of the work tree and of the merge base, pairs them, and compares each pair."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from adflint import UsageError
from adflint.diff.differences import FactoriesDiff
from adflint.diff.factories import FactoryComparer
from adflint.engine.configuration import Configuration
from adflint.engine.discovery import Discovery, PathScope
from adflint.engine.history import History
from adflint.engine.identity import origin
from adflint.engine.masking import masker_across
from adflint.model import Factory
from adflint.source.files import Files
from adflint.source.paths import relative

_ByOrigin = dict[tuple[str, bool], Factory]


def compare(ref: str, paths: Sequence[str], config: str | None = None) -> FactoriesDiff:
    """Compare what is at some paths with what the merge base with a ref has there, by today's configuration."""
    scope, discovery, history = PathScope(paths), Discovery(config), History(ref)
    pairs = list(_pairs(scope, discovery, history))
    factories = [factory for pair in pairs for factory in pair if factory]
    deploying = {file.document.path for it in factories if scope.holds(it.root) for file in it.deployment_files}
    places = [*scope.given, *(path for path in deploying if not scope.holds(path))]
    changed = {file for path in places for file in history.changed_files(path, scope.files, scope.top)}
    # A secret can move from one factory to another, and from one state to the other.
    masker = masker_across(factories)

    def is_wanted(configuration: Configuration, path: str) -> bool:
        return (path in deploying or scope.holds(path)) and not configuration.is_excluded(path)

    diffs, other_files = [], set(changed)
    for old, new in pairs:
        if (either := new or old) and not either.is_snapshot:
            comparer = FactoryComparer(old, new, partial(is_wanted, discovery.configuration(either.root)), masker)
            diffs.append(comparer.diff(changed))
            other_files -= comparer.compared
    others = [masker.message(relative(path)) for path in sorted(other_files)]
    return FactoriesDiff(ref, sorted(diffs, key=lambda it: it.path), others)


def _pairs(scope: PathScope, discovery: Discovery, history: History) -> Iterator[tuple[Factory | None, Factory | None]]:
    olds: _ByOrigin = {}
    news: _ByOrigin = {}
    for path, given in scope.given.items():
        past = list(history.trees_before(path, scope.top))
        if not past and not _exists(path, scope.files):
            raise UsageError(f"'{given}' does not exist, nor did it in the merge base.")
        known = len(news)
        now = _factories([(path, scope.files)], news, discovery)
        for factory in list(news.values())[known:]:
            history.fetch_files_of(factory, scope.top)
        if not _factories(past, olds, discovery) and not now:
            raise UsageError(f"No factory was found at '{given}', now or in the merge base.")

    for key, new in news.items():
        if not _is_excluded(new, scope, discovery):
            old = olds.pop(key, None) or history.factory_before(new, scope.top)
            yield old, new
            if old:
                olds.pop(origin(old), None)
    for key, old in olds.items():
        if not _is_excluded(old, scope, discovery):
            # The named file may be gone from a factory that is still there.
            still = discovery.factories_at(old.root, scope.files) if _exists(old.root, scope.files) else ()
            yield old, next((it for it in still if origin(it) == key), None)


def _factories(trees: Iterable[tuple[str, Files]], found: _ByOrigin, discovery: Discovery) -> bool:
    """Add the factories at some paths to those found, and tell whether there is any."""
    has_any = False
    for path, files in trees:
        if any(path in it.documents for it in found.values()):  # A shell's `*` names hundreds of files of one factory.
            has_any = True
        elif _exists(path, files):
            for factory in discovery.factories_at(path, files):
                found.setdefault(origin(factory), factory)
                has_any = True
    return has_any


def _exists(path: str, files: Files) -> bool:
    return files.is_file(path) or files.is_folder(path)


def _is_excluded(factory: Factory, scope: PathScope, discovery: Discovery) -> bool:
    return any(discovery.configuration(path).is_excluded(factory.root) for path in (factory.root, *scope.given))
