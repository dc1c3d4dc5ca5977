"""Each row of the tables of the data flow language and its rules, against lists that are kept apart from them."""

import pytest
from adflint_rules.dataflows._examples import SINK, SOURCE, deriving, flow, run, taking

from adflint.analysis.dataflows.script import script_of
from adflint.analysis.dataflows.sql import flow_statements
from adflint.api.examples import Example, pipeline, resource
from adflint.dataflows.functions import DataType, signatures
from adflint.dataflows.parser import parse
from adflint.dataflows.tree import ScriptError
from adflint.dataflows.types import type_of
from adflint.engine.plugins import installed_rules
from adflint.testing import factory_of, findings_of

RULES = {rule.name: rule for rule in installed_rules()}
STRING, NUMBER, BOOLEAN, TIME, ARRAY = DataType
STORES = {"orders": "In", "target": "Out"}


def each(name, words):
    return pytest.mark.parametrize(name, words.split())


def found(rule, *files):
    return [finding for finding, _ in findings_of(RULES[rule], Example(*files))]


def only(rule, *files):
    [finding] = found(rule, *files)
    return finding


def after_source(step):
    return flow(SOURCE, f"orders {step} ~> next")


def type_in(expression):
    return type_of(parse(expression, "expression"), lambda name: None)


def loaded(file):
    return factory_of(pipeline(), file).data_flows.get("Shape")


@pytest.mark.parametrize(
    ("declared", "type"),
    [
        *((it, NUMBER) for it in ("byte", "short", "integer", "long", "float", "double", "decimal(10,2)")),
        *(("date", TIME), ("timestamp", TIME), ("string", STRING), ("boolean", BOOLEAN), ("string[]", ARRAY)),
        *(("binary", None), ("any", None)),
    ],
)
def test_the_type_of_a_declaration(declared, type):
    assert type_in(f"x as {declared}") is type


@pytest.mark.parametrize(("declared", "name"), [("(a as string)", "structure"), ("[string, long]", "map")])
def test_types_in_brackets(declared, name):
    assert parse(f"x as {declared}", "expression").name == name


@each("operator", "&& || == === != !== <> <=> < <= > >=")
def test_an_operator_that_gives_a_boolean(operator):
    assert type_in(f"a {operator} b") is BOOLEAN


@each("operator", "+ - * / %")
def test_arithmetic_keeps_numbers(operator):
    assert (type_in(f"1 {operator} 2"), type_in(f"'a' {operator} 'b'")) == (NUMBER, STRING if operator == "+" else None)


@each("function", "coalesce iifNull greatest least")
def test_a_function_that_gives_one_of_its_arguments(function):
    assert (type_in(f"{function}('a', 'b')"), type_in(f"{function}('a', 1)")) == (STRING, None)


@each("function", "min max first last lag lead")
def test_a_function_with_the_type_of_its_first_argument(function):
    assert (type_in(f"{function}('a', 1)"), type_in(f"{function}(1)")) == (STRING, NUMBER)


def test_no_function_drops_out_of_the_table():
    """One of each signature, since `test_functions` takes its cases from the table."""
    names = """
        true null not xor iif case coalesce isNan equals between compare pMod cbrt atan2 log round random uuid soundex
        ascii char concat concatWS dropLeft substring lpad ltrim escape replace translate substringIndex regexExtract
        rlike levenshtein locate regexSplit md5 crc32 sha2 blake2bBinary fromBase64 hex unhex toString toShort toDecimal
        toDate toTimestamp isByte currentTimestamp currentUTC lastDayOfMonth toUTC subMonths weekOfYear monthsBetween
        array associate size toBitSet flatten except keyValues isBitSet mapIndex find mapIf reduce slice mapLoop
        mapAssociation reassociate originColumns columns columnNames byPath byOrigins byItem byPosition hasPath hasError
        isMatch partitionId countAll countDistinct approxDistinctCount countIf max minIf last collect topN kurtosis
        sumIf covarianceSample covarianceSampleIf cumeDist nTile lead
    """
    assert set(names.split()) <= {it.name for it in signatures().values()}
    assert len(signatures()) == 262


