from hypothesis import given
from hypothesis import strategies as st

from fracas.web.live.patches import patch

PARTS = st.lists(st.sampled_from(["<li>", "</li>", "Ruth", "Sam", "", "\r"])).map("\n".join)


@given(PARTS, PARTS)
def test_a_patch_gives_the_new_part(old, new):
    held = old.split("\n")
    runs = [[piece] if isinstance(piece, str) else held[slice(*piece)] for piece in patch(old, new)]
    assert "\n".join(line for run in runs for line in run) == new


def test_a_patch_holds_only_the_new_lines():
    old = "<li>\nRuth 3\n</li>\n<li>\nSam 2\n</li>"
    assert patch(old, old.replace("Sam 2", "Sam 1")) == [[3, 4], [1, 4], "Sam 1", [5, 6]]
