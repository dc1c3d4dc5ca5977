"""A rule's page in Markdown, for `adflint explain`, SARIF and the manual."""

import json
from inspect import cleandoc

from adflint.api import Example, Rule
from adflint.engine.plugins import family_of
from adflint.findings import FixGrade
from adflint.testing import findings_of

_WIDTH = 100
_MOST_ENTRIES = 8
_LONGEST_TEXT = 240
_APPLIED_BY = {FixGrade.SAFE: "`--fix`", FixGrade.UNSAFE: "`--fix --unsafe`", FixGrade.GUESS: "editors"}


def summary_of(rule: type[Rule]) -> str:
    return " ".join(_docstring(rule).partition("\n\n")[0].split())


def reason_of(rule: type[Rule]) -> str:
    return _docstring(rule).partition("\n\n")[2].strip()


def applied_by(rule: type[Rule]) -> str:
    """Name what applies a rule's fixes, as its own examples show; nothing if they have none."""
    found = (finding for example in rule.bad_examples() for finding, _ in findings_of(rule, example))
    grades = {finding.fix.grade for finding in found if finding.fix}
    return ", ".join(name for grade, name in _APPLIED_BY.items() if grade in grades)


def fix_sentence(by: str, label: str = "Fix") -> str:
    """Word an answer of `applied_by` for the rule's page."""
    return f"{label}: by {by}." if by else f"{label}: none."


def markdown(rule: type[Rule], *facts: str) -> str:
    """`facts` are sentences to follow the severity and the family."""
    heading = " ".join((f"Severity: {rule.severity}. Family: {family_of(rule)}.", *facts))
    parts = [f"# {rule.name}", summary_of(rule), heading, reason_of(rule)]
    if rule.options:
        defaults = "".join(f"{key.replace('_', '-')} = {_toml(value)}\n" for key, value in rule.options.items())
        parts += ["## Options", "The defaults, as in `adflint.toml`:", f"```toml\n[options.{rule.name}]\n{defaults}```"]
    for heading, examples in (("## Reported", rule.bad_examples()), ("## Not reported", rule.good_examples())):
        if examples:
            parts += [heading, *_example(examples[0])]
    return "\n\n".join(filter(None, parts)) + "\n"


def _docstring(rule: type[Rule]) -> str:
    return cleandoc(rule.__doc__ or f"The rule {rule.name} has no description.")


def _example(example: Example) -> list[str]:
    parts = [f"With `{key.replace('_', '-')} = {_toml(value)}`:" for key, value in example.options.items()]
    for file in example.files:
        content = file.content.decode(errors="replace") if isinstance(file.content, bytes) else file.content
        lines = map(_cut, content.splitlines()) if isinstance(content, str) else [_compact(_elided(content))]
        language = "json" if file.path.endswith(".json") else "text"
        parts.append("\n".join((f"`{file.path}`", "", f"```{language}", *lines, "```")))
    if example.at:
        parts.append("The finding points at " + " and ".join(map(_as_code, example.at)) + ".")
    return parts


def _as_code(text: str) -> str:
    text = _cut(" ".join(text.splitlines()))
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_WIDTH]}... ({len(text):,} characters)"


def _elided(value: object) -> object:
    """Shorten what is long only because an example must pass a limit."""
    if isinstance(value, dict):
        if len(value) > 2 * _MOST_ENTRIES:
            value = dict(list(value.items())[:2]) | {"...": f"{len(value) - 2:,} more"}
        return {key: _elided(member) for key, member in value.items()}
    if isinstance(value, list):
        items = value if len(value) <= _MOST_ENTRIES else [*value[:2], f"... {len(value) - 2:,} more"]
        return [_elided(item) for item in items]
    return _cut(value) if isinstance(value, str) else value


def _compact(value: object, indent: str = "", taken: int = 0) -> str:
    """Return JSON in which whatever fits on a line stands on one."""
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or len(indent) + taken + len(flat) <= _WIDTH:
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _compact(item, inner) for item in value) + f"\n{indent}]"
    members = (f"{inner}{json.dumps(key)}: {_compact(item, inner, len(key) + 4)}" for key, item in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(sorted(value) if isinstance(value, set | frozenset) else value, default=str)
