"""Open a workbook in LibreOffice, run what its button runs, and print what changed as JSON.

It runs on the system's Python, which has the `uno` module. The chart is saved as chart.png.
"""

import json
import subprocess
import sys
import time
import uuid
from pathlib import Path


def main(path):
    import uno
    from com.sun.star.beans import PropertyValue
    from com.sun.star.connection import NoConnectException

    def options(**values):
        return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())

    address = f"pipe,name=terrain{uuid.uuid4().hex};urp;"
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    office = subprocess.Popen(["soffice", profile, "--headless", f"--accept={address}"])
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            services = resolver.resolve(f"uno:{address}StarOffice.ServiceManager")
            break
        except NoConnectException:
            time.sleep(0.1)
    desktop = services.createInstance("com.sun.star.frame.Desktop")
    try:
        allow_macros = options(Hidden=True, MacroExecutionMode=4)
        book = desktop.loadComponentFromURL(path.as_uri(), "_blank", 0, allow_macros)
        sheet = book.Sheets.getByIndex(0)
        block = sheet.getCellRangeByName("A1:AN40")
        before = block.getData()
        (event,) = sheet.DrawPage.Forms.getByIndex(0).getScriptEvents(0)
        book.getScriptProvider().getScript(event.ScriptCode).invoke((), (), ())
        chart = sheet.Charts.getByIndex(0).EmbeddedObject
        series = chart.getFirstDiagram().getCoordinateSystems()[0].getChartTypes()[0].DataSeries
        button, frame = sheet.DrawPage
        exporter = services.createInstance("com.sun.star.drawing.GraphicExportFilter")
        exporter.setSourceDocument(frame)
        exporter.filter(options(URL=path.with_name("chart.png").as_uri(), MediaType="image/png"))
        found = {
            "before": before,
            "after": block.getData(),
            "charted": [row.getDataSequences()[0].Values.getNumericalData() for row in series],
            "is_3d": chart.Diagram.Dim3D,
            "tops": [block.Size.Height, button.Position.Y, frame.Position.Y],
        }
        print(json.dumps(found))
        book.close(True)
    finally:
        desktop.terminate()
        office.wait(60)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
