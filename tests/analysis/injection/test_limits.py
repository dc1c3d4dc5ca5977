"""No bound on the cost of the value flow may drop a finding, nor invent one where the files themselves are large."""

from functools import reduce

import pytest

from adflint.api.examples import File, activity, pipeline, reference, trigger

X = "pipeline().parameters.x"
ESCAPED = f"replace({X}, '''', '''''')"
EVENT = trigger("OnUpload", "BlobEventsTrigger", arguments={"x": "@triggerBody().fileName"})


def sql(text, after=None):
    return activity("Sink", "Script", after=after, scripts=[{"text": text}])


def put(name, variable, value, after=None):
    return activity(name, "SetVariable", after=after, variableName=variable, value=value)


def call(name, **arguments):
    return activity(name, "ExecutePipeline", pipeline=reference("Pipeline", "Child"), parameters=arguments)


def choice(number, first, second):
    return f"if(equals(pipeline().RunId, '{number}'), {first}, {second})"


@pytest.fixture
def rules_on(check):
    def rules(*activities, variables=(), child=None):
        parent = pipeline(*activities, parameters={"x": "string"}, variables=dict.fromkeys(variables, "String"))
        children = [pipeline(child, name="Child", parameters={"x": "string", "y": "string"})] if child else []
        return {finding.rule for finding in check(parent, EVENT, *children)}

    return rules


@pytest.mark.parametrize("count", [48, 49, 300, 2500])
def test_one_misplaced_escape_among_many_parts(rules_on, count):
    safe = "SELECT " + ", ".join([f"'@{{{ESCAPED}}}'"] * count)
    assert rules_on(sql(safe)) == set()
    assert rules_on(sql(f"{safe}, @{{{ESCAPED}}}")) == {"sql-injection"}


def test_a_long_text_keeps_its_places(rules_on):
    padding = "SELECT 1; " * 20_000
    assert rules_on(sql(f"{padding} SELECT '@{{{ESCAPED}}}'")) == set()
    assert rules_on(sql(f"{padding} SELECT @{{{ESCAPED}}}")) == {"sql-injection"}


@pytest.mark.parametrize(
    ("sink", "rule"),
    [
        (sql("SELECT @{variables('v14')}", "S14"), "sql-injection"),
        (activity("Sink", "WebActivity", after="S14", body="@variables('v14')"), "json-injection"),
    ],
)
def test_a_text_that_doubles_past_all_bounds_trusts_no_escape(rules_on, sink, rule):
    steps = [put("S0", "v0", f'{{"a": "@{{{ESCAPED}}}"}}')]
    steps += [
        put(f"S{n}", f"v{n}", f"@concat(variables('v{n - 1}'), variables('v{n - 1}'))", f"S{n - 1}")
        for n in range(1, 15)
    ]
    assert rules_on(*steps, sink, variables=[f"v{n}" for n in range(15)]) == {rule}


@pytest.mark.parametrize("odd", [0, 20, 49])
def test_one_misplaced_escape_among_many_alternatives(rules_on, odd):
    def query(number, quote):
        return f"SELECT {number}, {quote} @{{{ESCAPED}}} {quote}"

    child = sql(f"@{X}")
    assert rules_on(*(call(f"C{n}", x=query(n, "'"), y="") for n in range(50)), child=child) == set()
    calls = (call(f"C{n}", x=query(n, "" if n == odd else "'"), y="") for n in range(50))
    assert rules_on(*calls, child=child) == {"sql-injection"}


@pytest.mark.parametrize(
    ("usual", "odd", "value"), [("SELECT {}, '#'", "SELECT #", ESCAPED), ("SELECT {}", "SELECT NAME", X)]
)
def test_one_template_among_many_constants(rules_on, usual, odd, value):
    calls = [call(f"C{n}", x=odd if n == 45 else usual.format(n), y=f"@{value}") for n in range(50)]
    child = sql(f"@replace({X}, '{odd.split()[-1]}', pipeline().parameters.y)")
    assert rules_on(*calls, child=child) == {"sql-injection"}


def test_a_quote_and_a_value_that_are_chosen_apart_meet(rules_on):
    others = ", ".join(choice(n, "'a'", "'b'") for n in range(8))
    quote = choice("q", "''''", "' '")
    assert rules_on(sql(f"@concat({others}, {quote}, {choice('x', ESCAPED, '1')})")) == {"sql-injection"}


@pytest.mark.parametrize(("last", "expected"), [(f"@{X}", {"sql-injection"}), ("fixed", set())])
def test_the_order_of_many_writes_counts(rules_on, last, expected):
    steps = [put(f"S{n}", "v", f"{n} @{{{X}}}", f"S{n - 1}" if n else None) for n in range(40)]
    steps.append(put("Last", "v", last, "S39"))
    assert rules_on(*steps, sql("SELECT '@{variables('v')}'", "Last"), variables=["v"]) == expected