@pytest.mark.parametrize(
    ("text", "says"),
    [
        *((f"x({it}", "never closed") for it in ("(1)", "@(a = 1)", "'a)", '"a)', "`a)", "/* a)", "1, {a)")),
        ("x([1)", "This '[' is never closed."),
        ("x(@(a = 1", "This '(' is never closed."),
        ("parameters{ a as string", "This '{' is never closed."),
        *((f"x() {it}", "closes nothing") for it in ")]"),
        ("parameters{ a as string } x(1 +) ~> y", "no value after it"),
        *((f"x({it}) ~> y", "no value after it") for it in ("!", "a =", "a:")),
        *((f"x(a: 1 {it}) ~> y", "comma is missing") for it in ("b: 2", "b = 2", "b as string")),
    ],
)
def test_definite_mistakes(text, says):
    with pytest.raises(ScriptError) as raised:
        parse(text, "script")
    assert raised.value.definite
    assert says in raised.value.message


def test_escapes():
    assert parse(r"'\n\r\t\q'", "expression").value == "\n\r\tq"


@each("end", "sink output compose call")
def test_rows_leave_a_script_at(end):
    assert not found("dead-end-stream", after_source(f"{end}()"))


@each("option", "query preSQLs postSQLs")
@each("function", "toString trim ltrim rtrim upper lower concat")
def test_the_text_of_sql(option, function):
    [(_, _, value)] = flow_statements(loaded(flow(f"source({option}: ({function}('select 1'))) ~> orders")))
    assert value.constants == ["select 1"]


@each("name", "true false null")
def test_a_keyword_is_no_column(name):
    assert not found("unknown-column", deriving(name))


@each("name", "id _rid _ts _self _etag _attachments")
def test_the_system_columns_of_cosmos_db(name):
    def reading(has_them):
        return flow(f"source(output(a as long), systemColumns: {has_them}) ~> s", f"s sort(asc({name})) ~> t")

    assert [len(found("unknown-column", reading(it))) for it in ("true", "false")] == [0, 1]


@each("pattern", "each every")
@each("word", "name type stream position origin")
def test_a_word_of_a_pattern_is_no_column(pattern, word):
    def deriving(member):
        return flow(f"source(output({word} as long)) ~> s", f"s derive({member}) ~> t")

    assert not found("data-flow-type-mismatch", deriving(f"{pattern}(match({word} == 'x'), $$ = 1)"))
    assert found("data-flow-type-mismatch", deriving(f"b = {word} == 'x'"))


@each("clause", "input output partitionBy")
def test_a_clause_whose_names_are_not_read(clause):
    assert not found("unknown-column", after_source(f"sink({clause}(other))"))


@pytest.mark.parametrize(
    ("operation", "is_checked"),
    [
        *((it, True) for it in ("sink", "output", "pivot", "unpivot")),
        *((it, False) for it in ("foldDown", "input", "source")),
    ],
)
def test_whose_names_are_checked(operation, is_checked):
    assert bool(found("unknown-column", after_source(f"{operation}(x = other)"))) is is_checked


@each("start", "source input")
def test_a_stream_starts_with_its_projection(start):
    assert found("unknown-column", flow(f"{start}(output(a as long)) ~> s", "s filter(b > 0) ~> t"))


@each("operation", "filter split join lookup exists")
def test_a_transformation_that_takes_a_condition(operation):
    assert found("data-flow-type-mismatch", after_source(f"{operation}(length('a'))"))


@each("clause", "insertIf updateIf upsertIf deleteIf expectTrue expectFalse")
def test_a_clause_that_takes_a_condition(clause):
    assert found("data-flow-type-mismatch", after_source(f"alterRow({clause}(1))"))


@each("clause", "each every match patternMatch asc desc partitionBy fuzzyCompare")
def test_a_clause_is_no_function(clause):
    assert not found("unknown-data-flow-function", deriving(f"{clause}(id)"))


@each("type", "MappingDataFlow Flowlet")
@each("role", "sources transformations sinks")
def test_where_the_oldest_flows_keep_their_script(type, role):
    file = resource("dataflow", "Shape", type=type, typeProperties={role: [{"name": "s", "script": "source() ~> s"}]})
    assert script_of(loaded(file)).text == "source() ~> s"


@each("key", "datasetParameters linkedServiceParameters")
def test_arguments_for_a_step_that_is_not_there(key):
    assert found("unknown-data-flow-argument", flow(SOURCE, SINK), pipeline(run({key: {"order": {"a": 1}}})))


