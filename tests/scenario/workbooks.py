"""Writing the smallest .xlsx and .ods files that hold some rows."""

import io
import zipfile
from datetime import date
from itertools import groupby
from xml.sax.saxutils import escape

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def _xlsx_cell(value):
    if isinstance(value, date):
        return f'<c s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
    if isinstance(value, str):
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c t="{"b" if isinstance(value, bool) else "n"}"><v>{+value}</v></c>'


def xlsx(more="", merges=(), **sheets):
    """`more` is XML to put after each sheet's rows. Each of `merges` is a range, as in `B2:B4`."""
    merged = "".join(f'<mergeCell ref="{each}"/>' for each in merges)
    names = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    links = "".join(
        f'<Relationship Id="{name}" Type="{OFFICE}/worksheet" Target="worksheets/{name}.xml"/>'
        for name in sheets
    )
    book = f'<Relationship Id="b" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    parts = {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": f"<styleSheet>{formats}</styleSheet>",
    }
    for name, rows in sheets.items():
        body = "".join(f"<row>{''.join(map(_xlsx_cell, row))}</row>" for row in rows) + more
        sheet = f"<sheetData>{body}</sheetData><mergeCells>{merged}</mergeCells>"
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet>{sheet}</worksheet>"
    return zipped(parts)


def _ods_cell(value):
    if isinstance(value, str):
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'
    kind = {bool: "boolean", date: "date"}.get(type(value), "float")
    key = "value" if kind == "float" else f"{kind}-value"
    return f'<table:table-cell office:value-type="{kind}" office:{key}="{str(value).lower()}"/>'


def _ods_rows(rows, merges):
    cells = [list(map(_ods_cell, row)) for row in rows]
    for merge in merges:
        (left, top), (right, low) = ((ord(c[0]) - 65, int(c[1:]) - 1) for c in merge.split(":"))
        first = cells[top][left]
        for row in cells[top : low + 1]:
            for place in range(left, right + 1):
                row[place] = row[place].replace("table-cell", "covered-table-cell")
        spans = (
            f' table:number-rows-spanned="{low - top + 1}"'
            f' table:number-columns-spanned="{right - left + 1}" '
        )
        cells[top][left] = first.replace(" ", spans, 1)
    xml = ""
    for row, same in groupby(cells):  # LibreOffice writes a run of equal rows or cells once
        runs = "".join(
            cell.replace(" ", f' table:number-columns-repeated="{len(list(run))}" ', 1)
            for cell, run in groupby(row)
        )
        repeated = f'table:number-rows-repeated="{len(list(same))}"'
        xml += f"<table:table-row {repeated}>{runs}</table:table-row>"
    return xml


def ods(merges=(), **sheets):
    tables = "".join(
        f'<table:table table:name="{name}">{_ods_rows(rows, merges)}</table:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{name}="{OPEN}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )
