"""A finding as a spreadsheet, or as one page that needs no other file."""

import base64
import csv
import io
import re
from collections.abc import Mapping
from typing import Any

from fracas.lab.reports.finding import Finding


def as_csv(finding: Finding) -> bytes:
    """A sweep's rows, with every figure and both ends of its interval."""
    rows = [_flat(row) for row in finding.json["rows"]]
    text = io.StringIO()
    csv.writer(text).writerows(map(_cells, [rows[0].keys(), *(row.values() for row in rows)]))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _flat(row: Mapping[str, Any]) -> dict[str, Any]:
    figures = row["rates"] | row["means"]
    if "conflicts" in row:
        figures["alive"] = row["conflicts"][-1]["alive"]
    flat = {**row["vary"], "n": row["n"]}
    for key, figure in figures.items():
        flat |= {f"{key}_{part}": number for part, number in figure.items()}
    return flat


def _cells(values: Any) -> list[object]:
    """Return a row's cells, with text escaped so that no spreadsheet runs it as a formula."""
    return [f"'{v}" if isinstance(v, str) and re.match(r"\s*[-=+@]", v) else v for v in values]


def images(finding: Finding) -> list[tuple[str, str]]:
    """Each chart's title, and the chart as an address that holds the whole of it."""
    from fracas.lab.reports.plots import draw_all

    prefix = "data:image/svg+xml;base64,"
    return [(title, prefix + base64.b64encode(svg).decode()) for title, svg in draw_all(finding)]


def as_html(finding: Finding, drawn: list[tuple[str, str]] | None = None) -> bytes:
    from jinja2 import Environment, PackageLoader

    templates = Environment(
        loader=PackageLoader("fracas.lab.reports"), autoescape=True, trim_blocks=True
    )
    page = templates.get_template("report.html")
    return page.render(finding=finding, images=drawn or images(finding)).encode()