@pytest.mark.parametrize(
    ("operation", "content"),
    [
        *((it, "column") for it in ("derive", "aggregate", "window", "parse", "stringify")),
        *((it, "condition") for it in ("filter", "split", "join", "lookup", "exists", "alterRow", "sort", "assert")),
    ],
)
def test_what_an_empty_transformation_lacks(operation, content):
    assert f"without any {content}" in only("unfinished-data-flow-expression", after_source(f"{operation}()")).message


@each("operation", "derive alterRow filter")
def test_no_aggregate_where_one_row_is_seen(operation):
    assert "Pivot" in only("misplaced-aggregate", after_source(f"{operation}(x = sum(amount))")).help
    assert "in a Window" in only("misplaced-aggregate", after_source(f"{operation}(x = rank())")).help


@each("option", "keys rowUrlColumn rowFolderUrlColumn")
def test_a_setting_that_names_a_column_may_hold_a_dollar(option):
    def count(option):
        file = flow("parameters{ a as string }", SOURCE, f"orders sink({option}: '$a') ~> target")
        return len(found("uninterpolated-data-flow-parameter", file))

    assert (count(option), count("tableName")) == (0, 1)


@each("function", "regexMatch regexExtract regexReplace regexSplit rlike")
def test_a_function_that_takes_a_pattern(function):
    assert found("invalid-data-flow-regex", deriving(f"{function}('a', '(')"))


@pytest.mark.parametrize(("option", "policy"), [("updateable", "updateIf"), ("deletable", "deleteIf")])
def test_a_method_that_needs_marked_rows(option, policy):
    assert policy in only("sink-without-row-policy", after_source(f"sink({option}: true)")).help


@pytest.mark.parametrize(
    ("declared", "value", "says"),
    [
        ("string", 1, "gets a number. Put single quotes"),
        ("boolean", 1.5, "gets a number. Write true()"),
        ("integer", True, "gets a boolean. Write the number"),
        ("date", ["a"], "gets an array. Convert it"),
        ("string[]", 1, "gets a number. Pass a pipeline array"),
    ],
)
def test_an_argument_of_another_type(declared, value, says):
    finding = only("data-flow-argument-type", taking(f"a as {declared}"), pipeline(run(a=value)))
    assert says in f"{finding.message} {finding.help}"


@pytest.mark.parametrize(
    ("call", "says"),
    [
        *(("upper(1)", "toString"), ("abs('a')", "toInteger"), ("year(1)", "toDate")),
        *(("not(1)", "toBoolean"), ("distinct(1)", "write an array")),
    ],
)
def test_how_to_get_each_type(call, says):
    assert says in only("data-flow-type-mismatch", deriving(call)).help


@pytest.mark.parametrize(
    "file",
    [
        *(deriving(f"{it}($a, 'dd/mm/yyyy')") for it in ("toDate", "toTimestamp", "isDate", "isTimestamp", "toString")),
        *(
            flow(f"source({it}: 'dd/mm/yyyy') ~> s")
            for it in ("dateFormat", "dateFormats", "timestampFormat", "timestampFormats")
        ),
    ],
)
def test_where_date_formats_stand(file):
    assert only("data-flow-date-format", file).help == "Write 'dd/MM/yyyy'."


@pytest.mark.parametrize(
    ("written", "meant", "fine"),
    [
        ("YYYY-MM", "yyyy-MM", "YYYY-ww"),
        ("yyyy-MM-DD", "yyyy-MM-dd", "yyyy-DD"),
        ("HH:mm:SS", "HH:mm:ss", "HH:mm:ss.SS"),
        ("HH:mm:ss.fff", "HH:mm:ss.SSS", "HH:mm:ss.SSS"),
        ("HH:mm tt", "HH:mm a", "hh:mm a"),
        ("ddTHH", r"dd\'T\'HH", r"dd\'T\'HH"),
    ],
)
def test_a_field_of_another_language(written, meant, fine):
    assert only("data-flow-date-format", deriving(f"toString($a, '{written}')")).help == f"Write '{meant}'."
    assert not found("data-flow-date-format", deriving(f"toString($a, '{fine}')"))


