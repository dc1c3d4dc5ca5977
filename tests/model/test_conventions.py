import pytest

from adflint.model import Conventions


@pytest.mark.parametrize(
    "token", ["#{host}#", "${host}", "$(host)", "${{ vars.host }}", "{{ host }}", "__host__", "@GF{host}", "<host>"]
)
def test_a_placeholder_of_a_usual_tool_stands_for_any_text(token):
    assert Conventions().is_unknown(token)
    assert Conventions().could_become(token, "lake")
    assert not Conventions().is_unknown("host")
