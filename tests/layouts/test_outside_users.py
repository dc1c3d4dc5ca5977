import pytest

from adflint.api import Kind
from adflint.api.examples import File, pipeline
from adflint.layouts.outside_users import outside_users


@pytest.fixture
def kinds_used_by(write, load):
    def kinds_used_by(name, text):
        write("", pipeline(), File(f"tools/{name}", f"{text} 'Load'"))
        (factory,) = load()
        return {kind for user in outside_users(factory) if "load" in user.words for kind in user.kinds}

    return kinds_used_by


@pytest.mark.parametrize(
    "ending", ["ps1", "psm1", "sh", "cmd", "bat", "py", "cs", "js", "ts", "java", "scala", "yml", "yaml"]
)
def test_a_script_that_speaks_of_the_product_may_start_a_pipeline(kinds_used_by, ending):
    assert kinds_used_by(f"run.{ending}", "az datafactory") == {Kind.PIPELINE}
    assert kinds_used_by(f"run.{ending}", "az storage") == set()


@pytest.mark.parametrize("ending", ["tf", "bicep"])
@pytest.mark.parametrize("product", ["DataFactory", "data_factory", "data-factory", "synapse", "adf"])
def test_infrastructure_may_build_on_datasets_too(kinds_used_by, ending, product):
    assert kinds_used_by(f"main.{ending}", product) == {Kind.PIPELINE, Kind.DATASET}


@pytest.mark.parametrize(
    "call", ["createRun", "create_run", "create-run", "create_pipeline_run", "Invoke-AzDataFactoryV2Pipeline"]
)
def test_a_notebook_counts_only_if_it_starts_a_run(kinds_used_by, call):
    assert kinds_used_by("run.ipynb", call) == {Kind.PIPELINE}
    assert kinds_used_by("run.ipynb", "synapse") == set()
