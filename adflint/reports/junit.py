"""JUnit XML: a case per finding, failed if it fails the run and skipped if not."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from adflint.engine.results import Report, Result
from adflint.reports.safety import inert
from adflint.reports.view import View, in_full, notes_in_brief, whereabouts


def render(report: Report, view: View) -> str:
    root = Element("testsuites", name="adflint")
    suite = SubElement(root, "testsuite", name="adflint")
    for result in report.results:
        _add_case(suite, result, view)
    for rule in report.crashes:
        case = SubElement(suite, "testcase", name=inert(f"Rule {rule} runs"), classname="adflint")
        SubElement(case, "error", message="The rule crashed; the log has its traceback.")
    if len(suite) == 0:  # Services take a file without cases for a run that never happened.
        SubElement(suite, "testcase", name="No findings", classname="adflint")
    for attribute, path in {"tests": "*", "failures": "*/failure", "errors": "*/error"}.items():
        for element in (root, suite):
            element.set(attribute, str(len(suite.findall(path))))
    suite.set("skipped", str(len(suite.findall("*/skipped"))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="us-ascii").decode()}\n'


def _add_case(suite: Element, result: Result, view: View) -> None:
    path = view.path(result.place.path)
    name = f"{result.rule} in {whereabouts(result) or path} ({result.fingerprint[:12]})"
    case = SubElement(suite, "testcase", name=inert(name), classname=inert(path))
    fails = view.fails(result)
    outcome = SubElement(case, "failure" if fails else "skipped", message=inert(result.message))
    if fails:
        outcome.set("type", result.severity.value)
    lines = [f"{view.place(result.place)}: {result.severity}: {in_full(result)}"]
    lines += notes_in_brief(result, lambda note: f"{view.place(note.place)}: note: {note.message}")
    outcome.text = "\n".join(map(inert, lines))
