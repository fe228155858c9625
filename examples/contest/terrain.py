"""KöMaL I.166: write a workbook of random terrain, with a button that redraws it and a 3-D chart.

Usage: terrain.py [OUT.ods]

No Python library writes an .ods with a macro, a form and a chart, so its XML is spelled out here.
"""

import io
import math
import random
import sys
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

SIDE, HILLS, HIGHEST = 40, 40, 10


def altitudes(rng: random.Random) -> list[list[float]]:
    """Round hills and hollows of many widths, added up and stretched from 0 to 10."""
    grid = [[0.0] * SIDE for _ in range(SIDE)]
    for _ in range(HILLS):
        x, y, width = SIDE * rng.random(), SIDE * rng.random(), 3 + 5 * rng.random()
        height = width * (rng.random() - 0.3)
        for row in range(SIDE):
            for col in range(SIDE):
                grid[row][col] += height * math.exp(-((col - x) ** 2 + (row - y) ** 2) / width**2)
    low, high = min(map(min, grid)), max(map(max, grid))
    return [[round(HIGHEST * (z - low) / (high - low), 1) for z in row] for row in grid]


# The same method, for the button.
MACRO = f"""Sub NewTerrain
  Dim block As Object, grid, row, r%, c%, hill%, x#, y#, wide#, high#, low#, top#
  Dim z({SIDE - 1}, {SIDE - 1}) As Double
  Randomize
  For hill = 1 To {HILLS}
    x = {SIDE} * Rnd : y = {SIDE} * Rnd : wide = 3 + 5 * Rnd : high = wide * (Rnd - 0.3)
    For r = 0 To {SIDE - 1} : For c = 0 To {SIDE - 1}
      z(r, c) = z(r, c) + high * Exp(-((c - x) ^ 2 + (r - y) ^ 2) / wide ^ 2)
    Next c : Next r
  Next hill
  low = z(0, 0) : top = low
  For r = 0 To {SIDE - 1} : For c = 0 To {SIDE - 1}
    If z(r, c) < low Then low = z(r, c)
    If z(r, c) > top Then top = z(r, c)
  Next c : Next r
  block = ThisComponent.Sheets.getByIndex(0).getCellRangeByPosition(0, 0, {SIDE - 1}, {SIDE - 1})
  grid = block.getData()
  For r = 0 To {SIDE - 1}
    row = grid(r)
    For c = 0 To {SIDE - 1}
      row(c) = Int({10 * HIGHEST} * (z(r, c) - low) / (top - low) + 0.5) / 10
    Next c
    grid(r) = row
  Next r
  block.setData(grid)
End Sub
"""

MIME = "application/vnd.oasis.opendocument."
ODF = "urn:oasis:names:tc:opendocument:xmlns:"
NAMESPACES = {
    **{
        name: f"{ODF}{name}:1.0"
        for name in ("office", "style", "table", "chart", "form", "script", "dr3d")
    },
    "draw": f"{ODF}drawing:1.0",
    "fo": f"{ODF}xsl-fo-compatible:1.0",
    "svg": f"{ODF}svg-compatible:1.0",
    "xlink": "http://www.w3.org/1999/xlink",
    "ooo": "http://openoffice.org/2004/office",
    "calcext": "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0",
}
BLOCK = f"Terrain.A1:Terrain.AN{SIDE}"


def document(styles: str, body: str) -> str:
    names = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return f"""<office:document-content {names} office:version="1.2">
<office:automatic-styles>{styles}</office:automatic-styles>
<office:body>{body}</office:body></office:document-content>"""


def sheet(grid: list[list[float]]) -> str:
    styles = """
<style:style style:name="col" style:family="table-column">
  <style:table-column-properties style:column-width="6mm"/></style:style>
<style:style style:name="row" style:family="table-row">
  <style:table-row-properties style:row-height="4mm"
    style:use-optimal-row-height="false"/></style:style>
<style:style style:name="cell" style:family="table-cell">
  <style:text-properties fo:font-size="7pt"/></style:style>"""
    cell = '<table:table-cell table:style-name="cell" office:value-type="float" office:value="{}"/>'
    rows = "".join(
        f'<table:table-row table:style-name="row">{cells}</table:table-row>'
        for cells in ("".join(map(cell.format, row)) for row in grid)
    )
    colours = "".join(
        f'<calcext:color-scale-entry calcext:type="number" calcext:value="{altitude}" '
        f'calcext:color="{colour}"/>'
        for altitude, colour in ((0, "#74b66b"), (HIGHEST / 2, "#f3e6a2"), (HIGHEST, "#b9835a"))
    )
    macro = "vnd.sun.star.script:Standard.Terrain.NewTerrain?language=Basic&amp;location=document"
    body = f"""<office:spreadsheet><table:table table:name="Terrain">
<office:forms form:apply-design-mode="false"><form:form form:name="Form">
  <form:button form:name="Redraw" xml:id="button" form:id="button" form:label="New terrain">
    <office:event-listeners><script:event-listener script:language="ooo:script"
      script:event-name="form:performaction" xlink:href="{macro}"/></office:event-listeners>
  </form:button></form:form></office:forms>
<table:shapes>
  <draw:control draw:control="button" svg:x="95mm" svg:y="164mm"
    svg:width="50mm" svg:height="10mm"/>
  <draw:frame svg:x="0mm" svg:y="178mm" svg:width="240mm" svg:height="140mm">
    <draw:object xlink:href="./Chart" draw:notify-on-update-of-ranges="{BLOCK}"/></draw:frame>
</table:shapes>
<table:table-column table:style-name="col" table:number-columns-repeated="{SIDE}"/>{rows}
<calcext:conditional-formats><calcext:conditional-format calcext:target-range-address="{BLOCK}">
  <calcext:color-scale>{colours}</calcext:color-scale>
</calcext:conditional-format></calcext:conditional-formats>
</table:table></office:spreadsheet>"""
    return document(styles, body)


def chart() -> str:
    """LibreOffice has no surface chart, so each row is a slice of a deep area chart."""
    styles = f"""
<style:style style:name="plot" style:family="chart"><style:chart-properties
  chart:three-dimensional="true" chart:deep="true" chart:series-source="rows"
  chart:right-angled-axes="true"/></style:style>
<style:style style:name="up" style:family="chart"><style:chart-properties
  chart:display-label="true" chart:interval-major="5"
  chart:minimum="0" chart:maximum="{1.5 * HIGHEST}"/></style:style>
<style:style style:name="away" style:family="chart"><style:chart-properties
  chart:display-label="false" chart:reverse-direction="true"/></style:style>
<style:style style:name="none" style:family="chart"><style:graphic-properties
  draw:stroke="none" draw:fill="none"/></style:style>
<style:style style:name="land" style:family="chart"><style:graphic-properties
  draw:stroke="none" draw:fill-color="#bfdc8c"/></style:style>"""
    series = "".join(
        f'<chart:series chart:style-name="land" chart:class="chart:area" '
        f'chart:values-cell-range-address="Terrain.A{row}:Terrain.AN{row}"/>'
        for row in range(1, SIDE + 1)
    )
    body = f"""<office:chart><chart:chart svg:width="240mm" svg:height="140mm"
  chart:class="chart:area" xlink:href="..">
<chart:plot-area chart:style-name="plot" table:cell-range-address="{BLOCK}"
  dr3d:transform="matrix (0.97 0.00 0.24 -0.10 0.91 0.39 -0.22 -0.41 0.89 0cm 0cm 0cm)">
<chart:axis chart:dimension="x"/><chart:axis chart:dimension="y" chart:style-name="up"/>
<chart:axis chart:dimension="z" chart:style-name="away"/>{series}
<chart:wall chart:style-name="none"/><chart:floor chart:style-name="none"/>
</chart:plot-area></chart:chart></office:chart>"""
    return document(styles, body)


def workbook(grid: list[list[float]]) -> bytes:
    library = 'xmlns:library="http://openoffice.org/2000/library"'
    script = 'xmlns:script="http://openoffice.org/2000/script"'
    parts = {
        "content.xml": sheet(grid),
        "Chart/content.xml": chart(),
        "Basic/script-lc.xml": f"<library:libraries {library}>"
        '<library:library library:name="Standard" library:link="false"/></library:libraries>',
        "Basic/Standard/script-lb.xml": f'<library:library {library} library:name="Standard">'
        '<library:element library:name="Terrain"/></library:library>',
        "Basic/Standard/Terrain.xml": f"<script:module {script} "
        f'script:name="Terrain" script:language="StarBasic">{escape(MACRO)}</script:module>',
    }
    types = {
        "/": f"{MIME}spreadsheet",
        "Chart/": f"{MIME}chart",
        **dict.fromkeys(parts, "text/xml"),
    }
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{kind}"/>'
        for name, kind in types.items()
    )
    parts["META-INF/manifest.xml"] = (
        f'<manifest:manifest xmlns:manifest="{ODF}manifest:1.0" manifest:version="1.2">'
        f"{entries}</manifest:manifest>"
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("mimetype", types["/"], zipfile.ZIP_STORED)
        for name, xml in parts.items():
            package.writestr(name, f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}')
    return content.getvalue()


def main(arguments: list[str]) -> None:
    path = Path(arguments[0] if arguments else "terrain.ods")
    if arguments[1:] or path.suffix.lower() != ".ods":
        sys.exit("error: the only argument is the name of an .ods file")
    content = workbook(altitudes(random.Random()))
    try:
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        sys.exit(f"error: cannot write {path}: {error.strerror}")
    print(f"wrote {path}")


if __name__ == "__main__":
    main(sys.argv[1:])
