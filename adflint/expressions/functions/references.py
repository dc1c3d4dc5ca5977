"""Functions that read the run. A scope gives their types, and an environment their values."""

from ..signatures import declare

for _signature, _summary in {
    "activity(name: string) -> object": "An earlier activity's output, error and status.",
    "dataset() -> object": "The parameters of this dataset.",
    "item() -> any": "The current item of a ForEach or Filter activity.",
    "linkedService() -> object": "The parameters of this linked service.",
    "pipeline() -> object": "The run's parameters, global parameters and system variables.",
    "variables(name: string) -> any": "The current value of a pipeline variable.",
}.items():
    declare(_signature, summary=_summary, reads="scope")

for _name, _path, _summary in (
    ("trigger", ("outputs", "body"), "The times and outputs of the trigger that fired."),
    ("triggerBody", (), "The event that fired this trigger."),
    ("triggerOutputs", ("body",), "The outputs of the trigger that fired, with the event as its body."),
):
    declare(f"{_name}() -> object", summary=_summary, reads="scope", event_path=_path)
