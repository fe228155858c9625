"""An MkDocs hook that adds the README, as the home page, and the examples to the site.

Pages link to each other as they lie in the repository, so that a code host can follow them too.
"""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).parents[2]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    files.append(File.generated(config, "index.md", abs_src_path=str(ROOT / "README.md")))
    files.append(File.generated(config, "CHANGELOG.md", abs_src_path=str(ROOT / "CHANGELOG.md")))
    for path in sorted(ROOT.glob("examples/**/*.*")):
        name = path.relative_to(ROOT).as_posix()
        if not re.search(r"/[._]", name):
            files.append(File.generated(config, name, abs_src_path=str(path)))
    return files


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """On the site, the pages of docs/ lie beside the README and examples/."""
    return markdown.replace("](docs/", "](").replace("](../examples/", "](examples/")
