from adflint.analysis.schema.resources import is_misspelt
from adflint.api import Activity, Dialect, Example, Findings, LinkedService, Rule, Severity
from adflint.api.examples import linked_service, pipeline, reference

from ._examples import copy, reading

# For each type of activity: the switch, the settings that it calls for, and what they name.
_FEATURES = {
    "Copy": ("enableStaging", "stagingSettings", "staging"),
    "Delete": ("enableLogging", "logStorageSettings", "the log"),
}
_SOURCE = {"type": "SqlServerSource"}
_STAGED = pipeline(
    copy(_SOURCE, enableStaging=True, stagingSettings={"linkedServiceName": reference("LinkedService", "Stage")})
)


class MissingHelperStore(Rule):
    """A Copy's staging or a Delete's logging is switched on, and has no storage account.

    Both write to Blob Storage or Data Lake Storage, through a linked service that their settings name. Fabric
    can stage in the workspace, and is exempt.
    """

    name = "missing-helper-store"
    severity = Severity.ERROR
    activity_types = tuple(_FEATURES)
    bad = lambda: (
        Example(pipeline(copy(_SOURCE, enableStaging=True)), at="enableStaging"),
        Example(pipeline(reading("Delete", enableLogging=True)), at="enableLogging"),
        Example(_STAGED, linked_service("Stage", "AzureSqlDatabase"), at="Stage"),
    )
    good = lambda: (
        Example(_STAGED, linked_service("Stage", "AzureBlobFS")),
        Example(pipeline(copy({}, enableStaging=False))),
        Example(pipeline(copy({}, enableStaging=True, stagingSetings={}))),
    )

    def check_activity(self, activity: Activity) -> Findings:
        if activity.factory.dialect is Dialect.FABRIC:
            return
        switch, key, purpose = _FEATURES[activity.type]
        if not activity.settings[switch].boolean:
            return
        settings = activity.settings[key] or activity.settings["logSettings" if activity.type == "Delete" else key]
        store = activity.pipeline.reference_at(settings["linkedServiceName"])
        help = f"Name a Blob Storage or Data Lake Storage linked service in {key}, or set {switch} to false."
        if not settings and not is_misspelt(activity.settings, key):
            message = f"{switch} is on, but no storage account is named for {purpose}."
            yield self.finding(activity.settings[switch].key_location, message, help=help)
        elif (
            store
            and isinstance(service := store.target, LinkedService)
            and not (service.connector.can_stage or service.connector.is_loose)
        ):
            message = f"{service.label} has the type {service.type}, which cannot be used for {purpose}."
            yield self.finding(store.location, message, help=help, subject=service.name, cause=f"{service.name} {key}")
