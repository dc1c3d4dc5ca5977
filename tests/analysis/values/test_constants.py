import pytest

from adflint.analysis.values.queries import constants_of, value_of
from adflint.api.examples import activity, dataset, evaluating, global_parameters, pipeline, reference, trigger
from adflint.testing import factory_of

X = "pipeline().parameters.x"


def used(*files, name="Load"):
    return factory_of(*files).pipelines.get(name).activities.get("Use").settings["baseParameters"]["x"]


def constants(*files, name="Load"):
    found = constants_of(used(*files, name=name))
    return found and sorted(found)


def put(name, value, variable="v", after=None):
    return activity(name, "SetVariable", after=after, variableName=variable, value=value)


def call(name, child, after=None, **arguments):
    return activity(name, "ExecutePipeline", after=after, pipeline=reference("Pipeline", child), parameters=arguments)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (f"@{X}", ["a", "b"]),
        (f"stage.@{{toUpper({X})}}", ["stage.A", "stage.B"]),
        (f"@if(equals({X}, 'c'), 1, 2)", [2]),
        ("@if(equals(pipeline().RunId, 'c'), 1, 2)", [1, 2]),
        (f"@coalesce({X}, 'never')", ["a", "b"]),
        (f"""@json('{{"a": 1, "B": 2}}')[{X}]""", [1, 2]),
        (f"@concat({X}, utcNow())", None),
        ("@guid()", None),
        ("@pipeline().globalParameters.env", None),
        ("@nosuch(", None),
    ],
)
def test_expressions_over_the_arguments_of_all_callers(expression, expected):
    found = constants(
        pipeline(evaluating(expression), parameters={"x": "string"}),
        pipeline(call("Run", "Load", x="a"), name="Parent"),
        trigger("Nightly", "ScheduleTrigger", arguments={"x": "b"}),
        global_parameters(env="dev"),
    )
    assert found == expected


def test_a_default_counts_only_where_a_caller_leaves_the_parameter_out():
    child = pipeline(evaluating(f"@{X}"), parameters={"x": {"type": "string", "defaultValue": "d"}})
    assert constants(child, pipeline(call("A", "Load", x="a"), name="P")) == ["a"]
    assert constants(child, pipeline(call("A", "Load", x="a"), call("B", "Load"), name="P")) == ["a", "d"]
    assert constants(child) is None


def test_a_variable_holds_what_was_written_last():
    steps = (put("One", "1"), put("Two", "2", after="One"), evaluating("@variables('v')", after="Two"))
    assert constants(pipeline(*steps, put("Three", "3", after="Use"), variables={"v": "String"})) == ["2"]


def test_a_write_in_a_branch_leaves_the_earlier_value_possible():
    branch = activity("If", "IfCondition", after="One", ifTrueActivities=[put("Two", "2")])
    steps = (put("One", "1"), branch, evaluating("@variables('v')", after="If"))
    assert constants(pipeline(*steps, variables={"v": "String"})) == ["1", "2"]


def test_a_loop_sees_the_write_of_its_last_pass():
    loop = activity("Loop", "Until", activities=[evaluating("@variables('v')"), put("Set", "1", after="Use")])
    assert constants(pipeline(loop, variables={"v": "String"})) == ["", "1"]


def test_a_counter_is_no_constant():
    body = [put("Next", "@add(variables('v'), 1)", "w"), put("Set", "@variables('w')", after="Next")]
    loop = activity("Loop", "Until", activities=[*body, evaluating("@variables('v')", after="Set")])
    counter = {"type": "Integer", "defaultValue": 0}
    assert constants(pipeline(loop, variables={"v": counter, "w": counter})) is None


def test_items_of_a_loop():
    loop = activity("Each", "ForEach", items="@createArray('a', 'b')", activities=[evaluating("@item()")])
    assert constants(pipeline(loop)) == ["a", "b"]


def test_a_dataset_gets_the_arguments_of_one_reference_or_of_all():
    reads = [activity(name, "Lookup", dataset=reference("Dataset", "Table", t=name)) for name in "AB"]
    factory = factory_of(
        pipeline(*reads), dataset("Table", "AzureSqlTable", parameters={"t": "string"}, table="@dataset().t")
    )
    table = factory.datasets.get("Table").settings["table"]
    assert constants_of(table) == ["A", "B"]
    assert constants_of(table, (factory.pipelines.get("Load").activities.get("B").source_reference,)) == ["B"]


