"""Typed views of a factory. Letter case, wrappers, absent keys, nulls and wrong types are dealt with here, once."""

from adflint.model.conventions import Conventions
from adflint.model.expression import Expression
from adflint.model.factory import Factory, once, once_per_key
from adflint.model.kinds import Dialect, Kind
from adflint.model.names import Names
from adflint.model.node import Node
from adflint.model.pipeline import Activity, Block, Dependency, Pipeline
from adflint.model.reads import OWNER_OF_PARAMETER, Read, ReadKind, read_at
from adflint.model.reference import Argument, Reference, arguments_in
from adflint.model.resource import Declaration, Resource
from adflint.model.resources import (
    DataFlow,
    Dataset,
    IntegrationRuntime,
    LinkedService,
    Notebook,
    Trigger,
    VariableLibrary,
)

__all__ = [
    "OWNER_OF_PARAMETER",
    "Activity",
    "Argument",
    "Block",
    "Conventions",
    "DataFlow",
    "Dataset",
    "Declaration",
    "Dependency",
    "Dialect",
    "Expression",
    "Factory",
    "IntegrationRuntime",
    "Kind",
    "LinkedService",
    "Names",
    "Node",
    "Notebook",
    "Pipeline",
    "Read",
    "ReadKind",
    "Reference",
    "Resource",
    "Trigger",
    "VariableLibrary",
    "arguments_in",
    "once",
    "once_per_key",
    "read_at",
]
