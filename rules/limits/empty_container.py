from adflint.analysis.schema.resources import problems_in
from adflint.api import Activity, Example, Findings, Rule, Severity
from adflint.api.examples import activity, pipeline, wait, wrapped
from adflint.catalog.activities import ACTIVITIES

_ITEM = wrapped("@item()")


class EmptyContainer(Rule):
    """A loop or an If has no activity, or a Switch no case.

    Microsoft's documentation requires at least one, and without any the container does nothing.
    """

    name = "empty-container"
    severity = Severity.WARNING
    activity_types = tuple(name for name, spec in ACTIVITIES.items() if spec.contents)
    bad = lambda: (
        Example(pipeline(activity("Route", "Switch", on=_ITEM, cases=[])), at="Route", says="no case"),
        Example(pipeline(activity("Check", "IfCondition", expression=_ITEM)), at="Check"),
        Example(pipeline(activity("Each", "ForEach", items=_ITEM, activities=[])), at="Each"),
    )
    good = lambda: (
        Example(
            pipeline(activity("Route", "Switch", on=_ITEM, cases=[{"value": "full", "activities": [wait("Load")]}]))
        ),
        Example(pipeline(activity("Check", "IfCondition", expression=_ITEM, ifFalseActivities=[wait("Load")]))),
        Example(pipeline(activity("Route", "Switch", on=_ITEM, case=[{"value": "full"}]))),
        Example(pipeline(activity("Each", "ForEach", items=_ITEM))),
    )

    def check_activity(self, activity: Activity) -> Findings:
        keys = activity.spec.contents
        if any(activity.settings[key].value not in (None, []) for key in keys):
            return
        # A key that is misspelt or missing is reported as that.
        if not any(activity.pipeline.activity_at(it.pointer) is activity for it in problems_in(activity.pipeline)):
            content = "case" if "cases" in keys else "activity"
            help = f"Add at least one {content}, or remove it."
            yield self.finding(activity.location, f"{activity.label} has no {content}.", help=help)