def test_a_secret_is_never_a_constant():
    files = (
        pipeline(evaluating("@pipeline().parameters.password"), parameters={"password": "string"}),
        trigger("Nightly", "ScheduleTrigger", arguments={"password": "made-up-1"}),
    )
    assert constants(*files) is None


def link(number, target, argument):
    steps = (call("Next", f"P{target}", x=argument), evaluating(f"@{X}"))
    return pipeline(*steps, name=f"P{number}", parameters={"x": "string"})


def test_a_chain_longer_than_the_stack_is_deep():
    links = [link(number, number + 1, f"@{X}") for number in range(1500)]
    start = trigger("Start", "BlobEventsTrigger", starts="P0", arguments={"x": "@triggerBody().fileName"})
    (hole,) = value_of(used(*links, start, name="P1499")).holes()
    assert hole.origin.phrase == "an uploaded file's name"
    assert "'P0'" in hole.trail[0].message
    assert "'P1499'" in hole.trail[-1].message
    assert len(hole.trail) < 20


@pytest.mark.parametrize("asked", ["P0", "P7", "P19"])
@pytest.mark.parametrize(("argument", "expected"), [(f"@{X}", ["a"]), (f"@concat({X}, {X})", None)])
def test_a_cycle_settles_or_widens_wherever_it_is_entered(asked, argument, expected):
    links = [link(number, (number + 1) % 20, argument) for number in range(20)]
    assert (
        constants(*links, trigger("Start", "ScheduleTrigger", starts="P3", arguments={"x": "a"}), name=asked)
        == expected
    )


def test_choices_that_multiply_are_widened_without_losing_an_origin():
    choices = ", ".join(f"if(equals(pipeline().RunId, '{n}'), {X if n == 17 else n}, 'b')" for n in range(30))
    value = value_of(used(pipeline(evaluating(f"@concat({choices})"), parameters={"x": "string"})))
    assert value.constants is None
    assert len(value.forms) <= 32
    assert {hole.origin.name for hole in value.holes()} == {"x"}


def called_with(*arguments):
    calls = [call(f"Call {number}", "Child", **given) for number, given in enumerate(arguments)]
    child = pipeline(evaluating(f"@{X}"), name="Child", parameters={"x": {"type": "string", "defaultValue": "usual"}})
    return pipeline(*calls), child


def test_many_callers_with_few_values_keep_them_all():
    files = called_with(*[{"x": "a"}] * 40, {"X": "b"}, {}, {"X": "a", "x": "c"}, {"x": "@concat('a')", "X": "a"})
    assert constants(*files, name="Child") == ["a", "b", "c", "usual"]


@pytest.mark.parametrize(("distinct", "is_known"), [(32, True), (33, False), (80, False)])
def test_texts_that_are_too_many_to_list_are_not_given_out_in_part(distinct, is_known):
    files = called_with(*({"x": f"step {number % distinct}"} for number in range(80)))
    assert len(constants(*files, name="Child") or ()) == (distinct if is_known else 0)


def test_an_empty_text_among_many_keeps_the_step_of_its_own_call():
    files = called_with(*({"x": f"step {number}"} for number in range(80)), {"x": ""})
    (empty,) = [form for form in value_of(used(*files, name="Child")).forms if form.value == ""]
    assert [step.call.name for step in empty.trail] == ["Call 80"]


def test_equal_objects_from_many_callers_are_not_taken_for_equal_values():
    def caller(number):
        default = {"x": {"type": "int", "defaultValue": number % 2}}
        return pipeline(call("Call", "Child", x={"n": f"@{X}"}), name=f"P{number}", parameters=default)

    child = pipeline(evaluating(f"@{X}.n"), name="Child", parameters={"x": "object"})
    forms = value_of(used(*map(caller, range(40)), child, name="Child")).forms
    assert {0, 1} <= {getattr(form, "value", None) for form in forms}
