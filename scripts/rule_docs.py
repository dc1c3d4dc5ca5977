"""Writes docs/rules/ from the built-in rules: `python -m scripts.rule_docs`."""

import sys
from itertools import groupby
from pathlib import Path

from adflint.engine.plugins import family_of, installed_rules
from adflint.reports.rule_page import applied_by, fix_sentence, markdown, summary_of

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "rules"
INTRODUCTION = """\
# Rules

All rules are on by default. Errors and warnings fail a run; advice does not. `adflint explain RULE` prints a rule's
page, and `explain`, `--select` and `--ignore` also take the name of a family. These pages are generated from the rules
by `scripts/rule_docs.py`. A rule that has a [fix](../fixes.md) may not have one for every finding.
"""


def pages() -> dict[str, str]:
    """Return the text of each page by its file name."""
    rules = [rule for rule in installed_rules() if rule.__module__.startswith("adflint_rules.")]
    fixes = {rule: applied_by(rule) for rule in rules}
    index = [INTRODUCTION]
    for family, members in groupby(sorted(rules, key=family_of), family_of):
        about = sys.modules[f"adflint_rules.{family}"].__doc__
        index += [f"## {family}", "", f"{about}", "", "| Rule | Severity | Fix | Reports |", "|---|---|---|---|"]
        for rule in members:
            summary = summary_of(rule).replace("|", "\\|")
            index.append(f"| [{rule.name}]({rule.name}.md) | {rule.severity} | {fixes[rule]} | {summary} |")
        index.append("")
    facts = {rule: fix_sentence(by, "[Fix](../fixes.md)") for rule, by in fixes.items()}
    return {"README.md": "\n".join(index), **{f"{rule.name}.md": markdown(rule, facts[rule]) for rule in rules}}


def main() -> None:
    wanted = pages()
    FOLDER.mkdir(parents=True, exist_ok=True)
    for page in FOLDER.glob("*.md"):
        page.unlink()
    for name, text in wanted.items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
