import pytest

from tests.server.patching import patched


@pytest.fixture(scope="session")
def server():
    """In place of the service with its defaults: here clients stall, and must not be dropped."""
    with patched() as running:
        yield running
