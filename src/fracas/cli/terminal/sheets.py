"""The board and the sheets, in a terminal's styles."""

from rich.text import Text

from fracas.cli.console import dice, out, plain
from fracas.table.view import View
from fracas.view.as_text import Line, table_lines

_STYLES = {"heading": "bold underline", "group": "cyan", "name": "bold", "label": "dim"}


def styled(line: Line) -> Text:
    return Text(" ").join(
        dice((int(text),)) if style == "die" else plain(text, _STYLES.get(style, ""))
        for text, style in line
    )


def look(view: View) -> None:
    for line in table_lines(view.audience, in_full=True):
        out.print(styled(line))
