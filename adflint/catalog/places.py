"""The settings that say where data lies, across all connectors."""

from enum import StrEnum


class Role(StrEnum):
    """What a text stands for. The values read well in a sentence."""

    URL = "URL"
    NETWORK_PATH = "network path"
    CONTAINER = "container"
    FOLDER = "folder"
    FILE = "file"
    TABLE = "table"
    SCHEMA = "schema"
    DATABASE = "database"
    RESOURCE = "resource name"
    ENVIRONMENT = "environment"
    OTHER = "value"


# The settings of a dataset, or of its `location`, that say which data it is. Each has a name for its parameter.
DATASET_PLACES = {
    "container": ("container", Role.CONTAINER),
    "filesystem": ("container", Role.CONTAINER),
    "bucketname": ("bucket", Role.CONTAINER),
    "folderpath": ("folder", Role.FOLDER),
    "prefix": ("prefix", Role.FOLDER),
    "filename": ("fileName", Role.FILE),
    "key": ("objectKey", Role.FILE),
    "relativeurl": ("relativeUrl", Role.URL),
    "path": ("path", Role.FOLDER),
    "database": ("databaseName", Role.DATABASE),
    "dataset": ("datasetName", Role.DATABASE),
    "keyspace": ("keyspace", Role.DATABASE),
    "schema": ("schemaName", Role.SCHEMA),
    "table": ("tableName", Role.TABLE),
    "tablename": ("tableName", Role.TABLE),
    "sheetname": ("sheetName", Role.TABLE),
    "collection": ("collectionName", Role.TABLE),
    "collectionname": ("collectionName", Role.TABLE),
    "entityname": ("entityName", Role.TABLE),
    "objectapiname": ("objectName", Role.TABLE),
    "objectname": ("objectName", Role.TABLE),
    "listname": ("listName", Role.TABLE),
    "indexname": ("indexName", Role.TABLE),
}
OVERRIDDEN_BY_QUERY = frozenset(key for key, (name, _) in DATASET_PLACES.items() if name in ("schemaName", "tableName"))
"""A query names its own table, but runs within the dataset's database or collection."""
ACTIVITY_PLACES = {
    **dict.fromkeys(("wildcardfolderpath", "folderpath", "prefix", "partitionrootpath"), Role.FOLDER),
    "filelistpath": Role.FILE,
}


def dataset_places(*roles: Role) -> tuple[str, ...]:
    """Return the keys of the settings that have some roles, in the order of those."""
    return tuple(key for role in roles for key, (_, its_role) in DATASET_PLACES.items() if its_role is role)
