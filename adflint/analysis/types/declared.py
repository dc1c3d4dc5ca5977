"""The types of declared names and of system variables."""

from functools import lru_cache

from adflint.expressions.types import ANY, ARRAY, BOOL, INT, NULL, NUMBER, OBJECT, STRING, Type, merge, open_object
from adflint.model import Declaration, Dialect, Factory, Names, Pipeline, Resource, once, once_per_key

_BY_DECLARED_NAME = {
    "string": STRING,
    "int": INT,
    "float": NUMBER,
    "bool": BOOL,
    "array": ARRAY,
    "object": OBJECT,
}
_STRING_OR_NULL = merge(STRING, NULL)
_OBJECT_OR_ARRAY = merge(OBJECT, ARRAY)
_CONTAINER_OR_TEXT = merge(OBJECT, ARRAY, STRING)
SYSTEM_VARIABLES = {
    **dict.fromkeys(("DataFactory", "Pipeline", "RunId", "GroupId"), STRING),
    **dict.fromkeys(("TriggerType", "TriggerId", "TriggerName", "TriggerTime"), STRING),
    **dict.fromkeys(("TriggeredByPipelineName", "TriggeredByPipelineRunId"), _STRING_OR_NULL),
}
FABRIC_SYSTEM_VARIABLES = {
    "PipelineName": STRING,
    "TriggerEvent": open_object(dict.fromkeys(("FileName", "FolderPath", "Source"), _STRING_OR_NULL)),
}


def declared_type(declaration: Declaration | None) -> Type:
    """A SecureString has type `any`: it may arrive as text, or as an object that wraps the text."""
    return _BY_DECLARED_NAME.get(declaration.type, ANY) if declaration else ANY


@once
def pipeline_type(pipeline: Pipeline) -> Type:
    """Return the type of `pipeline()`. It is open, since an undefined name is a mistake of its own."""
    return _pipeline_type(pipeline.factory, parameters_type(pipeline), _object_of(pipeline.library_variables))


@once_per_key
def _pipeline_type(factory: Factory, parameters: Type, library_variables: Type) -> Type:
    members = {"parameters": parameters, **SYSTEM_VARIABLES}
    if factory.dialect is Dialect.ADF:
        members["globalParameters"] = _global_parameters_type(factory)
    elif factory.dialect is Dialect.FABRIC:
        members |= {**FABRIC_SYSTEM_VARIABLES, "libraryVariables": library_variables}
    return open_object(members, label="pipeline()")


@once
def parameters_type(resource: Resource) -> Type:
    # The Copy Data wizard declares a dataset's file name or folder as Object, and passes it text.
    return _object_of(resource.parameters, _OBJECT_OR_ARRAY if resource.as_pipeline else _CONTAINER_OR_TEXT)


@once
def _global_parameters_type(factory: Factory) -> Type:
    return _object_of(factory.global_parameters)


def _object_of(declarations: Names[Declaration], loose_object: Type = _OBJECT_OR_ARRAY) -> Type:
    """An Object parameter may hold an array: Microsoft's tutorial on bulk copies loops over one."""
    members = []
    for declared in declarations:
        is_loose = declared.type == "object" and not isinstance(declared.default.value, dict)
        members.append((declared.name, loose_object if is_loose else declared_type(declared)))
    return _shared_object(*members)


@lru_cache(maxsize=10_000)
def _shared_object(*members: tuple[str, Type]) -> Type:
    """Equal declarations give the very same type, so that equal expressions over them are checked once."""
    return open_object(dict(members))
