"""Runs the LALR(1) tables that Lark makes of the two grammars.

Importing Lark and building the tables would take a quarter of a typical check, so `python -m scripts.grammars` writes
them beside each grammar, and Lark is needed only for that.
"""

import json
import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

END = "$END"


class UnexpectedTokenError(Exception):
    """No rule goes on with `token`, which may be that of `END`. `expected` names the terminals that would do."""

    def __init__(self, token: Any, expected: set[str]) -> None:
        self.token = token
        self.expected = expected


def scanner_for(terminals: Mapping[str, str]) -> re.Pattern[str]:
    """Return the pattern of a token, whose `lastgroup` names the first of the terminals that fits."""
    # With its name at the end, `re` rules a terminal out by its first character.
    return re.compile("|".join(f"(?:{pattern})(?P<{name}>)" for name, pattern in terminals.items()))


class Parser:
    """Calls the builder's method for each rule with the rule's children, as Lark calls a transformer."""

    def __init__(self, package: str, builder: object) -> None:
        tables = json.loads(pkgutil.get_data(package, "tables.json") or b"")
        self.terminals: dict[str, str] = tables["terminals"]
        """Their regular expressions, in the order in which to try them."""
        self._starts: dict[str, list[int]] = tables["starts"]
        self._states: list[dict[str, int]] = tables["states"]
        """For each symbol, the state to shift to, or `~n` to reduce by rule `n`."""
        self._rules = [(it["name"], it["size"], _reducer(it, builder)) for it in tables["rules"]]

    def parse(self, tokens: Iterable[tuple[str, object]], start: str) -> Any:
        """Each token comes after the name of its terminal, the last of which must be `END`."""
        states, rules = self._states, self._rules
        first, last = self._starts[start]
        stack = [states[first]]
        values: list[Any] = []
        for terminal, token in tokens:
            while (action := stack[-1].get(terminal)) is not None and action < 0:
                name, size, reduce = rules[~action]
                keep = len(values) - size
                if reduce is not None:
                    values[keep:] = [reduce(values[keep:])]
                state = stack[keep][name]
                if state == last and terminal == END:
                    return values[-1]
                stack[keep + 1 :] = [states[state]]
            if action is None:
                raise UnexpectedTokenError(token, set(filter(str.isupper, stack[-1])))
            stack.append(states[action])
            values.append(token)
        raise ValueError(f"the tokens lack {END}")


def _reducer(rule: dict[str, Any], builder: object) -> Callable[[list[Any]], Any] | None:
    """Return what makes a rule's value of those of its symbols, or None where one symbol's value stands for it.

    `children` lists the symbols to pass on: `n` for a value, `[n]` for a list to splice in, and null for an optional
    part that is absent. A rule without a `method` is such a list.
    """
    picks, is_optional = rule["children"], rule["skipped_for_one_child"]
    if is_optional and picks == [0] and rule["size"] == 1:
        return None
    build: Callable[[list[Any]], Any] = getattr(builder, rule["method"]) if rule["method"] else lambda it: it
    if picks == list(range(rule["size"])):
        return build

    def reduce(values: list[Any]) -> Any:
        children: list[Any] = []
        for pick in picks:
            if not isinstance(pick, list):
                children.append(None if pick is None else values[pick])
            elif children:
                children += values[pick[0]]
            else:
                children = values[pick[0]]  # A copy would make a long repetition quadratic.
        return children[0] if is_optional and len(children) == 1 else build(children)

    return reduce
