import pytest

from adflint.analysis.schema.near_miss import near_miss, near_miss_of_type

TYPES = ["ScheduleTrigger", "CustomDataset", "SapOdpLinkedService"]
TYPES += ["Copy", "WebActivity", "IfCondition", "ExecutePipeline", "SnowflakeV2Source", "AzureSqlDWTable", "Oracle"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Cpoy", "Copy"),
        ("CopyActivity", "Copy"),
        ("Web", "WebActivity"),
        ("If", "IfCondition"),
        ("Schedule", "ScheduleTrigger"),
        ("Custom", "CustomDataset"),
        ("SapOdp", "SapOdpLinkedService"),
        ("Execute Pipeline", "ExecutePipeline"),
        ("ExcutePipline", "ExecutePipeline"),
        ("copy", None),
        ("InvokePipeline", None),
        ("SnowflakeV3Source", None),
        ("OracleV2", None),
        ("AzureSqlMITable", None),
    ],
)
def test_a_slip_is_told_from_a_new_type(written, meant):
    assert near_miss_of_type(written, TYPES) == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [("dependOn", "dependsOn"), ("depends_on", "dependsOn"), ("uri", None), ("host", None), ("", None)],
)
def test_short_keys_need_a_closer_likeness(written, meant):
    assert near_miss(written, ["dependsOn", "url", "port"]) == meant
