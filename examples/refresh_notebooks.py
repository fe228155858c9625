"""Run the notebooks and store their outputs: python examples/refresh_notebooks.py [NAME ...]"""

import sys
from pathlib import Path

import nbclient
import nbformat

FOLDER = Path(__file__).resolve().parent


def executed(path):
    notebook = nbformat.read(path, as_version=4)
    options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    nbclient.execute(notebook, cwd=FOLDER, timeout=200, **options)
    notebook.metadata.language_info = {"name": "python"}
    return notebook


if __name__ == "__main__":
    named = [FOLDER / f"{Path(name).stem}.ipynb" for name in sys.argv[1:]]
    for path in named or sorted(FOLDER.glob("*.ipynb")):
        nbformat.write(executed(path), path)
        print(path.name)
