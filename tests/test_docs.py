"""The examples in the README and the docs run, their links work, and the reference is whole."""

import doctest
import inspect
import io
import re
import shlex
from pkgutil import resolve_name

import pytest

import kakuro_cp as kc
from kakuro_cp import drawing, pencil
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


@pytest.mark.parametrize(
    "module", [kc, kc.model, kc.rules, drawing, pencil, pencil.parts], ids=lambda m: m.__name__
)
def test_the_reference_has_every_public_name(module):
    page = (ROOT / "docs" / "reference.md").read_text("utf-8")
    paths = re.findall(r"^::: (\S+)", page, re.M)
    shown = [resolve_name(path) for path in paths]
    for name in module.__all__:
        value = getattr(module, name)
        if isinstance(value, str) or inspect.ismodule(value):
            assert re.search(rf"`({module.__name__}\.)?{name}`", page), name
        else:
            assert any(value is each for each in shown), name


@pytest.mark.parametrize("module", [kc, kc.model, drawing], ids=lambda m: m.__name__)
def test_every_public_function_has_an_example(module):
    functions = filter(inspect.isfunction, (getattr(module, name) for name in module.__all__))
    without = [
        f.__name__ for f in functions if not re.search(rf">>> .*\b{f.__name__}\(", f.__doc__)
    ]
    assert without == []
