import re

from adflint.analysis.inert import why_inert
from adflint.analysis.setting_names import name_of_setting
from adflint.api import Example, Finding, Findings, Node, Resource, Rule, Severity
from adflint.api.examples import activity, pipeline, wrapped
from adflint.findings import Span

from ._faults import replacing, showing
from ._text import READ_OF_RUN, as_expression, code_after, in_bare_braces, lacks_at_sign, unevaluated


class MissingAtSign(Rule):
    """An expression lacks its `@`, so it is plain text.

    The service evaluates a value only if it starts with `@`, and a hole only if it starts with `@{`. Without that,
    the code itself becomes the file name, the argument or the query.
    """

    name = "missing-at-sign"
    severity = Severity.WARNING
    bad = lambda: (
        showing("utcNow()", at="utcNow()"),
        showing("runs/{pipeline().RunId}/log", at="{pipeline().RunId}"),
        Example(pipeline(activity("Stop", "Fail", message=wrapped("concat('a', 'b')"))), at="concat('a', 'b')"),
        Example(pipeline(activity("Stop", "Fail", message=wrapped("utcNow() + 'Z'"))), at="utcNow() + 'Z'"),
        showing("runs/pipeline().RunId/log", at="pipeline().RunId"),
    )
    good = lambda: (
        showing("@utcNow()"),
        showing("runs/@{pipeline().RunId}/log"),
        showing("concat(first_name, last_name)"),
    )
    only_if = unevaluated

    def check_resource(self, resource: Resource) -> Findings:
        for node, span in unevaluated(resource):
            text = node.string
            if span == (0, len(text)) and lacks_at_sign(node):
                yield self._whole_text(node)
            else:
                yield from self._bare_reads(node, span)
            for brace, start, end in in_bare_braces(text, span):
                fix = replacing(node.at((brace, start)), "@{", "Add '@'", certain=True)
                message = "These braces have no '@' before them, so they stay text."
                location, help = node.at((brace, end + 1)), "Write @{...}."
                cause = name_of_setting(location, resource.factory)
                yield self.finding(location, message, help=help, fix=fix, cause=cause, advice_because=why_inert(node))

    def _whole_text(self, node: Node) -> Finding:
        code = node.string.strip()
        start = node.string.index(code)
        help, fix = "Start it with '@', and correct its syntax: straight single quotes, and concat() for '+'.", None
        if as_expression(code):
            help, fix = "Start it with '@'.", replacing(node.at((0, start + 1)), f"@{code[0]}", "Add '@'", certain=True)
        message = "This looks like an expression but has no '@', so it stays text."
        location = node.at((start, start + len(code)))
        return self.finding(location, message, help=help, fix=fix, advice_because=why_inert(node))

    def _bare_reads(self, node: Node, span: Span) -> Findings:
        """Report the first reading of the run amid text. Where an `@` or a brace is astray, that is the mistake."""
        text = node.string
        for _, start, end in code_after(r"(?<![\w.@{])", text, span) if re.search(READ_OF_RUN, text) else ():
            term = as_expression(text[start:end])
            if re.search(r"@\W?\w+\(|\{ *\w+\(", text[span[0] : span[1]]):
                return
            if term and re.search(READ_OF_RUN, text[start:end]) and not _is_in_comment(text[:start]):
                location = node.at((start, end))
                yield self.finding(
                    location,
                    "This stands in text without '@{' and '}' around it, so it is not evaluated.",
                    help="Write it as @{...}.",
                    fix=replacing(location, f"@{{{text[start:end]}}}", "Add '@' and braces", certain=True),
                    advice_because=why_inert(node),
                )


def _is_in_comment(before: str) -> bool:
    return "--" in before.rpartition("\n")[2] or "/*" in before.rpartition("*/")[2]
