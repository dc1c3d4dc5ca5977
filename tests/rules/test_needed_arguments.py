"""An omitted argument is needed if a run in which nothing fails reaches a reading that fails without it."""

import pytest
from adflint_rules._examples import calling

from adflint.api.examples import activity, evaluating, pipeline, wait


@pytest.mark.parametrize(
    ("after", "is_needed"),
    [
        ({"Work": "Succeeded"}, True),
        ({"Work": "Failed"}, False),
        ({"Handle": "Skipped"}, True),
        ({"Stop": "Succeeded"}, False),
        ({"Stop": "Completed"}, True),
        ({"Work": "Faild"}, False),
        ({"Work": []}, False),
        ({"Absent": "Failed"}, False),
    ],
)
def test_by_what_the_reader_waits_for(project, after, is_needed):
    steps = wait("Work"), wait("Handle", {"Work": "Failed"}), activity("Stop", "Fail")
    reader = evaluating("@int(pipeline().parameters.days)", after=after)
    project.write(pipeline(calling("Child")), pipeline(*steps, reader, name="Child", parameters={"days": "string"}))
    assert len(project.findings(rule="missing-pipeline-argument")) == is_needed
