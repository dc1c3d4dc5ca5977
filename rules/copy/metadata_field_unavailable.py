import re
from typing import NamedTuple

from adflint.analysis.values.queries import value_of, written_template
from adflint.api import Activity, Dataset, Example, Findings, Rule, Severity
from adflint.api.examples import File, dataset, pipeline

from ._examples import lake_file, reading

_OF_ROWS = {"structure", "columncount"}
_OF_FILES = {"size", "contentmd5"}
_OF_STORAGE = {"itemname", "itemtype", "created", "lastmodified", "childitems", *_OF_FILES}
_ANY_CSV = lake_file("@concat(dataset().file, '.csv')")


def _listing(stem: str) -> File:
    return pipeline(reading("GetMetadata", {"file": stem}, fieldList=["childItems"]), parameters={"stem": "string"})


class _Obstacle(NamedTuple):
    what: str
    help: str
    doubt: str | None = None


class MetadataFieldUnavailable(Rule):
    """Get Metadata asks for a field that its dataset cannot have.

    Only folders have `childItems`, and only files `size` and `contentMD5`. Binary, JSON and XML files have no
    `structure` or `columnCount`. A table has nothing but those two and `exists`. Only file shares have `created`,
    only Blob and Data Lake Storage have `contentMD5`, and FTP has no `lastModified`. A file name that is
    a pattern may be asked for its `childItems`, so one that is partly computed is advice.
    """

    name = "metadata-field-unavailable"
    severity = Severity.WARNING
    activity_types = ("GetMetadata",)
    bad = lambda: (
        Example(pipeline(reading("GetMetadata", fieldList=["childItems"])), lake_file("orders.csv"), at="childItems"),
        Example(pipeline(reading("GetMetadata", fieldList=["size"])), lake_file(None), at="size"),
        Example(pipeline(reading("GetMetadata", fieldList=["structure"])), lake_file("a", "Json"), at="structure"),
        Example(pipeline(reading("GetMetadata", fieldList=["size"])), dataset("Input", "AzureSqlTable"), at="size"),
        Example(pipeline(reading("GetMetadata", fieldList=["created"])), lake_file("a.csv"), at="created"),
        Example(_listing("orders"), _ANY_CSV, at="childItems"),
        Example(_listing("@pipeline().parameters.stem"), _ANY_CSV, at="childItems", as_advice=True),
    )
    good = lambda: (
        Example(pipeline(reading("GetMetadata", fieldList=["childItems"])), lake_file(None)),
        Example(pipeline(reading("GetMetadata", fieldList=["childItems"])), lake_file("*.csv")),
        Example(pipeline(reading("GetMetadata", fieldList=["contentMD5", "lastModified"])), lake_file("a.csv")),
        Example(_listing("*"), _ANY_CSV),
        Example(_listing("@{pipeline().parameters.stem}_*"), _ANY_CSV),
        Example(pipeline(reading("GetMetadata", fieldList=["childItems", "size"])), lake_file("@dataset().file")),
        Example(pipeline(reading("GetMetadata", fieldList=["exists"])), dataset("Input", "AzureSqlTable")),
    )

    def check_activity(self, activity: Activity) -> Findings:
        source = activity.source_dataset
        for field in activity.settings["fieldList"] if source else ():
            if source and field.text and (obstacle := _obstacle(field.text.lower(), source, activity)):
                yield self.finding(
                    field.location,
                    f"{source.label} is {obstacle.what}, which has no {field.text}.",
                    help=obstacle.help,
                    subject=field.text,
                    cause="" if source.is_inline else f"{source.name} {field.text}",
                    advice_because=obstacle.doubt,
                )


def _obstacle(field: str, source: Dataset, activity: Activity) -> _Obstacle | None:
    if not source.file_format:
        is_wrong = source.connector.family == "SqlServer" and field in _OF_STORAGE
        return _Obstacle("a table", "Ask for structure, columnCount or exists.") if is_wrong else None
    if field in map(str.lower, source.connector.lacks_metadata):
        instead = ", or ask for lastModified" if "lastModified" not in source.connector.lacks_metadata else ""
        return _Obstacle(f"on {source.connector.name}", f"Remove the field{instead if field == 'created' else ''}.")
    if field in _OF_ROWS and not source.file_format.has_columns:
        return _Obstacle(f"a {source.type} file", "Remove the field, or use a dataset of a format with columns.")
    location = source.settings["location"]
    if field == "childitems" and location["fileName"]:
        reference = activity.source_reference
        value = value_of(location["fileName"], (reference,) if reference else ())
        names = [template.text for template in value.templates]
        if names and all(re.fullmatch(r"[^*?]+\.[A-Za-z]\w*", name) for name in names):
            doubt = "It works if the name comes to a pattern with a '*'." if value.constants is None else None
            return _Obstacle("a single file", "Use a dataset without a file name to list the folder.", doubt)
    # A folder path may end in the name of a file.
    folder = written_template(location["folderPath"] or location["container"] or location["fileSystem"])
    if (
        field in _OF_FILES
        and not location["fileName"].value
        and folder.text == folder.literal
        and "." not in folder.text
    ):
        return _Obstacle("a folder", "Give the dataset a file name, or loop over the folder's childItems.")
    return None