@each(
    "option",
    "partitionFileNames filePattern wildcardPaths entity tableName procedureName query keys fileSystem container",
)
def test_a_setting_that_cannot_be_empty(option):
    file = flow(SOURCE, f"orders sink({option}: '') ~> target", datasets=STORES)
    assert only("missing-data-flow-setting", file).subject == f"target {option}"


@pytest.mark.parametrize(("key", "count"), [("dataset", 0), ("linkedService", 0), ("flowlet", 0), ("description", 1)])
def test_what_gives_a_source_its_store(key, count):
    settings = {"sources": [{"name": "orders", key: {"referenceName": "In"}}], "scriptLines": [SOURCE]}
    file = resource("dataflow", "Shape", type="MappingDataFlow", typeProperties=settings)
    assert len(found("missing-data-flow-setting", file)) == count


@pytest.mark.parametrize(
    ("operation", "role", "count"),
    [
        *((it, "sinks", 0) for it in ("compose", "input", "output", "sink")),
        *(("source", "sources", 0), ("source", "transformations", 1), ("sort", "sinks", 1)),
    ],
)
def test_where_a_step_is_listed(operation, role, count):
    settings = {role: [{"name": "s"}], "scriptLines": [f"{operation}() ~> s"]}
    file = resource("dataflow", "Shape", type="MappingDataFlow", typeProperties=settings)
    assert len(found("data-flow-step-mismatch", file)) == count


@each("accessor", "pipeline variables activity item dataset linkedService trigger triggerBody")
def test_what_only_a_pipeline_can_read(accessor):
    assert found("pipeline-syntax-in-data-flow", deriving(f"'@{accessor}()'"))


@pytest.mark.parametrize(
    ("steps", "severity"),
    [
        *((f"sort() ~> a|a sink(format: '{it}')", "advice") for it in ("delimited", "json", "parquet", "avro", "orc")),
        *((f"sort() ~> a|a sink(format: '{it}')", "advice") for it in ("cdm", "inline")),
        *((f"{it}() ~> a|a sink(format: 'table')", "advice") for it in ("aggregate", "pivot")),
        ("sort() ~> a|a sink(format: 'table')", "warning"),
    ],
)
def test_where_a_row_policy_means_nothing(steps, severity):
    file = flow(SOURCE, "orders alterRow(deleteIf(true())) ~> marked", *f"marked {steps} ~> target".split("|"))
    assert only("row-policy-not-allowed", file).severity == severity


@each("option", "partitionFileNames filePattern rowUrlColumn rowFolderUrlColumn")
def test_a_sink_that_names_its_files(option):
    named = resource("dataset", "Out", type="Json", typeProperties={"location": {"fileName": "a.json"}})
    files = (flow(SOURCE, f"orders sink({it}: 'a') ~> target", datasets=STORES) for it in (option, "umask"))
    assert [len(found("sink-ignores-file-name", file, named)) for file in files] == [0, 1]


@pytest.mark.parametrize(
    ("function", "says"),
    [
        *(("isNull", "iifNull"), ("and", "&&"), ("or", "||"), ("iif", "case()"), ("in", "in an array")),
        *(("min", "least()"), ("max", "greatest()"), ("currentTimestamp", "fromUTC")),
    ],
)
def test_what_to_do_with_surplus_arguments(function, says):
    assert says in only("data-flow-function-arity", deriving(f"{function}($a, $a, $a, $a)")).help


INSTEAD = {
    "currentTimestamp()": "getDate getUtcDate now sysDate current_timestamp",
    "currentDate()": "today current_date",
    "length()": "len",
    "substring()": "substr mid",
    "Use iifNull()": "ifNull nvl replaceNull",
    "ceil()": "ceiling",
    "dayOfMonth()": "day",
    "uuid()": "newId",
    "locate(": "charIndex",
    "addDays()": "dateAdd addToTime",
    "monthsBetween()": "dateDiff",
    "toInteger()": "cast convert",
    "toString(value": "format to_char date_format",
    "!isNull(": "isNotNull",
    "null(), a": "nullIf",
    "== ''": "empty isEmpty isBlank",
}


@pytest.mark.parametrize(("function", "says"), [(it, says) for says, names in INSTEAD.items() for it in names.split()])
def test_a_function_of_another_language(function, says):
    assert says in only("unknown-data-flow-function", deriving(f"{function}(id)")).help
