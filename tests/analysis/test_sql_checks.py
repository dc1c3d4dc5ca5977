import pytest

from adflint.analysis.sql_checks.resources import sql_faults_in
from adflint.api.examples import activity, linked_service, pipeline, reference, resource, trigger
from adflint.testing import factory_of


def lookup(query, after=None, source="AzureSqlSource"):
    return activity("Read", "Lookup", after=after, source={"type": source, "sqlReaderQuery": query})


def setting(value):
    return activity("Set", "SetVariable", variableName="part", value=value)


def placed(*files):
    factory = factory_of(*files)
    resources = [*factory.pipelines, *factory.data_flows]
    return [it for each in resources for it in sql_faults_in(each)], factory


def marked(*files):
    """Return the text at each fault, and the rest of its string."""
    faults, factory = placed(*files)
    found = []
    for fault in faults:
        text = factory.files.document(fault.location.path).data
        for key in fault.location.pointer:
            text = text[key]
        start, end = fault.location.span or (0, len(text))
        found.append(f"{text[start:end]}|{text[end:]}")
    return found


def through_variable(value, query):
    return pipeline(setting(value), lookup(query, "Set"), variables={"part": "string"})


def test_the_caret_is_in_the_literal_that_holds_the_fault():
    built = through_variable("@concat('b = ''x'' AND AND c = ', item())", "SELECT a FROM t WHERE @{variables('part')}")
    assert marked(built) == ["AND| AND c = ', item())"]


def test_a_fault_between_two_parts_is_found():
    assert marked(through_variable(" FROM t", "@concat('SELECT a,', variables('part'))")) == [",|', variables('part'))"]


def test_a_fault_in_one_branch_is_found():
    assert marked(pipeline(lookup("@if(item(), 'SELECT a FROM t', 'SELECT a FORM t')"))) == ["FORM| t')"]


def test_choices_that_exclude_each_other_are_no_fault():
    assert not marked(pipeline(lookup("SELECT @{if(item(), 'MAX(', '')}a@{if(item(), ')', '')} FROM t")))


def test_a_variable_that_is_still_empty_is_left_to_other_rules():
    query = "SELECT a FROM t WHERE b = @{variables('part')}"
    assert not marked(pipeline(lookup(query), variables={"part": "string"}))


@pytest.mark.parametrize(("default", "count"), [("your table here", 0), ("SELECT a, FROM t", 1)])
def test_a_default_counts_only_if_it_is_a_statement(default, count):
    query = "@pipeline().parameters.p" if count else "SELECT a FROM @{pipeline().parameters.p}"
    assert len(marked(pipeline(lookup(query), parameters={"p": {"type": "string", "defaultValue": default}}))) == count


def test_text_from_a_caller_is_reported_where_it_is_sent():
    call = activity("Run", "ExecutePipeline", pipeline=reference("Pipeline", "Child"), parameters={"q": "SELECT ,a"})
    child = pipeline(lookup("@pipeline().parameters.q"), name="Child", parameters={"q": "string"})
    [fault], _ = placed(pipeline(call), child)
    assert fault.location.path.endswith("Child.json")
    assert (fault.related[0].location.path[-9:], fault.related[0].location.span) == ("Load.json", (7, 8))


def test_text_that_may_be_for_another_branch_is_not_held_to_this_dialect():
    branches = activity("If", "IfCondition", after="Set", ifTrueActivities=[lookup("@variables('part')")])
    branches["typeProperties"]["ifFalseActivities"] = []
    assert not marked(pipeline(setting("SELECT a FROM t LIMIT 1"), branches, variables={"part": "string"}))


