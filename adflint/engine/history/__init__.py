"""A factory as it was at the merge base with a git ref: `History(ref).factory_before(factory, top)`."""

import os
from collections import Counter
from collections.abc import Iterator

from adflint import UsageError
from adflint.api import Factory
from adflint.engine.history.git import Commit, merge_base
from adflint.engine.history.past_files import PastFiles
from adflint.engine.identity import origin
from adflint.layouts import factories_at
from adflint.source.files import Files
from adflint.source.paths import git_root, is_link, is_within, relative

_MOST_CANDIDATES = 5


class History:
    def __init__(self, ref: str) -> None:
        self._ref = ref
        self._bases: dict[str, Commit | None] = {}
        self._moved: set[tuple[str, bool]] = set()

    def factory_before(self, factory: Factory, top: str) -> Factory | None:
        """Return what a factory was, unless it is new. The ref belongs to the outermost repository within `top`."""
        if (base := self._base(factory.root, top)) is None:
            return None
        if old := _loaded(factory, factory.root, base):
            return old
        for root in _former_roots(factory, base):
            old = _loaded(factory, root, base)
            # A factory that is still there was copied, and one that is gone can have moved to only one place.
            has_left = old and 2 * len(base.deleted.intersection(old.documents)) > len(old.documents)
            if old and has_left and origin(old) not in self._moved:
                self._moved.add(origin(old))
                return old
        return None

    def fetch_files_of(self, factory: Factory, top: str) -> None:
        """Read the past of a factory's changed files in one request, before a search asks for them one by one."""
        if (base := self._base(factory.root, top)) and base.is_partial:
            base.fetch(_changed_resource_files(factory, factory.root, base))

    def trees_before(self, path: str, top: str) -> Iterator[tuple[str, Files]]:
        """Yield `path` if the merge base has it, and each checked-out submodule below it, with the past files."""
        if (base := self._base(path, top)) is None:
            return
        files = PastFiles(path, base)
        if files.is_folder(path) or files.is_file(path):
            yield path, files
        for submodule in base.submodules:
            if submodule != path and is_within(submodule, path) and git_root(submodule) == submodule:
                yield from self.trees_before(submodule, top)

    def changed_files(self, path: str, files: Files, top: str) -> set[str]:
        """Return the files at or below `path` that were added, removed or edited, and the submodules that are gone."""
        listed = [it for _, listing in files.walk(path) for it in listing.files] if files.is_folder(path) else [path]
        found = set()
        for file in (it for it in listed if files.is_file(it) and not is_link(it)):
            base = self._base(os.path.dirname(file), top)
            if base is None or _differs(file, files, base):
                found.add(file)
        for base in filter(None, self._bases.values()):
            gone = (*base.deleted, *(it for it in base.submodules if not os.path.lexists(it)))
            found.update(it for it in gone if is_within(it, path))
        return found

    def _base(self, path: str, top: str) -> Commit | None:
        if (root := git_root(path)) is None:
            raise UsageError(f"Comparing with a ref needs a git repository, and '{relative(path)}' is in none.")
        if root not in self._bases:
            outer = git_root(os.path.dirname(root))
            if outer and outer != root and is_within(outer, top):
                # A submodule has branches of its own. What counts is the commit at which the merge base held it.
                base = self._base(outer, top)
                self._bases[root] = Commit(root, base.submodules[root]) if base and root in base.submodules else None
            else:
                self._bases[root] = Commit(root, merge_base(root, self._ref))
        return self._bases[root]


def _differs(path: str, files: Files, base: Commit) -> bool:
    if path not in base.changed:
        return path not in base.blobs
    content = files.read(path)
    return not (isinstance(content, bytes) and base.holds(path, content))


def _loaded(factory: Factory, root: str, base: Commit) -> Factory | None:
    """Return the factory of the same sort that the commit has at `root`."""
    files = PastFiles(root, base)
    if not files.is_folder(root) and not files.is_file(root):
        return None
    base.fetch(_changed_resource_files(factory, root, base))
    wanted = (root, origin(factory)[1])
    return next((it for it in factories_at(root, files, factory.conventions) if origin(it) == wanted), None)


def _former_roots(factory: Factory, base: Commit) -> list[str]:
    """Return where a factory may have moved from. Only names are compared, so that no unrelated file is read."""
    deleted = sorted(path for path in base.deleted if path.lower().endswith(".json"))
    if factory.root in factory.documents:
        folder, name = os.path.split(factory.root)
        namesakes = [path for path in deleted if os.path.basename(path) == name]
        return namesakes + [path for path in deleted if os.path.dirname(path) == folder]
    inner = {os.path.relpath(path, factory.root) for path in factory.documents}
    folders = {os.path.dirname(path) for path in inner} - {""}
    votes: Counter[str] = Counter()
    for path in deleted:
        steps = path.split(os.sep)
        for start in range(2, len(steps)):
            rest = os.sep.join(steps[start:])
            if rest in inner or os.path.dirname(rest) in folders:
                # A file of the same name says far more than one that only lay in a folder of the same name.
                votes[os.sep.join(steps[:start])] += len(deleted) if rest in inner else 1
    return [root for root, _ in votes.most_common(_MOST_CANDIDATES)]


def _changed_resource_files(factory: Factory, root: str, base: Commit) -> list[str]:
    """Return the changed files that are sure to be read of the factory when it was at `root`."""
    own = {os.path.normpath(os.path.join(root, os.path.relpath(path, factory.root))) for path in factory.documents}
    folders = {folder for folder in map(os.path.dirname, own) if folder != root and is_within(folder, root)}
    deleted = (path for path in base.deleted if os.path.dirname(path) in folders and path.lower().endswith(".json"))
    return sorted({*(own & base.changed), *deleted})
