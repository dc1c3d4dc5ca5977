import re

from adflint.analysis.dataflows.script import script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree

from ._examples import deriving

_TAKE_A_PATTERN = {"regexmatch", "regexextract", "regexreplace", "regexsplit", "rlike"}
_ESCAPE_OR_CLASS = r"(?s)\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\\.|[^\\\]])*\]"


class InvalidDataFlowRegex(Rule):
    """A data flow function gets a regular expression that Java cannot compile.

    The run fails there. Mostly the text was meant literally, or as a wildcard: `(` opens a group, and `*` repeats
    what stands before it. Only brackets that do not pair and a repetition of nothing are reported.
    """

    name = "invalid-data-flow-regex"
    severity = Severity.WARNING
    bad = lambda: (
        Example(deriving("regexMatch($file, '*.csv')"), at="'*.csv'", says=".*"),
        Example(deriving("regexReplace($file, '(', '')"), at="'('", says="never closed"),
        Example(deriving("regexSplit($file, `a)`)"), at="`a)`", says="closes nothing"),
        Example(deriving("regexSplit($file, '[a')"), at="'[a'", says="never closed"),
    )
    good = lambda: (
        Example(deriving("regexMatch($file, '.*[.]csv')")),
        Example(deriving(r"regexReplace($file, `(?i)\(|[)*]|\p{L}++|\Q(\E`, '')")),
        Example(deriving(r"regexReplace($file, '\\(', '')")),
        Example(deriving(r"regexReplace($file, '\(', '')")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for call in script.calls:
            pattern = call.children[1] if call.key in _TAKE_A_PATTERN and len(call.children) > 1 else None
            if not isinstance(pattern, tree.String) or not pattern.value:
                continue
            source = script.source(pattern)
            # What a lone backslash means between quotes is not documented.
            is_plain = source[0] == "`" or "\\" not in source.replace("\\\\", "")
            if is_plain and (fault := _fault(pattern.value)):
                message = f"This is no regular expression: {fault}."
                help = "For any text, write .* and for the character itself, put it in square brackets, as in [(]."
                yield self.finding(script.at(pattern.span), message, help=help, subject=call.name)


def _fault(pattern: str) -> str | None:
    # Java's classes nest, and its comments hold anything.
    if re.search(r"\[[^\]]*\[|\(\?\w*x", pattern):
        return None
    bare = re.sub(_ESCAPE_OR_CLASS, "a", pattern)
    if repeat := re.search(r"(?:^|\|)([*+?])|\(([*+])", bare):
        return f"its '{repeat[1] or repeat[2]}' has nothing to repeat"
    depth = 0
    for character in bare:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return "its ')' closes nothing"
    return f"its '{'(' if depth else '['}' is never closed" if depth or "[" in bare else None
