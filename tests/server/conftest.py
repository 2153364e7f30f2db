import pytest
from serving import Running


@pytest.fixture
def server(tmp_path):
    running = Running(tmp_path / "home")
    yield running
    running.stop()
