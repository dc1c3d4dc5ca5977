"""Where an unsafe fix is not the one right edit after all, for reasons that lie outside its rule."""

from adflint.deployment.environments import replaces_in_line
from adflint.findings import Edit, EditKind, Finding, FixGrade
from adflint.model import Factory, once
from adflint.source.document import Document


def within_limits(finding: Finding, factory: Factory) -> Finding:
    """Return the finding, with its unsafe fix lowered to a guess where something else may rely on what it changes."""
    fix = finding.fix
    if fix is None or fix.grade is not FixGrade.UNSAFE:
        return finding
    if factory.is_whole and not unread_files(factory) and not any(_is_off_limits(it, factory) for it in fix.edits):
        return finding
    return finding._replace(fix=fix._replace(certain=False))


@once
def unread_files(factory: Factory) -> list[Document]:
    """Return the resources and the deployment files that could not be loaded."""
    return [*(it.document for it in factory.unloaded), *(it for it in factory.deployment_documents if it.problem)]


def _is_off_limits(edit: Edit, factory: Factory) -> bool:
    location = edit.location
    if factory.files.document(location.path).has_repeated_keys:
        return True
    # A new member takes nothing from deployment, unless it moves the items of an array.
    if edit.kind is EditKind.INSERT and edit.text.startswith("{"):
        return False
    resource = factory.resource_at(location)
    is_item = edit.kind is EditKind.REMOVE and any(isinstance(step, int) for step in location.pointer[-1:])
    return resource is not None and replaces_in_line(resource, location.pointer[:-1] if is_item else location.pointer)
