import re

from adflint.analysis.values.queries import written_template
from adflint.api import Activity, Example, Findings, Rule, Severity
from adflint.api.examples import activity, pipeline
from adflint.sql.lexer import HOLE

from ..expressions._text import looks_like_code
from ._examples import run_notebook

# For each type of activity: the setting, how it may begin, and what to write.
_PATHS = {
    "DatabricksNotebook": ("notebookPath", rf"/|{HOLE}", "Begin it with '/', as in /Shared/sales/score."),
    "DatabricksSparkPython": ("pythonFile", rf"/|\w*[:{HOLE}]", "Begin it with '/' or with a scheme such as dbfs:/."),
}


class RelativeDatabricksPath(Rule):
    """The path of a Databricks notebook or Python file is not absolute.

    Databricks refuses the job: an activity has no current folder to start from.
    """

    name = "relative-databricks-path"
    severity = Severity.ERROR
    activity_types = tuple(_PATHS)
    bad = lambda: (
        Example(pipeline(run_notebook("Shared/sales/score")), at="Shared/sales/score"),
        Example(pipeline(run_notebook("https://example.org/#1")), at="https://example.org/#1", says="web address"),
        Example(pipeline(run_notebook("@concat('Shared/', item())")), at="@concat('Shared/', item())"),
        Example(pipeline(activity("Score", "DatabricksSparkPython", pythonFile="jobs/score.py")), at="jobs/score.py"),
    )
    good = lambda: (
        Example(pipeline(run_notebook("/Shared/sales/score"))),
        Example(pipeline(run_notebook("@{item()}/score"))),
        Example(pipeline(run_notebook("#{root}#/score"))),
        Example(pipeline(activity("Score", "DatabricksSparkPython", pythonFile="dbfs:/jobs/score.py"))),
    )

    def check_activity(self, activity: Activity) -> Findings:
        key, beginning, help = _PATHS[activity.type]
        path = activity.settings[key]
        text = written_template(path).text.strip()
        if text and not re.match(beginning, text) and not looks_like_code(text):
            if "://" in text:
                help = "Use the notebook's path in the workspace, such as /Shared/sales/score, not its web address."
            yield self.finding(path.content.location, f"The {key} is not absolute, as Databricks requires.", help=help)
