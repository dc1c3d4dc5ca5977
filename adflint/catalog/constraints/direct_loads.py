"""Constraints on a Copy that has the database's own command move the files, which can do less than the Copy can."""

from collections.abc import Iterator, Mapping

from adflint.catalog.constraints.form import (
    FIXED,
    INCOMPLETE,
    OFF,
    ON,
    SET,
    UNSET,
    UNSUPPORTED,
    Condition,
    Constraint,
    none_of,
    one_of,
)

_COPY = ("Copy",)
_STAGING = "stagingSettings.linkedServiceName"
_STAGE_IT = "Set enableStaging to true, and name a storage account in stagingSettings."
_POOL_SINK = one_of("SqlDWSink", "SqlPoolSink")
_BLOB, _GEN2 = "AzureBlobStorageLocation", "AzureBlobFSLocation"
# The datasets of the older model have no location, and keep their format in a setting.
_OLDER_BLOBS = ("AzureBlob", "AzureBlobFSFile", "AzureDataLakeStoreFile")
_EXPORT_LACKS = {"source.additionalColumns": SET}
_IMPORT_LACKS = {
    **_EXPORT_LACKS,
    "source.storeSettings.prefix": FIXED,
    "source.storeSettings.modifiedDatetimeStart|modifiedDatetimeEnd": FIXED,
    "source.storeSettings.enablePartitionDiscovery": ON,
}
_FOLDER_PATTERN = {"source.storeSettings.wildcardFolderPath": FIXED}


def _unstaged(
    breach: Mapping[str, Condition], work: str, takes: str, help: str = _STAGE_IT, doubt: str | None = None
) -> Constraint:
    return Constraint(UNSUPPORTED, _COPY, breach, f"{work} without staging, which takes only {takes}", help, doubt)


def _lacking(
    direct: Mapping[str, Condition], command: str, settings: Mapping[str, Condition], doubt: str | None = None
) -> Iterator[Constraint]:
    """`direct` holds only for a format and a store that the command takes, so that a wrong one is reported alone."""
    for path, condition in settings.items():
        name = path.rpartition(".")[2].replace("|", " or ")
        message = f"sets {name}, which {command} takes only with staging"
        yield Constraint(UNSUPPORTED, _COPY, {**direct, path: condition}, message, _STAGE_IT, doubt)


def _snowflake(end: str, other: str, options: str) -> Iterator[Constraint]:
    """Snowflake's own COPY command moves the data, and reaches Blob Storage by a signature or a storage integration."""
    plain = {
        f"{end}.type": one_of(f"SnowflakeV2{end}", f"Snowflake{end}"),
        f"{end}.{options}.storageIntegration": UNSET,
    }
    direct = {**plain, "enableStaging": OFF}
    readable = one_of("Parquet", "DelimitedText", "Json")
    # Snowflake itself loads from S3, so a Copy that asks for that is left alone.
    stores = none_of(_BLOB, "AmazonS3Location") if end == "sink" else none_of(_BLOB)
    by_signature = "Sign in to the storage account with sasUri, or give Snowflake a storageIntegration."
    work, others = "copies between Snowflake and {value}", none_of("Parquet", "DelimitedText", "Json", "AzureBlob")
    yield _unstaged({**direct, f"{other}>type": others}, work, "Parquet, text or JSON")
    help = f"{_STAGE_IT} Data Lake Storage can also be reached through a Blob Storage linked service."
    yield _unstaged({**direct, f"{other}>type": readable, f"{other}>location.type": stores}, work, "Blob Storage", help)
    yield Constraint(
        UNSUPPORTED,
        _COPY,
        {
            **direct,
            f"{other}>type": readable,
            f"{other}>service>type": one_of("AzureBlobStorage"),
            f"{other}>service>connectionString|serviceEndpoint": SET,
        },
        "has Snowflake use a storage account without a shared access signature",
        by_signature,
    )
    yield Constraint(
        UNSUPPORTED,
        _COPY,
        {**plain, "enableStaging": ON, f"{_STAGING}>connectionString|serviceEndpoint|url": SET},
        "stages for Snowflake in a store other than Blob Storage with a shared access signature",
        by_signature,
    )
    yield from _lacking(
        {**direct, f"{other}>type": readable, f"{other}>location.type": one_of(_BLOB)},
        "Snowflake",
        _IMPORT_LACKS if end == "sink" else _EXPORT_LACKS,
    )


def _delta_lake(end: str, other: str) -> Iterator[Constraint]:
    direct = {f"{end}.type": one_of(f"AzureDatabricksDeltaLake{end}"), "enableStaging": OFF}
    formats = ("Parquet", "DelimitedText", "Avro")
    readable, work = {**direct, f"{other}>type": one_of(*formats)}, "copies between Delta Lake and {value}"
    yield _unstaged({**direct, f"{other}>type": none_of(*formats, *_OLDER_BLOBS)}, work, "Parquet, text or Avro")
    yield _unstaged({**readable, f"{other}>location.type": none_of(_GEN2, _BLOB)}, work, "Azure storage")
    lacks = _IMPORT_LACKS | _FOLDER_PATTERN if end == "sink" else _EXPORT_LACKS
    yield from _lacking({**readable, f"{other}>location.type": one_of(_GEN2, _BLOB)}, "Delta Lake", lacks)


def _sql_pool(switch: str, method: str, *locations: str, doubt: str | None = None) -> Iterator[Constraint]:
    direct = {"sink.type": _POOL_SINK, f"sink.{switch}": ON, "enableStaging": OFF}
    formats = ("Parquet", "DelimitedText", "Orc")
    help = f"{_STAGE_IT} Or set {switch} to false."
    readable = {**direct, "input>type": one_of(*formats)}
    of_other_format = {**direct, "input>type": none_of(*formats, *_OLDER_BLOBS)}
    yield _unstaged(of_other_format, f"loads {{value}} by {method}", "Parquet, text or ORC", help, doubt)
    in_other_store = {**readable, "input>location.type": none_of(*locations)}
    yield _unstaged(in_other_store, f"loads from {{value}} by {method}", "Azure storage", help, doubt)
    lacks = _IMPORT_LACKS | _FOLDER_PATTERN
    yield from _lacking({**readable, "input>location.type": one_of(*locations)}, method, lacks, doubt)


CONSTRAINTS = (
    *_snowflake("source", "output", "exportSettings"),
    *_snowflake("sink", "input", "importSettings"),
    *_delta_lake("source", "output"),
    *_delta_lake("sink", "input"),
    *_sql_pool(
        "allowPolyBase",
        "PolyBase",
        _GEN2,
        _BLOB,
        "AzureDataLakeStoreLocation",
        doubt="The service is documented to fall back on a slower bulk insert.",
    ),
    *_sql_pool("allowCopyCommand", "the COPY statement", _GEN2, _BLOB),
    Constraint(
        UNSUPPORTED,
        _COPY,
        {"sink.type": _POOL_SINK, "sink.allowCopyCommand": ON, "sink.allowPolyBase": ON},
        "asks for both the COPY statement and PolyBase, which exclude each other",
        "Set allowPolyBase or allowCopyCommand to false.",
    ),
    Constraint(
        INCOMPLETE,
        _COPY,
        {
            "sink.type": _POOL_SINK,
            "sink.allowPolyBase": ON,
            "sink.polyBaseSettings.rejectType": one_of("percentage"),
            "sink.polyBaseSettings.rejectSampleValue": UNSET,
        },
        "rejects a percentage of rows, but does not say of how many",
        "Add rejectSampleValue to polyBaseSettings.",
    ),
)