@pytest.mark.parametrize("step", [1, -1])
def test_a_value_that_needs_many_laps_of_a_loop(rules_on, step):
    """Each variable takes from both neighbours, so that no order of questions carries the value along in one lap."""
    names = [f"v{n}" for n in range(16)][::step]
    terms = [X, *(f"variables('{name}')" for name in names), "'end'"]
    body = [put(f"Set {name}", name, "@" + choice(n, terms[n], terms[n + 2])) for n, name in enumerate(names)]
    sinks = [activity(f"Read {names[0]}", "Script", after="Loop", scripts=[{"text": f"@{{length({terms[1]})}}"}])]
    sinks.append(sql(f"SELECT '@{{{terms[-2]}}}'", "Loop"))
    assert rules_on(activity("Loop", "Until", activities=body), *sinks, variables=names) == {"sql-injection"}


def test_a_branch_that_a_counter_reaches_late(rules_on):
    body = [
        put("Next", "w", "@string(add(int(variables('v')), 1))"),
        put("Count", "v", "@variables('w')", "Next"),
        sql(f"SELECT '@{{if(equals(variables('v'), '50'), {X}, 'a')}}'", "Count"),
    ]
    steps = put("Start", "v", "0"), activity("Loop", "Until", after="Start", activities=body)
    assert rules_on(*steps, variables=["v", "w"]) == {"sql-injection"}


def test_a_text_within_a_deep_structure(rules_on):
    deep = f"concat('SELECT ', {ESCAPED})"
    assert rules_on(sql(f"@{'createArray(' * 12}{deep}{')' * 12}{'[0]' * 12}")) == {"sql-injection"}


@pytest.mark.parametrize(("named", "severity"), [("Other", "warning"), ("Load", "advice")])
def test_a_broken_file_casts_doubt_only_on_what_it_names(check, named, severity):
    started = pipeline(sql(f"SELECT '@{{{X}}}'"), parameters={"x": "string"})
    broken = File("pipeline/Broken.json", f'{{"name": "Broken", "referenceName": "{named}",, }}')
    assert [finding.severity for finding in check(started, broken)] == [severity]


def test_one_error_message_stands_for_many_and_is_the_first_by_name(check):
    calls = [call(f"C{n:02}", x=f"@activity('C{(n + 25) % 50:02}').error.message") for n in range(50)]
    child = pipeline(sql(f"SELECT '@{{{X}}}'"), name="Child", parameters={"x": "string"})
    (finding,) = check(pipeline(*calls), child)
    assert "'C00'" in finding.message


def test_each_of_many_callers_gets_its_own_error_message_back(check):
    returned = [{"key": "k", "value": {"type": "Expression", "content": f"@{X}"}}]
    echo = activity("Echo", "SetVariable", variableName="pipelineReturnValue", setSystemVariable=True, value=returned)
    calls = [call(f"C{n}", x=f"@activity('C{n - 1}').error.message") for n in range(1, 50)]
    sink = sql("SELECT '@{activity('C40').output.pipelineReturnValue.k}'")
    (finding,) = check(pipeline(*calls, sink), pipeline(echo, name="Child", parameters={"x": "string"}))
    assert "'C39'" in finding.message


def test_a_long_chain_of_deep_expressions_stays_within_the_stack(rules_on):
    def deep(term):
        return f"@{'if(true, ' * 95}{term}{', 0)' * 95}"

    steps = [put("S0", "v0", deep(X))]
    steps += [put(f"S{n}", f"v{n}", deep(f"variables('v{n - 1}')"), f"S{n - 1}") for n in range(1, 30)]
    sink = sql("SELECT '@{variables('v29')}'", "S29")
    assert rules_on(*steps, sink, variables=[f"v{n}" for n in range(30)]) == {"sql-injection"}


@pytest.mark.parametrize("length", [1, 8, 12, 30])
def test_a_long_chain_to_a_deep_constant_in_a_deep_expression_in_a_deep_object(check, length):
    def calling(number, argument):
        return activity("Call", "ExecutePipeline", pipeline=reference("Pipeline", f"P{number}"), parameters=argument)

    def nested(value):
        return reduce(lambda inner, _: {"a": inner}, range(90), value)

    deep = f"@{'if(true, ' * 93}concat({X}, string(pipeline().parameters.deep)){', 0)' * 93}"
    declared = {"x": "string", "deep": {"type": "object", "defaultValue": nested(1)}}
    steps = [*(calling(n, {"x": f"@{X}"}) for n in range(1, length)), sql(f"SELECT @{{{X}}}")]
    chain = [pipeline(step, name=f"P{n}", parameters={"x": "object"}) for n, step in enumerate(steps)]
    found = check(pipeline(calling(0, {"x": nested(deep)}), parameters=declared), *chain, EVENT)
    assert {finding.rule for finding in found} == {"sql-injection"}
