from contextlib import closing

import pytest
from calling import Table


@pytest.fixture
def gm(tmp_path):
    with closing(Table(tmp_path / "home")) as table:
        yield table
