"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import io
import re
import shlex

import pytest

import kakuro_cp as kc
from tests.samples import ROOT, cli, python

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/**/README.md")]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@each_page
def test_examples_run(page, scratch_clone):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0

    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("kakuro-cp "):
            expected = re.search(r"# exits with (\d)", line)
            run = cli(*shlex.split(line, comments=True)[1:])
            assert run.exit_code == (int(expected[1]) if expected else 0), (line, run.output)

    for script in blocks(page, "python"):
        (scratch_clone / "script.py").write_text(script)
        run = python(scratch_clone / "script.py")
        assert run.returncode == 0, run.stderr

    for text in blocks(page, "puzzle"):
        for puzzle in kc.load_all(io.BytesIO(text.encode())):
            assert kc.solve(puzzle).solution is not None, text


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
