import os
import pickle
import shutil
from types import SimpleNamespace

import pytest
from hypothesis import settings

from hanoi_service.web import in_grader
from hanoi_service.web.app import create_app
from tests.servers import serving

pytest.register_assert_rewrite("tests.oracles")
pytest_plugins = ["tests.contract"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "player":  # each of these drives a browser
            item.add_marker("slow")


@pytest.fixture(scope="session")
def client():
    return create_app().test_client()


@pytest.fixture(scope="session")
def server():
    """A real service with its defaults and one worker, shared by tests that leave it as it was."""
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def program():
    """Finds a program that a test needs. Without it the test is skipped, but in CI it fails."""

    def find(*names):
        path = os.environ.get("PATH", "") + os.pathsep + "/usr/sbin"
        for name in names:
            if found := shutil.which(name, path=path):
                return found
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{names[0]} is not installed"
        )

    return find


@pytest.fixture
def monkeypatch(monkeypatch):
    """A patch does not reach another process, so a test that patches is graded in its own."""

    def run_here(task, body, write, seconds):
        value = pickle.loads(pickle.dumps(task))(body, write)
        return SimpleNamespace(outcome=lambda: pickle.loads(pickle.dumps(value)))

    monkeypatch.setattr(in_grader, "_pool", lambda *_: SimpleNamespace(submit=run_here))
    return monkeypatch
