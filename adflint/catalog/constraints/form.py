"""How a constraint is written.

A constraint is breached where all its conditions surely hold. Each is about the setting at a path:

    sink.tableOption        a path below `typeProperties`
    type                    the type of the activity or resource itself
    table|tableName         the first of these keys that is set; only in the last step
    /inputs                 a path beside `typeProperties`
    input>location.type     a path in the dataset that is read; `output>` is the one that is written
    service>url             a path in the linked service
    linkedServiceName>url   a path in whatever the reference at that path names

Texts match in any case. A value that is known only in a run, or lies in a file that is not there, meets no condition.
"""

import re
from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from adflint.catalog.connectors import CONNECTORS, Connector


class Condition(NamedTuple):
    """`example` meets the condition and `counterexample` does not; None is an absent setting. Tests use them."""

    accepts: Callable[[str], object] | None
    """Tests the setting's value. Without it, all that counts is whether the setting is blank; an expression is not."""
    example: object
    counterexample: object
    holds_if_absent: bool = False


@cache  # Equal conditions are then one, which is tried once for all the constraints that begin with it.
def one_of(*words: str) -> Condition:
    folded = frozenset(map(str.lower, words))
    return Condition(lambda text: text.lower() in folded, words[0], "Other")


def none_of(*words: str) -> Condition:
    """A blank setting has its default, and so does not meet this."""
    folded = frozenset(("", *map(str.lower, words)))
    return Condition(lambda text: text.lower() not in folded, "Other", words[0])


def like(pattern: str, example: str, counterexample: str) -> Condition:
    return Condition(lambda text: re.fullmatch(f"(?is){pattern}", text), example, counterexample)


def unlike(pattern: str, example: str, counterexample: str) -> Condition:
    return Condition(lambda text: not re.fullmatch(f"(?is){pattern}", text), example, counterexample)


SET = Condition(None, "given", None)
UNSET = Condition(None, None, "given", holds_if_absent=True)
ABSENT = Condition(lambda _: False, None, "", holds_if_absent=True)
"""Not even blank, as a setting is left that deployment fills in."""
ON = Condition(one_of("true").accepts, True, False)
OFF = Condition(one_of("false").accepts, False, True, holds_if_absent=True)
"""For a switch that is off by default."""
FIXED = Condition(bool, "given", "")
"""Set, and not by an expression that may be empty in a run."""


def types_of(is_meant: Callable[[Connector], object], ending: str = "") -> list[str]:
    """Return the names of some connectors, with an ending such as `Sink`, in each of their spellings."""
    return [name + ending for it in CONNECTORS if is_meant(it) for name in (*it.stems, it.name)]


class Flaw(Enum):
    """What is wrong where a constraint is breached. Each has its rule."""

    INCOMPLETE = auto()
    UNSUPPORTED = auto()
    IGNORED = auto()
    CONFLICTING = auto()


INCOMPLETE, UNSUPPORTED, IGNORED, CONFLICTING = Flaw


class Product(Enum):
    DATA_FACTORY = auto()
    """And Synapse."""
    FABRIC = auto()
    BOTH = auto()


FLOW_SOURCE, FLOW_SINK = FLOW_ENDS = ("DataFlowSource", "DataFlowSink")
"""The types by which constraints name the `sources` and `sinks` of a data flow."""


class Constraint(NamedTuple):
    flaw: Flaw
    types: Collection[str]
    """The types of activity, dataset, linked service or trigger that it is about."""
    breach: Mapping[str, Condition]
    """The last condition is the one to end. A finding stands on the last of these settings that is there."""
    message: str
    """What follows the name of the activity or resource. `{value}` is that of the last setting."""
    help: str
    doubt: str | None = None
    """Why a breach may be harmless, which makes it advice."""
    product: Product = Product.DATA_FACTORY
