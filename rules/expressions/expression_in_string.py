import re
from functools import lru_cache

from adflint.api import Call, Expression, Findings, Resource, Rule, Severity
from adflint.expressions.calls import function_of
from adflint.expressions.strings import quote
from adflint.expressions.tree import Literal

from ._faults import replacing, showing
from ._text import as_expression, code_after

_MESSAGE = "This expression stands inside a string, so it is not evaluated."
_READING = r"(?:pipeline\(\)\.|item\(\)\.|dataset\(\)\.|variables\('|activity\(')"


class ExpressionInString(Rule):
    """An expression stands inside a string literal, where it is not evaluated.

    `@{…}` works only in the text around expressions. Within single quotes it is copied as it stands. Close the string
    and pass the expression to `concat`, or write the whole value as text with holes.
    """

    name = "expression-in-string"
    severity = Severity.WARNING
    bad = lambda: (
        showing("@toLower('runs/@{pipeline().RunId}')", at="@{pipeline().RunId}"),
        showing("@concat('runs/', '@pipeline().RunId')", at="@pipeline().RunId"),
        showing("@concat('runs/', 'pipeline().RunId')", at="'pipeline().RunId'", says="Remove the quotes"),
    )
    good = lambda: (
        showing("@toLower(concat('runs/', pipeline().RunId))"),
        showing("@replace(pipeline().parameters.template, '@{utcNow()}', utcNow())", template="string"),
    )

    def check_resource(self, resource: Resource) -> Findings:
        for expression in resource.active_expressions:
            if _may_quote_code(expression.text):
                yield from self._check_strings(expression)

    def _check_strings(self, expression: Expression) -> Findings:
        for call in expression.calls:
            function = function_of(call)
            for index, literal in enumerate(call.arguments):
                text = literal.value if isinstance(literal, Literal) else None
                # A template's markers are searched for on purpose.
                if not isinstance(text, str) or (index == 1 and function and "searches" in function.traits):
                    continue
                if "@" in text:
                    yield from self._check(expression, call, index)
                elif re.match(_READING, text) and as_expression(text):
                    location = expression.at(literal.span)
                    fix = replacing(location, text, "Remove the quotes", certain=True)
                    yield self.finding(location, _MESSAGE, help="Remove the quotes around it.", fix=fix)

    def _check(self, expression: Expression, call: Call, index: int) -> Findings:
        literal = call.arguments[index]
        text = expression.text[literal.start + 1 : literal.end - 1].replace("''", "'")
        for at, start, end in code_after(r"(?<!@)@(?:\{ *)?", text, (0, len(text))):
            after = end + (text[at + 1] == "{" and text.startswith("}", end))
            parts = [text[:at] and quote(text[:at]), text[start:end], text[after:] and quote(text[after:])]
            joined = ", ".join(filter(None, parts))
            mended = joined if call.function == "concat" else f"concat({joined})"
            fix = replacing(expression.at(literal.span), mended, "Move it out of the string", certain=True)
            first, last = (literal.start + len(quote(text[:offset])) - 1 for offset in (at, after))
            help = "Close the string before it, and join the parts with concat()."
            yield self.finding(expression.at((first, last)), _MESSAGE, help=help, fix=fix)
            return


@lru_cache(maxsize=4096)
def _may_quote_code(text: str) -> bool:
    return text.count("@") > 1 or re.search(f"'{_READING}", text) is not None
