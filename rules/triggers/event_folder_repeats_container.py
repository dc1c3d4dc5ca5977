from adflint.analysis.values.forms import Hole, ValueSet
from adflint.analysis.values.queries import path_of, value_of
from adflint.analysis.values.taint import Hop, Source
from adflint.api import Activity, Dialect, Example, Factory, Findings, Resource, Rule, Severity, once
from adflint.api.examples import activity, dataset, pipeline, reference, trigger
from adflint.catalog.activities import ActivityRole, types_with


def _example(folder: str, container: str | None = "inbox", at: str | tuple[()] = ()) -> Example:
    location = {"type": "AzureBlobStorageLocation", "container": container, "folderPath": "@dataset().folder"}
    read = reference("Dataset", "Upload", folder="@pipeline().parameters.folder")
    return Example(
        trigger("OnUpload", "BlobEventsTrigger", arguments={"folder": folder}, blobPathBeginsWith="/inbox/blobs/"),
        pipeline(activity("Read", "Lookup", dataset=read), parameters={"folder": "string"}),
        dataset("Upload", "Json", parameters={"folder": "string"}, location=location),
        at=at,
    )


class EventFolderRepeatsContainer(Rule):
    """A storage event's `folderPath` is used as the folder of a dataset that names the container itself.

    `triggerBody().folderPath` begins with the container, so the path holds it twice and the file is not found.
    """

    name = "event-folder-repeats-container"
    severity = Severity.WARNING
    activity_types = types_with(ActivityRole.COPY, ActivityRole.LOOKUP, ActivityRole.METADATA, ActivityRole.DELETE)
    cross_file = True
    traces_value = True
    bad = lambda: (_example("@triggerBody().folderPath", at="@pipeline().parameters.folder"),)
    good = lambda: (
        _example("@join(skip(split(triggerBody().folderPath, '/'), 1), '/')"),
        _example("@triggerBody().folderPath", container=None),
        _example("@triggerBody().folderPath", container="archive"),
    )

    def check_activity(self, activity: Activity) -> Findings:
        factory = activity.factory
        if not activity.expressions or not _has_storage_events(factory) or not (read := activity.source_dataset):
            return
        via = (activity.source_reference,) if activity.source_reference else ()
        location = read.settings["location"]
        folder = activity.settings["source"]["storeSettings"]["wildcardFolderPath"]
        folder, folder_via = (folder, ()) if folder else (location["folderPath"], via)
        container = next(iter(read.container_settings), None)
        if container is None or folder.expression is None:
            return
        for first in (form.parts[0] for form in value_of(folder, folder_via).forms):
            if not isinstance(first, Hole) or first.origin.source is not Source.EVENT_FOLDER or not first.is_intact:
                continue
            if _repeats(value_of(container, via), factory.resource_at(first.origin.location)):
                last = Hop("It is the folder, below the container.", folder.content.location)
                yield self.finding(
                    first.trail[-1].location if folder_via else last.location,
                    f"'{activity.name}' gets the container twice, as the event's folderPath begins with it.",
                    help="Drop the first part: join(skip(split(triggerBody().folderPath, '/'), 1), '/').",
                    related=path_of(first, last),
                )
                return


@once
def _has_storage_events(factory: Factory) -> bool:
    return factory.dialect is Dialect.FABRIC or any(it.type == "BlobEventsTrigger" for it in factory.triggers)


def _repeats(container: ValueSet, source: Resource | None) -> bool:
    """Another container than the trigger's may well mirror it as a folder, and an empty one adds nothing."""
    if container.constants is None:
        return not any(form.parts == ("",) for form in container.forms)
    watched = (source.settings["blobPathBeginsWith"].text or "").strip("/").split("/")[0] if source else ""
    return all(name and (not watched or str(name).lower() == watched.lower()) for name in container.constants)
