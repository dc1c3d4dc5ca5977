"""Baselines store sketches, so those of today must be the ones that were written earlier."""

import pytest

from adflint.api.examples import activity, pipeline, resource
from adflint.engine.renames.outlines import outlines_of
from adflint.testing import factory_of


def sketch_of(file):
    return outlines_of(factory_of(file))["pipeline/load"].as_json()["sketch"]


def form_of(file):
    return sketch_of(file).partition(":")[0]


@pytest.mark.parametrize(("key", "is_name"), [("referenceName", 1), ("activity", 1), ("variableName", 1), ("url", 0)])
def test_a_name_in_a_setting_is_no_part_of_the_form(key, is_name):
    one, other = (form_of(pipeline(activity("A", "Custom", **{key: it}))) for it in "ab")
    assert (one == other) == is_name


@pytest.mark.parametrize(("key", "is_name"), [("parameters", 1), ("variables", 1), ("globalParameters", 1), ("b", 0)])
def test_a_name_as_a_key_is_no_part_of_the_form(key, is_name):
    one, other = (form_of(resource("pipeline", "Load", activities=[], **{key: {it: 1}})) for it in "ab")
    assert (one == other) == is_name


def test_a_sketch_is_as_it_was_stored():
    load = pipeline(activity("A", "Custom", command="@pipeline().parameters.a"), parameters={"a": "string"})
    assert sketch_of(load) == "0162f960:1271:3b4c7a4f7f97a58aa97cb1fe"