@pytest.mark.parametrize(
    ("value", "condition", "is_reported"),
    [
        ("@utcNow()", "placed >", True),
        ("@addDays(utcNow(), -1, 'yyyy/MM/dd')", "placed BETWEEN 1 AND", True),
        ("@utcNow('yyyyMMdd')", "placed >", False),
        ("@concat('''', utcNow(), '''')", "placed >", False),
        ("@pipeline().RunId", "run =", True),
        ("North Sea", "region =", True),
        ("north", "region =", True),
        ("'north'", "region =", False),
        ("NULL", "region IS", False),
        ("GETDATE()", "placed <", False),
        ("CURRENT_TIMESTAMP", "stamp <", False),
        ("12", "region =", False),
        ("a", "region =", False),
    ],
)
def test_a_value_without_quotes(value, condition, is_reported):
    found = marked(through_variable(value, f"SELECT a FROM t WHERE {condition} @{{variables('part')}}"))
    assert found == ["variables('part')|}"] * is_reported


def test_a_date_in_a_message_that_is_quoted_later_is_fine():
    assert not marked(through_variable("at = @{utcNow()}", "INSERT log VALUES ('@{variables('part')}')"))


@pytest.mark.parametrize(("name", "count"), [("shopName", 1), ("columnName", 0), ("shop", 0)])
def test_a_parameter_without_a_value_is_judged_by_both_names(name, count):
    query = f"SELECT a FROM t WHERE shop_name = @{{pipeline().parameters.{name}}}"
    assert len(marked(pipeline(lookup(query), parameters={name: "string"}))) == count


@pytest.mark.parametrize(("column", "count"), [("ModifiedDate", 1), ("DateKey", 0), ("[timestamp]", 0)])
def test_a_value_that_was_read_is_judged_by_the_column(column, count):
    query = f"SELECT a FROM t WHERE {column} > @{{activity('Last').output.firstRow.mark}}"
    last = lookup("SELECT mark FROM marks") | {"name": "Last"}
    assert len(marked(pipeline(last, lookup(query, "Last")))) == count


@pytest.mark.parametrize(("name", "count"), [("stmt", 1), ("note", 0)])
def test_sql_that_is_passed_to_a_procedure(name, count):
    call = activity("Run", "SqlServerStoredProcedure", storedProcedureParameters={name: {"value": "SELECT ,a"}})
    assert len(marked(pipeline(call))) == count


def test_a_script_has_the_dialect_of_its_linked_service():
    extra = {"linkedServiceName": reference("LinkedService", "Store")}
    script = pipeline(activity("Run", "Script", extra=extra, scripts=[{"text": "SELECT TOP 1 a FROM t"}]))
    assert marked(script, linked_service("Store", "Oracle")) == ["TOP| 1 a FROM t"]
    assert not marked(script, linked_service("Store", "SqlServer"))


def test_the_caret_in_a_data_flow_passes_over_escapes():
    lines = ["source(store: 'sqlserver',", r"query: 'SELECT \'x\' AS a,\n b,,\nFROM t') ~> rows"]
    flow = resource("dataflow", "Shape", type="MappingDataFlow", typeProperties={"scriptLines": lines})
    assert marked(pipeline(), flow) == [r",|\nFROM t') ~> rows"]


def messages(query, *steps, given):
    caller = trigger("Upload", "BlobEventsTrigger", arguments={"x": given})
    faults, _ = placed(pipeline(*steps, lookup(query), parameters={"x": "string"}), caller)
    return " ".join(it.fault.message for it in faults)


@pytest.mark.parametrize(
    ("given", "kind"),
    [
        ("2025-03-01", "a date"),
        ("0a1b2c3d-0000-1111-2222-333344445555", "an id"),
        ("north east", "text"),
        ("north", "a word"),
        ("@triggerBody().fileName", "text"),
        ("@triggerBody().folderPath", "text"),
    ],
)
def test_each_kind_of_argument_that_needs_quotes(given, kind):
    assert f"puts {kind} into" in messages("SELECT a FROM t WHERE b = @{pipeline().parameters.x}", given=given)


@pytest.mark.parametrize("member", ["output.childItems[0].name", "error.message"])
def test_each_kind_of_result_that_needs_quotes(member):
    listing = activity("List", "GetMetadata", fieldList=["childItems"])
    assert "puts text into" in messages(f"SELECT a FROM t WHERE b = @{{activity('List').{member}}}", listing, given="")
