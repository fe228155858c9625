import re
import shutil
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from kakuro_cp.puzzles.kinds import DEFINED_KINDS

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=600
)
settings.load_profile("quick")

# Importing a release's example for its doctests would define its kind again.
collect_ignore_glob = ["tests/promises/*/*.py"]


def pytest_addoption(parser):
    parser.addoption("--corpus", metavar="DIR", help="also check against this puzzle corpus")
    parser.addoption(
        "--system", action="store_true", help="also run slow tests, and those of other programs"
    )


def pytest_sessionstart(session):
    """A compiled module hides its source, so the tests would not see an edit to that."""
    root = Path(__file__).parent
    stale = [
        str(module.relative_to(root))
        for module in sorted((root / "kakuro_cp").rglob(f"*{EXTENSION_SUFFIXES[0]}"))
        if is_stale(module)
    ]
    if stale:
        raise pytest.UsageError(
            f"compiled before the source last changed: {', '.join(stale)}\n"
            "Compile again with `pip install -e .`, or delete all the compiled modules to run "
            "interpreted."
        )


def is_stale(module):
    """Some modules that setup.py makes have no source of their own name."""
    name = re.sub("^lanes_.*", "lanes", module.name.partition(".")[0])
    if name == "_cython_runtime":
        return False
    sources = module.with_name(f"{name}.py"), module.with_name(f"{name}.pxd")
    return any(
        not path.exists() or path.stat().st_mtime > module.stat().st_mtime for path in sources
    )


def pytest_ignore_collect(collection_path):
    """Doctest cannot collect a module that is imported from its compiled form."""
    return (
        collection_path.suffix == ".py" and collection_path.with_suffix(".pxd").exists()
    ) or None


def pytest_collection_modifyitems(config, items):
    off = {marker for marker in ("corpus", "system") if not config.getoption(marker)}
    left_out = [item for item in items if off & {mark.name for mark in item.iter_markers()}]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture(scope="session")
def corpus(request):
    return Path(request.config.getoption("corpus"))


@pytest.fixture
def scratch_clone(request, tmp_path, monkeypatch):
    """Work in a folder that has the example puzzles, so that an example may read and write."""
    puzzles = Path("examples", "puzzles")
    shutil.copytree(request.config.rootpath / puzzles, tmp_path / puzzles)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    return tmp_path


@pytest.fixture(autouse=True)
def doctests_leave_no_files(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("scratch_clone")


@pytest.fixture(autouse=True)
def kinds_as_they_were():
    """A test that defines a kind again must not change what its name means in the next."""
    before = dict(DEFINED_KINDS)
    yield
    DEFINED_KINDS.update(before)
