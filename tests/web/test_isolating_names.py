"""Right-to-left names in a finished page."""

import pytest

from fracas.web.pages.right_to_left import in_bdi, isolate_names


@pytest.mark.parametrize(
    ("page", "isolated"),
    [
        ("<p>שרה, عمر &amp; Tom</p>", "<p><bdi>שרה</bdi>, <bdi>عمر</bdi> &amp; Tom</p>"),
        ("<p>ג&#39;ון &lt;b&gt;</p>", "<p><bdi>ג&#39;ון</bdi> &lt;b&gt;</p>"),
        ('<input value="שרה"><textarea>שרה</textarea><option>שרה</option>', None),
        ('<title>שרה</title><section class="markdown" dir="auto"><p>שרה</p></section>', None),
        (f"<p>{in_bdi('שלום, <Tom>!')}</p>", "<p><bdi>שלום, &lt;Tom&gt;!</bdi></p>"),
    ],
)
def test_only_text_that_is_shown_is_isolated_and_it_stays_escaped(page, isolated):
    assert "".join(isolate_names(page)) == (isolated or page)
