"""What Fracas writes as YAML, another reader reads the same."""

from hypothesis import example, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from fracas.scenario.yaml_lines import yaml_lines

TEXTS = st.text(max_size=20) | st.text("aN o:#-'\n\x85", max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
)


@settings(max_examples=50, deadline=None)
@example(["No", "null", "007", "1e3", "a: b", "a #b", "a ", "🎲\x7f\u2028\ufeff\uffff", [[]], {}])
@given(VALUES)
def test_any_value_is_read_back(value):
    text = "".join(yaml_lines({"value": value}))
    assert YAML(typ="safe", pure=True).load(text) == {"value": value}
